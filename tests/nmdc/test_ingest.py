"""What we write, the `nmdc-schema` package accepts."""

import json
import re
from pathlib import Path

import pytest
from ingest_support import biosample_slots, ingest_errors
from nmdc_support import VALID_SOIL, official_errors

import harmonizer
from harmonizer.recipe.convert import convert_answer
from harmonizer.recipe.convert.units import offered_units
from harmonizer.recipe.output import as_text
from harmonizer.settings import Settings
from harmonizer.targets import load_target

EXAMPLES = Path(__file__).parents[2] / "examples"
UNITS = """
    % ‰ ppm ppb PSU g/kg mg/kg mg/g ug/g ug/kg ng/g g/g g/100g g/L mg/L ug/L ng/L mg/mL mg/m3 ug/m3 g/m3 g/cm3
    g/mL kg/m3 M mM µM nM pM mmol/m3 mol/kg mmol/kg umol/kg umol/g nmol/g cmol/kg meq/L ueq/L meq/100g mL/L
    %sat mgN/L ugP/L mgC/L mgS/L mgCaCO3/L km m cm mm um ft in m2 cm2 sqft L mL uL m3 kg g mg ug lb
    years months weeks days h min °C °F K atm bar dbar hPa kPa mmHg psi S/m dS/m mS/m mS/cm uS/cm V mV m/s
    cm/s km/h mph knots degrees lux W/m2 kW/m2 umol/m2/s NTU FNU L/s L/min m3/h m3/d g/m2 g/m2/d mg/m2/d
    mg/m3/d ug/L/h umol/L/h nmol/L/h nmol/g/h cells/mL
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def target(clean_environment):
    return load_target("nmdc", Settings(_env_file=None))


def each_slot(target):
    """Each slot of each interface, but only once where interfaces agree about it."""
    found = {}
    for interface in target.schema.interfaces.values():
        for slot in interface.slots.values():
            found.setdefault((slot, repr(target.rule(interface, slot))), interface)
    return [(slot, interface) for (slot, _), interface in found.items()]


def values_written(texts, slot, interface, target):
    return {convert_answer(text, slot, interface, target).values[0] for text in texts} - {None}


def refusals(values):
    return [error for name, value in values for error in ingest_errors({name: value}, whole=False)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("tot_phosp", "12 ug/L"),
        ("host_age", "6 mo"),
        ("microbial_biomass", "5 nmol/g"),
        ("nitrate", "5"),
        ("season", "spring"),
        ("infiltrations", "00:01:32;00:00:53"),
        ("organism_count", "total prokaryotes;3.5e7 cells/mL;qPCR"),
    ],
)
def test_the_ingest_refuses_what_the_submission_schema_allows(name, value):
    assert refusals([(name, value)])


def test_every_quantity_is_written_in_a_unit_that_is_ingested(target):
    found, silent = set(), set()
    for slot, interface in each_slot(target):
        rule = target.rule(interface, slot)
        if biosample_slots().get(slot.name, {}).get("range") != "QuantityValue":
            continue
        units = ["", *UNITS, *offered_units(slot, rule)]
        texts = [f"{number} {unit}" for unit in units for number in ("7", "0.5 - 7")]
        values = values_written(texts, slot, interface, target)
        # One value stands for all that differ from it only in their digits.
        found |= {
            (slot.name, each)
            for each in {re.sub(r"[\d.]+( |$)", "#", as_text(v)): v for v in values}.values()
        }
        silent |= {slot.name} if not values and not rule.refused else set()
    assert silent == set()
    assert len({name for name, _ in found}) > 160
    assert refusals(found) == []


def test_every_example_and_enum_member_that_is_written_is_ingested(target):
    found = {
        (slot.name, value)
        for slot, interface in each_slot(target)
        for value in values_written((*slot.examples, *slot.enum), slot, interface, target)
        if slot.name in biosample_slots()
    }
    assert len(found) > 1000
    assert refusals(found) == []


def test_a_number_is_written_only_if_it_matches_its_pattern_as_the_portal_demands(target):
    numbers = [
        (slot, value)
        for slot, interface in each_slot(target)
        if slot.type in ("integer", "float") and slot.pattern
        for value in values_written(("7", "0.5", "-3", "0.0000001"), slot, interface, target)
    ]
    assert len(numbers) > 200
    assert [slot.name for slot, value in numbers if not re.search(slot.pattern, as_text(value))] == []


def answer_to(question):
    if question["id"].startswith(("assumption:", "note:")):
        return None
    return (
        question["candidates"][0]["value"]
        if question["candidates"]
        else VALID_SOIL[question["proposed_slot"]]
    )


@pytest.mark.parametrize(
    "name", ["alpine_lake_profiles.csv", "floodplain_soil_survey.xlsx", "prairie_soil_cores.csv"]
)
def test_a_shipped_example_made_ready_is_ingested(name):
    result = harmonizer.run(EXAMPLES / name, agent=False)
    for _ in range(60):
        if asked := next((each for each in result.placeholders if each["blocking"]), None):
            result.answer(asked["id"], answer_to(asked))
    assert result.ready
    data = json.loads(result.file("mapped_output.json").read_bytes())
    rows = [row for each in data.values() for row in each]
    assert len(rows) >= 8
    assert official_errors(data) == []
    assert [error for row in rows for error in ingest_errors(row)] == []
