"""The tools that have been registered, by name."""

from typing import TypeVar

from webqa_agent.tools.base import WebQABaseTool, WebQAToolMetadata

Registered = TypeVar("Registered", bound=type[WebQABaseTool])


class ToolRegistry:
    def __init__(self) -> None:
        self._classes: dict[str, type[WebQABaseTool]] = {}

    def register(self, tool_class: type[WebQABaseTool]) -> None:
        self._classes[tool_class.get_metadata().name] = tool_class

    def get_tool_names(self) -> list[str]:
        return list(self._classes)

    def get_metadata(self, name: str) -> WebQAToolMetadata | None:
        return self._classes[name].get_metadata() if name in self._classes else None


_registry = ToolRegistry()


def get_registry() -> ToolRegistry:
    return _registry


def register_tool(tool_class: Registered) -> Registered:
    _registry.register(tool_class)
    return tool_class
