"""Stock counts, kept in memory."""

import json
import os
from typing import Any

import structlog

from agent.config import settings
from agent.tools.base import BaseTool

log = structlog.get_logger()
ACTIONS = ["add", "count", "take", "report", "order", "summarize"]


class StockroomTool(BaseTool):
    name = "stockroom"
    description = "Counts what is in stock, and orders more."
    parameters = {
        "type": "object",
        "properties": {
            "action": {"type": "string", "enum": ACTIONS, "description": "What to do"},
            "item": {"type": "string", "description": "The item's name"},
            "quantity": {"type": "integer", "minimum": 1},
        },
        "required": ["action"],
    }

    def __init__(self) -> None:
        self.stock: dict[str, int] = {}
        self.client = None

    async def execute(self, **kwargs: Any) -> Any:
        log.info("stockroom", **kwargs)
        return await getattr(self, "_" + kwargs["action"])(kwargs.get("item", ""), kwargs.get("quantity", 1))

    async def _add(self, item, quantity):
        self.stock[item] = self.stock.get(item, 0) + quantity
        return {"status": "success", "item": item, "count": self.stock[item]}

    async def _count(self, item, _quantity):
        if item not in self.stock:
            return json.dumps({"error": f"No such item: {item}"})
        return json.dumps({"item": item, "count": self.stock[item]})

    async def _take(self, item, quantity):
        if self.stock.get(item, 0) < quantity:
            return {"status": "error", "message": f"Not enough {item}."}
        return await self._add(item, -quantity)

    async def _report(self, _item, _quantity):
        return f"{settings.stockroom_site or 'Stockroom'}: {sum(self.stock.values())} in stock"

    async def _order(self, item, quantity):
        import httpx

        token = os.environ.get("SUPPLIER_TOKEN", "")
        if not token:
            return json.dumps({"error": "SUPPLIER_TOKEN is not set"})
        self.client = self.client or httpx.AsyncClient(base_url=os.getenv("SUPPLIER_URL", "https://supplier.example"))
        response = await self.client.post(
            "/orders", json={"item": item, "quantity": quantity}, headers={"Authorization": f"Bearer {token}"}
        )
        return response.text

    async def _summarize(self, _item, _quantity):
        from agent.llm.provider import LLMProvider

        reply = await LLMProvider().chat(
            system="Sum up this stock.",
            messages=[{"role": "user", "content": json.dumps(self.stock)}],
            tools=None,
            temperature=0.2,
            max_tokens=100,
        )
        return reply["content"]
