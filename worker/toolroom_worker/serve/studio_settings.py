"""Fills an Agent Studio tool's `UserParameters` from the environment, where every value is text."""

import json
import os
from collections.abc import Iterator
from itertools import islice
from typing import Any

from toolroom_worker.failure import Failure
from toolroom_worker.serve import models
from toolroom_worker.serve.tool import Json


def read(model: Any) -> Json:
    """Values that the model accepts. Each field takes the first reading of its text that passes."""
    if model is None:
        return {}
    values: Json = {}
    readings: dict[str, Iterator[Any]] = {}
    unset = {}
    for name, field in models.fields_of(model).items():
        alias = getattr(field, "validation_alias", None)
        key = alias if isinstance(alias, str) else field.alias or name
        if text := os.environ.get(name):
            values[key], readings[key] = text, _other_readings(text)
        elif models.is_required(field):
            # `Optional[str]` with no default is required, but takes None.
            values[key], unset[key] = None, name

    while True:
        try:
            model(**values)
            return values
        except ValueError as error:
            wrong = {problem["loc"][0] for problem in models.problems(error) if problem["loc"]}
            if missing := [name for key, name in unset.items() if key in wrong]:
                raise _needs_setup(f"These settings are not set: {', '.join(missing)}.") from None
            retry = {key: reading for key in wrong & readings.keys() for reading in islice(readings[key], 1)}
            if not retry:
                raise _needs_setup(f"The tool's settings are not valid: {models.explain(error)}") from None
            values.update(retry)


def _other_readings(text: str) -> Iterator[Any]:
    try:
        yield json.loads(text)
    except ValueError:
        yield [item.strip() for item in text.split(",")]
    else:
        yield [text]
    # Last, the text again: its error is the one that makes sense to whoever typed it.
    yield text


def _needs_setup(message: str) -> Failure:
    return Failure("needs_setup", message, ["The CEO can change this in the tool's settings."])
