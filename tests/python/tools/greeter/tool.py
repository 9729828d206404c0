from textwrap import dedent
from typing import Literal

from pydantic import BaseModel, Field
from pydantic import BaseModel as StudioBaseTool


class UserParameters(BaseModel):
    company_name: str
    signing_key: str | None = None
    exclamations: int = 1


class Greeter(StudioBaseTool):
    class ToolParameters(BaseModel):
        person: str = Field(description="Who to greet")
        language: Literal["en", "fr"] = Field(default="en", description="The greeting's language")

    name: str = "Greeter"
    description: str = dedent(
        """
        Greets a person in the company's name.
        """
    )
    args_schema: type[BaseModel] = ToolParameters
    user_parameters: UserParameters

    def _run(self, person: str, language: str) -> str:
        settings = self.user_parameters
        greeting = {"en": "Hello", "fr": "Bonjour"}[language]
        signed = " (signed)" if settings.signing_key else ""
        return f"{greeting}, {person}{'!' * settings.exclamations} - {settings.company_name}{signed}"
