import json

import pytest
from nmdc_support import csv_text, question, soil_sheet, written

from harmonizer.errors import UnreadableInput
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_cell
from harmonizer.recipe.file import load_recipe, parse_recipe
from harmonizer.recipe.steps import Replace

FIRST_SEASON = {"qx7": ["6.5", "acid"], "Barcode": ["a", "b"]}


@pytest.fixture
def first(make_job):
    job = make_job(
        soil_sheet(**FIRST_SEASON), interface="soil", mappings=[("qx7", "ph")], constants=[("temp", "9")]
    )
    steps = [
        Replace(slot="ph", source="acid", value="4.5"),
        edit_cell(job.curation.state(), 0, "elev", "500"),
    ]
    job.curation.require(by_curator(steps, "Lab book."))
    return job


@pytest.fixture
def recipe(first):
    return load_recipe(first.file("recipe.json"))


def messages(job, code):
    return " ".join(each.message for each in job.review().findings if each.code == code)


def test_a_recipe_gives_the_same_bytes_on_the_same_file(make_job, first, recipe):
    again = make_job(soil_sheet(**FIRST_SEASON), recipe=recipe)
    for name in ("mapped_output.json", "harmonized.csv", "unmapped.csv", "submission.xlsx", "recipe.json"):
        assert again.file(name).read_bytes() == first.file(name).read_bytes()


def test_a_recipe_replays_on_a_renamed_file_with_other_rows(make_job, recipe):
    job = make_job(
        {"2025.csv": soil_sheet(qx7=["acid", "7", "basic"], Barcode=["c", "d", "e"])}, recipe=recipe
    )
    assert written(job, "ph") == [4.5, 7, None]
    assert question(job, "value:ph:basic")
    assert "temp" in messages(job, "constant-replayed")


def test_an_edit_never_lands_on_another_sample(make_job, recipe):
    job = make_job(soil_sheet(samp_name=["T1", "T2"], **FIRST_SEASON), recipe=recipe)
    assert written(job, "elev") == [410, 410]
    assert "No one row of these files" in messages(job, "step-does-not-fit")


def test_lost_and_new_columns_are_reported_and_not_guessed(make_job, recipe):
    job = make_job(soil_sheet(pH=["7", "8"], Barcode=["a", "b"]), recipe=recipe)
    assert written(job, "ph") == [None, None]
    assert "qx7" in messages(job, "step-does-not-fit")
    assert "'pH'" in messages(job, "new-columns")
    assert question(job, "column:pH").candidates[0].value == "ph"


def test_a_date_order_that_the_new_file_disproves_is_not_replayed(make_job):
    earlier = make_job(soil_sheet(collection_date=["6/14/2023", "6/2/2023"]), interface="soil")
    job = make_job(
        soil_sheet(collection_date=["14/6/2024", "2/6/2024"]), recipe=load_recipe(earlier.file("recipe.json"))
    )
    assert "2024-02-06" not in written(job, "collection_date")
    assert "collection_date" in messages(job, "step-does-not-fit")


def test_an_unconfirmed_assumption_is_still_one_after_a_replay(make_job):
    sheet = csv_text({"samp_name": ["A", "B"], "Soil temp": ["12.5", "14"]})
    earlier = make_job(sheet, interface="soil")
    assert question(earlier, "assumption:slot:temp")
    assert question(make_job(sheet, recipe=load_recipe(earlier.file("recipe.json"))), "assumption:slot:temp")


def test_a_flag_outranks_the_recipe(make_job, recipe):
    job = make_job(soil_sheet(**FIRST_SEASON), recipe=recipe, constants=[("temp", "11")])
    assert written(job, "temp") == [11, 11]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not JSON"),
        ("[]", "not a recipe"),
        (json.dumps({"format_version": 99}), "later release"),
        (json.dumps({"target": "nmdc", "steps": [{"op": "exec", "code": "1"}]}), "steps.0"),
        (json.dumps({"target": "nmdc", "steps": [{"op": "drop", "column": "a", "colum": "b"}]}), "colum"),
    ],
)
def test_a_bad_recipe_gets_one_clear_message(content, message):
    with pytest.raises(UnreadableInput, match=message):
        parse_recipe(content)
