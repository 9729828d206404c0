"""Reads success or failure from what a tool returned."""

import json
from typing import Any

from toolroom_worker.failure import Failure
from toolroom_worker.jsonable import jsonable
from toolroom_worker.serve.tool import Json


def as_data(returned: Any) -> Any:
    """Only objects and arrays are parsed, so that text such as `1.10` or `null` stays as it was written."""
    if isinstance(returned, str) and returned.lstrip().startswith(("{", "[")):
        try:
            return json.loads(returned)
        except (ValueError, RecursionError):
            return returned
    return returned if type(returned) is dict else jsonable(returned)


def outcome(data: Any) -> Json:
    if not isinstance(data, dict):
        return {"status": "success"} if data is None else {"status": "success", "data": data}
    status, error = jsonable(data.get("status")), jsonable(data.get("error"))
    if status == "auth_required":
        code, fallback = "auth_required", "The tool needs a sign-in."
    elif status == "error" or error:
        code, fallback = "tool_error", "The tool reported an error."
    else:
        return {"status": "success", "data": data}
    said = (data.get("message"), error, error.get("message") if isinstance(error, dict) else None)
    message = next((text for text in said if text and isinstance(text, str)), fallback)
    return {"status": "error", "code": code, "message": message, "data": data}


def failed(failure: Failure) -> Json:
    return {"status": "error", **{key: value for key, value in failure.as_json().items() if value}}
