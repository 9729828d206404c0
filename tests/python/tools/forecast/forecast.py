"""Weather from a service that takes an API key."""

import http.client
import json
import os
from urllib.parse import quote, urlsplit

from langchain_core.tools import StructuredTool, tool

print("forecast is loading")


@tool
def today(city: str) -> dict:
    """Gives today's weather. Uses http.client, which knows nothing of proxies."""
    key = os.environ.get("FORECAST_API_KEY")
    if not key:
        return {"status": "error", "message": "FORECAST_API_KEY is not set."}
    connection = http.client.HTTPConnection(urlsplit(os.environ["FORECAST_URL"]).netloc, timeout=30)
    connection.request("GET", f"/today?city={quote(city)}", headers={"X-Api-Key": key})
    return {"status": "ok", "weather": json.load(connection.getresponse())}


@tool
def radar() -> dict:
    """Opens the radar, which has a login of its own."""
    from onemancompany.core.oauth import request_credentials

    fields = [
        {"name": "station", "label": "Station", "secret": False, "placeholder": "north"},
        {"name": "code", "label": "Access code", "secret": True},
    ]
    names = [f"RADAR_{field['name'].upper()}" for field in fields]
    if not all(map(os.environ.get, names)):
        request_credentials("radar", "Radar login", "The radar needs a station and its code.", fields)
    if not all(map(os.environ.get, names)):
        return {"status": "error", "message": "The CEO has been asked for the radar login."}
    return {"status": "ok", "station": os.environ[names[0]]}


@tool
async def whoami(employee_id: str = "") -> str:
    """Names the caller."""
    return f"employee {employee_id}"


@tool
def notify(employee_id: str) -> dict:
    """Tells another employee, through a part of OneManCompany that Toolroom lacks."""
    try:
        from onemancompany.core.events import event_bus
    except ImportError as error:
        return {"status": "error", "message": str(error)}
    return {"status": "ok", "sent": event_bus.publish(employee_id)}


fahrenheit = StructuredTool.from_function(
    lambda celsius: celsius * 9 / 5 + 32,
    name="to_fahrenheit",
    description="Converts a temperature.",
    args_schema={"type": "object", "properties": {"celsius": {"type": "number"}}, "required": ["celsius"]},
)
