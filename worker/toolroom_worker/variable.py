"""A setting that reaches a tool as an environment variable."""

import re
from typing import TypedDict

NAME = re.compile(r"[A-Za-z0-9_]+")

_SECRET_WORDS = {"pass", "pwd", "pw", "pat", "pin", "auth", "authorization", "bearer", "cookie", "dsn", "jwt", "salt"}
_SECRET_ENDINGS = ("key", "keys", "token", "secret", "password", "passwd", "passphrase", "credential", "credentials")
# After a secret word, these say where the secret is or what it is like.
_PLAIN_LAST_WORDS = {"id", "url", "uri", "endpoint", "host", "port", "path", "file", "dir", "name", "type", "method"}
_PLAIN_LAST_WORDS |= {"user", "username", "email", "header", "prefix", "limit", "length", "ttl", "mode", "enabled"}
_PLAIN_KEY = re.compile(r"(^|_)(cache|issue|object|partition|primary|project|public|sort|space)_keys?$")
# These addresses carry a password, or are one.
_SECRET_ADDRESS = re.compile(
    r"webhook(_ur[li])?$|(^|_)(database|db|redis|mongo|mongodb|postgres|mysql|amqp)_ur[li]$|conn(ection)?_str(ing)?$"
)
_CAPITALS = {"api", "aws", "db", "http", "id", "imap", "smtp", "sql", "ssh", "ssl", "tls", "uri", "url"}


class Variable(TypedDict):
    name: str
    label: str
    secret: bool
    required: bool
    default: str | None


def variable(name: str, *, required: bool = False, default: str | None = None) -> Variable:
    secret = looks_secret(name)
    label = " ".join(word.upper() if word in _CAPITALS else word for word in _words(name)) or name
    return Variable(
        name=name,
        label=label[0].upper() + label[1:],
        secret=secret,
        required=required,
        default=None if secret else default or None,
    )


def looks_secret(name: str) -> bool:
    words = _words(name)
    if _SECRET_ADDRESS.search("_".join(words)):
        return True
    if not words or words[-1] in _PLAIN_LAST_WORDS or _PLAIN_KEY.search("_".join(words)):
        return False
    return any(word in _SECRET_WORDS or word.endswith(_SECRET_ENDINGS) for word in words)


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", name)]
