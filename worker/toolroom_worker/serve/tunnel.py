"""Sends the TCP connections of clients that ignore proxy variables through the proxy, with CONNECT.

This is a convenience, not a guard: the sandbox has no other way out. It does not reach C libraries that open their own
sockets, child processes, or UDP.
"""

import _socket
import asyncio.selector_events
import base64
import contextlib
import errno
import ipaddress
import os
import re
import socket
import threading
from collections.abc import Generator
from typing import Any
from urllib.parse import unquote, urlsplit

MAX_REPLY_BYTES = 16 * 1024
# There is no DNS, so a name resolves to an address that stands for it. This block was withdrawn from use, yet
# `ipaddress` calls it global, so a tool's own check against private addresses does not refuse every name.
STAND_IN_ADDRESSES = [f"192.88.99.{last}" for last in range(2, 255)]

_getaddrinfo = socket.getaddrinfo
_sock_connect = asyncio.selector_events.BaseSelectorEventLoop.sock_connect


class _Localhost(str):
    """127.0.0.1 that was asked for as `localhost`: the proxy's rules may list either."""


class _Names:
    def __init__(self) -> None:
        self._addresses: dict[str, str] = {}
        self._lock = threading.Lock()

    def address(self, name: str) -> str:
        with self._lock:
            address = self._addresses.pop(name, None)
            if address is None and len(self._addresses) < len(STAND_IN_ADDRESSES):
                address = STAND_IN_ADDRESSES[len(self._addresses)]
            # When all are taken, the name that was used longest ago gives up its own.
            self._addresses[name] = address or self._addresses.pop(next(iter(self._addresses)))
            return self._addresses[name]

    def name(self, host: str) -> str:
        if isinstance(host, _Localhost):
            return "localhost"
        with self._lock:
            return next((name for name, address in self._addresses.items() if address == host), host)


class _Tunnel:
    def __init__(self, proxy_url: str) -> None:
        proxy = urlsplit(proxy_url if "://" in proxy_url else f"http://{proxy_url}")
        self.proxy_host, self.proxy_port = proxy.hostname or "", proxy.port or 80
        login = base64.b64encode(f"{unquote(proxy.username or '')}:{unquote(proxy.password or '')}".encode()).decode()
        self.authorization = f"Proxy-Authorization: Basic {login}\r\n" if proxy.username else ""
        self.names = _Names()
        self.own_ports: set[int] = set()

    def getaddrinfo(self, host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0) -> Any:
        name = _text(host)
        if isinstance(host, _Localhost):
            name = "localhost"
        if not name or name == self.proxy_host or _ip(name) or flags & socket.AI_NUMERICHOST:
            return _getaddrinfo(host, port, family, type, proto, flags & ~socket.AI_ADDRCONFIG)
        address = _Localhost("127.0.0.1") if name == "localhost" else self.names.address(name)
        found = _getaddrinfo(address, port, socket.AF_INET, type, proto)
        return [(*entry[:4], (address, entry[4][1])) for entry in found]

    def gethostbyname(self, host: str) -> str:
        address: str = self.getaddrinfo(host, None, socket.AF_INET)[0][4][0]
        return address

    def target(self, sock: socket.socket, address: Any) -> tuple[str, int] | None:
        """Where to tunnel to. None for a connection that stays direct."""
        if sock.family not in (socket.AF_INET, socket.AF_INET6) or sock.type != socket.SOCK_STREAM:
            return None
        host, port = (
            self.names.name(address[0] if isinstance(address[0], _Localhost) else _text(address[0])),
            address[1],
        )
        ip = _ip(host)
        if host in ("", "localhost") or (ip and (ip.is_loopback or ip.is_unspecified)):
            if port in self.own_ports:
                return None
            host = host or "localhost"
        if port == self.proxy_port:
            known = {self.proxy_host, *self.proxy_addresses()}
            if known & {host, host.removeprefix("::ffff:"), host.replace("localhost", "127.0.0.1")}:
                return None
        return host, port

    def proxy_addresses(self) -> list[str]:
        return [str(entry[4][0]) for entry in _getaddrinfo(self.proxy_host, self.proxy_port, type=socket.SOCK_STREAM)]

    def proxy_for(self, sock: socket.socket) -> tuple[str, int]:
        address = min(self.proxy_addresses(), key=lambda found: ":" in found)
        return (
            f"::ffff:{address}" if sock.family == socket.AF_INET6 and ":" not in address else address,
            self.proxy_port,
        )

    def request(self, host: str, port: int) -> bytes:
        try:
            name = f"[{host}]" if ":" in host else host.encode("idna").decode()
        except UnicodeError:
            name = ""
        if not re.fullmatch(r"[\w.-]+|\[[\w:.]+\]", name):
            raise socket.gaierror(socket.EAI_NONAME, f"{host!r} is not a host name")
        return f"CONNECT {name}:{port} HTTP/1.1\r\nHost: {name}:{port}\r\n{self.authorization}\r\n".encode()

    def connect(self, sock: socket.socket, address: Any) -> None:
        target = self.target(sock, address)
        if target is None:
            return _socket.socket.connect(sock, address)
        request, reply = self.request(*target), _reply(*target)
        was_blocking = sock.getblocking()
        if not was_blocking:
            sock.setblocking(True)
        # The base class's methods, because an SSLSocket's own would encrypt.
        try:
            _socket.socket.connect(sock, self.proxy_for(sock))
            _socket.socket.sendall(sock, request)
            with contextlib.suppress(StopIteration):
                wanted = next(reply)
                while True:
                    wanted = reply.send(_socket.socket.recv(sock, wanted))
        finally:
            if not was_blocking:
                sock.setblocking(False)

    async def connect_async(self, loop: Any, sock: socket.socket, address: Any) -> None:
        """The proxy may wait for the CEO before it answers, and the tool's other tasks must go on meanwhile."""
        target = self.target(sock, address)
        if target is None:
            return await _sock_connect(loop, sock, address)
        request, reply = self.request(*target), _reply(*target)
        await _sock_connect(loop, sock, self.proxy_for(sock))
        await loop.sock_sendall(sock, request)
        with contextlib.suppress(StopIteration):
            wanted = next(reply)
            while True:
                wanted = reply.send(await loop.sock_recv(sock, wanted))


def _reply(host: str, port: int) -> Generator[int, bytes, None]:
    """Reads the proxy's reply: yields how many bytes it wants, and is sent them. Raises unless the tunnel is open."""
    head = b""
    # A byte at a time, because a mail server's greeting may follow at once and belongs to the tool.
    while not head.endswith(b"\r\n\r\n"):
        byte = yield 1
        if not byte or len(head) > MAX_REPLY_BYTES:
            raise ConnectionResetError(errno.ECONNRESET, f"The proxy gave no answer for {host}:{port}")
        head += byte
    status = head.partition(b"\r\n")[0].partition(b" ")[2]
    if status.startswith(b"2"):
        return
    length = re.search(rb"(?im)^content-length:\s*(\d+)", head)
    closes = re.search(rb"(?i)^HTTP/1\.0|\nconnection:\s*close", head)
    wanted = min(int(length[1]), MAX_REPLY_BYTES) if length else MAX_REPLY_BYTES if closes else 0
    body = b""
    while len(body) < wanted and (piece := (yield wanted - len(body))):
        body += piece
    said = b": ".join(filter(None, [status, body.strip()])).decode(errors="replace")
    raise ConnectionRefusedError(errno.ECONNREFUSED, f"The proxy refused {host}:{port} with {said}")


def _text(host: Any) -> str:
    return (host.decode() if isinstance(host, bytes | bytearray) else host or "").lower()


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def install() -> None:
    proxy_url = next(
        filter(None, map(os.environ.get, ("https_proxy", "http_proxy", "HTTPS_PROXY", "HTTP_PROXY"))), None
    )
    if proxy_url is None:
        return
    tunnel = _Tunnel(proxy_url)

    def connect(sock: socket.socket, address: Any) -> None:
        tunnel.connect(sock, address)

    def connect_ex(sock: socket.socket, address: Any) -> int:
        try:
            tunnel.connect(sock, address)
        except OSError as error:
            return error.errno or errno.ETIMEDOUT
        return 0

    def listen(sock: socket.socket, *backlog: int) -> None:
        _socket.socket.listen(sock, *backlog)
        if sock.family in (socket.AF_INET, socket.AF_INET6):
            tunnel.own_ports.add(sock.getsockname()[1])

    async def sock_connect(loop: Any, sock: socket.socket, address: Any) -> None:
        await tunnel.connect_async(loop, sock, address)

    for owner, name, replacement in (
        (socket, "getaddrinfo", tunnel.getaddrinfo),
        (socket, "gethostbyname", tunnel.gethostbyname),
        (socket, "gethostbyname_ex", lambda host: (host, [], [tunnel.gethostbyname(host)])),
        (socket.socket, "connect", connect),
        (socket.socket, "connect_ex", connect_ex),
        (socket.socket, "listen", listen),
        (asyncio.selector_events.BaseSelectorEventLoop, "sock_connect", sock_connect),
    ):
        setattr(owner, name, replacement)
