"""NMDC's ingest in small: rows become Biosamples, which the `nmdc-schema` package then validates."""

import json
import re
from functools import cache
from importlib.resources import files

from jsonschema.validators import validator_for
from linkml.validator import Validator
from nmdc_schema.nmdc_schema_validation_plugin import NmdcSchemaValidationPlugin

NUMBER = r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?"
QUANTITY = re.compile(rf"({NUMBER})(?: *- *({NUMBER}))? *(.*)")
TERM = re.compile(r"(.+) \[(\w+:\w+)\]")
PACKAGE = files("nmdc_schema")


@cache
def biosample_slots():
    schema = json.loads((PACKAGE / "nmdc_materialized_patterns.json").read_bytes())
    usage = schema["classes"]["Biosample"]["slot_usage"]
    names = json_validator().schema["$defs"]["Biosample"]["properties"]
    return {name: schema["slots"][name] | usage.get(name, {}) for name in names}


@cache
def json_validator():
    schema = json.loads((PACKAGE / "nmdc_materialized_patterns.schema.json").read_bytes())
    return validator_for(schema)({"$defs": schema["$defs"], "$ref": "#/$defs/Biosample"})


@cache
def unit_validator():
    path = str(PACKAGE / "nmdc_materialized_patterns.yaml")
    return Validator(path, validation_plugins=[NmdcSchemaValidationPlugin()])


def quantity(value, slot):
    """Nothing is converted. A number with no unit is in the slot's storage unit, if it has just one."""
    result = {"type": "nmdc:QuantityValue", "has_raw_value": str(value)}
    if match := QUANTITY.fullmatch(str(value)):
        low, high, unit = match.groups()
        if high:
            result |= {"has_minimum_numeric_value": float(low), "has_maximum_numeric_value": float(high)}
        else:
            result["has_numeric_value"] = float(low)
        listed = slot.get("annotations", {}).get("storage_units", {}).get("value", "")
        if unit or (listed and "|" not in listed):
            result["has_unit"] = unit or listed
    return result


def translated(value, slot):
    kind = slot.get("range")
    raw = {"type": f"nmdc:{kind}", "has_raw_value": str(value)}
    if kind == "QuantityValue":
        return quantity(value, slot)
    if kind in ("TextValue", "TimestampValue"):
        return raw
    if kind == "GeolocationValue":
        latitude, longitude = map(float, value.split())
        return raw | {"latitude": latitude, "longitude": longitude}
    if kind in ("ControlledTermValue", "ControlledIdentifiedTermValue"):
        term = TERM.fullmatch(value)
        return raw | (
            {"term": {"type": "nmdc:OntologyClass", "id": term[2], "name": term[1]}} if term else {}
        )
    return value


def biosample(row):
    sample = {
        "id": "nmdc:bsm-00-abc123",
        "type": "nmdc:Biosample",
        "name": row.get("samp_name", "S1"),
        "associated_studies": ["nmdc:sty-00-abc123"],
    }
    for name, value in row.items():
        if slot := biosample_slots().get(name):
            items = value if isinstance(value, list | tuple) else [value]
            values = [translated(item, slot) for item in items]
            sample[name] = values if slot.get("multivalued") else values[0]
    return sample


def ingest_errors(row, whole=True):
    """Why the ingest would refuse a row. One that is not `whole` may lack required slots."""
    sample = biosample(row)
    errors = [
        f"{error.json_path}: {error.message[:200]}"
        for error in json_validator().iter_errors(sample)
        if whole or error.path or error.validator != "required"
    ]
    return errors + [each.message for each in unit_validator().iter_results(sample, "Biosample")]
