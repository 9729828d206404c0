"""The packages of the systems that tools were written for. They are never installed from an index."""

HOST_MODULES = {
    "onemancompany": "OneManCompany",
    "company": "OneManCompany",
    "agent": "White-Ops",
    "webqa_agent": "WebQA",
}
