"""Follows a tool's imports through its own modules, to the ones that come from elsewhere."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from toolroom_worker.survey.source import Source, is_file_inside, last_name


@dataclass
class Program:
    sources: list[Source]
    """The entry first, then each sibling module that it reaches."""
    outside: set[str]
    """Dotted names. `from a import b` is `a.b`, since only that tells which package under `google` is meant."""


def follow(entry: Source) -> Program:
    program = Program([entry], set())
    seen = {entry.path}
    for source in program.sources:
        for level, dotted in _imports(source):
            parts = dotted.split(".")
            if level:
                roots = list(source.path.parents)[level - 1 : level]
            elif parts[:3] == ["company", "assets", "tools"]:
                roots, parts = [entry.path.parent], parts[4:]
            else:
                roots = [root for root in (entry.path.parent, entry.folder) if _holds(root, parts, source)]
                if not roots:
                    program.outside.add(dotted)
            for path in (path for root in roots[:1] for path in _files(root, parts)):
                if path not in seen and is_file_inside(entry.folder, path):
                    seen.add(path)
                    program.sources.append(Source(entry.folder, path))
    return program


def _imports(source: Source) -> Iterator[tuple[int, str]]:
    for node in source.running_nodes():
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from ((node.level, prefix + alias.name) for alias in node.names)
        elif isinstance(node, ast.Call) and node.args and last_name(node) in ("import_module", "__import__"):
            name = source.literal(node.args[0])
            if isinstance(name, str) and all(part.isidentifier() for part in name.split(".")):
                yield 0, name


def _holds(root: Path, parts: list[str], importer: Source) -> bool:
    module = root / f"{parts[0]}.py"
    # A `redis.py` that imports `redis` means the package.
    if module != importer.path and module.is_file():
        return True
    return any((root / parts[0]).rglob("*.py"))


def _files(root: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        yield root / f"{part}.py"
        root /= part
        yield root / "__init__.py"
