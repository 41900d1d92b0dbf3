"""A curator's edit stays with its source cell, whatever is decided after it."""

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from nmdc_support import soil_sheet

from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.steps import Filter, Join

VWC = "volumetric_water_content_m3_m3"
LOGGER = """Time,Site,Probe,VWC_10cm (%),VWC_30cm (%)
2021-07-01 00:00,B,p1,11,31
2021-07-01 01:00,B,p1,12,32
2021-07-01 00:00,A,p2,13,33
2021-07-01 01:00,A,p2,14,34
"""
CHANGES = {
    "zone": ("zone", "Asia/Tokyo"),
    "other zone": ("zone", "America/Denver"),
    "depths": ("depth", {"VWC_10cm (%)": "50 cm", "VWC_30cm (%)": "5 cm"}),
    "site": ("site", "Probe"),
}


def values(package):
    return sorted(each.split()[-1] for each in package.readings)


def edit(package, slot, old, new):
    column = package.state.column(slot)
    row = next(row for row in range(package.state.output.row_count) if column.value(row) == old)
    return package.decide(*edit_steps(package.state, row, slot, new))


@hypothesis_settings(max_examples=8)
@given(order=st.permutations(list(CHANGES)))
def test_edits_of_readings_outlast_new_zones_depths_and_sites(harmonize, order):
    package = edit(edit(harmonize(LOGGER), VWC, 0.12, "0.2"), VWC, 0.33, None)
    before = package.readings
    for name in order:
        package.answer(*CHANGES[name])
        assert values(package) == ["0.11", "0.13", "0.14", "0.2", "0.31", "0.32", "0.34"]
        assert package.readings != before and "lapsed" not in package.blocking


def test_an_edit_outlasts_a_join(harmonize):
    files = {
        "samples.csv": soil_sheet(ph=["5", "6", "7"], Core=["c", "a", "b"]),
        "lab.csv": "Tube,Zinc\na,1\nb,2\nc,3\n",
    }
    samples = edit(harmonize(files, timezone=None, target="nmdc"), "ph", 6, "6.5")
    samples.decide(Join(table="lab.csv", to="samples.csv", on="Core", other_on="Tube"))
    assert "Zinc" in samples.state.table.by_name
    assert [row["ph"] for row in samples.table()] == ["5", "6.5", "7"]


@pytest.fixture
def edited(harmonize):
    sheet = soil_sheet(ph=["5", "6", "7"], Batch=["x", "y", "z"])
    return edit(harmonize(sheet, timezone=None, target="nmdc"), "ph", 6, "6.5")


def test_an_edit_moves_up_with_its_row(edited):
    edited.decide(Filter(table="plot7.csv", column="Batch", values=("y", "z")))
    assert [(row["samp_name"], row["ph"]) for row in edited.table()] == [("S2", "6.5"), ("S3", "7")]
    assert edited.job.review().summary.ready


def test_an_edit_whose_row_is_gone_blocks_until_it_is_let_go(edited):
    edited.decide(Filter(table="plot7.csv", column="Batch", values=("x", "z")))
    assert [row["ph"] for row in edited.table()] == ["5", "7"]
    assert edited.blocking == {"lapsed"} and "6.5" in edited.question("lapsed").reason
    assert edited.answer("lapsed").job.review().summary.ready


def test_an_edit_is_back_when_its_row_is(edited):
    edited.decide(Filter(table="plot7.csv", column="Batch", values=("x", "z")))
    edited.job.curation.undo([next(each.number for each in reversed(edited.state.entries) if not each.scope)])
    assert [row["ph"] for row in edited.table()] == ["5", "6.5", "7"]
    assert edited.job.review().summary.ready


def test_an_edit_that_repeats_another_reading_s_key_is_asked_about(harmonize):
    package = edit(harmonize(LOGGER), "datetime_UTC", "2021-07-01T01:00:00Z", "2021-07-01T00:00:00Z")
    assert package.question("doubt").rows == 2 and "doubt" in package.blocking


def test_corrected_coordinates_follow_their_site_to_a_new_name(harmonize):
    package = harmonize(LOGGER)
    for site, slot, value in (
        ("A", "lat_lon", "38.9, -106.9"),
        ("A", "site_id", "Fen"),
        ("Fen", "site_id", "Upper fen"),
    ):
        row = package.state.outputs["sites"].table.column("site").texts().index(site)
        package.decide(*edit_steps(package.state, row, slot, value, "sites"))
    assert {row["site_id"]: row["latitude"] for row in package.table("locations.csv")}["Upper fen"] == "38.9"
    assert "lapsed" not in package.blocking
