"""Reads requirements.txt, keeping packages and leaving out whatever would steer the installer."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from toolroom_worker.failure import Failure
from toolroom_worker.survey.source import is_file_inside, read

_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"
_URL = r"(?:git\+)?(?:https?|ssh)://\S+"
_VERSION = r"(?:===?|[~!<>]=|[<>])\s*[\w.*+!-]+"
_REQUIREMENT = re.compile(
    rf"{_NAME}\s*(?:\[[\w\s,.-]*\])?\s*(?:@\s*{_URL}|\(?{_VERSION}(?:\s*,\s*{_VERSION})*,?\)?)?\s*(?:;.+)?|{_URL}",
    re.ASCII,
)
_LOCAL = re.compile(r"[./~]|file:|\S+\s*@\s*file:|[^:@]+\.(?:whl|zip|tar\.gz)$")
_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*(.+)")


def package_name(requirement: str) -> str:
    """The name as indexes compare it. A bare URL stands for itself, unless it gives a name after `egg=`."""
    named = re.search(rf"[#&]egg=({_NAME})", requirement) or re.match(rf"(?!{_URL})({_NAME})", requirement)
    return re.sub(r"[-_.]+", "-", named[1]).lower() if named else requirement


def requirement(text: str, where: str) -> str | None:
    """One line as a requirement. None for a blank, a comment, an option or a local path."""
    text = re.sub(r"(^|\s)#.*" if "://" in text else r"#.*", "", text)
    text = " ".join(re.sub(r"\s--\w.*", "", text).split())
    if not text or text.startswith("-") or _LOCAL.match(text):
        return None
    if not _REQUIREMENT.fullmatch(text):
        hint = "Write one package a line, such as `httpx` or `httpx>=0.27`."
        raise Failure("bad_source", f"{where}: `{text}` is not a package requirement.", [hint])
    return text


def from_file(folder: Path, path: Path, seen: frozenset[Path] = frozenset()) -> Iterator[str]:
    if not is_file_inside(folder, path) or path.resolve() in seen:
        return
    name = path.resolve().relative_to(folder.resolve()).as_posix()
    raw = read(path, name)
    # `pip freeze >` in Windows PowerShell writes UTF-16. Requirements are ASCII, so other bytes are in comments.
    encoding = "utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    line = ""
    for number, piece in enumerate([*re.split(r"\r\n?|\n", raw.decode(encoding, "replace")), ""], 1):
        line += piece.strip()
        if line.endswith("\\") and not re.search(r"(^|\s)#", line):
            line = line[:-1] + " "
            continue
        if included := _INCLUDE.match(line):
            yield from from_file(folder, path.parent / included[1].split("#")[0].strip(), seen | {path.resolve()})
        elif found := requirement(line, f"{name}:{number}"):
            yield found
        line = ""
