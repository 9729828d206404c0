"""Agent Studio: pydantic models for settings and arguments, with a class, a function or a script to run."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from toolroom_worker.serve import models, studio_script, studio_settings
from toolroom_worker.serve.event_loop import settle
from toolroom_worker.serve.importing import new_module, run_module
from toolroom_worker.serve.outcome import as_data, outcome
from toolroom_worker.serve.schema import input_schema
from toolroom_worker.serve.tool import Action, Json, Tool


def load(entry: Path) -> Tool:
    module = new_module(entry, "studio_tool")
    is_script = b"--tool-params" in entry.read_bytes()
    try:
        run_module(module)
    except SystemExit:
        # A script with no `__main__` guard stops at its argument parser, after it has defined its models.
        if not (is_script and hasattr(module, "ToolParameters")):
            raise
        return _newer(module, _script(module, entry))

    parameters = getattr(module, "ToolParameters", None)
    classes = [kind for kind in vars(module).values() if inspect.isclass(kind) and hasattr(kind, "_run")]
    if parameters is None and (older := [kind for kind in classes if hasattr(kind, "ToolParameters")]):
        return _older(module, older)
    if parameters is not None and _takes_config_and_args(getattr(module, "run_tool", None), is_script):
        return _newer(module, _function(module))
    if is_script:
        return _newer(module, _script(module, entry))
    return _older(module, [kind for kind in classes if kind.__module__ == module.__name__])


def _action(name: str, description: str, parameters: Any, run: Callable[[Json], Any]) -> Action:
    def schema() -> Json:
        return input_schema(models.json_schema(parameters) if parameters else {})

    return Action(name, description, schema, lambda arguments, _caller: outcome(as_data(settle(run(arguments)))))


def _newer(module: ModuleType, run: Callable[[Json], Any]) -> Tool:
    description = inspect.getdoc(module)
    action = _action("run", description or "", getattr(module, "ToolParameters", None), run)
    return Tool(None, description, [action])


def _takes_config_and_args(function: Any, is_script: bool) -> bool:
    """Some scripts have a `run_tool` with other parameters, which only their main block knows how to fill."""
    if not callable(function):
        return False
    if not is_script:
        return True
    wanted = (("config", "UserParameters"), ("args", "ToolParameters"))
    parameters = inspect.signature(function).parameters.values()
    return len(parameters) == len(wanted) and all(
        given.name == name or model in str(given.annotation)
        for given, (name, model) in zip(parameters, wanted, strict=True)
    )


def _function(module: ModuleType) -> Callable[[Json], Any]:
    model = getattr(module, "UserParameters", None)
    config = functools.cache(lambda: model(**studio_settings.read(model)) if model else None)
    return lambda arguments: module.run_tool(config(), models.validated(module.ToolParameters, arguments))


def _script(module: ModuleType, entry: Path) -> Callable[[Json], Any]:
    def run(arguments: Json) -> Any:
        settings = studio_settings.read(getattr(module, "UserParameters", None))
        if hasattr(module, "ToolParameters"):
            models.validated(module.ToolParameters, arguments)
        return studio_script.run(entry, settings, arguments, getattr(module, "OUTPUT_KEY", None))

    return run


def _older(module: ModuleType, classes: list[Any]) -> Tool:
    actions = [_class_action(module, kind) for kind in dict.fromkeys(classes)]
    if len(actions) != 1:
        return Tool(None, inspect.getdoc(module), actions)
    name, actions[0].name = actions[0].name, "run"
    return Tool(name, actions[0].description, actions)


def _class_action(module: ModuleType, kind: Any) -> Action:
    parameters = getattr(kind, "ToolParameters", None) or module.ToolParameters
    model = getattr(module, "UserParameters", None) or getattr(kind, "UserParameters", None)
    # Built at the first call, so that the action can be listed while settings are missing.
    instance = functools.cache(lambda: kind(user_parameters=studio_settings.read(model)))
    taken = inspect.signature(kind._run).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in taken.values())

    def run(arguments: Json) -> Any:
        values = models.dump(models.validated(parameters, arguments))
        return instance()._run(**{name: value for name, value in values.items() if takes_all or name in taken})

    name, description = (models.declared(kind, key) for key in ("name", "description"))
    description = inspect.cleandoc(description if isinstance(description, str) else kind.__doc__ or "").strip()
    return _action(name if isinstance(name, str) else kind.__name__, description, parameters, run)
