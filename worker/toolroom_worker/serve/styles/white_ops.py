"""White-Ops: a class with a hand-written schema, whose `action` enum becomes the actions."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent.tools.base import BaseTool
from toolroom_worker.serve.event_loop import settle
from toolroom_worker.serve.importing import import_entry, tool_classes
from toolroom_worker.serve.outcome import as_data, outcome
from toolroom_worker.serve.schema import input_schema
from toolroom_worker.serve.tool import Action, Json, Tool

SELECTOR = "action"


def load(entry: Path) -> Tool:
    module = import_entry(entry, "agent.tools.custom")
    tools = [kind() for kind in tool_classes(module, BaseTool)]
    if len(tools) == 1:
        return Tool(tools[0].name, _description(tools[0]), list(_actions(tools[0], alone=True)))
    return Tool(None, inspect.getdoc(module), [action for tool in tools for action in _actions(tool, alone=False)])


def _description(tool: BaseTool) -> str:
    return inspect.cleandoc(tool.description)


def _actions(tool: BaseTool, *, alone: bool) -> Iterator[Action]:
    choices = tool.parameters.get("properties", {}).get(SELECTOR, {}).get("enum")
    if not choices:
        yield _action(tool, "run" if alone else tool.name, _description(tool), {})
    for choice in choices or ():
        name = str(choice) if alone else f"{tool.name}_{choice}"
        yield _action(tool, name, f"{choice}: {_description(tool)}", {SELECTOR: choice})


def _action(tool: BaseTool, name: str, description: str, fixed: dict[str, Any]) -> Action:
    def run(arguments: Json, _caller: Json) -> Json:
        # The fixed value comes last: an argument must not turn an allowed action into another.
        return outcome(as_data(settle(tool.execute(**{**arguments, **fixed}))))

    return Action(name, description, lambda: input_schema(tool.parameters, hidden=fixed), run)
