import json

import jsonschema
import pytest

from prscrape.model import PullRequest
from prscrape.outputs.schema import json_schema

SCHEMA = json_schema()


def test_the_command_prints_a_valid_schema(given):
    assert json.loads(given([], "schema").stdout) == SCHEMA
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


def test_every_key_is_required_and_described():
    for part in (SCHEMA, *SCHEMA["$defs"].values()):
        assert part["required"] == list(part["properties"])
        assert all(key["description"] for key in part["properties"].values())


def test_a_record_that_lacks_a_key_is_invalid():
    record = PullRequest().to_dict()
    jsonschema.validate(record, SCHEMA)
    del record["page"]["missing"]
    with pytest.raises(jsonschema.ValidationError, match="missing"):
        jsonschema.validate(record, SCHEMA)


@pytest.mark.parametrize("options", ["", "--merge"])
def test_every_sample_fits_the_schema(shell, options):
    records = json.loads(shell(f"prscrape list dumps {options}").stdout)
    validator = jsonschema.Draft202012Validator(SCHEMA)
    assert records
    assert [error.message for record in records for error in validator.iter_errors(record)] == []
