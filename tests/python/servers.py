"""Loopback servers that stand for an API, a package index and Toolroom's proxy."""

import contextlib
import select
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class _Server(ThreadingHTTPServer):
    def __init__(self, handler, tls=None):
        super().__init__(("127.0.0.1", 0), handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.seen = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body, kind="text/html"):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))


class Site(_Server):
    """Serves `pages`, a dict from path to body or to (body, content type)."""

    def __init__(self, tls=None):
        super().__init__(_SiteHandler, tls)
        self.pages = {}
        self.authorization = None


class _SiteHandler(_Handler):
    def do_GET(self):
        self.server.seen.append({"path": self.path, "headers": self.headers, "body": self.body()})
        page = self.server.pages.get(urlsplit(self.path).path)
        if self.server.authorization not in (None, self.headers.get("Authorization")):
            self.reply(401, "Who are you?")
        elif page is None:
            self.reply(404, "Nothing here")
        else:
            self.reply(200, *(page if isinstance(page, tuple) else [page]))

    do_POST = do_HEAD = do_GET


class Proxy(_Server):
    """Passes the targets in `routes` to loopback ports, and refuses all others."""

    def __init__(self):
        super().__init__(_ProxyHandler)
        self.routes = {}
        self.variables = {"http_proxy": self.url, "https_proxy": self.url}


class _ProxyHandler(_Handler):
    def do_CONNECT(self):
        with self.upstream(self.path) as upstream:
            if upstream:
                # A server's greeting goes in the same packet as the reply, which a careless client would swallow.
                early = upstream.recv(4096) if select.select([upstream], [], [], 0.05)[0] else b""
                self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n" + early)
                self.relay(upstream)

    def do_GET(self):
        url = urlsplit(self.path)
        with self.upstream(url.netloc) as upstream:
            if upstream:
                headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
                path = self.path.partition(url.netloc)[2]
                upstream.sendall(f"{self.command} {path} HTTP/1.0\r\n{headers}\r\n".encode() + self.body())
                self.relay(upstream)

    do_POST = do_GET

    def upstream(self, target):
        self.server.seen.append(f"{self.command} {target}")
        self.server.login = self.headers.get("Proxy-Authorization")
        if target in self.server.routes:
            return socket.create_connection(("127.0.0.1", self.server.routes[target]))
        self.reply(403, f"The CEO has not allowed {target}.")
        return contextlib.nullcontext()

    def relay(self, upstream):
        other = {upstream: self.connection, self.connection: upstream}
        with contextlib.suppress(ConnectionError):
            while True:
                for ready in select.select(list(other), [], [])[0]:
                    if not (data := ready.recv(65536)):
                        return
                    other[ready].sendall(data)
