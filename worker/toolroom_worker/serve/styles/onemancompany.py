"""OneManCompany: every LangChain tool in the module is an action."""

import inspect
import re
from pathlib import Path

from langchain_core.tools import BaseTool

from toolroom_worker.serve import models
from toolroom_worker.serve.importing import import_entry
from toolroom_worker.serve.langchain_tools import Runner, schema_of
from toolroom_worker.serve.outcome import as_data, outcome
from toolroom_worker.serve.schema import input_schema
from toolroom_worker.serve.tool import Action, Json, Tool

CALLER = "employee_id"


def load(entry: Path) -> Tool:
    module = import_entry(entry, f"company.assets.tools.{entry.stem.replace('.', '_')}")
    tools = {id(value): value for value in vars(module).values() if isinstance(value, BaseTool)}
    return Tool(None, inspect.getdoc(module), [_action(tool) for tool in tools.values()])


def _action(tool: BaseTool) -> Action:
    runner = Runner(tool)
    description = inspect.cleandoc(tool.description)
    fills_caller = _fills_caller(tool)

    def schema() -> Json:
        plain = input_schema(schema_of(tool), hidden=[CALLER] if fills_caller else [])
        for name, text in _documented_arguments(description).items():
            if isinstance(plain["properties"].get(name), dict):
                plain["properties"][name].setdefault("description", text)
        return plain

    def run(arguments: Json, caller: Json) -> Json:
        data = as_data(runner.run({**arguments, CALLER: caller.get("id", "")} if fills_caller else arguments))
        return outcome(data if isinstance(data, dict) else {"result": data})

    return Action(tool.name, description, schema, run)


def _fills_caller(tool: BaseTool) -> bool:
    """A required `employee_id` names the employee to act on, and is the model's to give."""
    if isinstance(tool.args_schema, dict):
        takes_it = CALLER in tool.args_schema.get("properties", {})
    else:
        takes_it = CALLER in models.fields_of(tool.get_input_schema())
    return takes_it and CALLER not in schema_of(tool).get("required", [])


def _documented_arguments(description: str) -> dict[str, str]:
    """The docstring's `Args:` section, which LangChain leaves out of the schema unless told otherwise."""
    section = re.search(r"(?m)^Args:\n((?:[ \t]+.*\n?)+)", description)
    entries = (
        re.findall(r"(?m)^(\w+)(?: \(.*?\))?:(.*(?:\n[ \t]+.*)*)", inspect.cleandoc("\n" + section[1]))
        if section
        else []
    )
    return {name: " ".join(text.split()) for name, text in entries}
