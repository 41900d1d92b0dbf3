"""The sample name never moves to another column unasked, and no decision hangs on the order of things."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nmdc_support import csv_text, question, written

from harmonizer.api import Result
from harmonizer.ledger.answers import by_curator, map_columns
from harmonizer.recipe.steps import Filter
from harmonizer.tables import Table

ROWS = 12
OTHERS = {
    "Tube": [f"T{row:03}" for row in range(ROWS)],
    "Site": [f"Ridge {'ABC'[row % 3]}" for row in range(ROWS)],
    "Country": ["USA"] * ROWS,
    "State": ["Kansas"] * ROWS,
    "Date": [f"{13 + row}/06/2021" for row in range(ROWS)],
    "Lat": [f"39.{100 + row}" for row in range(ROWS)],
    "Long": [f"-96.{500 + row}" for row in range(ROWS)],
    "Top (cm)": ["0", "10"] * 6,
    "Bottom (cm)": ["10", "30"] * 6,
    "pH": [f"6.{row}" for row in range(ROWS)],
    "pH sd": [f"0.{row}" for row in range(ROWS)],
    "Total N (%)": [f"0.{20 + row}" for row in range(ROWS)],
    "Notes": ["", "roots", "stones"] * 4,
}
NAMES = [f"KZ-{row}" for row in range(ROWS)]


def outcome(propose, columns):
    found = propose(Table.from_columns(columns))
    steps = {slot: (sorted(step.columns), step.assumption) for slot, step in found.steps.items()}
    return steps, found.questions


@pytest.mark.parametrize("header", ["samp_name", "Sample ID", "Sample", "Muestra"])
@given(data=st.data())
def test_shuffling_blanking_or_repeating_changes_no_decision(propose, header, data):
    sheet = {header: NAMES, "ID": [f"L{row}" for row in range(ROWS)]} | OTHERS
    rows, row = data.draw(st.permutations(range(ROWS))), data.draw(st.integers(0, ROWS - 1))
    change, blanked = (
        data.draw(st.sampled_from(["repeat", "row", "cell", "nothing"])),
        data.draw(st.sampled_from(list(sheet))),
    )
    changed = {
        name: [
            "" if at == row and (change == "row" or (change, name) == ("cell", blanked)) else sheet[name][at]
            for at in [*rows, *[row] * (change == "repeat")]
        ]
        for name in data.draw(st.permutations(list(sheet)))
    }
    expected = outcome(propose, sheet)
    assert expected[0]["samp_name"] == ([header], "")
    assert outcome(propose, changed) == expected


@pytest.mark.parametrize("pair", [("Sample ID", "Sample name"), ("Sample", "Lab ID"), ("Core", "Tube")])
@pytest.mark.parametrize("order", [1, -1])
def test_two_columns_that_could_be_the_name_are_a_question(propose, pair, order):
    step = propose(dict([(pair[0], "a1|a2|a3"), (pair[1], "x7|x8|x9")][::order])).steps["samp_name"]
    (other,) = set(pair) - set(step.columns)
    assert repr(other) in step.assumption


def test_a_copy_of_the_names_is_no_rival(propose):
    assert not propose({"Sample ID": "a1|a2|a3", "Sample name": "a1|a2|a3"}).steps["samp_name"].assumption


def test_a_filter_does_not_move_the_name(make_job):
    columns = {
        "Sample": NAMES[:4] * 3,
        "ID": OTHERS["Tube"],
        "Year": [year for year in "123" for _ in range(4)],
    }
    job = make_job(csv_text(columns), interface="soil")
    before = question(job, "assumption:slot:samp_name")
    job.curation.require(by_curator([Filter(table="samples.csv", column="Year", values=("1",))], "One year."))
    after = question(job, "assumption:slot:samp_name")
    assert before.columns == after.columns == ("ID",) and "'Sample'" in after.reason


def test_a_name_made_of_other_columns_takes_them_from_no_slot(make_job):
    days = ["2021-06-13", "2021-06-14"]
    job = make_job(csv_text({"Plot": ["a", "a"], "Date": days}), interface="soil")
    assert question(job, "missing:samp_name").forms == ()
    for columns, slot in ((["Plot", "Date"], "samp_name"), (["Date"], "collection_date")):
        job.curation.require(by_curator([map_columns(job.review().state, columns, slot)], "So named."))
        assert written(job, "samp_name") == [f"a_{day}" for day in days]
        assert written(job, "collection_date") == days


def test_repeated_names_are_changed_in_their_question(make_job):
    job = make_job(csv_text({"samp_name": ["a", "b", "a"]}), interface="soil")
    Result(job).answer("duplicates:samp_name", {"a (row 3)": "c"})
    assert written(job, "samp_name") == ["a", "b", "c"]
