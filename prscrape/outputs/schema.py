"""The record's JSON Schema, generated from the model."""

from typing import Any

import msgspec

from prscrape.model import PullRequest


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema of a record, in which every key is required."""
    parts = msgspec.json.schema(PullRequest)["$defs"]
    for part in parts.values():
        # The model's defaults are a convenience for Python. In JSON every key is always there.
        part["required"] = list(part["properties"])
        for key in part["properties"].values():
            key.pop("default", None)
    record = parts.pop(PullRequest.__name__)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **record, "$defs": parts}
