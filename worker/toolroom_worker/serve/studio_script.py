"""Runs an Agent Studio tool as the script it is, and reads the result from what it prints."""

import ast
import contextlib
import functools
import io
import json
import re
import sys
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from toolroom_worker.serve.tool import Json


class _Capture(io.BytesIO):
    def close(self) -> None:
        """Scripts wrap `sys.stdout.buffer` to set its encoding, and their wrapper closes it when it is dropped."""


def run(entry: Path, settings: Json, arguments: Json, output_key: str | None) -> Any:
    """In this process, because a child's command line would show the settings to every user of the machine."""
    sys.argv[:] = [str(entry), "--user-params", json.dumps(settings), "--tool-params", json.dumps(arguments)]
    captured = _Capture()
    stdout = io.TextIOWrapper(captured, encoding="utf-8", errors="replace", newline="\n", write_through=True)
    try:
        with contextlib.redirect_stdout(stdout):
            _run_as_main(entry)
    except SystemExit as stop:
        if stop.code:
            if printed := captured.getvalue().decode(errors="replace").strip():
                stop.code = f"{stop.code}, after printing: {printed}"
            raise
    finally:
        del sys.argv[1:]
    return _result(captured.getvalue().decode(errors="replace"), output_key)


def _run_as_main(entry: Path) -> None:
    """`runpy` would compile the file again for every call."""
    script = ModuleType("__main__")
    script.__file__ = str(entry)
    worker, sys.modules["__main__"] = sys.modules["__main__"], script
    try:
        exec(_compiled(entry), vars(script))
    finally:
        sys.modules["__main__"] = worker


@functools.cache
def _compiled(entry: Path) -> CodeType:
    return compile(entry.read_bytes(), str(entry), "exec")


def _result(printed: str, output_key: str | None) -> Any:
    if output_key:
        key = re.escape(output_key)
        # A log line may mention the key too, but seldom starts with it.
        found = re.search(rf"(?m)^{key}(?!\w)", printed) or re.search(key, printed)
        printed = printed[found.end() :] if found else printed
    text = printed.strip()
    # The script may print more after its result.
    for candidate in (text, text.partition("\n")[0]):
        with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = ast.literal_eval(candidate)
            if isinstance(value, dict | list) or repr(value) == text:
                return value
    return text or None
