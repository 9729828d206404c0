from langchain_core.tools import tool


@tool
def count(text: str) -> dict[str, int]:
    """Count the words in a text."""
    return {"words": len(text.split())}
