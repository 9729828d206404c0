use toolroom_kit::http::{Request, Url};
use toolroom_net::{Limits, Passage, Route, Site, Zone};

use crate::support::{Listener, OPEN, client, status};

const PUBLIC_ONLY: Route = Route { passage: Passage::PublicOnly, ..OPEN };

#[test]
fn each_range_has_its_zone_up_to_its_edges() {
    let zones = [
        (Zone::Loopback, "127.0.0.1 127.255.255.255 0.0.0.0 ::1 :: ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"),
        (Zone::Private, "10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 100.64.0.0 100.127.255.255"),
        (Zone::Private, "fc00:: fdff::1 ::ffff:10.0.0.1 64:ff9b::c0a8:1 2002:c0a8:1::1"),
        (Zone::Metadata, "169.254.169.254 100.100.100.200 168.63.129.16 fd00:ec2::254 ::ffff:169.254.169.254"),
        (Zone::LinkLocal, "169.254.0.0 169.254.170.2 169.254.255.255 fe80::1 febf::1"),
        (Zone::Reserved, "0.0.0.1 192.0.2.1 224.0.0.1 255.255.255.255 ff02::1 2001::1 2001:db8::1 fec0::1 ::7f00:1"),
        (Zone::Public, "9.255.255.255 11.0.0.0 126.255.255.255 128.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255"),
        (Zone::Public, "100.128.0.0 169.253.255.255 169.255.0.0 223.255.255.255 2606:4700::1 64:ff9b::808:808"),
    ];
    for (zone, addresses) in zones {
        for address in addresses.split(' ') {
            assert_eq!(Zone::of(address.parse().unwrap()), zone, "{address}");
            assert_eq!(Passage::PublicOnly.check(address, zone).is_ok(), zone == Zone::Public, "{address}");
            assert_eq!(Passage::Anywhere.check(address, zone), Ok(()));
        }
    }
}

#[test]
fn an_address_has_its_zone_in_any_spelling() {
    let zone = |host: &str| Zone::of_host(&Url::parse(&format!("http://{host}/")).unwrap().host().unwrap());
    for host in ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "0", "①②⑦.0.0.1", "[::1]", "LocalHost.", "a.localhost"]
    {
        assert_eq!(zone(host), Some(Zone::Loopback), "{host}");
    }
    assert_eq!(zone("0xa9fea9fe"), Some(Zone::Metadata));
    assert_eq!([zone("localhost.example"), zone("notlocalhost")], [None, None]);
}

#[test]
fn a_site_has_one_spelling() {
    let spellings = [
        ("example.com", " Example.COM. |https://example.com/a?b|example.com:443|http://example.com:80"),
        ("localhost:3000", "localhost:3000|http://LOCALHOST:3000/"),
        ("xn--bcher-kva.example", "bücher.example"),
        ("[::1]:81", "[0:0::1]:81"),
    ];
    for (site, typed) in spellings {
        typed.split('|').for_each(|typed| assert_eq!(typed.parse::<Site>().unwrap().as_str(), site));
    }
    for typed in ["", "*.example.com", "two words", "ftp://example.com", "me:pw@example.com", "example.com:99999"] {
        assert_eq!(typed.parse::<Site>().unwrap_err().code, "invalid_arguments", "{typed}");
    }
}

#[tokio::test]
async fn loopback_is_reached_only_by_leave_whether_it_is_written_or_looked_up() {
    for host in ["127.0.0.1", "2130706433", "[::ffff:127.0.0.1]", "localhost", "innocent.test"] {
        let (client, listener) = (client(), Listener::start(|_| ()).await);
        let get = async |route| client.send(Request::get(listener.url_at(host, "/")), route, Limits::default()).await;
        let refusal = get(PUBLIC_ONLY).await.err().unwrap();
        assert!(refusal.code == "address_refused" && refusal.message.contains("on this computer"), "{refusal:?}");
        assert_eq!(listener.lines(), [""; 0], "{host}");

        assert_eq!(status(get(OPEN).await), Ok(200), "{host}");
        // The connection that is now open must not serve a request without leave.
        assert_eq!(status(get(PUBLIC_ONLY).await), Err("address_refused".into()), "{host}");
        assert_eq!(listener.lines(), ["GET /"], "{host}");
    }
}

#[tokio::test]
async fn a_failure_names_the_host_and_never_the_query() {
    let request = Request::get("http://nowhere.invalid/?key=hunter2".parse().unwrap());
    let failure = client().send(request, Route { may_retry: false, ..OPEN }, Limits::default()).await.err().unwrap();
    assert_eq!(
        (&*failure.code, &*failure.message),
        ("unreachable", "Cannot connect to nowhere.invalid: no such name.")
    );
}
