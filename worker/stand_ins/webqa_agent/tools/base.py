"""The base of every WebQA tool, and the tags that its answers start with."""

import json
from abc import abstractmethod
from typing import Any, ClassVar

from langchain_core.tools import BaseTool
from pydantic import BaseModel, ConfigDict

from toolroom_worker.jsonable import jsonable

HINTS_HEADING = "\n\nTo recover:"


class ResponseTags:
    SUCCESS = "[SUCCESS]"
    WARNING = "[WARNING]"
    CANNOT_VERIFY = "[CANNOT_VERIFY]"
    FAILURE = "[FAILURE]"
    CRITICAL_ELEMENT_NOT_FOUND = "[CRITICAL_ERROR:ELEMENT_NOT_FOUND]"
    CRITICAL_NAVIGATION_FAILED = "[CRITICAL_ERROR:NAVIGATION_FAILED]"
    CRITICAL_NETWORK_ERROR = "[CRITICAL_ERROR:NETWORK_ERROR]"
    CRITICAL_PAGE_CRASHED = "[CRITICAL_ERROR:PAGE_CRASHED]"
    CRITICAL_PERMISSION_DENIED = "[CRITICAL_ERROR:PERMISSION_DENIED]"
    CRITICAL_SESSION_EXPIRED = "[CRITICAL_ERROR:SESSION_EXPIRED]"
    CRITICAL_UNSUPPORTED_PAGE = "[CRITICAL_ERROR:UNSUPPORTED_PAGE]"
    CRITICAL_VALIDATION_ERROR = "[CRITICAL_ERROR:VALIDATION_ERROR]"


class ActionTypes:
    """Names of browser steps. Toolroom plans no steps, so these matter only to tools that read them back."""

    CORE = frozenset(
        {"Clear", "Drag", "GoBack", "GoToPage", "Hover", "Input", "KeyboardPress", "Mouse", "Scroll", "SelectDropdown"}
        | {"Sleep", "Tap", "Upload"}
    )
    _added: ClassVar[set[str]] = set()

    @classmethod
    def register_action(cls, action_name: str) -> None:
        cls._added.add(action_name)

    @classmethod
    def unregister_action(cls, action_name: str) -> None:
        cls._added -= {action_name}

    @classmethod
    def all(cls) -> set[str]:
        return {*cls.CORE, *cls._added}

    @classmethod
    def get_prompt_string(cls) -> str:
        return json.dumps(sorted(cls.all()))[1:-1]


class WebQAToolMetadata(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    category: str = "custom"
    step_type: str | None = None
    description_short: str = ""
    description_long: str = ""
    examples: list[str] = []
    use_when: list[str] = []
    dont_use_when: list[str] = []
    priority: int = 50
    dependencies: list[str] = []
    dependency_types: dict[str, str] = {}


class WebQABaseTool(BaseTool):
    @classmethod
    @abstractmethod
    def get_metadata(cls) -> WebQAToolMetadata: ...

    @classmethod
    def get_required_params(cls) -> dict[str, str]:
        """From the name of a field to the part of the test run that fills it."""
        return {"ui_tester_instance": "ui_tester_instance"}

    def _run(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define `async def _arun`.")

    def format_success(self, message: str, **context: Any) -> str:
        details = (
            f"\n{name}: {json.dumps(jsonable(value), ensure_ascii=False)}" for name, value in context.items() if value
        )
        return f"{ResponseTags.SUCCESS} {message}{''.join(details)}"

    def format_warning(self, message: str) -> str:
        return f"{ResponseTags.WARNING} {message}"

    def format_cannot_verify(self, message: str, reason: str) -> str:
        return f"{ResponseTags.CANNOT_VERIFY} {message}: {reason}"

    def format_failure(self, message: str, recovery_hints: list[str] | None = None) -> str:
        hints = "".join(f"\n- {hint}" for hint in recovery_hints or ())
        return f"{ResponseTags.FAILURE} {message}{hints and HINTS_HEADING + hints}"

    def format_critical_error(self, error_type: str, message: str) -> str:
        return f"[CRITICAL_ERROR:{error_type}] {message}"

    def update_action_context(self, ui_tester: Any, context: dict[str, Any]) -> None:
        if ui_tester is not None:
            ui_tester.last_action_context = context

    def get_execution_context(self, ui_tester: Any) -> dict[str, Any] | None:
        if ui_tester is None or not ui_tester.last_action_context:
            return None
        context = {"last_action": ui_tester.last_action_context, "test_objective": ui_tester.current_test_objective}
        context["success_criteria"] = ui_tester.current_success_criteria
        for key, success in (("completed_steps", True), ("failed_steps", False)):
            context[key] = [step for step in ui_tester.execution_history if step.get("success") is success]
        return context

    def safe_record_step(
        self,
        description: str,
        model_io_data: Any = None,
        status: str = "passed",
        screenshots: Any = None,
        actions: Any = None,
        step_type: str = "action",
    ) -> None:
        if recorder := getattr(self, "case_recorder", None):
            recorder.add_step(description, screenshots, model_io_data, actions, status, step_type)
