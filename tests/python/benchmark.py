"""Prints what each example tool costs, as the host sees it: the survey, the first call, and a warm call."""

import statistics
import time

from host import EXAMPLES, Worker, survey

WARM_CALLS = 1000
CALLS = {
    "forecast": ("whoami", {}),
    "stockroom": ("report", {}),
    "greeter": ("run", {"person": "Bo"}),
    "unit_converter": ("run", {"length": {"value": 1, "unit": "mi"}, "to": "km"}),
    "word_count": ("run", {"text": "a b"}),
    "page_check": ("run", {"check": "about"}),
}


def milliseconds(work, /, *arguments, **named):
    start = time.perf_counter()
    result = work(*arguments, **named)
    return (time.perf_counter() - start) * 1000, result


for name, (action, arguments) in CALLS.items():
    surveying, found = milliseconds(survey, EXAMPLES / name)
    with Worker("serve", EXAMPLES / name, variables={"company_name": "Acme"}) as worker:
        worker.send({"survey": found["result"]})
        first, outcome = milliseconds(worker.call, action, **arguments)
        assert outcome["status"] == "success", outcome
        warm = statistics.median(milliseconds(worker.call, action, **arguments)[0] for _ in range(WARM_CALLS))
    print(f"{name:15} survey {surveying:4.0f} ms   first call {first:5.0f} ms   warm call {warm:.2f} ms")
