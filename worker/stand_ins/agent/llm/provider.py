"""The company's model."""

import asyncio
from typing import Any

from toolroom_worker import channel


class LLMProvider:
    def __init__(self, *_choice: Any, **_options: Any) -> None:
        """The company chooses the provider and the model, whatever the tool asks for."""

    async def chat(
        self,
        system: str = "",
        messages: list[dict[str, Any]] | None = None,
        tools: list[dict[str, Any]] | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
    ) -> dict[str, Any]:
        """Gives `{"content": text}`."""
        details = {
            "system": system,
            "messages": messages or [],
            "tools": tools or [],
            "temperature": temperature,
            "max_tokens": max_tokens,
        }
        return dict(await asyncio.to_thread(channel.ask, "chat", details))
