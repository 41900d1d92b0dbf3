"""The reshaping steps by themselves."""

from datetime import UTC, datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from harmonizer.errors import HarmonizerError
from harmonizer.files import shipped_folder
from harmonizer.recipe.reshape import shape
from harmonizer.recipe.steps import (
    AnyStep,
    Capture,
    Combine,
    Join,
    Lookup,
    Midpoint,
    Number,
    Pivot,
    Scale,
    Timestamp,
    Unpivot,
)
from harmonizer.tables import Table

quick = settings(derandomize=True, max_examples=40, deadline=None)
CELLS = st.sampled_from(["", "-9999", "NaN", "0.1", "0.25", "7"])
UNPIVOT = Unpivot(columns=("a_1", "b_2"), keep=("key",), names_into="header", values_into="value")


def reshaped(columns, *steps):
    return shape([Table.from_columns(columns)], steps).table


@quick
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=8))
def test_unpivot_then_pivot_gives_back_each_reading_and_its_cell(rows):
    columns = {
        "key": list(map(str, range(len(rows)))),
        "a_1": [a for a, _ in rows],
        "b_2": [b for _, b in rows],
    }
    table = reshaped(columns, UNPIVOT, Pivot(by=("key",), names="header", values="value"))
    found = {
        (column.cell(row).row, column.cell(row).column): column.text(row)
        for column in table.columns[1:]
        for row in range(table.row_count)
        if column.text(row)
    }
    cells = {(line, at): text for line, row in enumerate(rows, 2) for at, text in enumerate(row, 2)}
    assert found == {place: text for place, text in cells.items() if text not in ("", "-9999", "NaN")}


@quick
@given(
    st.permutations(
        [
            UNPIVOT,
            Combine(into="key", columns=("x", "y")),
            Capture(into="depth", column="header", pattern=r"_(\d)"),
            Midpoint(into="metres", columns=("depth",), unit="cm"),
        ]
    )
)
def test_the_order_of_a_chain_does_not_matter(steps):
    table = reshaped({"x": ["p"], "y": ["q"], "a_1": ["0.1"], "b_2": ["0.2"]}, *steps)
    assert (table.column("key").texts(), table.column("metres").texts()) == (["p_q"] * 2, ["0.01", "0.02"])


@quick
@given(
    st.sampled_from(
        [datetime(2021, 11, 6), datetime(2021, 3, 13), datetime(2021, 10, 30), datetime(2021, 4, 3)]
    ),
    st.sampled_from(["America/Denver", "Europe/Berlin", "Australia/Sydney", "Asia/Kolkata"]),
    st.sampled_from([15, 30, 60]),
    st.booleans(),
)
def test_a_logger_on_local_time_comes_back_to_utc(start, zone, minutes, newest_first):
    instants = [
        start.replace(tzinfo=UTC) + timedelta(minutes=minutes * at) for at in range(48 * 60 // minutes)
    ]
    instants = instants[::-1] if newest_first else instants
    local = [f"{each.astimezone(ZoneInfo(zone)):%d.%m.%Y %H:%M}" for each in instants]
    table = reshaped(
        {"t": local}, Timestamp(into="utc", columns=("t",), formats=("%d.%m.%Y %H:%M",), zone=zone)
    )
    assert table.column("utc").texts() == [f"{each:%Y-%m-%dT%H:%M:%S}Z" for each in instants]


@quick
@given(
    st.lists(
        st.tuples(st.sampled_from("ab"), st.sampled_from(["1", "2", "x", ""]), st.sampled_from("tu")),
        min_size=1,
    )
)
def test_no_two_rows_get_one_number_at_one_time(rows):
    columns = dict(zip(("site", "sensor", "time"), zip(*rows, strict=True), strict=True))
    table = reshaped(columns, Number(into="n", by=("site",), label="sensor", once_per=("time",)))
    assert len(set(zip(columns["site"], columns["time"], table.column("n").texts(), strict=True))) == len(
        rows
    )


@pytest.mark.parametrize(
    ("text", "form", "instant"),
    [
        ("44348.5", "spreadsheet", "2021-06-01T19:00:00Z"),
        ("1622548800", "unix", "2021-06-01T12:00:00Z"),
        ("2021-06-01 12:00 MDT", "%Y-%m-%d %H:%M %z", "2021-06-01T18:00:00Z"),
        ("2021-05-31 24:00", "%Y-%m-%d %H:%M", "2021-06-01T07:00:00Z"),
        ("2021-02-31", "%Y-%m-%d", "2021-02-31 (not read as a time)"),
    ],
)
def test_times_as_loggers_write_them(text, form, instant):
    step = Timestamp(into="utc", columns=("t",), formats=(form,), zone="Etc/GMT+7")
    assert reshaped({"t": [text]}, step).column("utc").texts() == [instant]


def test_a_text_that_cannot_be_scaled_never_passes_for_a_number():
    step = Scale(into="s", column="v", by="unit", cases=(("%", 0.01, 0),))
    table = reshaped({"v": ["10.1", "1,5", "3"], "unit": ["%", "%", "mV"]}, step)
    assert table.column("s").texts() == ["0.101", "0.015", "3 (in mV)"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Combine(into="a", columns=("b",)), "already has a column"),
        (Pivot(by=("a",), names="b", values="b"), "Number the replicates"),
        (Timestamp(into="t", columns=("a",), formats=("%Q",), zone="UTC"), "no format"),
        (Join(table="other.csv"), "do not line up"),
        (Join(table="table.csv", to="table.csv", on="a", other_on="a"), "itself"),
        (Combine(table="tabel.csv", into="c", columns=("a",)), "no table 'tabel.csv'"),
    ],
)
def test_a_step_that_cannot_apply_says_why(step, message):
    tables = [Table.from_columns({"a": "11", "b": "22"}), Table.from_columns({"c": "1"}, "other.csv")]
    with pytest.raises(HarmonizerError, match=message):
        shape(tables, [step])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Capture, {"into": "x", "pattern": "(a"}),
        (Capture, {"into": "x", "pattern": "a"}),
        (Lookup, {"column": "a", "into": ["x"], "rows": [["1"]]}),
        (Timestamp, {"into": "x", "columns": ["a"], "formats": ["%Y"], "zone": "../etc"}),
        (Join, {"table": "a", "on": "x"}),
    ],
)
def test_a_malformed_step_cannot_be_made(kind, fields):
    with pytest.raises(ValidationError):
        kind.model_validate(fields)


@pytest.mark.parametrize("kind", get_args(AnyStep))
def test_every_step_and_field_is_described_and_in_the_manual(kind):
    manual = (shipped_folder("skills").parent / "docs" / "recipes.md").read_text(encoding="utf-8")
    row = next(
        line for line in manual.splitlines() if line.startswith(f"| `{kind.model_fields['op'].default}` |")
    )
    assert kind.__doc__
    for name, field in kind.model_fields.items():
        assert name == "op" or field.description
        assert name in ("op", "assumption", "table", "output") or f"`{name}`" in row
