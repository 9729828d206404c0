"""Lets a tool that reads its settings while it is imported list its actions before anyone has filled them in."""

import os
from collections.abc import Callable
from typing import TypeVar

from toolroom_worker.serve.faults import missing_variable
from toolroom_worker.variable import Variable

T = TypeVar("T")


def with_placeholders(attempt: Callable[[], T], variables: list[Variable]) -> T:
    """Supplies a placeholder only after a failure without it, so that few can end up in a schema."""
    supplied: list[str] = []
    first_error = None
    try:
        while True:
            try:
                return attempt()
            except (Exception, SystemExit) as error:
                missing = missing_variable(error)
                names = [missing] if missing else [v["name"] for v in variables if v["default"] is None]
                names = [name for name in names if name not in os.environ and name not in supplied]
                if isinstance(error, ImportError | SyntaxError):
                    raise
                if not names:
                    raise first_error or error from None
                if not missing:
                    first_error = first_error or error
                supplied += names
                os.environ.update({name: _placeholder(name) for name in names})
    finally:
        for name in supplied:
            os.environ.pop(name, None)


def _placeholder(name: str) -> str:
    # "1" passes for text, a number, a flag and JSON.
    return "http://placeholder.invalid" if name.upper().endswith(("URL", "URI", "ENDPOINT")) else "1"
