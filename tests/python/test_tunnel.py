"""Clients that ignore proxy variables. The `.test` names exist only in the proxy's routes."""

import socket
import threading

import pytest

CLIENTS = """
import http.client, socket, ssl
GET = b"GET / HTTP/1.0\\r\\n\\r\\n"
def body(sock):
    sock.sendall(GET)
    return sock.makefile().read().rpartition("\\n")[2]
async def http_client(host, port):
    connection = http.client.HTTPConnection(host, port, timeout=10)
    connection.request("GET", "/")
    return connection.getresponse().read()
async def raw(host, port):
    sock = socket.socket()
    sock.connect((host, port))
    return body(sock)
async def resolved_first(host, port):
    return body(socket.create_connection((socket.gethostbyname(host), port)))
async def streams(host, port):
    reader, writer = await asyncio.open_connection(host, port)
    writer.write(GET)
    return (await reader.read()).rpartition(b"\\n")[2]
async def with_aiohttp(host, port):
    import aiohttp
    async with aiohttp.ClientSession() as session, session.get(f"http://{host}:{port}/") as response:
        return await response.text()
async def wrapped_first(host, port):
    sock = ssl.create_default_context().wrap_socket(socket.socket(), server_hostname=host)
    sock.connect((host, port))
    return body(sock)
async def https_client(host, port):
    connection = http.client.HTTPSConnection(host, port)
    connection.request("GET", "/")
    return connection.getresponse().read()
"""
FETCH = """
try:
    return await globals()[kwargs["client"]](kwargs["host"], kwargs["port"])
except OSError as error:
    return f"OSError: {error}"
"""


@pytest.mark.parametrize("client", ["http_client", "raw", "resolved_first", "streams", "with_aiohttp"])
def test_allowed_hosts_pass_and_others_hear_the_proxys_reason(run_body, site, proxy, client):
    site.pages["/"] = "hello"
    worker = run_body(FETCH, CLIENTS, **proxy.variables)
    targets = [("api.test", 8080), ("localhost", site.port), ("127.0.0.1", site.port)]
    for host, port in targets:
        refused = worker.call("run", client=client, host=host, port=port)["data"]
        assert refused.startswith("OSError") and f"The CEO has not allowed {host}:{port}." in refused
        proxy.routes[f"{host}:{port}"] = site.port
        assert worker.call("run", client=client, host=host, port=port)["data"] == "hello"
    assert len(site.seen) == len(targets)


@pytest.mark.parametrize("client", ["wrapped_first", "https_client"])
def test_tls_is_checked_against_the_name(run_body, tls_site, proxy, client):
    tls_site.pages["/"] = "hello"
    proxy.routes = {"secure.test:443": tls_site.port, "other.test:443": tls_site.port}
    worker = run_body(FETCH, CLIENTS, SSL_CERT_FILE=tls_site.authority, **proxy.variables)
    assert worker.call("run", client=client, host="secure.test", port=443)["data"] == "hello"
    assert "mismatch" in worker.call("run", client=client, host="other.test", port=443)["data"]


def test_a_server_that_speaks_first_is_heard(run_body, proxy, stack):
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    threading.Thread(
        target=lambda: stack.enter_context(listener.accept()[0]).send(b"220 ready\r\n"), daemon=True
    ).start()
    proxy.routes["mail.test:25"] = listener.getsockname()[1]
    body = "return smtplib.SMTP(local_hostname='me', timeout=10).connect('mail.test', 25)"
    assert run_body(body, "import smtplib", **proxy.variables).call("run")["data"] == [220, "ready"]


def test_the_tools_own_listener_is_reached_directly(run_body, proxy):
    body = """
        server = await asyncio.start_server(lambda reader, writer: writer.write(b"mine"), "localhost", 0)
        reader, writer = await asyncio.open_connection("localhost", server.sockets[0].getsockname()[1])
        return await reader.read(4)
    """
    assert run_body(body, **proxy.variables).call("run")["data"] == "mine"
    assert proxy.seen == []


def test_names_look_public_and_outnumber_the_stand_in_addresses(run_body, site, proxy):
    site.pages["/"] = "hello"
    proxy.routes["n599.test:80"] = site.port
    body = """
        import ipaddress
        addresses = [socket.gethostbyname(f"n{n}.test") for n in range(600)]
        return [all(ipaddress.ip_address(a).is_global for a in addresses), await raw(addresses[-1], 80)]
    """
    assert run_body(body, CLIENTS, **proxy.variables).call("run")["data"] == [True, "hello"]


def test_connect_ex_and_the_proxys_login(run_body, site, proxy):
    proxy.routes["open.test:1"] = site.port
    body = "return [socket.socket().connect_ex((host, 1)) == 0 for host in ('open.test', 'shut.test', 'no name')]"
    worker = run_body(body, "import socket", http_proxy=proxy.url.replace("//", "//a:b@"))
    assert worker.call("run")["data"] == [True, False, False]
    assert (proxy.seen, proxy.login) == (["CONNECT open.test:1", "CONNECT shut.test:1"], "Basic YTpi")
