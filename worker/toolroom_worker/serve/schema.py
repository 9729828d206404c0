"""Turns a tool's schema into the plain JSON Schema 2020-12 that models and forms read best."""

from collections.abc import Collection
from typing import Any

from toolroom_worker.jsonable import jsonable
from toolroom_worker.serve.tool import Json

_SCHEMA = {"items", "additionalProperties", "contains", "propertyNames", "not", "if", "then", "else"}
_SCHEMA_LIST = {"anyOf", "oneOf", "allOf", "prefixItems"}
_SCHEMA_MAP = {"properties", "patternProperties", "dependentSchemas"}
# A discriminator's mapping points at the definitions that are inlined here.
_DROPPED = {"$defs", "definitions", "$schema", "discriminator"}
# Hand-written schemas were never checked by their own system.
_PYTHON_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}


def input_schema(schema: Json, hidden: Collection[str] = ()) -> Json:
    inliner = _Inliner(jsonable(schema))
    plain = inliner.plain(inliner.root, ())
    for key in ("title", "description"):
        plain.pop(key, None)
    plain["type"] = "object"
    plain["properties"] = {name: value for name, value in plain.get("properties", {}).items() if name not in hidden}
    if required := [name for name in plain.pop("required", []) if name not in hidden]:
        plain["required"] = required
    if definitions := inliner.recursive_definitions():
        plain["$defs"] = definitions
    return dict(plain)


class _Inliner:
    def __init__(self, root: Json) -> None:
        self.root = root
        self.definitions = {**root.get("definitions", {}), **root.get("$defs", {})}
        self.recursive: list[str] = []

    def recursive_definitions(self) -> Json:
        found = {}
        # The list may grow while it is read.
        for name in self.recursive:
            found[name] = self.plain(self.definitions[name], (name,))
        return found

    def plain(self, node: Any, inside: tuple[str, ...]) -> Any:
        if not isinstance(node, dict):
            return node
        if isinstance(node.get("allOf"), list) and len(node["allOf"]) == 1 and "$ref" in node["allOf"][0]:
            node = {**node["allOf"][0], **{key: value for key, value in node.items() if key != "allOf"}}
        out: Json = {}
        name = str(node.get("$ref")).rpartition("/")[2]
        if "$ref" in node and name in self.definitions:
            node = {key: value for key, value in node.items() if key != "$ref"}
            if name in inside:
                self.recursive += [name] * (name not in self.recursive)
                out = {"$ref": f"#/$defs/{name}"}
            else:
                out = self.plain(self.definitions[name], (*inside, name))
                out.pop("title", None)
        for key, value in node.items():
            if key in _SCHEMA_MAP and isinstance(value, dict):
                out[key] = {field: _untitled(field, self.plain(item, inside)) for field, item in value.items()}
            elif (key in _SCHEMA_LIST or key == "items") and isinstance(value, list):
                out["prefixItems" if key == "items" else key] = [self.plain(item, inside) for item in value]
            elif key in _SCHEMA:
                out[key] = self.plain(value, inside)
            elif key == "type" and isinstance(value, str):
                if value != "any":
                    out[key] = _PYTHON_TYPES.get(value, value)
            elif key not in _DROPPED and not (key == "required" and isinstance(value, bool)):
                out[key] = value
        for field, item in (node.get("properties") or {}).items():
            if isinstance(item, dict) and item.get("required") is True and field not in out.get("required", []):
                out["required"] = [*out.get("required", []), field]
        return out


def _untitled(name: str, schema: Any) -> Any:
    """pydantic titles every property with its own name, which only costs a model tokens."""
    if isinstance(schema, dict) and schema.get("title") == name.title().replace("_", " ").strip():
        del schema["title"]
    return schema
