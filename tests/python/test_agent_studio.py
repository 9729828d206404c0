import pytest

from host import EXAMPLES

MODELS = """
import argparse, io, json, sys
from typing import Optional
from pydantic import BaseModel, Field
class UserParameters(BaseModel):
    api_key: str = "none"
class ToolParameters(BaseModel):
    text: str = ""
OUTPUT_KEY = "tool_output"
def parse():
    parser = argparse.ArgumentParser()
    parser.add_argument("--user-params", required=True, type=json.loads)
    parser.add_argument("--tool-params", required=True, type=json.loads)
    return parser.parse_args()
"""
MAIN = MODELS + "if __name__ == '__main__':\n    given = parse()\n    "


def test_the_older_form_is_listed_without_its_settings(serve):
    worker = serve(EXAMPLES / "greeter")
    described = worker.describe()
    assert (described["name"], described["description"]) == ("Greeter", "Greets a person in the company's name.")
    assert worker.schemas()["run"]["required"] == ["person"]
    unready = worker.call("run", person="Bo")
    assert (unready["code"], unready["message"]) == ("needs_setup", "These settings are not set: company_name.")


def test_the_older_form(serve):
    worker = serve(EXAMPLES / "greeter", company_name="123", signing_key="k", exclamations="2")
    assert worker.call("run", person="Bo") == {"status": "success", "data": "Hello, Bo!! - 123 (signed)"}
    assert worker.call("run", person="Bo", language="de")["code"] == "invalid_arguments"


def test_a_wrong_setting_is_named_but_not_quoted(serve):
    worker = serve(EXAMPLES / "greeter", company_name="Acme", exclamations="hunter2")
    outcome = worker.call("run", person="Bo")
    assert outcome["message"].startswith("The tool's settings are not valid: exclamations: ")
    assert "hunter2" not in str(outcome) + worker.stderr()


def test_the_newer_form_with_a_sibling_and_data(serve):
    worker = serve(EXAMPLES / "unit_converter", decimals="1")
    assert worker.describe()["description"] == "Converts a length from one unit to another."
    assert worker.schemas()["run"]["properties"]["length"] == {
        "type": "object",
        "description": "The length to convert",
        "properties": {"value": {"type": "number"}, "unit": {"type": "string"}},
        "required": ["value", "unit"],
    }
    assert worker.call("run", length={"value": 1, "unit": "mi"}, to="km")["data"] == {"value": 1.6, "unit": "km"}
    assert worker.call("run", length={"value": 1, "unit": "mi"}, to="ell")["message"] == "KeyError: 'ell' (units.py:8)"


@pytest.mark.parametrize("ignored", ['["a", "the"]', "a, the"])
def test_the_script_form(serve, ignored):
    worker = serve(EXAMPLES / "word_count", ignored_words=ignored)
    assert worker.call("run", text="a cat saw the moon")["data"] == {"words": 3, "empty": False, "longest": "moon"}
    assert worker.call("run", text="a")["data"] == {"words": 0, "empty": True, "longest": None}
    assert worker.call("run")["code"] == "invalid_arguments"


def test_settings_with_aliases_objects_and_no_value(write, serve):
    source = """
class UserParameters(BaseModel):
    base_url: str = Field(alias="baseUrl")
    headers: dict
    note: Optional[str]
    verify: bool = True
async def run_tool(config, args):
    return config
"""
    worker = serve(write({"tool.py": MODELS + source}), base_url="u", headers='{"a": 1}', verify="no")
    assert worker.call("run")["data"] == {"base_url": "u", "headers": {"a": 1}, "note": None, "verify": False}


@pytest.mark.parametrize(
    ("source", "data"),
    [
        (MAIN + "print(OUTPUT_KEY, 'two\\nlines, é')", "two\nlines, é"),
        (MAIN + "print(OUTPUT_KEY, '1.10'); sys.exit(0)", "1.10"),
        (MAIN + "print(OUTPUT_KEY, [1, None]); print('done')", [1, None]),
        (MAIN + "print(OUTPUT_KEY, json.dumps({'a': True}))", {"a": True}),
        (MAIN + "print('no key')", "no key"),
        (MAIN + "sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(OUTPUT_KEY, 5)", 5),
        (MODELS + "print(OUTPUT_KEY, parse().user_params)", {"api_key": "k"}),
        ("def run_tool(text): return text * 2\n" + MAIN + "print(OUTPUT_KEY, run_tool(**given.tool_params))", "xx"),
    ],
    ids=["text", "exit", "chatter", "json", "no key", "own stdout", "no guard", "other run_tool"],
)
def test_what_a_script_prints(write, serve, source, data):
    worker = serve(write({"tool.py": source}), api_key="k")
    assert list(worker.schemas()["run"]["properties"]) == ["text"]
    assert worker.call("run", text="x") == {"status": "success", "data": data}


def test_a_script_that_fails(write, serve):
    outcome = serve(write({"tool.py": MAIN + "print('Out of ink'); sys.exit(3)"})).call("run")
    assert (outcome["code"], outcome["message"]) == (
        "tool_error",
        "The tool called sys.exit('3, after printing: Out of ink') (tool.py:17)",
    )
