"""A curator's edit stays with its source cell, whatever is decided after it."""

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from nmdc_support import soil_sheet

from harmonizer.ledger.edits import edit_steps
from harmonizer.prepass.series.own import own_choice
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Filter, Join
from harmonizer.web.service.source_columns import describing
from harmonizer.web.service.spans import TimeSpan, withholding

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


def with_a_span_withheld(package):
    span = TimeSpan(start="2021-07-01T01:00", end="2021-07-01T02:00", depth="0.1")
    return package.decide(withholding(package.state, span))


@hypothesis_settings(max_examples=6)
@given(order=st.permutations(list(CHANGES)))
def test_a_withheld_span_outlasts_new_zones_depths_and_sites(harmonize, order):
    package = with_a_span_withheld(harmonize(LOGGER).answer("decision", "INCLUDE"))
    for change in order:
        package.answer(*CHANGES[change])
        assert values(package) == ["0.11", "0.13", "0.31", "0.32", "0.33", "0.34"]
        assert (package.blocking, package.job.review().summary.cells_withheld) == (set(), 2)
    assert [each["value"] for each in package.table("withheld.csv")] == ["12", "14"]


def test_a_replayed_span_withholds_only_the_readings_that_were_meant(harmonize):
    recipe = load_recipe(with_a_span_withheld(harmonize(LOGGER)).job.file("recipe.json"))
    assert len(harmonize({"renamed.csv": LOGGER}, recipe=recipe).readings) == 6
    other = harmonize(LOGGER.replace(",12,", ",15,"), recipe=recipe)
    assert len(other.readings) == 8
    assert any("withholds none" in each.reason for each in other.job.review().blockers)


def test_a_question_names_the_columns_that_its_answer_does_not_change(harmonize):
    package = harmonize(LOGGER, timezone=None).answer("decision", "INCLUDE")
    package.decide(own_choice("depth", "plot7.csv", "VWC_10cm (%)", "90 cm"))
    package.decide(own_choice("zone", "plot7.csv", "VWC_30cm (%)", "UTC+2"))
    assert package.question("depth:").question == (
        "At what depth was 'VWC_30cm (%)' of plot7.csv measured? "
        "It does not change what was set under Readings: 'VWC_10cm (%)' has 90 cm."
    )
    assert "'VWC_30cm (%)' has UTC+2" in package.question("zone").question
    [doubt] = package.answer("zone", "UTC+1").job.review().blockers
    assert "share a timestamp" in doubt.reason
    assert not package.answer("zone", "UTC+2").blocking


def test_a_header_with_colons_is_named_whole_and_a_fixed_zone_as_an_offset(harmonize):
    header = "VWC_10cm (%) LBL: A"
    text = f'"Time, GMT-07:00",{header},VWC_30cm (%)\n2021-07-01 00:00,11,31\n2021-07-01 01:00,12,32\n'
    package = harmonize({"plot7.csv": text}, timezone=None).answer("decision", "INCLUDE")
    package.decide(own_choice("depth", "plot7.csv", header, "90 cm"))
    assert f"{header!r} has 90 cm" in package.question("depth:").question
    zone = package.question("file-zone")
    assert (zone.value, zone.label_of(zone.value)) == ("Etc/GMT+7", "UTC-7")


SPARE = "Time,VWC_10cm (%),VWC_30cm (%),X\n" + "".join(
    f"2021-07-01 0{at}:00,1{at},3{at},5{at}\n" for at in range(3)
)


def describe(package, kind, value, *headers):
    return package.decide(*describing(package.state, [("plot7.csv", each) for each in headers], kind, value))


@pytest.fixture
def paused(harmonize):
    package = harmonize(SPARE).answer("decision", "INCLUDE").answer("site", "Fen")
    span = TimeSpan(start="2021-07-01T01:00", end="2021-07-01T01:30", site="Fen")
    return package.decide(withholding(package.state, span))


def test_a_column_that_is_added_takes_its_files_site_zone_and_withheld_spans(paused):
    for kind, value in (("site", "Bog"), ("zone", "UTC+5:30")):
        describe(paused, kind, value, "VWC_10cm (%)", "VWC_30cm (%)")
    describe(paused, "variable", "volumetric", "X")
    assert [each for each in paused.readings if " - " in each] == [
        "2021-06-30T18:30 Bog - vwc 0.5",
        "2021-06-30T20:30 Bog - vwc 0.52",
    ]
    assert any("'X' came into it later" in each.reason for each in paused.job.review().blockers)


def test_dropping_a_corrected_column_releases_nothing_and_asks_nothing(paused):
    describe(paused, "depth", "40 cm", "VWC_30cm (%)")
    describe(paused, "variable", "none", "VWC_30cm (%)")
    assert (values(paused), paused.blocking) == (["0.1", "0.12"], set())


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_site_that_is_renamed_under_readings_keeps_its_coordinates(harmonize, is_typed):
    sites = (
        {} if is_typed else {"sites.csv": "Site,Latitude,Longitude\nplot7,38.9,-106.9\nplot8,39.1,-106.8\n"}
    )
    package = harmonize({"plot7.csv": SPARE} | sites).answer("decision", "INCLUDE")
    if is_typed:
        package.answer("site").answer("coordinates", "38.9, -106.9")
    for name in ("Fen", "Upper fen"):
        describe(package, "site", name, "VWC_10cm (%)", "VWC_30cm (%)")
        assert [(row["site_id"], row["latitude"]) for row in package.table("locations.csv")] == [
            (name, "38.9")
        ]
        assert package.blocking - {"site"} == {"coordinates"}
    if not is_typed:
        describe(package, "site", "plot8", "VWC_10cm (%)", "VWC_30cm (%)")
        assert (package.table("locations.csv")[0]["latitude"], package.blocking) == ("39.1", {"coordinates"})


def test_a_calibration_may_have_decimal_commas(paused):
    describe(paused, "unit", "0,005 * x - 0,01", "VWC_30cm (%)")
    assert values(paused) == ["0.1", "0.12", "0.14", "0.15"]
