"""Drives the worker as the host does: a real process, over JSON lines."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

MAIN = Path(__file__).resolve().parents[2] / "worker" / "toolroom_worker" / "__main__.py"
EXAMPLES = Path(__file__).resolve().parent / "tools"
CALLER = {"id": "00007", "name": "Ada"}


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


class Worker:
    def __init__(self, *arguments, variables=None, python=sys.executable, cwd=None):
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [python, "-I", "-B", MAIN, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env={"PATH": os.defpath, **(variables or {})},
            cwd=cwd,
        )
        self.asks = []
        self.progress = []
        self.answer = lambda ask: {"error": {"code": "unavailable", "message": f"No {next(iter(ask))} here."}}
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def send(self, message):
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def job(self, request, timeout=60):
        """The job's last line, or None if the process ended first."""
        self.send(request)
        while line := self._lines.get(timeout=timeout):
            message = json.loads(line.decode(), parse_constant=_refuse)
            if "ask" in message:
                self.asks.append(message["ask"])
                self.send(self.answer(message["ask"]))
            elif "progress" in message:
                self.progress.append(message["progress"])
            else:
                return message
        return None

    def result(self, request):
        ended = self.job(request)
        assert ended and "result" in ended, (ended, self.stderr())
        return ended["result"]

    def describe(self):
        return self.result({"describe": {}})

    def schemas(self):
        return {action["name"]: action["input_schema"] for action in self.describe()["actions"]}

    def call(self, action, /, **arguments):
        return self.result(call(action, **arguments))

    def stderr(self):
        return os.pread(self._stderr.fileno(), 1 << 20, 0).decode(errors="replace")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._stderr.close()


def call(action, /, **arguments):
    return {"call": {"action": action, "arguments": arguments, "caller": CALLER}}


def survey(folder, name=None, entry=None, dependencies=()):
    with Worker("survey", folder, name or folder.name) as worker:
        return worker.job({"entry": entry, "dependencies": list(dependencies)})
