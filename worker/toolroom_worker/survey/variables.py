"""Finds the settings that a tool reads."""

import ast
import json
import re
from collections.abc import Iterator

from toolroom_worker.survey.imports import Program
from toolroom_worker.survey.source import Source, keyword, last_name
from toolroom_worker.variable import NAME, Variable, variable

_OF_THE_SYSTEM = re.compile(
    r"HOME|PATH|PWD|OLDPWD|USER|USERNAME|LOGNAME|SHELL|TERM|LANG|LANGUAGE|TZ|TMP|TEMP|TMPDIR|HOSTNAME|DISPLAY|EDITOR"
    r"|COLUMNS|LINES|CI|NO_COLOR|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|VIRTUAL_ENV|SSH_AUTH_SOCK"
    r"|(HTTPS?|ALL|NO|FTP)_PROXY|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE"
    r"|(LC|LD|DYLD|XDG|DBUS|PIP|UV|TOOLROOM|PYTEST)_\w+|PYTHON[A-Z]*",
    re.IGNORECASE,
)
_ENVIRON = "os.environ"
_GETTERS = ("os.getenv", "os.environ.get")
_SETTINGS = "agent.config.settings"


def variables(program: Program, style: str) -> list[Variable]:
    found = {field["name"]: field for field in _user_parameters(program)} if style == "agent_studio" else {}
    defaults: dict[str, set[str | None]] = {}
    written: set[str] = set()
    readers = {name: position for source in program.sources for name, position in _readers(source)}
    for source in program.sources:
        for name, default in _reads(source, readers):
            defaults.setdefault(name, set()).add(default)
        written.update(_subscripts(source, source.nodes, ast.Store))
    needed = set(_subscripts(program.sources[0], _always_run(program.sources[0].tree), ast.Load))

    for name, seen in sorted(defaults.items()):
        if name not in found and name not in written and not _OF_THE_SYSTEM.fullmatch(name):
            # The default may be put in the environment, so it must be the one that every read falls back on.
            found[name] = variable(name, required=name in needed, default=seen.pop() if len(seen) == 1 else None)
    return [field for name, field in found.items() if NAME.fullmatch(name)]


def _readers(source: Source) -> Iterator[tuple[str, int]]:
    """The tool's own functions that read the variable they are given, each with that argument's position."""
    for function in source.nodes:
        if isinstance(function, ast.FunctionDef):
            parameters = [given.arg for given in function.args.args if given.arg not in ("self", "cls")]
            for node in ast.walk(function):
                key = None
                if isinstance(node, ast.Call) and source.full_name(node.func) in _GETTERS:
                    key = keyword(node, "key", 0)
                elif isinstance(node, ast.Subscript) and source.full_name(node.value) == _ENVIRON:
                    key = node.slice if isinstance(node.ctx, ast.Load) else None
                # A function named `get` cannot be told from a dict's.
                if isinstance(key, ast.Name) and key.id in parameters and function.name != "get":
                    yield function.name, parameters.index(key.id)


def _reads(source: Source, readers: dict[str, int]) -> Iterator[tuple[str, str | None]]:
    yield from ((name, None) for name in _subscripts(source, source.nodes, ast.Load))
    for node in source.nodes:
        name: object = None
        default: object = None
        if isinstance(node, ast.Call):
            function = source.full_name(node.func)
            if function in _GETTERS:
                name, default = source.literal(keyword(node, "key", 0)), source.literal(keyword(node, "default", 1))
            elif function == "getattr" and len(node.args) > 1 and source.full_name(node.args[0]) == _SETTINGS:
                name, default = source.literal(node.args[1]), source.literal(keyword(node, "default", 2))
                name = name.upper() if isinstance(name, str) else None
            elif last_name(node) in readers:
                name = source.literal(keyword(node, "name", readers[last_name(node)]))
        elif isinstance(node, ast.Attribute) and source.full_name(node.value) == _SETTINGS:
            name = node.attr.upper()
        elif isinstance(node, ast.Compare) and source.full_name(node.comparators[0]) == _ENVIRON:
            name = source.literal(node.left)
        if isinstance(name, str):
            # As text, False and 0 would be true.
            yield name, str(default) if default and type(default) in (str, int, float) else None


def _subscripts(source: Source, nodes: list[ast.AST], use: type[ast.expr_context]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, use) and source.full_name(node.value) == _ENVIRON:
            name = source.literal(node.slice)
            if isinstance(name, str):
                yield name


def _always_run(tree: ast.Module) -> list[ast.AST]:
    """The nodes that every import of the module runs."""
    certain = ast.ClassDef | ast.Assign | ast.AnnAssign | ast.Expr | ast.expr | ast.keyword
    conditional = ast.IfExp | ast.BoolOp | ast.Lambda
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        nodes += (c for c in ast.iter_child_nodes(node) if isinstance(c, certain) and not isinstance(c, conditional))
    return nodes


def _user_parameters(program: Program) -> Iterator[Variable]:
    classes = {node.name: (source, node) for source in reversed(program.sources) for node in source.classes}

    def fields(name: str) -> Iterator[Variable]:
        if name in classes:
            source, node = classes.pop(name)
            for base in node.bases:
                yield from fields(last_name(base))
            for line in node.body:
                if isinstance(line, ast.AnnAssign) and (field := _field(source, line)):
                    yield field

    return fields("UserParameters")


def _field(source: Source, line: ast.AnnAssign) -> Variable | None:
    name = last_name(line.target)
    if name.startswith("_") or name == "model_config" or last_name(line.annotation) == "ClassVar":
        return None
    default = line.value
    has_factory = False
    for node in ast.walk(line):
        if isinstance(node, ast.Call) and last_name(node) == "Field":
            has_factory = has_factory or keyword(node, "default_factory") is not None
            if default is None or default is node:
                default = keyword(node, "default", 0)
    value = source.literal(default)
    if value is Ellipsis:
        default = value = None
    takes_none = re.search(
        r"^(\w+\.)?Optional\[|\| None$|^None \||^(\w+\.)?Union\[.*\bNone\]$", ast.unparse(line.annotation)
    )
    return variable(name, required=default is None and not has_factory and not takes_none, default=_as_text(value))


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    try:
        return json.dumps(value, ensure_ascii=False)
    except TypeError:
        return None
