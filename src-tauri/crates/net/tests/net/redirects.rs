use axum::http::{StatusCode, header};
use toolroom_kit::Secret;
use toolroom_kit::http::{Method, Request, Url};
use toolroom_net::{Limits, Passage, Route};

use crate::support::{Listener, OPEN, client, send, status};

/// Redirects its first request, and answers the others.
async fn redirecting(code: u16, location: impl ToString) -> Listener {
    let (code, location) = (StatusCode::from_u16(code).unwrap(), location.to_string());
    Listener::start(move |earlier| {
        (if earlier == 0 { code } else { StatusCode::OK }, [(header::LOCATION, location.clone())])
    })
    .await
}

fn with_credentials(request: Request) -> Request {
    let request = request.secret_header("authorization", &Secret::new("Bearer t")).unwrap();
    [("x-api-key", "k"), ("cookie", "c"), ("accept", "text/csv")]
        .iter()
        .fold(request, |request, (name, value)| request.header(name, value).unwrap())
}

fn last_headers(listener: &Listener) -> Vec<String> {
    let mut names: Vec<_> = listener.received().pop().unwrap().headers.keys().map(ToString::to_string).collect();
    names.retain(|name| !["host", "user-agent", "accept-encoding"].contains(&&**name));
    names.sort();
    names
}

#[tokio::test]
async fn each_hop_is_judged_by_the_address_that_it_dials() {
    for host in ["127.0.0.1", "innocent.test"] {
        let forbidden = Listener::start(|_| ()).await;
        let allowed = redirecting(302, forbidden.url_at(host, "/admin")).await;
        let route = Route { onward: &|_| Some(Passage::PublicOnly), ..OPEN };
        let result = client().send(Request::get(allowed.url("/")), route, Limits::default()).await;
        assert_eq!((status(result), forbidden.lines()), (Err("address_refused".into()), vec![]), "{host}");
        assert_eq!(allowed.lines(), ["GET /"], "a refusal is not tried again");
    }
}

#[tokio::test]
async fn a_redirect_that_may_not_be_followed_is_the_answer() {
    let other = Listener::start(|_| ()).await;
    let first = redirecting(302, other.url("/")).await;
    let route = Route { onward: &|_| None, ..OPEN };
    assert_eq!(status(client().send(Request::get(first.url("/")), route, Limits::default()).await), Ok(302));

    let with_password = format!("http://me:pw@127.0.0.1:{}/", other.port);
    for location in ["file:///etc/passwd", "http://[", &with_password] {
        assert_eq!(status(send(Request::get(redirecting(302, location).await.url("/"))).await), Ok(302), "{location}");
    }
    assert_eq!(other.lines(), [""; 0]);
}

#[tokio::test]
async fn credentials_stay_within_their_origin() {
    let home = redirecting(301, "/moved").await;
    let response = send(with_credentials(Request::get(home.url("/")))).await.unwrap();
    assert_eq!(response.url, home.url("/moved"));
    assert_eq!(last_headers(&home), ["accept", "authorization", "cookie", "x-api-key"]);

    let other = Listener::start(|_| ()).await;
    let home = redirecting(307, other.url("/file")).await;
    send(with_credentials(Request::get(home.url("/?key=k")))).await.unwrap();
    assert_eq!((other.lines(), last_headers(&other)), (vec!["GET /file".into()], vec!["accept".into()]));
}

#[tokio::test]
async fn a_change_is_never_carried_abroad_or_turned_into_a_get_that_passes_for_it() {
    let other = Listener::start(|_| ()).await;
    let post = |url: Url| Request::new(Method::POST, url).body("text/plain", "order").unwrap();
    let cases = [
        (303, "/receipt".into(), 200, Some(("GET /receipt", ""))),
        (307, "/orders".into(), 200, Some(("POST /orders", "order"))),
        (308, "/orders".into(), 200, Some(("POST /orders", "order"))),
        (301, "/orders".into(), 301, None),
        (302, "/orders".into(), 302, None),
        (307, other.url("/orders").to_string(), 307, None),
    ];
    for (code, location, answer, next) in cases {
        let home = redirecting(code, location).await;
        assert_eq!(status(send(post(home.url("/"))).await), Ok(answer), "{code}");
        assert_eq!(home.received().get(1).map(|request| (&*request.line, &*request.body)), next, "{code}");
    }
    assert_eq!(other.lines(), [""; 0]);
}

#[tokio::test]
async fn a_loop_ends_after_ten_redirects() {
    let listener = Listener::start(|_| (StatusCode::FOUND, [(header::LOCATION, "/")])).await;
    assert_eq!(status(send(Request::get(listener.url("/"))).await), Err("too_many_redirects".into()));
    assert_eq!(listener.lines().len(), 11);
}

#[tokio::test]
async fn a_change_that_was_made_is_not_reported_as_the_fault_of_its_receipt() {
    let refusing = Listener::start(|_| StatusCode::UNAUTHORIZED).await;
    let broken = Listener::raw(b"", true).await;
    for receipt in [refusing.url("/"), broken.url("/")] {
        let home = redirecting(303, receipt).await;
        let response = send(Request::new(Method::POST, home.url("/"))).await.unwrap();
        assert!(response.failure("").to_string().contains("Do not repeat"), "{}", response.status);
        assert_eq!(home.lines(), ["POST /"]);
    }
}
