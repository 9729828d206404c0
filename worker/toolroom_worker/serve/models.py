"""Uses a tool's pydantic models by their shape, since the worker cannot import pydantic."""

from typing import Any

from toolroom_worker.failure import Failure


def declared(kind: Any, name: str) -> Any:
    """A class attribute, which pydantic moves into a field's default."""
    field = fields_of(kind).get(name)
    if field is None:
        return getattr(kind, name, None)
    return None if is_required(field) else field.default_factory() if field.default_factory else field.default


def fields_of(model: Any) -> dict[str, Any]:
    """This and the functions below also take the models of pydantic 1, which tools may pin."""
    fields = getattr(model, "model_fields", None)
    return dict(getattr(model, "__fields__", {}) if fields is None else fields)


def is_required(field: Any) -> bool:
    return bool(field.is_required() if hasattr(field, "is_required") else field.required)


def json_schema(model: Any) -> dict[str, Any]:
    if isinstance(model, dict):
        return model
    return dict(model.model_json_schema() if hasattr(model, "model_json_schema") else model.schema())


def dump(instance: Any) -> dict[str, Any]:
    return dict(instance.model_dump() if hasattr(instance, "model_dump") else instance.dict())


def problems(error: ValueError) -> list[dict[str, Any]]:
    """What pydantic found wrong. Any other error is raised again."""
    if type(error).__name__ != "ValidationError" or not hasattr(error, "errors"):
        raise error
    return list(error.errors())


def explain(error: ValueError) -> str:
    """Unlike pydantic's own text, this does not quote the values, which may be secrets."""
    return "; ".join(": ".join(filter(None, [".".join(map(str, p["loc"])), p["msg"]])) for p in problems(error))


def invalid_arguments(error: ValueError) -> Failure:
    return Failure("invalid_arguments", f"The arguments are not valid: {explain(error)}")


def validated(model: Any, arguments: dict[str, Any]) -> Any:
    try:
        return model(**arguments)
    except ValueError as error:
        raise invalid_arguments(error) from None
