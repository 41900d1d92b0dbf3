"""A recipe's value is an assumption in the rows that it was not decided for."""

import json

import pytest
from nmdc_support import question, soil_sheet, written

from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_cell
from harmonizer.recipe.file import load_recipe, parse_recipe
from harmonizer.recipe.steps import Map, Set

CARRIED = "assumption:carried"
STATED = [("elev", "410"), ("geo_loc_name", "USA: Kansas, Konza")]


def sheet(names, sites=None, **columns):
    sites = sites or ["Konza"] * len(names)
    return soil_sheet(without=["elev", "geo_loc_name"], samp_name=names, qx1=sites, **columns)


def curate(job, *steps):
    job.curation.require(by_curator(steps, "Lab book."))


def recipe_of(job):
    return load_recipe(job.file("recipe.json"))


def confirm(job):
    curate(job, *question(job, CARRIED).steps(job.curation.state(), None))


@pytest.fixture
def recipe(make_job):
    job = make_job(sheet(["A", "B", "C"], ph=["6", "7", "8"]), interface="soil", constants=STATED)
    assert job.review().summary.ready
    return recipe_of(job)


@pytest.mark.parametrize(
    "text",
    [
        sheet(["D", "E"], ["Cedar"] * 2),
        sheet(["A", "B"], ["Cedar"] * 2),
        sheet(["A", "B"], lat_lon=["39.2 -96.6"] * 2),
    ],
    ids=["other names", "another site", "another position"],
)
def test_values_carried_to_other_samples_are_one_blocking_question(make_job, recipe, text):
    job = make_job(text, recipe=recipe)
    (asked,) = job.review().blockers
    assert (asked.id, asked.rows, len(asked.details)) == (CARRIED, 2, 2)
    assert "410" in asked.details[0]
    confirm(job)
    assert job.review().summary.ready
    assert written(job, "elev") == [410, 410]
    assert make_job(text, recipe=recipe_of(job)).review().summary.ready


@pytest.mark.parametrize(
    "text",
    [
        sheet(["C", "A", "B"], ph=["8", "6", "7"]),
        sheet(["B"], ph=["7"]),
        sheet(["A", "B", "C"], ph=["6.1", "7", "8"], qx2=["x", "y", "z"]),
    ],
    ids=["shuffled", "fewer", "corrected and widened"],
)
def test_the_same_samples_are_not_asked_about_again(make_job, recipe, text):
    assert make_job({"renamed.csv": text}, recipe=recipe).review().blockers == []


def test_what_was_not_confirmed_is_asked_again_by_the_next_recipe(make_job, recipe):
    text = sheet(["A", "D"])
    assert question(make_job(text, recipe=recipe_of(make_job(text, recipe=recipe))), CARRIED).rows == 1


def test_giving_the_new_samples_their_own_values_settles_it(make_job, recipe):
    job = make_job(sheet(["A", "D"], ["Konza", "Cedar"]), recipe=recipe)
    curate(job, Set(slot="elev", value="280", where=(("qx1", "Cedar"),)))
    assert len(question(job, CARRIED).details) == 1
    curate(job, edit_cell(job.curation.state(), 1, "geo_loc_name", "USA: Kansas, Cedar"))
    assert job.review().summary.ready
    assert written(job, "elev") == [410, 280]


def test_rows_that_are_added_after_the_replay_are_asked_about(make_job, recipe):
    files = {"samples.csv": sheet(["A", "B", "C"]), "more.csv": sheet(["D"], ["Cedar"])}
    job = make_job(files, recipe=recipe)
    assert question(job, CARRIED) is None
    curate(job, *parse_recipe('{"target": "nmdc", "steps": [{"op": "stack", "table": "more.csv"}]}').steps)
    assert question(job, CARRIED).samples == ("D",)


def test_a_value_for_gaps_is_asked_about_in_a_new_gap(make_job):
    first = make_job(soil_sheet(elev=["410", "", "420"]), interface="soil")
    curate(first, Set(slot="elev", value="415", only_missing=True))
    for elev, samples in ((["410", "", "420"], None), (["410", "", ""], ("S3",)), (["1", "2", "3"], None)):
        asked = question(make_job(soil_sheet(elev=elev), recipe=recipe_of(first)), CARRIED)
        assert (asked and asked.samples) == samples


def test_confirming_keeps_which_of_two_groups_wins(make_job):
    first = make_job(sheet(["A", "B"], qx2=["wet", "dry"]), interface="soil")
    curate(
        first,
        Set(slot="elev", value="1", where=(("qx1", "Konza"),)),
        Set(slot="elev", value="2", where=(("qx2", "wet"),)),
    )
    job = make_job(sheet(["A", "C"], qx2=["wet", "dry"]), recipe=recipe_of(first))
    confirm(job)
    assert written(job, "elev") == [2, 1]


def test_a_country_that_completes_place_names_is_carried_too(make_job):
    first = make_job(sheet(["A"]), interface="soil")
    reading = {"country": "USA", "region": "Kansas"}
    curate(first, Map(slot="geo_loc_name", columns=("qx1",), reading=reading))
    assert question(make_job(sheet(["A"]), recipe=recipe_of(first)), CARRIED) is None
    job = make_job(sheet(["B"], ["Abisko"]), recipe=recipe_of(first))
    assert "Kansas" in question(job, CARRIED).details[0]


def test_a_recipe_that_does_not_say_whom_a_value_is_for_replays_and_asks(make_job, recipe):
    document = json.loads(recipe.to_json())
    for step in document["steps"]:
        step.pop("decided_for", None)
    job = make_job(sheet(["A", "B"]), recipe=parse_recipe(json.dumps(document)))
    assert written(job, "elev") == [410, 410]
    assert "does not record" in question(job, CARRIED).reason


def test_the_recipe_of_many_rows_is_small_and_still_knows_them(make_job):
    names = [f"S{number}" for number in range(5000)]
    first = make_job(sheet(names), interface="soil", constants=STATED)
    curate(first, edit_cell(first.curation.state(), 7, "elev", "411"))
    assert first.file("recipe.json").stat().st_size < 6000
    assert question(make_job(sheet(names[::-1]), recipe=recipe_of(first)), CARRIED) is None
    assert question(make_job(sheet([*names[1:], "T"]), recipe=recipe_of(first)), CARRIED)


def test_a_year_that_completes_dates_is_carried_too(make_job):
    first = make_job(sheet(["A"], collection_date=["14 June"]), interface="soil")
    curate(first, Map(slot="collection_date", columns=("collection_date",), reading={"year": 2023}))
    job = make_job(sheet(["B"], collection_date=["20 June"]), recipe=recipe_of(first))
    assert "2023" in question(job, CARRIED).details[0]
    dated = make_job(sheet(["B"], collection_date=["20 June 2024"]), recipe=recipe_of(first))
    assert question(dated, CARRIED) is None
