"""The request loop."""

import importlib
import os
from pathlib import Path
from typing import NoReturn

from toolroom_worker import channel
from toolroom_worker.failure import Failure
from toolroom_worker.serve import event_loop, faults, importing, tunnel
from toolroom_worker.serve.outcome import failed
from toolroom_worker.serve.placeholders import with_placeholders
from toolroom_worker.serve.tool import Json, Tool


def serve(folder: Path) -> NoReturn:
    server = _Server(folder, channel.receive()["survey"])
    tunnel.install()
    while True:
        try:
            answer = {"result": server.answer(channel.receive())}
        except Failure as failure:
            answer = {"error": failure.as_json()}
        channel.finish(answer)


class _Server:
    def __init__(self, folder: Path, survey: Json) -> None:
        self.folder = folder
        self.survey = survey
        self.entry = folder / survey["entry"]
        self.tool: Tool | None = None
        importing.prepare_path(folder, self.entry, as_script=survey["style"] == "agent_studio")
        if survey["style"] == "white_ops":
            # `settings` answers to every name, so `getattr(settings, name, default)` would lose its default.
            for variable in survey["variables"]:
                if variable["default"] is not None:
                    os.environ.setdefault(variable["name"], variable["default"])

    def answer(self, request: Json) -> Json:
        if "call" in request:
            return self.call(request["call"])
        if "describe" in request:
            return self.describe()
        raise Failure("bad_request", "The request is neither `describe` nor `call`.")

    def load(self) -> Tool:
        importing.forget(self.folder)
        event_loop.make_current()
        style = importlib.import_module(f"toolroom_worker.serve.styles.{self.survey['style']}")
        tool: Tool = style.load(self.entry)
        if not tool.actions:
            raise Failure("import_failed", f"{self.survey['entry']} was imported, but it defines no tool.")
        return tool

    def describe(self) -> Json:
        def attempt() -> Json:
            # Not kept for calls, since it may have read placeholders.
            tool = self.tool or self.load()
            actions = [
                {"name": name, "description": action.description, "input_schema": action.schema()}
                for name, action in tool.actions.items()
            ]
            return {"name": tool.name, "description": tool.description, "actions": actions}

        try:
            return with_placeholders(attempt, self.survey["variables"])
        except BaseException as error:
            raise faults.explain(error, "import_failed", self.folder) from None

    def call(self, call: Json) -> Json:
        channel.allow_asks()
        try:
            tool = self.tool = self.tool or self.load()
        except BaseException as error:
            raise faults.explain(error, "import_failed", self.folder) from None
        action = tool.actions.get(call["action"])
        if action is None:
            hint = f"Its actions are: {', '.join(tool.actions)}."
            raise Failure("not_found", f"The tool has no action `{call['action']}`.", [hint])
        try:
            event_loop.make_current()
            return action.run(call.get("arguments") or {}, call.get("caller") or {})
        except BaseException as error:
            return failed(faults.explain(error, "tool_error", self.folder))
