use std::io::Write;
use std::time::Duration;

use axum::http::header;
use flate2::Compression;
use flate2::write::GzEncoder;
use toolroom_kit::http::{Method, Request};
use toolroom_net::Limits;

use crate::support::{Listener, OPEN, client};

async fn length(listener: Listener) -> Result<usize, String> {
    let result =
        client().send(Request::get(listener.url("/")), OPEN, Limits { bytes: 1000, ..Limits::default() }).await;
    result.map(|response| response.body.len()).map_err(|failure| failure.code)
}

async fn zipped(bytes: usize) -> Listener {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&vec![0; bytes]).unwrap();
    let body = encoder.finish().unwrap();
    Listener::start(move |_| ([(header::CONTENT_ENCODING, "gzip")], body.clone())).await
}

#[tokio::test]
async fn an_answer_may_fill_the_limit_and_no_more_even_when_compressed() {
    for (bytes, expected) in [(1000, Ok(1000)), (1001, Err("too_large".into()))] {
        assert_eq!(length(Listener::start(move |_| vec![0u8; bytes]).await).await, expected);
        assert_eq!(length(zipped(bytes).await).await, expected);
    }
}

#[tokio::test]
async fn an_answer_that_announces_too_much_is_not_waited_for() {
    let listener = Listener::raw(b"HTTP/1.1 200 OK\r\ncontent-length: 1001\r\n\r\n", false).await;
    assert_eq!(length(listener).await, Err("too_large".into()));
}

#[tokio::test]
async fn the_length_in_an_answer_to_head_is_no_body() {
    let listener = Listener::raw(b"HTTP/1.1 200 OK\r\ncontent-length: 1001\r\n\r\n", false).await;
    let (request, limits) =
        (Request::new(Method::HEAD, listener.url("/")), Limits { bytes: 1000, ..Limits::default() });
    assert_eq!(client().send(request, OPEN, limits).await.unwrap().header("content-length"), Some("1001"));
}

#[tokio::test]
async fn silence_ends_in_a_time_out_which_warns_if_a_change_was_sent() {
    for start in [&b""[..], b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf"] {
        let listener = Listener::raw(start, false).await;
        for (method, warnings) in [(Method::GET, 0), (Method::POST, 1)] {
            let limits = Limits { time: Duration::from_millis(200), ..Limits::default() };
            let failure = client().send(Request::new(method, listener.url("/")), OPEN, limits).await.err().unwrap();
            assert_eq!((&*failure.code, failure.hints.len()), ("timeout", warnings));
        }
    }
}
