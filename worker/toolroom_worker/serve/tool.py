"""What every style of tool is turned into."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass
class Action:
    name: str
    description: str
    schema: Callable[[], Json]
    """Made on demand, as only `describe` needs it."""
    run: Callable[[Json, Json], Json]
    """From the arguments and the caller to the outcome."""


class Tool:
    def __init__(self, name: str | None, description: str | None, actions: list[Action]) -> None:
        self.name = name
        self.description = description
        self.actions: dict[str, Action] = {}
        for action in actions:
            stem = re.sub(r"[^A-Za-z0-9_-]+", "_", action.name)
            if stem != action.name or not stem:
                stem = stem.strip("_") or "action"
            unique, count = stem, 1
            while unique in self.actions:
                count += 1
                unique = f"{stem}_{count}"
            self.actions[unique] = action
