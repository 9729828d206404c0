use std::time::{Duration, Instant, SystemTime};

use axum::http::{StatusCode, header};
use axum::response::AppendHeaders;
use toolroom_kit::http::{Method, Request};
use toolroom_net::{Limits, Route};

use crate::support::{Listener, OPEN, client, send, status};

/// Fails its first `times` requests.
async fn failing(times: usize, code: u16, retry_after: Option<&str>) -> Listener {
    let (code, wait) =
        (StatusCode::from_u16(code).unwrap(), retry_after.map(|it| (header::RETRY_AFTER, it.to_owned())));
    Listener::start(move |earlier| (if earlier < times { code } else { StatusCode::OK }, AppendHeaders(wait.clone())))
        .await
}

#[tokio::test]
async fn a_read_is_tried_again_only_where_that_could_help() {
    let date = |seconds| httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(seconds));
    let (now, in_an_hour) = (date(0), date(3600));
    let cases = [
        (1, 503, None, (200, 2)),
        (2, 429, Some("0"), (200, 3)),
        (3, 429, Some("0"), (429, 3)),
        (1, 429, Some(&*now), (200, 2)),
        (1, 403, Some("0"), (200, 2)),
        (1, 429, Some("21"), (429, 1)),
        (1, 503, Some(&*in_an_hour), (503, 1)),
        (1, 403, None, (403, 1)),
        (1, 404, Some("0"), (404, 1)),
        (1, 500, None, (500, 1)),
    ];
    for (times, code, retry_after, expected) in cases {
        let listener = failing(times, code, retry_after).await;
        let answer = status(send(Request::get(listener.url("/"))).await).unwrap();
        assert_eq!((answer, listener.lines().len()), expected, "{code} {retry_after:?}");
    }
}

#[tokio::test]
async fn a_retry_comes_no_sooner_than_the_service_asked() {
    let (listener, start) = (failing(1, 429, Some("1")).await, Instant::now());
    assert_eq!(status(send(Request::get(listener.url("/"))).await), Ok(200));
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[tokio::test]
async fn a_wait_that_would_outlast_the_request_is_handed_to_the_caller() {
    let (listener, limits) = (failing(1, 429, Some("20")).await, Limits { time: Duration::from_secs(19), bytes: 1 });
    assert_eq!(status(client().send(Request::get(listener.url("/")), OPEN, limits).await), Ok(429));
}

#[tokio::test]
async fn nothing_but_a_safe_method_in_a_reading_call_is_sent_twice() {
    let cases = [(Method::GET, true, 3), (Method::GET, false, 1)];
    let changes = [Method::POST, Method::PUT, Method::PATCH, Method::DELETE].map(|method| (method, true, 1));
    for (method, may_retry, tries) in cases.into_iter().chain(changes) {
        for listener in [failing(9, 503, Some("0")).await, Listener::raw(b"", true).await] {
            let request = Request::new(method.clone(), listener.url("/")).reading();
            _ = client().send(request, Route { may_retry, ..OPEN }, Limits::default()).await;
            assert_eq!(listener.lines().len(), tries, "{method} {may_retry}");
        }
    }
}
