"""Converts a length from one unit to another."""

import argparse
import json

from pydantic import BaseModel, Field
from pydantic import BaseModel as StudioBaseTool
from units import convert


class UserParameters(BaseModel):
    decimals: int = Field(default=2, description="Digits after the point")


class Length(StudioBaseTool):
    value: float
    unit: str


class ToolParameters(BaseModel):
    length: Length = Field(description="The length to convert")
    to: str = Field(description="m, km or mi")


def run_tool(config: UserParameters, args: ToolParameters):
    return Length(value=round(convert(args.length.value, args.length.unit, args.to), config.decimals), unit=args.to)


OUTPUT_KEY = "tool_output"

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--user-params", type=json.loads)
    parser.add_argument("--tool-params", type=json.loads)
    given = parser.parse_args()
    print(OUTPUT_KEY, run_tool(UserParameters(**given.user_params), ToolParameters(**given.tool_params)))
