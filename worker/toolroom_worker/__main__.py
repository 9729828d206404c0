"""Entry point: `survey FOLDER NAME`, `get-uv UV_DIR`, `install ENV_DIR` or `serve FOLDER`."""

import sys
import traceback
from pathlib import Path

# Isolated mode puts no script folder on the path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from toolroom_worker import channel
from toolroom_worker.failure import Failure

OLDEST_PYTHON = (3, 10)


def run(arguments: list[str]) -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise Failure("old_python", f"Python tools need Python 3.10 or later; this is {sys.version.split()[0]}.")
    mode, *rest = arguments or [""]
    # Each mode imports only itself, because start-up time is part of a tool's first call.
    if mode == "survey" and len(rest) == 2:
        from toolroom_worker.survey.report import survey

        channel.finish({"result": survey(Path(rest[0]), rest[1], channel.receive())})
    elif mode == "get-uv" and len(rest) == 1:
        from toolroom_worker.install.environment import get_uv

        get_uv(Path(rest[0]).absolute(), channel.receive())
        channel.finish({"result": {}})
    elif mode == "install" and len(rest) == 1:
        from toolroom_worker.install.environment import install

        install(Path(rest[0]).absolute(), channel.receive())
        channel.finish({"result": {}})
    elif mode == "serve" and len(rest) == 1:
        from toolroom_worker.serve.server import serve

        serve(Path(rest[0]).resolve())
    else:
        raise Failure("bad_request", "Usage: survey FOLDER NAME, get-uv UV_DIR, install ENV_DIR, or serve FOLDER.")


def main() -> None:
    channel.take_standard_streams()
    try:
        run(sys.argv[1:])
    except Failure as failure:
        channel.finish({"error": failure.as_json()})
    except Exception as error:
        traceback.print_exc()
        channel.finish({"error": Failure("worker_failed", f"{type(error).__name__}: {error}").as_json()})
    channel.leave()


if __name__ == "__main__":
    main()
