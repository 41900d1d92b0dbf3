"""The NMDC submission schema, with what the portal and the ingest add to it."""

import json
from functools import cache
from importlib.resources import files

from harmonizer.schema import Schema, compile_schema
from harmonizer.schema.model import Definition

INGEST_UNITS = {
    "api": "deg",
    "efficiency_percent": "%",
    "rel_humidity_out": "%",
    "inside_lux": "lx|kW/m2|W/m2|umol/m2/s",
    "microbial_biomass": "ug/g|mg/kg|ng/g|mg/g|g/kg|%|umol/kg|mg/L|ug/L|g/L|umol/L|g/m2|g|kg",
}
"""Slots that list no units, but which the ingest reads as quantities, in a unit of its UnitEnum."""

SEQUENCING = {
    "DnaSequencingNonInterleavedDataInterface": ("DNA Sequence Data", "read_1_url read_2_url"),
    "DnaSequencingInterleavedDataInterface": ("DNA Sequence Data (Interleaved)", "interleaved_url"),
    "RnaSequencingNonInterleavedDataInterface": ("RNA Sequence Data", "read_1_url read_2_url"),
    "RnaSequencingInterleavedDataInterface": ("RNA Sequence Data (Interleaved)", "interleaved_url"),
}
"""For each interface of sequencing data, the portal's name for its sheet, and its slots for reads."""


def published_source() -> Definition:
    # The package's own materialized JSON loads a hundred times faster than its YAML, and has the
    # patterns of the official JSON Schema, some of which linkml rebuilds differently.
    path = files("nmdc_submission_schema") / "project/json/nmdc_submission_schema.json"
    source: Definition = json.loads(path.read_bytes())
    return source


@cache
def nmdc_schema() -> Schema:
    source = published_source()
    for definition in source["classes"].values():
        slots = definition.get("attributes", {})
        for name in INGEST_UNITS.keys() & slots.keys():
            _annotate(slots[name], "storage_units", INGEST_UNITS[name])
    for name, (sheet, urls) in SEQUENCING.items():
        _annotate(source["classes"][name], "excel_worksheet_name", sheet)
        source["classes"][name].setdefault("rules", []).append(_needs_reads(urls.split()))
    return compile_schema(source)


def _annotate(definition: Definition, tag: str, value: str) -> None:
    definition.setdefault("annotations", {}).setdefault(tag, {"value": value})


def _needs_reads(urls: list[str]) -> Definition:
    return {
        "description": "The portal needs the URLs of a sample's reads, or else its insdc_run_identifiers.",
        "preconditions": {"slot_conditions": {"insdc_run_identifiers": {"value_presence": "ABSENT"}}},
        "postconditions": {"slot_conditions": {name: {"value_presence": "PRESENT"} for name in urls}},
    }
