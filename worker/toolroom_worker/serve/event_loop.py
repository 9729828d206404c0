"""The one event loop. Clients that a tool keeps between calls are bound to it."""

import asyncio
import inspect
from typing import Any

_loop = asyncio.new_event_loop()


def make_current() -> asyncio.AbstractEventLoop:
    """A synchronous tool may have unset the loop with `asyncio.run`, or closed it."""
    global _loop
    if _loop.is_closed():
        _loop = asyncio.new_event_loop()
    asyncio.set_event_loop(_loop)
    return _loop


def settle(value: Any) -> Any:
    """Waits for an awaitable. Synchronous code runs outside the loop, so that it may start one of its own."""
    if not inspect.isawaitable(value):
        return value
    loop = make_current()
    task = asyncio.ensure_future(value, loop=loop)
    try:
        return loop.run_until_complete(task)
    finally:
        # `sys.exit` in another task stops the loop early, and this one must not resume during the next call.
        task.cancel()
