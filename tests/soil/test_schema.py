import json
import sys
from datetime import datetime

import jsonschema
import pytest
import yaml
from pydantic import ValidationError

from harmonizer.recipe.validation import validate
from harmonizer.targets import load_target
from harmonizer.targets.soil_moisture import generate
from harmonizer.targets.soil_moisture.generate import SCHEMA
from harmonizer.targets.soil_moisture.schema.models import SoilMoistureTable

EXAMPLES = yaml.safe_load(SCHEMA.with_name("examples.yaml").read_text())
FORMATS = jsonschema.FormatChecker([])
FORMATS.checks("date-time", ValueError)(
    lambda text: not isinstance(text, str) or datetime.fromisoformat(text)
)


def verdicts(row, settings):
    """Whether JSON Schema, pydantic and Harmonizer itself accept the row."""
    data = {"readings": [row]}
    schema = json.loads(SCHEMA.with_suffix(".schema.json").read_text())
    try:
        by_pydantic = bool(SoilMoistureTable.model_validate(data))
    except ValidationError:
        by_pydantic = False
    by_json_schema = jsonschema.Draft202012Validator(schema, format_checker=FORMATS).is_valid(data)
    return [by_json_schema, by_pydantic, not list(validate(data, load_target("soil-moisture", settings)))]


@pytest.mark.parametrize("row", EXAMPLES["valid"])
def test_a_valid_example_passes_everywhere(row, settings):
    assert verdicts(row, settings) == [True] * 3


@pytest.mark.parametrize("change", EXAMPLES["invalid"].values(), ids=EXAMPLES["invalid"])
def test_an_invalid_example_fails_everywhere(change, settings):
    row = {name: value for name, value in (EXAMPLES["valid"][0] | change).items() if value is not None}
    assert verdicts(row, settings) == [False] * 3


def test_the_generated_files_are_up_to_date(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["generate", "--check"])
    assert generate.main() == 0


def test_the_check_fails_once_the_schema_has_changed(monkeypatch, tmp_path):
    monkeypatch.setattr(generate, "SCHEMA", tmp_path / SCHEMA.name)
    generate.SCHEMA.write_text(SCHEMA.read_text())
    monkeypatch.setattr(sys, "argv", ["generate"])
    generate.main()
    generate.SCHEMA.write_text(SCHEMA.read_text().replace("maximum_value: 10\n", "maximum_value: 9\n"))
    monkeypatch.setattr(sys, "argv", ["generate", "--check"])
    assert generate.main() == 1


def test_a_null_is_no_reading(settings):
    assert verdicts(EXAMPLES["valid"][0] | {"volumetric_water_content_m3_m3": None}, settings) == [False] * 3
