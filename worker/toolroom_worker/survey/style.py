"""Tells which system a file was written for."""

import ast
from dataclasses import dataclass

from toolroom_worker.survey.source import Source, assignments, last_name


@dataclass
class Style:
    id: str
    name: str | None
    description: str | None


def style_of(source: Source) -> Style | None:
    for recognise in (_webqa, _white_ops, _agent_studio, _onemancompany):
        if style := recognise(source):
            return style
    return None


def _webqa(source: Source) -> Style | None:
    classes = [
        node for node in source.classes if any(source.full_name(base).endswith("WebQABaseTool") for base in node.bases)
    ]
    return _from_classes("webqa", source, classes)


def _white_ops(source: Source) -> Style | None:
    def is_base(name: str) -> bool:
        return name.endswith(".BaseTool") and name.startswith(("agent.", "..base."))

    classes = [node for node in source.classes if any(is_base(source.full_name(base)) for base in node.bases)]
    return _from_classes("white_ops", source, classes)


def _agent_studio(source: Source) -> Style | None:
    top = _defined(source.tree.body)
    if source.mentions("--tool-params") or ("ToolParameters" in top and top & {"run_tool", "UserParameters"}):
        older = []
    else:
        older = [node for node in source.classes if {"ToolParameters", "_run"} <= _defined(node.body)]
        if not older:
            return None
    return _from_classes("agent_studio", source, older) or Style("agent_studio", None, ast.get_docstring(source.tree))


def _onemancompany(source: Source) -> Style | None:
    for node in source.nodes:
        if isinstance(node, ast.Name | ast.Attribute):
            name = source.full_name(node)
            if name.startswith("langchain") and (
                last_name(node) == "tool" or ".tools." in name or name.endswith("Tool")
            ):
                return Style("onemancompany", None, ast.get_docstring(source.tree))
    return None


def _defined(body: list[ast.stmt]) -> set[str]:
    names = {node.name for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)}
    return names | {
        alias.asname or alias.name for node in body if isinstance(node, ast.ImportFrom) for alias in node.names
    }


def _from_classes(style: str, source: Source, classes: list[ast.ClassDef]) -> Style | None:
    if not classes:
        return None
    values = assignments(classes[0].body) if len(classes) == 1 else {}
    description = source.text(values.get("description")) or ast.get_docstring(source.tree)
    return Style(style, source.text(values.get("name")), description)
