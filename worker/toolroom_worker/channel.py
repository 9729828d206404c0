"""The line to the host: one JSON object a line, on descriptors that the tool does not know."""

import contextlib
import io
import json
import os
import sys
import threading
from typing import Any, BinaryIO, NoReturn

from toolroom_worker.failure import Failure, HostError
from toolroom_worker.jsonable import jsonable

_reader: BinaryIO
_writer: BinaryIO
_owner_pid = os.getpid()
# Held from an ask to its answer, so that neither another ask nor the job's end comes between them.
_turn = threading.RLock()
_host_is_listening = False


def take_standard_streams() -> None:
    global _reader, _writer
    _reader = os.fdopen(os.dup(0), "rb")
    _writer = os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)


def leave() -> NoReturn:
    """Exits without waiting for the tool's threads or exit handlers."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(0)


def receive() -> dict[str, Any]:
    line = _reader.readline()
    if not line:
        leave()
    try:
        message = json.loads(line)
    except ValueError as error:
        raise Failure("bad_request", f"The request is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise Failure("bad_request", "The request is not a JSON object.")
    return message


def _send(message: dict[str, Any]) -> None:
    line = json.dumps(jsonable(message), ensure_ascii=False, separators=(",", ":"))
    try:
        _writer.write(line.encode("utf-8", "replace") + b"\n")
        _writer.flush()
    except BrokenPipeError:
        leave()


def progress(text: str) -> None:
    with _turn:
        _send({"progress": text})


def allow_asks() -> None:
    """Lets the tool ask the host for things until the job finishes."""
    global _host_is_listening
    _host_is_listening = True


def can_ask() -> bool:
    return _host_is_listening and os.getpid() == _owner_pid


def ask(kind: str, details: dict[str, Any]) -> Any:
    # Checked before the lock too: a forked child may have inherited it locked.
    if can_ask():
        with _turn:
            if can_ask():
                _send({"ask": {kind: details}})
                return _result_of(receive())
    raise HostError("unavailable", f"Toolroom answers a tool's `{kind}` request only during a call.")


def _result_of(answer: dict[str, Any]) -> Any:
    error = answer.get("error")
    if error is None:
        return answer.get("result")
    if not isinstance(error, dict):
        error = {"message": error}
    raise HostError(error.get("code") or "unavailable", str(error.get("message")), error.get("hints") or ())


def finish(message: dict[str, Any]) -> None:
    global _host_is_listening
    # A child that the tool forked may return from the call as well as its parent.
    if os.getpid() != _owner_pid:
        leave()
    with _turn:
        _host_is_listening = False
        _send(message)
