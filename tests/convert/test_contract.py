"""What holds for every slot, whatever the cells say."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harmonizer
from harmonizer.errors import Rejected
from harmonizer.prepass.planning import plan_mapping, reading_conflicts
from harmonizer.recipe.convert import CONVERTERS, Batch, convert, convert_answer
from harmonizer.recipe.reading import Reading
from harmonizer.schema import check_value
from harmonizer.tables import Table
from harmonizer.targets.building import Rules, shipped_layer

NUMBERS = st.one_of(
    st.decimals(-200, 200, places=3).map(str),
    st.floats(0, 60).map(str),
    st.integers(-10, 40).map(str),
    st.sampled_from(
        ["-9999", "9999.0", "1e-7", "1e400", "1,5", "1,500", "1_0", "nan", "+3", ".5", "5.", "007", "٣", "-0"]
    ),
)
DAYS = st.tuples(
    st.datetimes(), st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y %H:%M", "%Y-%m-%dT%H:%M:%SZ", "%H:%M"])
)
CELLS = st.one_of(
    NUMBERS,
    st.builds("{}{}".format, NUMBERS, st.sampled_from([" cm", "%", " mg/L", " g/g", " C", "x"])),
    st.builds("{}{}{}".format, NUMBERS, st.sampled_from(["-", " - ", " ", ", "]), NUMBERS),
    st.builds("{} S {} W".format, NUMBERS, NUMBERS),
    DAYS.map(lambda pair: pair[0].strftime(pair[1])),
    st.sampled_from(
        ["", "NA", "<1", "2023-02-31", "USA: Ohio, Kent", "US: Ohio, Kent", "Mars: a, b", "soil"]
    ),
    st.text("0123456789 .,-/:;eNSW°'²٣", max_size=12),
).map(str.strip)
READINGS = [
    ("samp_name", Reading()),
    ("samp_name", Reading(roles=("value", "value"))),
    ("sample_link", Reading()),
    ("experimental_factor_other", Reading(names=("Plot",))),
    ("ph", Reading()),
    ("ph", Reading(decimal_mark=",")),
    ("temp", Reading(unit="[degF]")),
    ("temp", Reading()),
    ("nitrate", Reading(unit="nmol/L")),
    ("nitrate", Reading(unit="mg/L", basis="N")),
    ("org_matter", Reading(unit="%")),
    ("zinc", Reading(unit="g/kg", decimal_mark=".")),
    ("water_content", Reading(unit="%")),
    ("heavy_metals", Reading(unit="mg/kg", names=("lead",))),
    ("depth", Reading(unit="cm")),
    ("depth", Reading(unit="cm", roles=("top", "bottom"))),
    ("collection_date", Reading(date_order="dmy")),
    ("collection_date", Reading()),
    ("collection_date", Reading(roles=("year", "month", "day"))),
    ("collection_time", Reading()),
    ("lat_lon", Reading()),
    ("lat_lon", Reading(roles=("longitude", "latitude"))),
    ("geo_loc_name", Reading()),
]


def find(target, name):
    order = [target.schema.interface("water"), *target.schema.interfaces.values()]
    interface = next(each for each in order if name in each.slots)
    return interface.slots[name], interface


@pytest.fixture(scope="module")
def quiet_target(target):
    """Hypothesis prints a test's arguments, and a whole schema is megabytes."""
    return lambda: target


@pytest.mark.parametrize(("name", "reading"), READINGS)
@given(rows=st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=12))
def test_bulk_and_careful_paths_agree_and_account_for_every_cell(quiet_target, name, reading, rows):
    target = quiet_target()
    slot, interface = find(target, name)
    rule = target.rule(interface, slot)
    parts = [list(part) for part in zip(*rows, strict=True)][: len(reading.roles) or 1]
    batch = Batch(parts, np.arange(len(rows)) % 2 + 1, ("7",))
    fast, careful = (
        CONVERTERS[rule.kind](batch, reading, slot, rule, target).run(bulk) for bulk in (True, False)
    )
    assert repr(fast.values) == repr(careful.values)
    assert {at: each.code for at, each in fast.problems.items()} == {
        at: each.code for at, each in careful.problems.items()
    }
    for index, value in enumerate(fast.values):
        problem = fast.problems.get(index)
        if value is None:
            assert (problem is not None) == any(part[index] for part in parts)
        else:
            assert check_value(slot, value) is None
        assert problem is None or (problem.severity == "warning") == (value is not None)


@given(
    cells=st.lists(CELLS, min_size=2, max_size=6),
    header=st.sampled_from(["x", "Year", "top (cm)", "lat_lon"]),
)
def test_planning_never_fails_and_written_values_are_valid_answers(quiet_target, cells, header):
    target = quiet_target()
    table = Table.from_columns({header: cells})
    for name in dict.fromkeys(name for name, _ in READINGS):
        slot, interface = find(target, name)
        try:
            step = plan_mapping(table, [header], slot, interface, target)
        except Rejected:
            continue
        column = table.columns[0]
        converted = convert(Batch([column.values], column.counts), step.reading, slot, interface, target)
        for value in filter(None, converted.values):
            assert convert_answer(str(value), slot, interface, target).values == [value]


def test_the_schemas_own_examples_survive(target):
    examples = {
        (slot, example): interface
        for interface in target.schema.interfaces.values()
        for slot in interface.slots.values()
        for example in slot.examples
        if slot.type == "string"
        and not check_value(slot, example)
        and target.rule(interface, slot).kind != "term"
        and not target.rule(interface, slot).refused
    }
    assert len(examples) > 300
    changed = [
        (slot.name, example)
        for (slot, example), interface in examples.items()
        if convert_answer(example, slot, interface, target).values != [example]
    ]
    assert changed == []


def test_rules_name_real_slots_and_members(target):
    entries = [entry for name in ("mixs", "nmdc") for entry in shipped_layer(name)[0].rules]
    for key, rule in Rules(entries, None).stated.items():
        if key.endswith(".*"):
            assert key.removesuffix(".*") in target.schema.interfaces
            continue
        slot, _ = find(target, key.rpartition(".")[2])
        assert {member for group in rule.get("exclusive", ()) for member in group} <= set(slot.enum)
        assert not slot.enum or set(rule.get("spellings", {}).values()) <= set(slot.enum)


def test_a_reading_that_does_not_fit_its_columns_is_rejected(target):
    batch = Batch([["1"], ["2"]], np.ones(1, np.intp))
    for roles in (("latitude",), ("latitude", "year"), ()):
        with pytest.raises(Rejected):
            convert(batch, Reading(roles=roles), *find(target, "lat_lon"), target)


@pytest.mark.parametrize(
    ("name", "before", "after", "conflict"),
    [
        ("depth", ("cm", "5"), ("m", "5"), "unit 'cm'"),
        ("depth", ("cm", "5"), ("", "7"), None),
        ("collection_date", ("", "25/3/2020"), ("", "3/25/2021"), "date order 'dmy'"),
        ("collection_date", ("", "25/3/2020"), ("", "3/4/2021"), None),
        ("ph", ("", "6,5"), ("", "6.5"), "decimal mark ','"),
        ("ph", ("", "6.5"), ("", "6,5"), "decimal mark '.'"),
    ],
)
def test_a_later_file_can_contradict_a_reading(target, name, before, after, conflict):
    def table(unit, text):
        plain = Table.from_columns({"x": [text]})
        return replace(plain, columns=(replace(plain.columns[0], unit=unit),))

    slot, interface = find(target, name)
    step = plan_mapping(table(*before), ["x"], slot, interface, target)
    found = reading_conflicts(step, table(*after), interface, target)
    assert found is None if conflict is None else conflict in found


def test_every_problem_code_is_documented():
    source = Path(harmonizer.__file__).parent
    files = [*(source / "values").glob("*.py"), *(source / "recipe" / "convert").glob("*.py")]
    codes = {
        code
        for file in files
        for code in re.findall(r'(?:Unreadable|_doubt)\(\s*"([a-z-]+)"', file.read_text("utf-8"))
    }
    manual = (Path(__file__).parents[2] / "docs" / "values.md").read_text("utf-8")
    assert len(codes) > 20
    assert [code for code in codes if f"`{code}`" not in manual] == []
