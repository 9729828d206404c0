"""Makes the environment and installs packages into it."""

import contextlib
import os
import re
import subprocess
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from toolroom_worker import channel
from toolroom_worker.failure import Failure
from toolroom_worker.install.fetch_uv import fetch_uv
from toolroom_worker.install.index_settings import IndexSettings, index_settings

MAX_REASON_LINES = 30
_STEP = re.compile(r"(Resolved|Downloading|Building|Built|Prepared|Installed|Bytecode compiled) ")
_NOISE = re.compile(r"(Using|Downloaded|warning:|[+-]) ")
_PACKAGE_TROUBLE = re.compile(r"No solution found|Failed to (download and )?build")
_INDEX_TROUBLE = re.compile(r"Failed to (fetch|download\s+`)|error\s+sending\s+request|401\s+Unauthorized")


def get_uv(uv_folder: Path, request: dict[str, Any]) -> None:
    """A job of its own, so that no package's build script need run while the uv that all tools share is writable."""
    with _installing(request) as (settings, _):
        fetch_uv(uv_folder, settings)


def install(environment: Path, request: dict[str, Any]) -> None:
    channel.progress("Making a Python environment")
    try:
        venv.EnvBuilder(symlinks=os.name != "nt").create(environment)
    except OSError as error:
        raise Failure("install_failed", f"The environment could not be made: {error}") from None
    if packages := request.get("packages"):
        with _installing(request) as (settings, scratch):
            uv = Path(request["uv"])
            _install_all(_Uv(uv, environment, settings, scratch), packages, request.get("guessed") or [])


@contextlib.contextmanager
def _installing(request: dict[str, Any]) -> Iterator[tuple[IndexSettings, str]]:
    """Gives the index settings and a scratch folder, and keeps passwords out of any failure."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield index_settings(request.get("pip_configs") or [], request.get("uv_config"), Path(scratch)), scratch
    except OSError as error:
        raise Failure("install_failed", _without_passwords(f"The install could not go on: {error}")) from None
    except Failure as failure:
        raise Failure(failure.code, _without_passwords(failure.message), failure.hints) from None


class _Uv:
    def __init__(self, program: Path, environment: Path, settings: IndexSettings, scratch: str) -> None:
        python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.command = [str(program), "pip", "install", "--python", str(python), *settings.options]
        self.command += ["--no-cache", "--compile-bytecode", "--no-python-downloads", "--no-progress"]
        self.command += ["--link-mode", "copy", "--color", "never"]
        self.variables = {**settings.variables, "UV_NO_WRAP": "1"}
        self.variables.pop("UV_SYSTEM_PYTHON", None)
        self.scratch = scratch

    def install(self, packages: list[str]) -> str | None:
        """Gives uv's reason if it fails."""
        said = []
        with subprocess.Popen(
            [*self.command, "--", *packages],
            cwd=self.scratch,
            env=self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in map(str.strip, process.stdout or ()):
                if _STEP.match(line):
                    _tell(line)
                elif line and not _NOISE.match(line):
                    said.append(line)
        if process.returncode == 0:
            return None
        if len(said) > MAX_REASON_LINES:
            said[3 : 3 - MAX_REASON_LINES] = ["…"]
        return "\n".join(said) or f"uv ended with status {process.returncode}."


def _install_all(uv: _Uv, packages: list[str], guessed: list[str]) -> None:
    _tell(f"Installing {', '.join(packages)}")
    reason = uv.install(packages)
    if reason is None:
        return
    if not guessed or _INDEX_TROUBLE.search(reason):
        raise _failed(reason)
    # Each try names what is already in, so that a guess cannot move a version that the tool pinned.
    installed = [package for package in packages if package not in guessed]
    if installed and (reason := uv.install(installed)):
        raise _failed(reason)
    left_out = {}
    for package in guessed:
        reason = uv.install([*installed, package])
        if reason is None:
            installed.append(package)
        elif _PACKAGE_TROUBLE.search(reason) and not _INDEX_TROUBLE.search(reason):
            left_out[package] = reason
        else:
            raise _failed(reason)
    for package, reason in left_out.items():
        # Some indexes answer 403 for a name they lack, but so does a proxy that bars the whole index.
        if not installed and "403 Forbidden" in reason:
            raise _failed(reason)
        _tell(f"Left out {package}: it was guessed from an import, and cannot be installed")


def _failed(reason: str) -> Failure:
    if _INDEX_TROUBLE.search(reason) or "403 Forbidden" in reason:
        hint = "Check the network, and the index, proxy and certificates in your pip or uv settings."
    else:
        hint = "Check the names and versions in requirements.txt and under `dependencies`."
    return Failure("install_failed", f"The tool's packages could not be installed: {reason}", [hint])


def _tell(text: str) -> None:
    channel.progress(_without_passwords(text))


def _without_passwords(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]+@", "", text)
