"""Finds the file that a tool starts from."""

import os
import re
from pathlib import Path

from toolroom_worker.failure import Failure
from toolroom_worker.survey.imports import Program, follow
from toolroom_worker.survey.source import Source, is_file_inside
from toolroom_worker.survey.style import Style, style_of

MAX_DEPTH = 4
_NOT_THE_TOOL = re.compile(r"\..*|tests?|test_.*|.*_test\.py|conftest\.py|setup\.py|__pycache__|node_modules|venv")
_STYLES = (
    "A Python tool has LangChain `@tool` functions, a White-Ops `BaseTool` class, Agent Studio's `ToolParameters` "
    "with `run_tool` or `_run`, or a `WebQABaseTool` class."
)


def find(folder: Path, name: str, declared: str | None) -> tuple[Program, Style]:
    if declared:
        path = Path(os.path.normpath(folder / declared))
        if not (path.is_relative_to(folder) and is_file_inside(folder, path)):
            raise Failure("not_a_tool", f"The entry {declared} is not a file in the tool's folder.")
        if found := _tool_at(folder, path):
            return found
        raise Failure("not_a_tool", f"{declared} defines no tool.", [_STYLES])

    for stem in (name.removesuffix(".py"), name.replace("-", "_"), "tool", folder.name):
        path = folder / f"{stem}.py"
        if path.parent == folder and is_file_inside(folder, path) and (found := _tool_at(folder, path)):
            return found
    return _search(folder)


def _tool_at(folder: Path, path: Path) -> tuple[Program, Style] | None:
    """A file that was named as the entry may only re-export what its siblings define."""
    program = follow(Source(folder, path))
    style = next(filter(None, map(style_of, program.sources)), None)
    return (program, style) if style else None


def _search(folder: Path) -> tuple[Program, Style]:
    unreadable = None
    level = [folder]
    for _ in range(MAX_DEPTH):
        paths = [
            path for parent in level for path in sorted(parent.iterdir()) if not _NOT_THE_TOOL.fullmatch(path.name)
        ]
        tools = []
        for path in paths:
            if path.suffix == ".py" and is_file_inside(folder, path):
                try:
                    if found := _tool_at(folder, path):
                        tools.append(found)
                except Failure as failure:
                    unreadable = unreadable or failure
        if tools:
            return _choose(tools)
        if unreadable:
            raise unreadable
        level = [
            path for path in paths if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists()
        ]
    raise Failure("not_a_tool", "No Python file in the folder defines a tool.", [_STYLES])


def _choose(tools: list[tuple[Program, Style]]) -> tuple[Program, Style]:
    """A file that defines tools comes before a script that only imports them, and before its own helpers."""
    tools = [tool for tool in tools if style_of(tool[0].sources[0])] or tools
    imported = {source.path for program, _ in tools for source in program.sources[1:]}
    tools = [tool for tool in tools if tool[0].sources[0].path not in imported] or tools
    if len(tools) > 1:
        names = ", ".join(program.sources[0].name for program, _ in tools)
        hint = "Add each file as a tool of its own, or name one as `entry` in tool.yaml."
        raise Failure("several_tools", f"Several files define tools: {names}.", [hint])
    return tools[0]
