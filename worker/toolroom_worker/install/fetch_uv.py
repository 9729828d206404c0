"""Gets uv from the user's package index with no installer: Debian's Python has neither pip nor ensurepip."""

import base64
import hashlib
import http.client
import io
import json
import os
import platform
import re
import ssl
import sys
import urllib.error
import urllib.request
import zipfile
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from toolroom_worker import channel
from toolroom_worker.failure import Failure
from toolroom_worker.install.index_settings import IndexSettings, local_path

TIMEOUT_SECONDS = 120
_HASHES = ("sha256", "sha384", "sha512", "sha224", "sha1", "md5")
_HINT = "Install uv yourself (https://docs.astral.sh/uv/), then try again."


@dataclass
class Wheel:
    url: str
    hashes: dict[str, str]

    @property
    def filename(self) -> str:
        return unquote(urlsplit(self.url).path.rpartition("/")[2])


def fetch_uv(folder: Path, settings: IndexSettings) -> Path:
    pages = [*(index.rstrip("/") + "/uv/" for index in settings.indexes), *settings.links]
    for page in pages:
        try:
            wheel = max(filter(_rank, _listed(page, settings)), key=_rank, default=None)
            if wheel:
                channel.progress(f"Downloading uv {wheel.filename.split('-')[1]}")
                return _unpack(_verified(wheel, _get(wheel.url, page, settings)[0]), folder)
        except (OSError, ValueError, KeyError, http.client.HTTPException, zipfile.BadZipFile) as error:
            raise Failure("install_failed", f"uv could not be fetched from {page}: {error}", [_HINT]) from None
    raise Failure("install_failed", "The package index has no uv for this machine.", [_HINT])


def _listed(page: str, settings: IndexSettings) -> list[Wheel]:
    path = local_path(page)
    if path and (path / "index.html").is_file():
        page = str(path / "index.html")
    elif path and not path.is_file():
        return [Wheel(file.absolute().as_uri(), {}) for file in path.glob("uv-*.whl")]
    try:
        body, base = _get(page, page, settings)
    except urllib.error.HTTPError as error:
        if error.code == 404:
            return []
        raise
    if body.lstrip().startswith(b"{"):
        files = [file for file in json.loads(body)["files"] if not file.get("yanked")]
        return [Wheel(urljoin(base, file["url"]), file.get("hashes", {})) for file in files]
    links = _Links(base)
    links.feed(body.decode("utf-8", "replace"))
    return links.wheels


class _Links(HTMLParser):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.base = base
        self.wheels: list[Wheel] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "a" and given.get("href") and "data-yanked" not in given:
            url, fragment = urldefrag(urljoin(self.base, given["href"]))
            algorithm, _, digest = fragment.partition("=")
            self.wheels.append(Wheel(url, {algorithm: digest}))


def _rank(wheel: Wheel) -> tuple[int, ...]:
    """Higher is better. Empty for a pre-release, or a wheel that this machine cannot run."""
    named = re.fullmatch(r"uv-(\d+)\.(\d+)\.(\d+)-py3-none-(.+)\.whl", wheel.filename)
    fitting = [place for place, tag in enumerate(_platform_tags()) if named and re.search(tag, named[4])]
    return (*map(int, named.groups()[:3]), -fitting[0]) if named and fitting else ()


def _platform_tags() -> list[str]:
    machine = platform.machine().lower()
    # The musl build is static, so it runs on every Linux.
    linux = [rf"musllinux\w+_{machine}\b", rf"manylinux\w+_{machine}\b"]
    return {"darwin": [rf"macosx\w+_{machine}\b"], "win32": [f"win_{machine}"]}.get(sys.platform, linux)


def _get(url: str, page: str, settings: IndexSettings) -> tuple[bytes, str]:
    """The body, and the address that it came from. The page's password goes only to the page's own server."""
    if path := local_path(url):
        if not local_path(page):
            raise ValueError("the index points to a file on this machine")
        return path.read_bytes(), path.absolute().as_uri()
    parts, home = urlsplit(url), urlsplit(page)
    server = parts.netloc.rpartition("@")[2]
    accept = "application/vnd.pypi.simple.v1+json, text/html;q=0.5, */*;q=0.1"
    request = urllib.request.Request(parts._replace(netloc=server).geturl(), headers={"Accept": accept})
    if home.username and (home.scheme, home.hostname, home.port) == (parts.scheme, parts.hostname, parts.port):
        login = f"{unquote(home.username)}:{unquote(home.password or '')}"
        request.add_unredirected_header("Authorization", "Basic " + base64.b64encode(login.encode()).decode())

    context = ssl.create_default_context()
    if bundle := settings.variables.get("SSL_CERT_FILE"):
        context.load_verify_locations(bundle)
    if certificate := settings.variables.get("SSL_CLIENT_CERT"):
        context.load_cert_chain(certificate)
    if {server, parts.hostname} & set(settings.trusted_hosts):
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS, context=context) as response:
        return response.read(), response.url


def _verified(wheel: Wheel, content: bytes) -> bytes:
    algorithm = next((name for name in _HASHES if name in wheel.hashes), None)
    if algorithm and hashlib.new(algorithm, content).hexdigest() != wheel.hashes[algorithm].lower():
        raise ValueError(f"{wheel.filename} does not match the {algorithm} hash that the index gives")
    return content


def _unpack(content: bytes, folder: Path) -> Path:
    name = "uv.exe" if os.name == "nt" else "uv"
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        member = next((member for member in archive.namelist() if member.endswith(f".data/scripts/{name}")), None)
        if member is None:
            raise ValueError("the wheel holds no uv program")
        # Another tool's install may be looking for uv at this moment.
        partial = folder / f".{name}-{os.urandom(8).hex()}"
        partial.write_bytes(archive.read(member))
    partial.chmod(0o755)
    return partial.replace(folder / name)
