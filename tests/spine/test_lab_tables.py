"""Tables as laboratories keep them: long results, several keys, profiles, blocks, and facts in names."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nmdc_support import question, read_csv, written

from harmonizer.api import Result
from harmonizer.errors import Rejected
from harmonizer.ledger.answers import by_curator, map_columns
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.reshape import shape
from harmonizer.recipe.steps import FillDown, Results, Split
from harmonizer.tables import Table

SAMPLES = (
    "Sample,Lake,Date,Depth (m)\nA,Long Pond,2024-06-03,1\nB,Long Pond,2024-07-15,1\nC,Mere,2024-06-03,4\n"
)
SITES = "Lake,Latitude,Longitude\nLong Pond,44.31,-68.35\nMere,44.35,-68.28\n"
CHEMISTRY = (
    "Sample,Parameter,Result,Units,Qualifier,Method\n"
    "B,Sulfate,2.5,mg/L,,IC\nB,Chloride,0.05,mg/L,<,ISE\n"
    "A,Sulfate,400,ug/L,,IC\nA,Chloride,6.1,mg/L,,ISE\n"
    "C,Sulfate,3.5,mg/L,,IC\nC,Chloride,7.2,mg/L,R,ISE\n"
)
PROFILE = "Lake,Date,Depth (m),Temp (C)\n" + "".join(
    f"{lake},{date},{depth},{start - depth}\n"
    for lake, date, start in (
        ("long pond", "3 Jun 2024", 20),
        ("long pond", "15 Jul 2024", 25),
        ("MERE", "3 Jun 2024", 18),
    )
    for depth in range(6)
)


@pytest.fixture
def run(make_job):
    return lambda files, **request: make_job(files, **{"interface": "water"} | request)


def about_layout(job):
    return [each.id for each in job.review().blockers if "tables" in each.remedies]


def test_long_results_are_pivoted_onto_the_samples_beside_the_sites(run):
    job = run({"chem.csv": CHEMISTRY, "samples.csv": SAMPLES, "sites.csv": SITES})
    assert written(job, "sulfate") == ["0.4 mg/L", "2.5 mg/L", "3.5 mg/L"]
    assert written(job, "chloride") == ["6.1 mg/L", None, None]
    assert written(job, "lat_lon")[2] == "44.35 -68.28"
    assert {
        (row["cell"], row["code"]) for row in read_csv(job, "withheld.csv") if row["slot"] == "chloride"
    } == {
        ("chem.csv C3", "detection-limit"),
        ("chem.csv C7", "flagged"),
    }
    assert read_csv(job, "unmapped.csv")[0]["Method of Sulfate"] == "IC"
    assert about_layout(job) == ["assumption:step:chem.csv:pivot"]


def test_long_results_alone_keep_what_they_say_of_each_sample(run):
    rows = [
        f"{site},{day},{name},{value},mg/L"
        for site, day, base in (("N", "2024-06-03", 1), ("N", "2024-07-15", 3))
        for name, value in (("sulfate", base), ("chloride", base + 1))
    ]
    job = run({"wq.csv": "Station,Date,Analyte,Value,Unit\n" + "\n".join(rows)})
    assert written(job, "collection_date") == ["2024-06-03", "2024-07-15"]
    assert written(job, "chloride") == ["2 mg/L", "4 mg/L"]
    assert [row["output_row"] for row in read_csv(job, "row_map.csv")] == ["0", "0", "1", "1"]


def test_repeated_results_are_asked_about_or_averaged_by_choice(run):
    job = run({"chem.csv": CHEMISTRY + "C,Sulfate,4.5,mg/L,,IC\n", "samples.csv": SAMPLES})
    assert written(job, "sulfate")[2] is None
    assert "3.5; 4.5" in next(each for each in job.review().placeholders if each.slot == "sulfate").reason
    step = next(each for each in job.review().state.steps if each.op == "results")
    Result(job).apply(step.model_dump() | {"mean": True, "assumption": ""})
    assert written(job, "sulfate")[2] == "4 mg/L"


def test_refusing_a_pivot_leaves_the_table_unused_and_the_other_joins_alone(run):
    job = run({"chem.csv": CHEMISTRY, "samples.csv": SAMPLES, "sites.csv": SITES})
    Result(job).answer("assumption:step:chem.csv:pivot", "no")
    assert written(job, "sulfate") == [None] * 3
    assert question(job, "unused:chem.csv")
    assert all(written(job, "lat_lon"))


def test_a_pivot_of_the_stacked_rows_keeps_the_joins(run):
    rows = "Sample,Lake,What,How much\nA,Mere,pH,6\nA,Mere,temp,9\nB,Long Pond,pH,7\nB,Long Pond,temp,8\n"
    job = run({"samples.csv": rows, "sites.csv": SITES})
    Result(job).apply({"op": "pivot", "by": ["Sample"], "names": "What", "values": "How much"})
    assert (written(job, "ph"), written(job, "lat_lon")) == ([6, 7], ["44.35 -68.28", "44.31 -68.35"])


def test_a_profile_gives_each_sample_the_reading_of_its_day_and_depth(run):
    job = run({"profile.csv": PROFILE, "samples.csv": SAMPLES})
    assert (written(job, "samp_name"), written(job, "temp")) == (["A", "B", "C"], [19, 24, 14])
    assert about_layout(job) == ["assumption:table:profile.csv"]


def test_depths_are_compared_in_one_unit(run):
    samples = SAMPLES.replace("(m)", "(cm)").replace(",1\n", ",100\n").replace(",4\n", ",400\n")
    assert written(run({"profile.csv": PROFILE, "samples.csv": samples}), "temp") == [19, 24, 14]


def test_the_nearest_depth_is_taken_only_by_choice_and_never_on_a_tie(run):
    job = run(
        {"profile.csv": PROFILE, "samples.csv": SAMPLES.replace("15,1", "15,1.5").replace(",4\n", ",3.8\n")}
    )
    assert written(job, "temp") == [19, None, None]
    Result(job).answer(next(each for each in about_layout(job) if each.startswith("note:")), "nearest")
    assert written(job, "temp") == [19, None, 14]
    assert written(job, "depth") == ["1", "1.5", "3.8"]


def test_repeated_readings_never_displace_the_samples_and_are_averaged_by_choice(run):
    readings = "Sample,Date,Site,pH\n" + "".join(
        f"{name},2024-06-03,x,{ph}\n" for name in "ABC" for ph in (6, 7, 7.1)
    )
    job = run({"readings.csv": readings, "samples.csv": "Sample,Lake\nA,Mere\nB,Mere\nC,Mere\n"})
    assert written(job, "ph") == [None] * 3
    Result(job).answer("unused:readings.csv", "mean")
    assert written(job, "ph") == [6.7] * 3


def test_one_visit_says_nothing_about_the_samples_of_another_day(run):
    job = run({"visits.csv": "Lake,Date,pH\nLong Pond,6/3/2024,6\nMere,6/3/2024,7\n", "samples.csv": SAMPLES})
    assert written(job, "ph") == [6, None, 7]


def test_plots_and_layers_join_and_numbers_that_differ_stay_apart(run):
    samples = "Sample,Plot,Layer\nA,1.1,O\nB,1.1,M\nC,1.10,O\nD,1.10,M\n"
    job = run(
        {"s.csv": samples, "lab.csv": "plot,layer,pH\n1.10,m,8\n1.1,o,5\n1.1,m,6\n1.10,o,7\n"},
        interface="soil",
    )
    assert written(job, "ph") == [5, 6, 7, 8]


def test_leftover_keys_are_shown_and_paired_by_hand(run):
    job = run({"samples.csv": SAMPLES, "sites.csv": SITES.replace("Mere", "The Mere")})
    leftovers = question(job, about_layout(job)[0])
    assert ("The Mere" in leftovers.reason, leftovers.forms[0].items) == (True, ("Mere",))
    Result(job).answer(leftovers.id, {"Mere": "The Mere"})
    assert (written(job, "lat_lon")[2], about_layout(job)) == ("44.35 -68.28", [])


def test_confirming_a_join_moves_no_column(run):
    files = {
        "samples.csv": SAMPLES,
        "a.csv": "Sample,pH\na,5\nb,5\nc,5\n",
        "b.csv": "Sample,pH\na,8\nb,8\nc,8\n",
    }
    job = run(files)
    for name in ("a.csv", "b.csv"):
        Result(job).answer(f"assumption:table:{name}")
        assert job.review().state.table.column("pH").values == ["5"]


def test_a_recipe_replays_it_all_on_renamed_files(run):
    files = {"chem.csv": CHEMISTRY, "samples.csv": SAMPLES, "sites.csv": SITES, "profile.csv": PROFILE}
    job = run(files)
    for each in reversed(about_layout(job)):
        Result(job).answer(each)
    again = run(
        {f"new {name}": text for name, text in files.items()},
        recipe=load_recipe(job.file("recipe.json")),
        interface=None,
    )
    assert Result(again).rows() == Result(job).rows()
    assert about_layout(again) == []


BLOCKS = """Site,Elevation (m),Date,Sample,pH,Notes
Fen,12,2024-06-03,A,6,flooded
,,,B,,
,,2024-06-04,C,7,
,,,D,7,
Ridge,,2024-06-05,E,5,
,,,F,,
"""


def test_a_block_lends_its_heading_but_not_to_the_next_block(run):
    job = run(BLOCKS, interface="soil")
    assert written(job, "collection_date") == [f"2024-06-0{day}" for day in (3, 3, 4, 4, 5, 5)]
    assert written(job, "elev") == [12] * 4 + [None] * 2
    assert written(job, "ph") == [6, None, 7, 7, 5, None]
    assert about_layout(job) == ["assumption:step:samples.csv:fill down"]
    job.curation.require(by_curator(edit_steps(job.review().state, 1, "ph", "4"), "Found it."))
    assert written(job, "ph")[:2] == [6, 4]


@pytest.mark.parametrize("mark", ['""""', "〃", "ditto", "''", "do."])
def test_a_ditto_mark_repeats_the_value_above(run, mark):
    job = run(f"Sample,Date,pH\nA,2024-06-03,6\nB,{mark},7\nC,2024-06-04,{mark}\n")
    assert written(job, "collection_date") == ["2024-06-03", "2024-06-03", "2024-06-04"]
    assert written(job, "ph") == [6, 7, 7]


def test_dates_that_are_merely_missing_are_not_filled(run):
    job = run("Sample,Date\nA,2024-06-03\nB,2024-06-03\nC,\nD,2024-06-04\nE,\nF,\n")
    assert written(job, "collection_date").count(None) == 3


@pytest.mark.parametrize(
    ("names", "context", "depths", "dates"),
    [
        (
            "K1_0_5_2May2020 K2_5_15_3May2020",
            "Names are core_top_bottom_date, depths in cm.",
            ["0 - 0.05", "0.05 - 0.15"],
            ["2020-05-02", "2020-05-03"],
        ),
        (
            "Fen_20200502_0-5cm Bog_20200503_5-15cm",
            "",
            ["0 - 0.05", "0.05 - 0.15"],
            ["2020-05-02", "2020-05-03"],
        ),
        ("A-2020-05-02 B-2020-05-03", "", [None, None], ["2020-05-02", "2020-05-03"]),
        ("A_1_2 B_3_4", "", [None, None], [None, None]),
    ],
)
def test_facts_in_the_names_are_taken_under_an_assumption(run, names, context, depths, dates):
    job = run(
        "Sample,pH\n" + "".join(f"{name},7\n" for name in names.split()),
        interface="sediment",
        context=context,
    )
    assert (written(job, "depth"), written(job, "collection_date")) == (depths, dates)
    assert written(job, "samp_name") == names.split()
    assert {"depth", "collection_date"} <= {each.slot for each in job.review().blockers}


def test_a_site_in_the_name_finds_its_row(run):
    job = run(
        {
            "samples.csv": "Sample,pH\nmere_1,6\nmere_2,7\nFen_1,8\n",
            "sites.csv": SITES.replace("Long Pond", "Fen"),
        }
    )
    assert written(job, "lat_lon") == ["44.35 -68.28", "44.35 -68.28", "44.31 -68.35"]
    Result(job).answer("assumption:table:sites.csv")
    assert all(written(job, "lat_lon"))


def test_a_curator_splits_names_by_showing_one(run):
    job = run("Sample,pH\nF12d5,6\nBog3d20,7\nodd,8\n")
    Result(job).apply(
        {"op": "split", "column": "Sample", "into": "Depth (m)", "example": "F12d5", "part": "5"}
    )
    assert written(job, "depth") == ["5", "20", None]
    with pytest.raises(Rejected, match="occurs twice"):
        Result(job).apply({"op": "split", "column": "Sample", "into": "x", "example": "A_1_1", "part": "1"})


FIELDS = st.from_regex(r"[A-Za-z0-9]{1,5}", fullmatch=True)


@given(
    st.integers(1, 5).flatmap(
        lambda n: st.tuples(*[st.lists(FIELDS, min_size=n, max_size=n)] * 2, st.integers(0, n - 1))
    ),
    st.sampled_from("_- /"),
)
def test_an_example_finds_the_same_field_in_any_name_of_its_build(case, mark):
    shown, other, at = case
    start = len(mark.join([*shown[:at], ""])) if at else 0
    step = Split(column="a", into="b", example=mark.join(shown), part=shown[at], start=start)
    assert re.match(step.pattern, mark.join(shown))[1] == shown[at]
    assert len(shown) == 1 or re.match(step.pattern, mark.join(other))[1] == other[at]


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6))
def test_filling_down_undoes_writing_each_site_once(sizes):
    whole = [f"site {at}" for at, size in enumerate(sizes) for _ in range(size)]
    once = [text if at == 0 or whole[at - 1] != text else "" for at, text in enumerate(whole)]
    table = Table.from_columns({"Site": once, "n": list(map(str, range(len(once))))})
    assert shape([table], [FillDown(columns=("Site",))]).table.column("Site").texts() == whole


@given(
    st.dictionaries(
        st.tuples(st.sampled_from("ABCD"), st.sampled_from("xyz")), st.integers(0, 99), min_size=1
    ),
    st.integers(),
)
def test_each_result_reaches_its_own_cell_in_any_order(results, seed):
    rows = [(*key, str(value)) for key, value in results.items()]
    random.Random(seed).shuffle(rows)
    table = Table.from_columns(dict(zip(("id", "name", "value"), zip(*rows, strict=True), strict=True)))
    wide = shape([table], [Results(by=("id",), names="name", values="value")]).table
    cells = {
        (wide.column("id").text(row), each.name): each.text(row)
        for each in wide.columns[1:]
        for row in range(wide.row_count)
    }
    assert {key: int(text) for key, text in cells.items() if text} == results


def test_a_number_for_each_result_does_not_make_the_results_the_samples(run):
    lines = CHEMISTRY.replace("Sample,", "Bottle,").splitlines()
    numbered = "\n".join(f"{f'L{at}' if at else 'Lab No'},{line}" for at, line in enumerate(lines))
    job = run({"chem.csv": numbered, "samples.csv": SAMPLES})
    assert (written(job, "samp_name"), written(job, "sulfate")[1]) == (["A", "B", "C"], "2.5 mg/L")
    flagged = next(each for each in job.review().placeholders if each.slot == "chloride")
    assert flagged.candidates[0].value == "7.2 mg/L"


def test_a_misspelt_site_is_offered_its_partner_and_not_another_days_readings(run):
    visits = "Lake,Date,pH\nLong Pond,6/3/2024,6\nLong Pnod,7/15/2024,8\nMere,6/3/2024,7\n"
    job = run({"visits.csv": visits, "samples.csv": SAMPLES})
    asked = question(job, next(each for each in about_layout(job) if each.startswith("note:")))
    assert [form.type for form in asked.forms] == ["for_each"]
    Result(job).answer(asked.id, asked.candidates[0].value)
    assert written(job, "ph") == [6, 8, 7]


def test_a_region_that_names_its_country_is_completed_by_the_site(run):
    job = run("Sample,Site,Region\nA,Trout Lake,USA: Wisconsin\n")
    assert written(job, "geo_loc_name") == ["USA: Wisconsin, Trout Lake"]


FLAGGED = (
    "Sample,Nitrate remark,Nitrate (mg/L),Sulfate (mg/L),Sulfate qual,"
    "Chloride (mg/L),Flag,Sodium (mg/L),Flag,Remarks\n"
    "A,,4.2,88,J,12,,3,,windy\nB,<,0.05,5,U,1,<,4,R,\nC,,2.7,102,,14,,5,,\n"
)


def test_a_result_that_the_column_beside_it_flags_is_no_measurement(make_job):
    job = make_job(FLAGGED, interface="water")
    assert [written(job, slot)[1] for slot in ("nitrate", "sulfate", "chloride", "sodium")] == [None] * 4
    assert written(job, "sulfate")[0] == "88 mg/L"
    [rejected] = (
        each for each in job.review().placeholders if each.kind == "value" or "flags" in each.reason
    )
    Result(job).answer(rejected.id, rejected.candidates[0].value)
    assert written(job, "sodium") == ["3 mg/L", "4 mg/L", "5 mg/L"]


def test_a_recipe_applies_flags_that_its_first_file_lacked(make_job):
    first = make_job("Sample,Nitrate (mg/L),Nitrate flag\nA,4.2,\nB,3,\n", interface="water")
    again = make_job(
        "Sample,Nitrate (mg/L),Nitrate flag\nC,0.05,<\nD,2,\n", recipe=load_recipe(first.file("recipe.json"))
    )
    assert written(again, "nitrate") == [None, "2 mg/L"]


@pytest.mark.parametrize(
    ("rows", "asked"),
    [
        ("Field avg,,6.5\n", None),
        ("Moy. A,,6.5\n", None),
        ("Branco de campo,2021-03-09,5.6\n", "assumption:controls"),
        ("Blindwert,2021-03-09,5.6\n", "assumption:controls"),
        ("LCS,,7\n", "assumption:controls"),
    ],
)
def test_statistics_and_a_laboratorys_checks_are_no_samples(make_job, rows, asked):
    job = make_job(
        f"Sample ID,Date,pH\nA1,2021-03-09,6\nA2,2021-03-10,7\nA3,2021-03-10,6.5\n{rows}", interface="soil"
    )
    assert written(job, "ph") == [6, 7, 6.5]
    assert not asked or question(job, asked).blocking


def test_a_groups_mean_among_the_samples_is_asked_about(make_job):
    job = make_job(
        "Sample,Date,pH\nN1,2021-03-09,6\nN2,2021-03-09,7\nNorth mean,2021-03-09,6.5\nS1,2021-03-10,5\n"
    )
    assert any("North mean" in each.reason for each in job.review().blockers)


@pytest.mark.parametrize(
    ("columns", "cells", "slot", "value"),
    [
        ("Latitud Sur,Longitud Oeste", "33.35,70.33", "lat_lon", "-33.35 -70.33"),
        ("X (UTM 14N),Y (UTM 14N)", "500000,2131400", "lat_lon", "19.276301 -99"),
        ("Elevation (cm NAVD88)", "85", "elev", 0.85),
        ("Profundidad (cm)", "0 a 10", "depth", "0 - 0.1"),
        ("Soil temperature,Temp units", "59,deg F", "temp", 15),
    ],
)
def test_what_a_header_or_its_neighbour_says_is_used(make_job, columns, cells, slot, value):
    assert written(make_job(f"Sample,{columns}\nA,{cells}\n", interface="soil"), slot) == [value]


def test_a_legend_above_and_a_table_beside_the_samples_are_kept_apart(make_job):
    rows = [f"P{at},{5 + at / 10},0.{at},,,\n" for at in range(1, 7)]
    rows[:2] = ["P1,5.1,0.1,,Mock 1,0.75\n", "P2,5.2,0.2,,Blank,0\n"]
    job = make_job(f"P4,Cleared,,,,\nP5,Oil palm,,,,\n,pH,N,,,ng/ul\n{''.join(rows)}", interface="soil")
    assert list(job.review().state.table.by_name) == ["column A", "pH", "N"]
    assert any("columns E to F ('Mock 1 0.75')" in each.reason for each in job.review().blockers)


def test_columns_beyond_a_spacer_stay_if_they_run_down_the_sheet(make_job):
    job = make_job("Sample,,Site,pH\nA,,North,5\nB,,South,6\nC,,West,7\n", interface="soil")
    assert written(job, "ph") == [5, 6, 7]


def test_names_made_of_two_columns_outlast_an_answer_about_one_and_can_be_numbered(make_job):
    job = make_job("Depth,Habitat,pH\n0-2,Mussel,7\n2-40,Mussel,8\n2-40,Mussel,6\n", interface="sediment")
    job.curation.require(
        by_curator([map_columns(job.review().state, ["Habitat", "Depth"], "samp_name")], "Names.")
    )
    Result(job).answer("setting:depth:unit", "cm")
    Result(job).answer("duplicates:samp_name", "number")
    assert written(job, "samp_name") == ["Mussel_0-2", "Mussel_2-40_1", "Mussel_2-40_2"]
    assert written(job, "depth")[0] == "0 - 0.02"
