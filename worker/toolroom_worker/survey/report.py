"""The survey's answer."""

from pathlib import Path
from typing import Any

from toolroom_worker.failure import Failure
from toolroom_worker.survey import entry
from toolroom_worker.survey.packages import packages
from toolroom_worker.survey.variables import variables


def survey(folder: Path, name: str, request: dict[str, Any]) -> dict[str, Any]:
    if not folder.is_dir():
        raise Failure("not_a_tool", f"{folder} is not a folder.")
    program, style = entry.find(folder.resolve(), name, request.get("entry"))
    needed, guessed = packages(program, style.id, request.get("dependencies") or [])
    return {
        "style": style.id,
        "entry": program.sources[0].name,
        "name": style.name,
        "description": style.description,
        "packages": needed,
        "guessed": guessed,
        "variables": variables(program, style.id),
    }
