import json
from pathlib import Path

METRES = json.loads((Path(__file__).parent / "data" / "metres.json").read_text())


def convert(value: float, source: str, target: str) -> float:
    return value * METRES[source] / METRES[target]
