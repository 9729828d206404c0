"""Tokens and credentials. Toolroom signs in by the tool's manifest, so only the service's name is used."""

import os
import re
from dataclasses import dataclass
from typing import Any

from toolroom_worker import channel
from toolroom_worker.variable import Variable, variable


@dataclass
class OAuthServiceConfig:
    service_name: str
    authorize_url: str
    token_url: str
    scopes: str = ""
    client_id_env: str = ""
    client_secret_env: str = ""
    redirect_port: int = 8585
    token_lifetime_buffer: int = 60


def ensure_oauth_token(config: OAuthServiceConfig) -> str | None:
    """A token, or None once the CEO has been asked to sign in."""
    return _token(config, request=True)


def get_oauth_token(config: OAuthServiceConfig) -> str | None:
    return _token(config, request=False)


def get_oauth_header(config: OAuthServiceConfig) -> dict[str, str]:
    """Empty when nobody has signed in."""
    token = get_oauth_token(config)
    return {"Authorization": f"Bearer {token}"} if token else {}


def request_credentials(
    service_name: str, title: str, message: str = "", fields: list[dict[str, Any]] | None = None
) -> bool:
    """Asks the CEO for variables named SERVICE_FIELD. True while any of them is still awaited."""
    if not channel.can_ask():
        return False
    variables = [_variable(service_name, field) for field in fields or [{"name": "api_key", "label": "API key"}]]
    details = {"service": service_name, "title": title, "message": message, "variables": variables}
    answered = channel.ask("credentials", details) or {}
    os.environ.update(answered)
    return any(wanted["name"] not in answered for wanted in variables)


def _token(config: OAuthServiceConfig, *, request: bool) -> str | None:
    if not channel.can_ask():
        return None
    token: str | None = channel.ask("token", {"service": config.service_name, "request": request})
    return token


def _variable(service: str, field: dict[str, Any]) -> Variable:
    wanted = variable(re.sub(r"[^A-Z0-9_]", "_", f"{service}_{field['name']}".upper()), required=True)
    wanted["label"] = str(field.get("label") or wanted["label"])
    wanted["secret"] = bool(field.get("secret", wanted["secret"]))
    return wanted
