from typing import Any

from agent.tools.base import BaseTool


class WordCount(BaseTool):
    name = "word_count"
    description = "Count the words in a text."
    parameters = {
        "type": "object",
        "properties": {"text": {"type": "string", "description": "The text to count."}},
        "required": ["text"],
    }

    async def execute(self, **arguments: Any) -> dict[str, Any]:
        words = arguments["text"].split()
        return {"words": len(words)}
