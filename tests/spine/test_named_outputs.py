"""Several outputs of one table, and the map of where each row went."""

import openpyxl
import pytest
from nmdc_support import official_errors, question, read_csv, read_json, soil_sheet

from harmonizer.api import Result
from harmonizer.errors import NotFound
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Divide, Drop, Filter, Set

SHEET = soil_sheet(
    Kind=["core", "well", "core", "test", "core"], ph=["5", "6", "7", "7", "8"], without=["elev"]
)
SPLIT = (
    Filter(table="samples.csv", column="Kind", values=("core", "well")),
    Divide(column="Kind", groups=(("core", "SoilInterface"), ("well", "WaterInterface"))),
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


MIXED = """Sample,Material,Date,Depth (cm),pH,DO (mg/L),Host,Cover (%)
S1,forest soil,3/4/2024,0-10,5.1,,,80
S2,forest soil,3/5/2024,10-20,5.3,,,85
W1,stream water,3/25/2024,20,7.1,9.2,,
L1,leaf,3/4/2024,,,,Acer rubrum,
"""


@pytest.fixture
def mixed(make_job):
    return make_job(MIXED)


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


def test_a_sheet_of_several_environments_is_divided_under_one_question(mixed):
    assert column(mixed, "samp_name") == {
        "soil_data": ["S1", "S2"],
        "water_data": ["W1"],
        "plant_associated_data": ["L1"],
    }
    assert mixed.review().blockers[0].id == "assumption:environments"
    # Only the water's date shows that the month comes first.
    assert column(mixed, "collection_date")["plant_associated_data"] == ["2024-03-04"]
    assert column(mixed, "diss_oxygen")["water_data"] == ["9.2 mg/L"]
    assert openpyxl.load_workbook(mixed.file("submission.xlsx")).sheetnames == [
        "soil",
        "water",
        "plant-associated",
    ]


@pytest.mark.parametrize(
    "files",
    [
        {
            "soil.csv": "Sample ID,Date,pH\nA,2024-06-03,5\n",
            "water.csv": "sample_name,date,DO (mg/L)\nB,2024-06-03,9\n",
        },
        {"all.csv": "Sample,Date\nN1_Soil,2024-06-03\nN1-water-2,2024-06-03\n"},
        {"all.csv": "Sample,Sample type,Date\nA,Soil,2024-06-03\nB,River,2024-06-03\n"},
    ],
)
def test_samples_are_divided_by_file_by_name_or_by_column_and_stay_so_once_confirmed(make_job, files):
    job = make_job(files)
    for _ in range(2):
        assert column(job, "collection_date") == {"soil_data": ["2024-06-03"], "water_data": ["2024-06-03"]}
        assert all(names[0] for names in column(job, "samp_name").values())
        for each in [each.id for each in job.review().blockers if each.kind == "assumption"]:
            Result(job).answer(each)


@pytest.mark.parametrize(
    "columns",
    [
        {"Inoculum": ["soil", "sludge"]},
        {"Treatment": ["compost", "water"]},
        {"Site": ["Mud Lake", "Air Base"]},
        {"Habitat": ["forest", "river"]},
    ],
)
def test_what_surrounds_or_treats_a_sample_divides_nothing(make_job, columns):
    assert list(column(make_job(soil_sheet(**columns)), "samp_name")) == ["soil_data"]


def test_an_interface_on_its_own_is_for_all_samples(make_job, mixed):
    assert list(column(make_job(MIXED, interface="soil"), "samp_name")) == ["soil_data"]
    Result(mixed).answer("assumption:environments", "soil")
    assert list(column(mixed, "samp_name")) == ["soil_data"]


def test_a_curator_regroups_them(mixed):
    Result(mixed).answer("assumption:environments", {"leaf": "soil"})
    assert column(mixed, "samp_name") == {"soil_data": ["S1", "S2", "L1"], "water_data": ["W1"]}
    assert "assumption:environments" not in mixed.review().questions


def test_a_replay_asks_about_a_group_that_the_recipe_does_not_know(mixed, make_job):
    Result(mixed).answer("assumption:environments")
    again = make_job(MIXED + "F1,faeces,3/4/2024,,,,,\n", recipe=load_recipe(mixed.file("recipe.json")))
    assert "'faeces'" in question(again, "assumption:environments").reason


def test_a_recipe_of_one_environment_does_not_pass_for_several_unasked(make_job):
    recipe = load_recipe(make_job(MIXED.partition("W1")[0]).file("recipe.json"))
    again = make_job(MIXED, recipe=recipe)
    assert list(column(again, "samp_name")) == ["soil_data"]
    assert question(again, "assumption:environments").blocking


def test_terms_are_asked_for_each_kind_and_other_gaps_only_where_they_are_required(mixed):
    result = Result(mixed)
    result.answer("missing:env_broad_scale", {"Water": "freshwater river biome"})
    assert question(mixed, "missing:env_broad_scale").outputs == ("soil_data", "plant_associated_data")
    result.answer("missing:env_broad_scale", "forest biome")
    assert [terms[0].partition(" [")[0] for terms in column(mixed, "env_broad_scale").values()] == [
        "forest biome",
        "freshwater river biome",
        "forest biome",
    ]
    result.answer("missing:elev", "300")
    assert [each[0] for each in column(mixed, "elev").values()] == [300, None, 300]


def test_a_mapping_for_one_output_yields_to_a_curators_for_all(mixed, make_job):
    result = Result(mixed)
    result.apply(
        {"op": "map", "slot": "temp", "columns": ["pH"], "output": "water_data", "reading": {"unit": "Cel"}}
    )
    assert (column(mixed, "ph")["water_data"], column(mixed, "ph")["soil_data"]) == ([None], [5.1, 5.3])
    assert next(each for each in mixed.review().columns if each.header == "pH").by_output == {
        "soil_data": "ph",
        "water_data": "temp",
    }
    decide(mixed, Drop(column="pH"), Drop(column="Depth (cm)", output="water_data"))
    assert not any("ph" in row or "temp" in row for key in result.outputs for row in result.rows(key))
    assert (column(mixed, "depth")["soil_data"][0], column(mixed, "depth")["water_data"]) == (
        "0 - 0.1",
        [None],
    )
    again = make_job(MIXED, recipe=load_recipe(mixed.file("recipe.json")))
    assert again.file("mapped_output.json").read_bytes() == mixed.file("mapped_output.json").read_bytes()


READS = {
    "Sequencer": ["Illumina NovaSeq 6000", "", "Illumina MiSeq"],
    "R1 URL": ["https://example.org/1_1.fq.gz", "", "https://example.org/3_1.fq.gz"],
    "R2 URL": ["https://example.org/1_2.fq.gz", "", "https://example.org/3_2.fq.gz"],
}
DNA, RNA = "dna_sequencing_non_interleaved_data", "rna_sequencing_non_interleaved_data"


def test_read_files_go_to_a_tab_that_follows_the_samples_names(make_job):
    job = make_job(soil_sheet(**READS))
    Result(job).answer("assumption:step::tab DnaSequencingNonInterleavedDataInterface")
    decide(job, *edit_steps(job.review().state, 1, "samp_name", "Third", DNA))
    assert column(job, "samp_name") == {"soil_data": ["S1", "S2", "Third"], DNA: ["S1", "Third"]}
    assert column(job, "model")[DNA] == ["novaseq_6000", "miseq"]
    assert (job.review().summary.ready, job.review().summary.rows) == (True, 3)
    assert official_errors(read_json(job, "mapped_output.json")) == []
    assert [row["output"] for row in read_csv(job, "row_map.csv")][:3] == ["soil_data", DNA, "soil_data"]
    assert list(read_csv(job, "unmapped.csv")[0]) == ["samp_name", "row"]


def test_rna_libraries_get_their_own_tab_and_file_names_get_none(make_job):
    job = make_job(soil_sheet(**READS, Library=["metagenome", "", "metatranscriptome"]))
    assert column(job, "samp_name") == {"soil_data": ["S1", "S2", "S3"], DNA: ["S1"], RNA: ["S3"]}
    assert column(job, "read_1_url")[RNA] == ["https://example.org/3_1.fq.gz"]
    assert list(column(make_job(soil_sheet(R1=["a_1.fq"] * 2, R2=["a_2.fq"] * 2)), "ph")) == ["soil_data"]


@pytest.mark.parametrize(
    ("columns", "key", "slot", "value"),
    [
        (
            {"Seq Project ID": ["1191234"], "DNA concentration (ng/ul)": ["55"]},
            "jgi_mg_data",
            "nuc_acid_concentration",
            55,
        ),
        ({"EMSL project": ["60123"], "Amount shipped": ["15 g"]}, "emsl_data", "sample_shipped", "15 g"),
    ],
)
def test_a_facilitys_columns_go_to_its_tab_unless_a_curator_says_no(make_job, columns, key, slot, value):
    job = make_job(soil_sheet(**columns))
    assert column(job, slot)[key] == [value]
    Result(job).answer(job.review().blockers[0].id, "no")
    assert (Result(job).outputs, Result(job).ready) == (["soil_data"], True)


def test_a_term_for_one_kind_does_not_follow_samples_that_are_made_another(make_job):
    job = make_job(soil_sheet(Tray=["a", "b"], without=["env_medium"]), interface="soil")
    Result(job).answer("missing:env_medium", "forest soil")
    decide(job, Divide(column="Tray", groups=(("a", "SoilInterface"), ("b", "SedimentInterface"))))
    assert column(job, "env_medium") == {
        "soil_data": ["forest soil [ENVO:00002261]"],
        "sediment_data": [None],
    }
    again = make_job(
        soil_sheet(Tray=["a", "b"], without=["env_medium"]), recipe=load_recipe(job.file("recipe.json"))
    )
    assert column(again, "env_medium") == column(job, "env_medium")


def test_a_value_for_gaps_does_not_spread_unasked(make_job):
    sheet = soil_sheet(Plot=["a", "a", "b"], without=["elev"])
    job = make_job({"samples.csv": sheet, "plots.csv": "Plot,Elevation (m)\na,400\n"}, interface="soil")
    Result(job).answer("missing:elev", "90")
    assert job.review().summary.ready
    Result(job).apply({"op": "skip", "table": "plots.csv"})
    (asked,) = job.review().blockers
    assert "given for 1, now in 3" in asked.details[0]
    Result(job).answer(asked.id)
    assert job.review().summary.ready


def test_of_a_value_for_a_site_and_one_for_a_kind_the_later_holds(mixed):
    for_day = Set(slot="elev", value="10", where=(("Date", "3/4/2024"),))
    for_kind = Set(slot="elev", value="20", output="plant_associated_data")
    for steps, leaf in (((for_day, for_kind), 20), ((for_day,), 10)):
        decide(mixed, *steps)
        assert (column(mixed, "elev")["soil_data"][0], column(mixed, "elev")["plant_associated_data"]) == (
            10,
            [leaf],
        )


def test_leaving_out_a_whole_kind_lapses_none_of_its_decisions(mixed):
    decide(mixed, Set(slot="plant_struc", value="leaf [PO:0025034]"))
    Result(mixed).answer("assumption:environments")
    Result(mixed).leave_out("L1", reason="mouldy")
    assert "lapsed" not in {each.kind for each in mixed.review().placeholders}


def test_a_sites_reading_for_several_kinds_is_asked_about_and_its_join_can_be_limited(make_job):
    samples = "Sample,Type,Lake\nA,water,Fen\nB,sediment,Fen\nC,water,Fen\n"
    job = make_job({"samples.csv": samples, "lakes.csv": "Lake,pH,Elevation (m)\nFen,7,300\nBog,5,310\n"})
    assert [each.slot for each in job.review().blockers if "alike" in each.reason] == ["ph"]
    join = {"op": "join", "table": "lakes.csv", "on": "Lake", "other_on": "Lake", "only": ["Type", ["water"]]}
    Result(job).apply(join)
    assert column(job, "ph") == {"water_data": [7, 7], "sediment_data": [None]}
    assert not [each for each in job.review().blockers if "alike" in each.reason]
