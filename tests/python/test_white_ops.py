import json

import pytest

from host import EXAMPLES


def test_the_action_enum_becomes_actions(serve):
    schemas = serve(EXAMPLES / "stockroom").schemas()
    assert list(schemas) == ["add", "count", "take", "report", "order", "summarize"]
    assert schemas["add"] == {
        "type": "object",
        "properties": {
            "item": {"type": "string", "description": "The item's name"},
            "quantity": {"type": "integer", "minimum": 1},
        },
    }


def test_state_lasts_and_every_kind_of_result_is_read(serve):
    worker = serve(EXAMPLES / "stockroom", STOCKROOM_SITE="Depot")
    assert worker.call("add", item="pen", quantity=3)["data"] == {"status": "success", "item": "pen", "count": 3}
    assert worker.call("count", item="pen") == {"status": "success", "data": {"item": "pen", "count": 3}}
    assert worker.call("report") == {"status": "success", "data": "Depot: 3 in stock"}
    assert worker.call("count", item="ink") == {
        "status": "error",
        "code": "tool_error",
        "message": "No such item: ink",
        "data": {"error": "No such item: ink"},
    }
    assert worker.call("take", item="pen", quantity=4)["message"] == "Not enough pen."


def test_an_argument_cannot_change_the_action(serve):
    assert serve(EXAMPLES / "stockroom").call("report", action="add", item="pen")["data"] == "Stockroom: 0 in stock"


def test_a_client_kept_between_calls_still_works(serve, site, proxy):
    site.pages["/orders"] = '{"order": 1}'
    proxy.routes[f"127.0.0.1:{site.port}"] = site.port
    worker = serve(EXAMPLES / "stockroom", SUPPLIER_URL=site.url, SUPPLIER_TOKEN="s3", **proxy.variables)
    assert [worker.call("order", item="pen")["data"] for _ in range(2)] == [{"order": 1}] * 2
    assert proxy.seen == [f"POST 127.0.0.1:{site.port}"] * 2
    assert json.loads(site.seen[0]["body"]) == {"item": "pen", "quantity": 1}


def test_the_model_is_the_hosts(serve):
    worker = serve(EXAMPLES / "stockroom")
    assert worker.call("summarize")["message"].startswith("No chat here. (stockroom.py:")
    worker.answer = lambda ask: {"result": {"content": "Empty."}}
    assert worker.call("summarize") == {"status": "success", "data": "Empty."}
    assert worker.asks[1]["chat"] == {
        "system": "Sum up this stock.",
        "messages": [{"role": "user", "content": "{}"}],
        "tools": [],
        "temperature": 0.2,
        "max_tokens": 100,
    }


def test_settings(run_body):
    body = "return [settings.mail_port, settings.account, settings.unset, getattr(settings, 'max_rows', 5)]"
    worker = run_body(body, "from agent.config import settings", MAIL_PORT="25", ACCOUNT="007")
    assert worker.call("run")["data"] == [25, "007", "", 5]


@pytest.mark.parametrize("returned", ["1.10", "[note] text", {"error": None}, {"status": 200}, [{"error": "x"}], 0])
def test_what_only_resembles_json_or_failure_is_passed_on(run_body, returned):
    assert run_body("return kwargs['value']").call("run", value=returned) == {"status": "success", "data": returned}


def test_several_classes_with_loose_schemas_in_a_file_named_like_a_library(write, serve):
    source = """
        import calendar
        from agent.tools.base import BaseTool
        class Shared(BaseTool):
            async def execute(self, **kwargs):
                return [self.name, kwargs, calendar.isleap(2028)]
        class Days(Shared):
            name = "days"
            @property
            def parameters(self):
                return {"properties": {"title": {"type": "str", "required": True}, "more": {"type": "any"}}}
        class Events(Shared):
            name = "events"
            parameters = {"properties": {"action": {"enum": ["list all"]}}}
    """
    worker = serve(write({"calendar.py": source}))
    assert worker.schemas() == {
        "days": {"type": "object", "properties": {"title": {"type": "string"}, "more": {}}, "required": ["title"]},
        "events_list_all": {"type": "object", "properties": {}},
    }
    assert worker.call("events_list_all")["data"] == ["events", {"action": "list all"}, True]
