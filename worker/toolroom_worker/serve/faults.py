"""Explains an exception from a tool's code: what it was, where, and what may mend it."""

import contextlib
import errno
import os
import traceback
from pathlib import Path

from toolroom_worker.failure import Failure, HostError
from toolroom_worker.host_modules import HOST_MODULES
from toolroom_worker.package_names import providers
from toolroom_worker.serve.importing import is_tool_file

MAX_MESSAGE_CHARACTERS = 4000


def explain(error: BaseException, code: str, folder: Path) -> Failure:
    if isinstance(error, Failure) and not isinstance(error, HostError):
        return error
    # The tool may have closed or replaced stderr.
    with contextlib.suppress(Exception):
        traceback.print_exception(error)
    return Failure(code, _cause(error)[:MAX_MESSAGE_CHARACTERS] + _place(error, folder), _hints(error))


def missing_variable(error: BaseException) -> str | None:
    """The name, if this is the KeyError of `os.environ[name]`."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, KeyError) and frames and frames[-1].f_locals.get("self") is os.environ:
        return str(error.args[0])
    return None


def _cause(error: BaseException) -> str:
    if isinstance(error, HostError):
        return error.message
    if isinstance(error, SystemExit):
        return f"The tool called sys.exit({error.code!r})"
    if name := missing_variable(error):
        return f"The variable {name} is not set"
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg}"
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__


def _place(error: BaseException, folder: Path) -> str:
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    for file, line in reversed(places):
        if is_tool_file(file, folder):
            return f" ({Path(file).relative_to(folder).as_posix()}:{line})"
    return ""


def _hints(error: BaseException) -> list[str]:
    if isinstance(error, HostError):
        return error.hints
    if name := missing_variable(error):
        return [
            f"Set {name} in the tool's settings. If it is not offered there, list it under `env_vars` in tool.yaml."
        ]
    if isinstance(error, ModuleNotFoundError) and error.name and error.name.partition(".")[0] not in HOST_MODULES:
        likely = "".join(f" (probably `{package}`)" for package in providers(error.name)[:1])
        return [f"Add the package that provides `{error.name}`{likely} to the tool's requirements.txt."]
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        return ["A tool can write only to its temporary folder and, unless the call is read-only, to the workspace."]
    return []
