"""Notes in an account that needs a sign-in."""

from __future__ import annotations

import json
import os
import urllib.error
import urllib.parse
import urllib.request

from langchain_core.tools import tool


def _service():
    from onemancompany.core.oauth import OAuthServiceConfig

    return OAuthServiceConfig(
        service_name="notebook",
        authorize_url="https://notebook.example/authorize",
        token_url="https://notebook.example/token",
        scopes="notes.read notes.write",
        client_id_env="NOTEBOOK_CLIENT_ID",
        client_secret_env="NOTEBOOK_CLIENT_SECRET",
    )


def _request(path: str, body: dict | None = None) -> dict:
    from onemancompany.core.oauth import ensure_oauth_token

    token = ensure_oauth_token(_service())
    if token is None:
        return {"status": "auth_required", "message": "Sign in to Notebook first."}
    request = urllib.request.Request(
        os.environ["NOTEBOOK_URL"] + path,
        data=json.dumps(body).encode() if body else None,
        headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
    )
    try:
        with urllib.request.urlopen(request, timeout=30) as response:
            return {"status": "ok", "reply": json.load(response)}
    except urllib.error.HTTPError as error:
        return {"status": "error", "message": f"Notebook answered {error.code}."}


@tool
def list_notes(query: str = "", limit: int = 10) -> dict:
    """Lists notes.

    Args:
        query: Words that a note
            must hold.
        limit: The most notes to list.
    """
    return _request("/notes?" + urllib.parse.urlencode({"q": query, "limit": limit}))


@tool
def add_note(text: str, employee_id: str = "") -> dict:
    """Adds a note in the caller's name."""
    return _request("/notes", {"text": text, "author": employee_id})


@tool
def account() -> dict:
    """Says whether anyone has signed in, without asking them to."""
    from onemancompany.core.oauth import get_oauth_header, get_oauth_token

    service = _service()
    return {
        "status": "ok",
        "signed_in": get_oauth_token(service) is not None,
        "headers": list(get_oauth_header(service)),
        "client_id": os.environ.get(service.client_id_env),
    }
