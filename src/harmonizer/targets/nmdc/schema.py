"""The NMDC submission schema."""

import json
from functools import cache
from importlib.resources import files

from harmonizer.schema import Schema, compile_schema


@cache
def nmdc_schema() -> Schema:
    # The package's own materialized JSON loads a hundred times faster than its YAML, and has the
    # patterns of the official JSON Schema, some of which linkml rebuilds differently.
    path = files("nmdc_submission_schema") / "project/json/nmdc_submission_schema.json"
    return compile_schema(json.loads(path.read_bytes()))
