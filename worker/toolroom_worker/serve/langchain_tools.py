"""Runs a LangChain tool without `invoke`, whose callbacks cost most of a call's time and may send traces out."""

import inspect
import os
import typing
from collections.abc import Callable
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForToolRun, CallbackManagerForToolRun
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, ToolException

from toolroom_worker.failure import Failure
from toolroom_worker.serve import models
from toolroom_worker.serve.event_loop import settle
from toolroom_worker.serve.tool import Json


def schema_of(tool: BaseTool) -> Json:
    if tool.args_schema is None and hasattr(tool, "func"):
        return {"properties": {"tool_input": {"type": "string"}}, "required": ["tool_input"]}
    return models.json_schema(getattr(tool, "tool_call_schema", None) or tool.get_input_schema())


class Runner:
    def __init__(self, tool: BaseTool) -> None:
        self.tool = tool
        kind = type(tool)
        if hasattr(tool, "coroutine"):
            self.is_async = tool.coroutine is not None
        else:
            self.is_async = kind._arun is not BaseTool._arun
        self.method: Callable[..., Any] = tool._arun if self.is_async else tool._run
        self.config_parameter = _config_parameter(self.method)
        self.takes_manager = "run_manager" in inspect.signature(self.method).parameters

        # The short way leans on a private method, and would pass over a tool's own callbacks and overrides.
        parse = getattr(tool, "_to_args_and_kwargs", None)
        overridden = (getattr(kind, name).__module__ for name in ("run", "arun", "invoke", "ainvoke"))
        self.is_plain = bool(parse and not tool.callbacks and all(m.startswith("langchain_core.") for m in overridden))
        self.takes_call_id = parse is not None and "tool_call_id" in inspect.signature(parse).parameters

    def run(self, arguments: Json) -> Any:
        try:
            if not self.is_plain:
                return settle(self.tool.ainvoke(arguments)) if self.is_async else self.tool.invoke(arguments)
            returned = self._run_directly(arguments)
        except ToolException as error:
            if not self.tool.handle_tool_error:
                raise
            raise Failure("tool_error", _handled(self.tool.handle_tool_error, error) or str(error)) from None
        if getattr(self.tool, "response_format", None) == "content_and_artifact":
            content, artifact = returned
            return {"content": content, "artifact": artifact}
        return returned

    def _run_directly(self, arguments: Json) -> Any:
        call_id = [os.urandom(8).hex()] if self.takes_call_id else []
        try:
            positional, named = self.tool._to_args_and_kwargs(arguments, *call_id)
        except ValueError as error:
            failure = models.invalid_arguments(error)
            raise Failure(failure.code, _handled(self.tool.handle_validation_error, error) or failure.message) from None
        if self.config_parameter:
            named[self.config_parameter] = RunnableConfig(tags=[], metadata={}, callbacks=None, configurable={})
        if self.takes_manager:
            manager = AsyncCallbackManagerForToolRun if self.is_async else CallbackManagerForToolRun
            named["run_manager"] = manager.get_noop_manager()
        return settle(self.method(*positional, **named))


def _config_parameter(method: Callable[..., Any]) -> str | None:
    try:
        hints = typing.get_type_hints(method)
    except Exception:
        return None
    return next((name for name, hint in hints.items() if hint is RunnableConfig), None)


def _handled(handler: Any, error: Exception) -> str | None:
    """The tool's own words for an error, where it gave some."""
    return str(handler(error)) if callable(handler) else handler if isinstance(handler, str) else None
