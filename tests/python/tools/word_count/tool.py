"""Counts the words in a text."""

import argparse
import json

from pydantic import BaseModel, Field


class UserParameters(BaseModel):
    ignored_words: list[str] = []


class ToolParameters(BaseModel):
    text: str = Field(description="The text to count")


OUTPUT_KEY = "tool_output"

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--user-params", type=json.loads, required=True)
    parser.add_argument("--tool-params", type=json.loads, required=True)
    given = parser.parse_args()
    ignored = UserParameters(**given.user_params).ignored_words
    words = [word for word in ToolParameters(**given.tool_params).text.split() if word not in ignored]
    print("Counting, and then printing tool_output")
    print(OUTPUT_KEY, {"words": len(words), "empty": not words, "longest": max(words, key=len, default=None)})
