"""A tool's Python files, parsed."""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from toolroom_worker.failure import Failure

MAX_FILE_BYTES = 8 * 1024 * 1024


def is_file_inside(folder: Path, path: Path) -> bool:
    """A link out of the folder does not count, as the survey may be able to read the user's own files."""
    try:
        return path.is_file() and path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError):
        return False


def read(path: Path, shown_as: str) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Failure("bad_source", f"{shown_as} is larger than {MAX_FILE_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Failure("bad_source", f"{shown_as} cannot be read: {error.strerror}.") from None


def last_name(node: ast.AST) -> str:
    """`c` for `c`, `a.b.c`, `a.c()` and `c[x]`."""
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def keyword(call: ast.Call, name: str, position: int | None = None) -> ast.expr | None:
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((given.value for given in call.keywords if given.arg == name), None)


def assignments(body: list[ast.stmt]) -> dict[str, ast.expr]:
    found = {}
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name):
                    found[target.id] = node.value
    return found


class Source:
    def __init__(self, folder: Path, path: Path) -> None:
        self.folder = folder
        self.path = path
        self.name = path.relative_to(folder).as_posix()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse(read(path, self.name), self.name)
        except SyntaxError as error:
            raise Failure("bad_source", f"{self.name}:{error.lineno or 1}: {error.msg}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise Failure("bad_source", f"{self.name} is not Python source: {error}") from None

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def classes(self) -> list[ast.ClassDef]:
        return [node for node in self.nodes if isinstance(node, ast.ClassDef)]

    @cached_property
    def constants(self) -> dict[str, ast.expr]:
        return assignments(self.tree.body)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        found = {}
        for node in self.nodes:
            if isinstance(node, ast.Import):
                found.update({alias.asname: alias.name for alias in node.names if alias.asname})
            elif isinstance(node, ast.ImportFrom):
                module = "." * node.level + (node.module or "")
                found.update({alias.asname or alias.name: f"{module}.{alias.name}" for alias in node.names})
        return found

    def full_name(self, node: ast.AST) -> str:
        """The dotted name behind an expression, whatever it was imported as: `os.environ` for `env`."""
        parts: list[str] = []
        while isinstance(node, ast.Attribute):
            parts.insert(0, node.attr)
            node = node.value
        return ".".join([self._aliases.get(node.id, node.id), *parts]) if isinstance(node, ast.Name) else ""

    def literal(self, node: ast.expr | None) -> object:
        """The value of a literal, or of a module constant that holds one; else None."""
        if isinstance(node, ast.Name):
            node = self.constants.get(node.id)
        try:
            return ast.literal_eval(node) if node else None
        except (ValueError, TypeError, RecursionError):
            return None

    def text(self, node: ast.expr | None) -> str | None:
        """Prose that is a literal, perhaps inside `dedent(…)`, `Field(…)` or `.strip()`."""
        while isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute) and node.func.attr == "strip":
                node = node.func.value
            elif last_name(node) in ("dedent", "cleandoc", "Field"):
                node = keyword(node, "default", 0)
            else:
                return None
        value = self.literal(node)
        return textwrap.dedent(value).strip() or None if isinstance(value, str) else None

    def mentions(self, text: str) -> bool:
        return any(isinstance(node, ast.Constant) and node.value == text for node in self.nodes)

    def running_nodes(self) -> Iterator[ast.AST]:
        """Every node but those for type checkers, and those that run only when a first choice fails to import."""
        waiting: list[ast.AST] = [self.tree]
        while waiting:
            node = waiting.pop()
            yield node
            if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
                waiting += node.orelse
            elif not (isinstance(node, ast.ExceptHandler) and _catches_import(node)):
                waiting += ast.iter_child_nodes(node)


def _catches_import(handler: ast.ExceptHandler) -> bool:
    return handler.type is not None and last_name(handler.type) in ("ImportError", "ModuleNotFoundError")
