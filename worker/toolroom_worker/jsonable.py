"""Turns whatever a tool returns into values that strict JSON can hold."""

import base64
import datetime
import enum
import math
from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Set
from typing import Any

# The host's JSON parser refuses more than 128 levels.
MAX_DEPTH = 100
# The host would round a wider integer.
SMALLEST_INTEGER = -(2**63)
LARGEST_INTEGER = 2**64 - 1


def jsonable(value: Any) -> Any:
    return _convert(value, set())


def _convert(value: Any, parents: set[int]) -> Any:
    kind = type(value)
    if value is None or kind is str or kind is bool:
        return value
    if kind is int and SMALLEST_INTEGER <= value <= LARGEST_INTEGER:
        return value
    if kind is float:
        return value if math.isfinite(value) else None
    if id(value) in parents:
        return "<circular reference>"
    if len(parents) >= MAX_DEPTH:
        return "<nested too deeply>"
    parents.add(id(value))
    try:
        if kind is dict:
            return {_key(key): _convert(item, parents) for key, item in value.items()}
        if kind is list:
            return [_convert(item, parents) for item in value]
        return _convert(_simpler(value), parents)
    except Exception as error:
        return f"<{kind.__name__} that could not be read: {type(error).__name__}>"
    finally:
        parents.discard(id(value))


def _key(key: Any) -> str:
    if type(key) is str:
        return key
    plain = jsonable(key)
    return plain if isinstance(plain, str) else str(key)


def _simpler(value: Any) -> Any:
    # pandas's missing values, one of which passes for a date.
    if type(value).__name__ in ("NaTType", "NAType"):
        return None
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value) if SMALLEST_INTEGER <= value <= LARGEST_INTEGER else str(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, bytes | bytearray | memoryview):
        try:
            return bytes(value).decode()
        except UnicodeDecodeError:
            return {"base64": base64.b64encode(value).decode()}
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple | deque | range | MappingView | Iterator):
        return list(value)  # type: ignore[arg-type]
    if isinstance(value, Set):
        try:
            return sorted(value)
        except TypeError:
            return sorted(value, key=repr)
    return _from_library(value)


def _from_library(value: Any) -> Any:
    """Goes by shape, since the libraries cannot be imported here. Decimal, UUID and Path end as their text."""
    kind = type(value)
    if hasattr(kind, "model_dump"):
        return value.model_dump()
    if hasattr(kind, "__fields__") and hasattr(kind, "dict"):
        return value.dict()
    if hasattr(kind, "__dataclass_fields__"):
        import dataclasses

        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(kind, "to_dict"):
        return value.to_dict("records") if kind.__name__ == "DataFrame" else value.to_dict()
    if hasattr(kind, "tolist"):
        return value.tolist()
    return str(value)
