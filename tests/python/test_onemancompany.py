import json

from host import EXAMPLES, call


def test_signing_in_and_reaching_the_api(serve, site, proxy):
    site.pages["/notes"] = '{"notes": ["milk"]}'
    proxy.routes["notebook.test:80"] = site.port
    worker = serve(
        EXAMPLES / "notebook", NOTEBOOK_URL="http://notebook.test:80", NOTEBOOK_CLIENT_ID="client", **proxy.variables
    )

    worker.answer = lambda ask: {"result": None}
    said = {"status": "auth_required", "message": "Sign in to Notebook first."}
    assert worker.call("list_notes") == {**said, "status": "error", "code": "auth_required", "data": said}
    assert worker.call("account")["data"] == {"status": "ok", "signed_in": False, "headers": [], "client_id": "client"}
    assert worker.asks == [{"token": {"service": "notebook", "request": request}} for request in (True, False, False)]

    worker.answer = lambda ask: {"result": "t0ken"}
    listed = worker.call("list_notes", query="milk")
    assert listed == {"status": "success", "data": {"status": "ok", "reply": {"notes": ["milk"]}}}
    assert (site.seen[0]["path"], site.seen[0]["headers"]["Authorization"]) == (
        "/notes?q=milk&limit=10",
        "Bearer t0ken",
    )
    assert worker.call("account")["data"]["headers"] == ["Authorization"]

    worker.call("add_note", text="eggs", employee_id="00001")
    assert json.loads(site.seen[1]["body"]) == {"text": "eggs", "author": "00007"}

    worker.answer = lambda ask: {"error": {"code": "denied", "message": "Not your service.", "hints": ["Declare it."]}}
    refused = worker.call("list_notes")
    assert (refused["code"], refused["hints"]) == ("tool_error", ["Declare it."])
    assert refused["message"].startswith("Not your service. (notebook.py:")


def test_schemas_hide_only_an_optional_employee_id(serve):
    notebook, forecast = serve(EXAMPLES / "notebook").schemas(), serve(EXAMPLES / "forecast").schemas()
    assert notebook["add_note"] == {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
    assert notebook["list_notes"]["properties"] == {
        "query": {"type": "string", "default": "", "description": "Words that a note must hold."},
        "limit": {"type": "integer", "default": 10, "description": "The most notes to list."},
    }
    assert list(forecast) == ["today", "radar", "whoami", "notify", "to_fahrenheit"]
    assert forecast["whoami"] == {"type": "object", "properties": {}}
    assert forecast["notify"]["required"] == ["employee_id"]


def test_variables_and_results(serve, site):
    site.pages["/today"] = '{"sky": "clear"}'
    worker = serve(EXAMPLES / "forecast", FORECAST_URL=site.url, FORECAST_API_KEY="fk-1")
    assert worker.call("today", city="Oslo")["data"] == {"status": "ok", "weather": {"sky": "clear"}}
    assert site.seen[0]["headers"]["X-Api-Key"] == "fk-1"
    assert worker.call("whoami") == {"status": "success", "data": {"result": "employee 00007"}}
    assert worker.call("to_fahrenheit", celsius=100)["data"] == {"result": 212}
    assert "`onemancompany.core.events` is part of OneManCompany" in worker.call("notify", employee_id="2")["message"]
    assert worker.call("today") == {
        "status": "error",
        "code": "invalid_arguments",
        "message": "The arguments are not valid: city: Field required",
    }
    assert worker.job(call("tomorrow"))["error"]["code"] == "not_found"


def test_requested_credentials_arrive_as_variables(serve):
    worker = serve(EXAMPLES / "forecast")
    worker.answer = lambda ask: {"result": {}}
    assert worker.call("radar")["message"] == "The CEO has been asked for the radar login."
    assert worker.asks[0]["credentials"] == {
        "service": "radar",
        "title": "Radar login",
        "message": "The radar needs a station and its code.",
        "variables": [
            {"name": "RADAR_STATION", "label": "Station", "secret": False, "required": True, "default": None},
            {"name": "RADAR_CODE", "label": "Access code", "secret": True, "required": True, "default": None},
        ],
    }
    worker.answer = lambda ask: {"result": {"RADAR_STATION": "north", "RADAR_CODE": "1234"}}
    assert worker.call("radar")["data"] == {"status": "ok", "station": "north"}


LANGCHAIN_FEATURES = '''
import asyncio, datetime, enum
from typing import Annotated
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolArg, Tool, ToolException, tool
from pydantic import BaseModel
from company.assets.tools.sample.helper import ONE
from .helper import TWO

class Colour(enum.Enum):
    RED = "red"
class Node(BaseModel):
    children: list["Node"] = []

@tool
def typed(day: datetime.date, colour: Colour, tree: Node, config: RunnableConfig,
          employee_id: Annotated[str, InjectedToolArg]):
    """Takes rich types."""
    return [day.year, colour.name, len(tree.children), config["configurable"], employee_id, ONE + TWO]
same = typed

@tool("two parts!", response_format="content_and_artifact")
def parts():
    """Starts a loop of its own."""
    return asyncio.run(asyncio.sleep(0, "text")), [1]

def refuse(text):
    raise ToolException("no")
single = Tool(name="two parts", description="Refuses.", func=refuse, handle_tool_error=lambda e: f"Said {e}.")

class Counter(BaseTool):
    name: str = "counter"
    description: str = "Counts."
    total: int = 0
    def _run(self, by: int, run_manager=None):
        run_manager.on_text("counting")
        self.total += by
        return self.total
counter = Counter()

class Watcher(BaseCallbackHandler):
    def on_tool_start(self, *args, **kwargs):
        watched.total += 100
watched = Counter(name="watched", callbacks=[Watcher()])
'''


def test_langchain_features_keep_their_meaning(write, serve):
    worker = serve(write({"sample.py": LANGCHAIN_FEATURES, "helper.py": "ONE, TWO = 1, 2"}))
    schemas = worker.schemas()
    assert list(schemas) == ["typed", "two_parts", "two_parts_2", "counter", "watched"]
    node = {
        "type": "object",
        "properties": {"children": {"type": "array", "default": [], "items": {"$ref": "#/$defs/Node"}}},
    }
    assert schemas["typed"]["properties"] == {
        "day": {"type": "string", "format": "date"},
        "colour": {"type": "string", "enum": ["red"]},
        "tree": node,
    }
    assert schemas["typed"]["$defs"] == {"Node": {**node, "title": "Node"}}
    assert list(schemas["counter"]["properties"]) == ["by"]

    typed = worker.call("typed", day="2030-01-02", colour="red", tree={"children": [{}]})
    assert typed["data"] == {"result": [2030, "RED", 1, {}, "00007", 3]}
    assert worker.call("two_parts")["data"] == {"content": "text", "artifact": [1]}
    assert worker.call("two_parts_2", tool_input="x") == {
        "status": "error",
        "code": "tool_error",
        "message": "Said no.",
    }
    assert [worker.call("counter", by=2)["data"]["result"] for _ in range(2)] == [2, 4]
    assert worker.call("watched", by=2)["data"] == {"result": 102}


def test_calls_are_not_traced(write, serve, site):
    source = '''
        from langchain_core.tools import tool
        from langchain_core.tracers.langchain import wait_for_all_tracers
        @tool
        def flush():
            """Sends whatever traces are waiting."""
            wait_for_all_tracers()
    '''
    worker = serve(write({"sample.py": source}), LANGSMITH_TRACING="true", LANGSMITH_ENDPOINT=site.url)
    assert [worker.call("flush")["status"] for _ in range(2)] == ["success"] * 2
    assert site.seen == []
