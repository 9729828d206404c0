"""The error that ends a job."""

from collections.abc import Iterable
from typing import Any


class Failure(Exception):
    def __init__(self, code: str, message: str, hints: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hints = list(hints)

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "hints": self.hints}


class HostError(Failure, RuntimeError):
    """Toolroom refused, or cannot give, what the tool asked it for."""
