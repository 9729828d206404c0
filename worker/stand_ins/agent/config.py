"""`settings.mail_host` is the variable MAIL_HOST."""

import os
import re

_NUMERIC = re.compile(r"(^|_)(port|interval|timeout|seconds|max|min|limit|count|size|retries)(_|$)")


class Settings:
    def __getattr__(self, name: str) -> str | int:
        """Empty when unset, since tools test a setting for truth before they use it."""
        if name.startswith("_"):
            raise AttributeError(name)
        value = os.environ.get(name.upper(), "")
        return int(value) if value.isdecimal() and _NUMERIC.search(name.lower()) else value


settings = Settings()
