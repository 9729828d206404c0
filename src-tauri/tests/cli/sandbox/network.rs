use serde_json::json;

use super::{as_each_user, python, with_shell};
use crate::listener::Listener;
use crate::support::{Shell, text};

const HELLO: &str = "hello";

fn by_proxy(listener: &Listener) -> String {
    python(&format!(
        "import urllib.request as u; print(u.urlopen('{}/a?b=c', b'body').read().decode())",
        listener.url()
    ))
}

fn by_tunnel(listener: &Listener) -> String {
    python(&format!(
        "import http.client, os
connection = http.client.HTTPConnection(os.environ['https_proxy'].removeprefix('http://'))
connection.set_tunnel('127.0.0.1', {}); connection.request('GET', '/'); print(connection.getresponse().read().decode())",
        listener.port
    ))
}

fn directly(host: &str, listener: &Listener) -> String {
    format!("exec 3<>/dev/tcp/{host}/{} && printf 'GET / HTTP/1.0\\r\\n\\r\\n' >&3 && tail -1 <&3", listener.port)
}

#[test]
fn a_listed_listener_answers_and_its_neighbour_hears_nothing() {
    as_each_user(|shell| {
        let (listed, named, other) = (Listener::saying(HELLO), Listener::saying(HELLO), Listener::saying(HELLO));
        shell.enclose(json!({ "hosts": [listed.host(), format!("localhost:{}", named.port)] }));
        for command in
            [by_proxy(&listed), by_tunnel(&listed), directly("127.0.0.1", &listed), directly("localhost", &named)]
        {
            assert_eq!(shell.works(&command), HELLO);
        }
        assert!(
            listed.heard()[0].starts_with("POST /a?b=c HTTP/1.1\r\n") && listed.heard()[0].ends_with("\r\n\r\nbody")
        );

        shell.fails(&directly("127.0.0.1", &other), "Connection refused");
        shell.fails(&by_tunnel(&other), "403 Forbidden");
        let refused = shell.fails(&by_proxy(&other), "403");
        assert!(text(&refused["hints"][0]).contains("The CEO has been asked"), "{refused:#}");

        let offline = shell.call("shell", "inspect", json!({ "command": directly("127.0.0.1", &listed) }));
        assert_eq!((&offline["code"], listed.heard().len(), other.heard().len()), (&json!("exit_status"), 3, 0));
    });
}

#[test]
fn a_new_host_waits_for_the_ceo_whose_answer_is_kept_for_that_tool() {
    let (shell, wanted, unwanted) = (with_shell(Shell::new()), Listener::saying(HELLO), Listener::saying(HELLO));
    let host = shell.serve();
    for (listener, answer, status) in [(&wanted, "approve", "success"), (&unwanted, "deny", "error")] {
        std::thread::scope(|scope| {
            let call = scope.spawn(|| shell.sh(&by_proxy(listener)));
            let request = shell.next_request();
            assert_eq!(
                [&request["kind"], &request["title"]],
                [&json!("host"), &json!(format!("Shell wants to reach {}", listener.host()))]
            );
            assert_eq!(listener.heard().len(), 0);
            shell.json(&format!("requests {answer} {}", text(&request["id"])));
            assert_eq!(call.join().unwrap()["status"], status);
        });
    }
    drop(host);

    assert_eq!(shell.works(&by_proxy(&wanted)), HELLO);
    assert!(text(&shell.fails(&by_proxy(&unwanted), "403")["hints"][0]).contains("does not let Shell reach"));
    assert_eq!((shell.json("requests list"), unwanted.heard().len()), (json!([]), 0));

    shell.json("tools duplicate shell other");
    shell.allow("other", "run");
    assert_eq!(shell.call("other", "run", json!({ "command": by_proxy(&wanted) }))["status"], "error");
    assert_eq!(shell.next_request()["tool"], "other");
}

#[test]
fn leave_for_any_public_site_is_none_for_this_computer() {
    let (shell, listener) = (with_shell(Shell::new()), Listener::saying(HELLO));
    shell.json("hosts allow * --tool shell");
    shell.fails(&by_proxy(&listener), "403");
    shell.json(&format!("hosts allow {} --tool shell --private", listener.host()));
    assert_eq!((shell.works(&by_proxy(&listener)), listener.heard().len()), (HELLO.into(), 1));
}

#[test]
fn a_direct_network_is_the_hosts_own() {
    let (shell, listener) = (with_shell(Shell::new()), Listener::saying(HELLO));
    shell.enclose(json!({ "network": "direct" }));
    assert_eq!(shell.works(&directly("localhost", &listener)), HELLO);
}

#[test]
fn a_process_can_serve_itself() {
    let own = "import socket\nserver = socket.create_server(('127.0.0.1', 3128))\nsocket.create_connection(('localhost', 3128))";
    with_shell(Shell::new()).works(&python(own));
}
