"""The base of every White-Ops tool."""

from abc import ABC, abstractmethod
from typing import Any


class BaseTool(ABC):
    name: str = ""
    description: str = ""
    parameters: dict[str, Any] = {}  # noqa: RUF012

    @abstractmethod
    async def execute(self, **kwargs: Any) -> Any:
        """Gives a dict, JSON text or plain text."""
