"""The user's package index settings, as uv takes them. uv reads none of pip's."""

import configparser
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from toolroom_worker.failure import Failure

PYPI = "https://pypi.org/simple"


@dataclass
class IndexSettings:
    variables: dict[str, str]
    """uv's whole environment. Addresses go here because they may hold passwords, which a command line would show."""
    options: list[str]
    indexes: list[str]
    """In the order that uv tries them. This and the rest serve to fetch uv itself."""
    links: list[str]
    trusted_hosts: list[str]


def index_settings(pip_configs: list[str], uv_config: str | None, scratch: Path) -> IndexSettings:
    pip = _pip_settings(pip_configs)
    uv = _uv_settings(uv_config)
    variables = {name: value for name, value in os.environ.items() if value and name != "UV_CONFIG_FILE"}

    def settle(variable: str, key: str, from_pip: list[str], separator: str = " ") -> list[str]:
        if variable in variables:
            return variables[variable].split(separator)
        if key in uv:
            return _as_list(uv[key])
        if from_pip:
            variables[variable] = separator.join(from_pip)
        return from_pip

    named = [index for index in uv.get("index", []) if isinstance(index, dict) and not index.get("explicit")]
    default = variables.get("UV_DEFAULT_INDEX", "").split() or [i["url"] for i in named if i.get("default")]
    extra = variables.get("UV_INDEX", "").split() + [i["url"] for i in named if not i.get("default")]
    no_index = bool(uv.get("no-index"))
    if "no-index" not in uv and not (default or extra or "index-url" in uv or "UV_INDEX_URL" in variables):
        no_index = pip.get("no-index", "").lower() in ("1", "true", "yes", "on")

    default = default or settle("UV_INDEX_URL", "index-url", pip.get("index-url", "").split()) or [PYPI]
    extra += settle("UV_EXTRA_INDEX_URL", "extra-index-url", pip.get("extra-index-url", "").split())
    # pip passes over a folder that is not there; uv would stop.
    links = [link for link in map(os.path.expanduser, pip.get("find-links", "").split()) if _is_there(link)]
    links = settle("UV_FIND_LINKS", "find-links", links, ",")
    trusted = settle("UV_INSECURE_HOST", "allow-insecure-host", pip.get("trusted-host", "").split())
    timeout = re.match(r"\d+", pip.get("timeout") or pip.get("default-timeout", ""))
    if timeout:
        variables.setdefault("UV_HTTP_TIMEOUT", timeout[0])
    if "client-cert" in pip:
        variables.setdefault("SSL_CLIENT_CERT", os.path.expanduser(pip["client-cert"]))
    _trust_certificates(variables, pip.get("cert"), scratch)

    options = ["--config-file", uv_config] if uv_config and uv else ["--no-config"]
    indexes = [] if no_index else [re.sub(r"^[\w.-]+=", "", url) for url in extra + default]
    return IndexSettings(variables, options + ["--no-index"] * no_index, indexes, links, trusted)


def local_path(address: str) -> Path | None:
    parts = urlsplit(address)
    if parts.scheme in ("http", "https"):
        return None
    return Path(url2pathname(parts.path) if parts.scheme == "file" else address)


def _is_there(link: str) -> bool:
    path = local_path(link)
    return path is None or path.exists()


def _as_list(value: object) -> list[str]:
    return [str(item) for item in value] if isinstance(value, list) else [str(value)]


def _pip_settings(paths: list[str]) -> dict[str, str]:
    """As in pip, `[install]` in any file beats `[global]` in any file, and variables beat both."""
    sections: dict[str, dict[str, str]] = {"global": {}, "install": {}}
    for path in paths:
        parser = configparser.RawConfigParser(strict=False)
        try:
            parser.read(path, encoding="utf-8-sig")
        except (configparser.Error, UnicodeDecodeError) as error:
            # The parser's own message quotes the line, which may hold a password.
            raise Failure(
                "install_failed", f"pip's settings in {path} cannot be read ({type(error).__name__})."
            ) from None
        for name, values in sections.items():
            if parser.has_section(name):
                values.update({key.replace("_", "-").removeprefix("--"): value for key, value in parser.items(name)})
    given = {name[4:].lower().replace("_", "-"): value for name, value in os.environ.items() if name.startswith("PIP_")}
    return {key: value for layer in (*sections.values(), given) for key, value in layer.items() if value}


def _uv_settings(path: str | None) -> dict[str, Any]:
    if not path or not Path(path).is_file():
        return {}
    try:
        settings = _parse_toml(Path(path).read_text("utf-8-sig"))
    except ValueError as error:
        raise Failure("install_failed", f"uv's settings in {path} cannot be read: {error}") from None
    return {**settings, **settings.get("pip", {})}


if sys.version_info >= (3, 11):
    from tomllib import loads as _parse_toml
else:

    def _parse_toml(text: str) -> dict[str, Any]:
        """Python 3.10 has no TOML parser. uv reads the file itself; this only finds what it says about indexes."""
        settings: dict[str, Any] = {"index": []}
        table = settings
        for header, key, value in re.findall(r"(?m)^\s*(?:(\[.+\])|([\w-]+)\s*=\s*(\[[^\]]*\]|.+))", text):
            if header == "[[index]]":
                settings["index"].append(table := {})
            elif header:
                table = settings if header == "[pip]" else {}
            else:
                strings = re.findall(r"""["']([^"']*)["']""", value)
                table[key] = strings if value[0] == "[" else strings[0] if strings else value.startswith("true")
        return settings


def _trust_certificates(variables: dict[str, str], pip_cert: str | None, scratch: Path) -> None:
    # Older versions of uv know only the second name.
    if not variables.keys() & {"UV_SYSTEM_CERTS", "UV_NATIVE_TLS"}:
        variables.update(UV_SYSTEM_CERTS="1", UV_NATIVE_TLS="1")
    for_pip = pip_cert or variables.get("REQUESTS_CA_BUNDLE") or variables.get("CURL_CA_BUNDLE")
    paths = [Path(os.path.expanduser(path)) for path in (variables.pop("SSL_CERT_FILE", None), for_pip) if path]
    bundles = [path.read_bytes() for path in dict.fromkeys(paths) if path.is_file()]
    if bundles:
        joined = scratch / "certificates.pem"
        joined.write_bytes(b"\n".join(bundles))
        variables["SSL_CERT_FILE"] = str(joined)
