import pytest
from nmdc_support import VALID_SOIL, csv_text, official_errors, question, read_json, soil_sheet, written

from harmonizer.recipe.validation import validate
from harmonizer.targets import load_target

ROW = VALID_SOIL | {"analysis_type": ["metagenomics"], "elev": 410, "samp_store_temp": -80}


def test_a_missing_required_slot_stays_missing_and_blocks(make_job):
    job = make_job(soil_sheet(without=["env_medium"]), interface="soil", context="Grassland soil.")
    assert written(job, "env_medium") == [None] * 3
    assert [each.id for each in job.review().blockers] == ["missing:env_medium"]
    assert "soil" in question(job, "missing:env_medium").candidates[0].value


def test_shared_sample_names_block(make_job):
    job = make_job(
        soil_sheet(samp_name=["A", "B", "A"]), interface="soil", mappings=[("samp_name", "samp_name")]
    )
    assert question(job, "duplicates:samp_name").samples == ("A",)
    (finding,) = [each for each in job.review().findings if each.code == "duplicate-name"]
    assert finding.cells == ("samples.csv A2", "samples.csv A4")
    assert not job.review().summary.ready


def test_a_value_that_breaks_a_class_rule_is_withheld(make_job):
    columns = {
        "samp_name": ["A", "B", "C"],
        "cont_type": ["plate", "tube", "plate"],
        "cont_well": ["B2", "B3", ""],
    }
    job = make_job(csv_text(columns), interface="JgiMg", mappings=[(name, name) for name in columns])
    assert written(job, "cont_type") == ["plate", None, "plate"]
    assert "well must be specified" in question(job, "missing:cont_well").reason
    assert official_errors(read_json(job, "mapped_output.json"), ignore=["required"]) == []


def test_an_interface_outside_the_container_says_so(make_job):
    job = make_job(soil_sheet(), interface="MiscEnvs")
    assert list(read_json(job, "mapped_output.json")) == ["misc_envs_data"]
    assert "no-container-slot" in {each.code for each in job.review().findings}


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"ph": 15},
        {"ph": "7"},
        {"temp": "25 Cel"},
        {"depth": "0.1"},
        {"store_cond": "warm"},
        {"elev": None},
        {"analysis_type": "metagenomics"},
        {"colour": "red"},
        {"geo_loc_name": "USA"},
        {"ph": None},
        {"samp_name": 7},
    ],
)
def test_our_verdict_is_the_official_schemas(settings, change):
    data = {"soil_data": [ROW | change]}
    assert bool(list(validate(data, load_target("nmdc", settings)))) == bool(official_errors(data))


@pytest.mark.parametrize(
    "rows",
    [
        [ROW | {"collection_date": "2023-02-31"}],
        [ROW | {"lat_lon": "44.2 -935.8"}],
        [ROW | {"depth": "0.3 - 0.1"}],
        [ROW | {"tot_carb": "5 bananas"}],
        [ROW | {"env_medium": "banana [ENVO:99999999]"}],
        [ROW, ROW],
    ],
)
def test_we_are_stricter_where_the_schema_accepts_nonsense(settings, rows):
    data = {"soil_data": rows}
    (fault,) = validate(data, load_target("nmdc", settings))
    assert fault.beyond_schema
    assert official_errors(data) == []


def test_a_readme_suggests_what_it_mentions_and_asks_about_what_it_states(make_job):
    readme = "We sequenced a metagenome from each core.\nThe cores were frozen on the day of sampling.\n"
    sheet = soil_sheet(without=["analysis_type", "store_cond"])
    job = make_job({"cores.csv": sheet, "README.md": readme}, interface="soil")
    assert [each.value for each in question(job, "missing:analysis_type").candidates] == ["metagenomics"]
    assert written(job, "analysis_type") == [None] * 3
    assert question(job, "assumption:slot:store_cond").blocking
