"""Several outputs of one table, and the map of where each row went."""

import pytest
from nmdc_support import official_errors, read_csv, read_json, soil_sheet

from harmonizer.api import Result
from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.outputs import regrouped
from harmonizer.recipe.steps import AddOutput, Filter, Set

SHEET = soil_sheet(
    Kind=["core", "well", "core", "blank", "core"], ph=["5", "6", "7", "7", "8"], without=["elev"]
)
SPLIT = (
    Filter(table="samples.csv", column="Kind", values=("core", "well")),
    AddOutput(interface="WaterInterface", column="Kind", values=("well",)),
)


def decide(job, *steps):
    job.curation.require(by_curator(steps, "From the field notes."))


def column(job, slot):
    return {
        key: [row.get(slot) for row in rows] for key, rows in read_json(job, "mapped_output.json").items()
    }


@pytest.fixture
def job(make_job):
    job = make_job(SHEET, interface="soil")
    decide(job, *SPLIT)
    return job


def test_each_output_has_its_rows_in_every_file(job):
    assert column(job, "samp_name") == {"soil_data": ["S1", "S3", "S5"], "water_data": ["S2"]}
    assert [row["samp_name"] for row in read_csv(job, "harmonized.csv")] == ["S1", "S3", "S5"]
    assert [row["samp_name"] for row in read_csv(job, "harmonized.water_data.csv")] == ["S2"]
    draft = read_json(job, "draft_mapping.json")
    assert (draft["interface"], list(draft["outputs"])) == ("SoilInterface", ["soil_data", "water_data"])
    assert [row["ph"] for row in Result(job).rows("water_data")] == [6]
    with pytest.raises(NotFound, match="soil_data, water_data"):
        Result(job).rows("air_data")


def test_the_row_map_accounts_for_every_source_row(job):
    assert job.file("row_map.csv").read_text().splitlines() == [
        "source_row,output,output_row,reason",
        "0,soil_data,0,",
        "1,water_data,0,",
        "2,soil_data,1,",
        "3,,,filtered out",
        "4,soil_data,2,",
    ]


def test_an_answer_holds_for_all_outputs_unless_it_names_one(job):
    Result(job).answer("missing:elev", "400")  # Only soil needs it, so only soil was asked about.
    assert column(job, "elev") == {"soil_data": [400] * 3, "water_data": [None]}
    job.curation.undo([job.review().state.version])
    decide(job, Set(slot="elev", value="410"))
    assert column(job, "elev") == {"soil_data": [410] * 3, "water_data": [410]}
    decide(job, Set(slot="elev", value="395", output="water_data"))
    assert column(job, "elev") == {"soil_data": [410] * 3, "water_data": [395]}
    assert official_errors({"soil_data": read_json(job, "mapped_output.json")["soil_data"]}) == []


def test_an_edit_follows_its_sample_into_another_output(make_job):
    job = make_job(SHEET, interface="soil")
    decide(job, *edit_steps(job.review().state, 1, "ph", "6.5"))
    decide(job, *SPLIT)
    assert column(job, "ph") == {"soil_data": [5, 7, 8], "water_data": [6.5]}


def test_a_recipe_replays_the_outputs(job, make_job):
    again = make_job(SHEET, recipe=load_recipe(job.file("recipe.json")))
    assert again.file("mapped_output.json").read_bytes() == job.file("mapped_output.json").read_bytes()


def test_a_withheld_cell_names_its_output(job):
    decide(job, *edit_steps(job.review().state, 0, "ph", None, "water_data"))
    (line,) = read_csv(job, "withheld.csv")
    assert (line["sample"], line["row"], line["output"], line["value"]) == ("S2", "1", "water_data", "6")


def test_rows_go_to_one_output_and_can_be_moved_to_another(job):
    with pytest.raises(Rejected, match="already go to WaterInterface"):
        decide(job, AddOutput(interface="AirInterface", column="Kind", values=("well",)))
    decide(job, *regrouped(job.review().state.steps, "AirInterface", "Kind", ["well"]))
    assert column(job, "samp_name") == {"soil_data": ["S1", "S3", "S5"], "air_data": ["S2"]}
