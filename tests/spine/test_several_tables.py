from nmdc_support import csv_text, question, read_csv, soil_sheet, written

from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import SkipTable

CHEMISTRY = "Sample,pH\nS3,8\nS1,6\nS2,65\n"


def test_files_that_share_a_sample_name_join_and_stay_traceable(make_job):
    job = make_job({"lab.csv": CHEMISTRY, "field.csv": soil_sheet()}, interface="soil")
    assert written(job, "samp_name") == ["S1", "S2", "S3"]
    assert written(job, "ph") == [6, None, 8]
    assert read_csv(job, "withheld.csv")[0]["cell"] == "lab.csv B4"
    assert job.review().summary.ready


def test_rows_that_match_no_sample_are_a_question(make_job):
    job = make_job({"field.csv": soil_sheet(), "lab.csv": CHEMISTRY + "blank,7\n"}, interface="soil")
    (blocker,) = job.review().blockers
    assert "'blank' (line 5)" in blocker.reason


def test_a_repeated_key_joins_neither_of_its_rows(make_job):
    lab = csv_text({"Sample": [f"S{n}" for n in (*range(1, 13), 1)], "pH": ["7"] * 12 + ["5"]})
    job = make_job({"field.csv": soil_sheet(12), "lab.csv": lab}, interface="soil")
    assert written(job, "ph") == [None] + [7] * 11
    assert not job.review().summary.ready


def test_a_table_of_sites_lends_its_columns_to_each_sample(make_job):
    sites = soil_sheet(Plot=["north", "south"], elev=["400", "500"], without=["samp_name"])
    samples = "Sample,Plot,pH\nA,south,6\nB,north,7\nC,south,8\n"
    job = make_job({"sites.csv": sites, "samples.csv": samples}, interface="soil")
    assert written(job, "elev") == [500, 400, 500]


def test_files_of_one_layout_are_stacked(make_job):
    files = {"a.csv": soil_sheet(ph=["6", "7"]), "b.csv": soil_sheet(samp_name=["T1", "T2"], ph=["8", "99"])}
    job = make_job(files, interface="soil")
    assert written(job, "samp_name") == ["S1", "S2", "T1", "T2"]
    assert read_csv(job, "withheld.csv")[0]["cell"] == "b.csv N3"


def test_a_second_version_of_the_same_samples_is_not_stacked(make_job):
    job = make_job(
        {"a.csv": soil_sheet(ph=["6", "7"]), "b.csv": soil_sheet(ph=["6", "7.5"])}, interface="soil"
    )
    assert written(job, "samp_name") == ["S1", "S2"]


def test_row_numbers_are_no_evidence_of_a_join(make_job):
    files = {"field.csv": soil_sheet(Replicate=["1", "2", "3"]), "other.csv": "Step,pH\n1,6\n2,7\n3,8\n"}
    job = make_job(files, interface="soil")
    assert written(job, "ph") == [None] * 3
    assert question(job, "unused:other.csv")


def test_a_curator_can_leave_a_joined_table_out(make_job):
    job = make_job({"field.csv": soil_sheet(), "lab.csv": CHEMISTRY}, interface="soil")
    job.curation.require(by_curator([SkipTable(table="lab.csv")], "Another study's."))
    assert written(job, "ph") == [None] * 3
    assert job.review().placeholders == []


def test_a_recipe_finds_renamed_tables_by_their_headers(make_job):
    earlier = make_job({"field.csv": soil_sheet(), "lab.csv": CHEMISTRY}, interface="soil")
    files = {"lab25.csv": "Sample,pH\nS2,5\nS1,4\n", "field25.csv": soil_sheet(2)}
    assert written(make_job(files, recipe=load_recipe(earlier.file("recipe.json"))), "ph") == [4, 5]


def test_the_names_of_sites_are_no_further_samples(make_job):
    samples = "Sample,Site,Date,pH\nS1,A,2021-06-22,5\nS2,A,2021-06-22,6\nS3,B,2021-06-23,7\n"
    sites = "Site,Name,Lat,Lon\nA,Alder Creek,44.1,-122.2\nB,Birch Ridge,44.3,-122.4\n"
    job = make_job({"samples.csv": samples, "sites.csv": sites}, interface="soil")
    assert written(job, "samp_name") == ["S1", "S2", "S3"]
    assert written(job, "lat_lon") == ["44.1 -122.2", "44.1 -122.2", "44.3 -122.4"]


def test_a_weather_table_s_temperature_is_not_the_water_s(make_job):
    samples = "Sample,Date,pH,Depth (m),DO (mg/L)\nL1,2021-06-22,7,1,8\nL2,2021-06-23,8,1,9\n"
    weather = "Date,temp_C,precip_mm,wind_ms\n2021-06-22,25.5,0,3\n2021-06-23,27.5,2,4\n"
    job = make_job({"samples.csv": samples, "station.csv": weather}, interface="water")
    assert written(job, "temp") == [None, None]
    assert "of the air" in question(job, "column:temp_C").reason
