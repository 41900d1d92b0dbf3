import hashlib
import re

import openpyxl
import pytest
from nmdc_support import csv_text, official_errors, read_csv, read_json, soil_sheet, written

from harmonizer.errors import HarmonizerError
from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.steps import Set
from harmonizer.report.data_files import csv_cell

DATA_FILES = ("mapped_output.json", "harmonized.csv", "unmapped.csv", "submission.xlsx")


def test_a_clean_sheet_is_ready_and_passes_the_official_schema(make_job):
    job = make_job(soil_sheet(), interface="soil")
    assert job.review().summary.ready
    assert official_errors(read_json(job, "mapped_output.json")) == []


def test_the_upload_is_kept_untouched_and_its_checksum_reported(make_job):
    text = soil_sheet()
    job = make_job(text)
    assert (job.folder / "data/samples.csv").read_text() == text
    checksum = hashlib.sha256(text.encode()).hexdigest()
    assert read_json(job, "curation_report.json")["inputs"] == [{"name": "samples.csv", "sha256": checksum}]


def test_sidecars_keep_the_keys_of_the_contract(make_job):
    sheet = soil_sheet(without=["lat_lon"], Latitude=["39.1"], Longitude=["-96.5"], ph=["7"], Barcode=["x1"])
    job = make_job(sheet, context="Prairie soil.", constants=[("temp", "9")])
    draft = read_json(job, "draft_mapping.json")
    assert (draft["job_id"], draft["interface"], draft["source_filename"]) == (
        job.id,
        "SoilInterface",
        "samples.csv",
    )
    assert (
        draft["columns"]["Latitude"]["proposed_slot"]
        == draft["columns"]["Longitude"]["proposed_slot"]
        == "lat_lon"
    )
    assert draft["columns"]["ph"]["candidates"][0]["slot"] == "ph"
    assert draft["columns"]["Barcode"]["status"] == "placeholder"
    inputs = read_json(job, "curation_inputs.json")
    assert inputs["study_context"] == "Prairie soil."
    assert inputs["columns"][0]["samples"] == ["S1"]
    report = read_json(job, "curation_report.json")
    keys = {"row_id", "column", "proposed_slot", "value", "confidence", "evidence", "outcome", "reason"}
    assert all(keys <= each.keys() for each in report["placeholders"])
    assert {each["outcome"] for each in report["placeholders"]} == {"pending", "resolved"}
    assert (report["summary"]["pending"], report["summary"]["resolved"]) == (1, 1)
    assert report["versions"]["schema"]["version"]


def test_the_workbook_has_the_portals_sheet_name_titles_and_types(make_job):
    sheet = soil_sheet(samp_name=["007"], analysis_type=["metagenomics; metabolomics"], without=["elev"])
    book = openpyxl.load_workbook(make_job(sheet, interface="soil").file("submission.xlsx"))
    assert book.sheetnames == ["soil"]
    row = dict(zip(*book["soil"].values, strict=True))
    assert row["sample name"] == "007"
    assert row["depth, meters"] == "0 - 0.1"
    assert row["sample storage temperature"] == -80
    assert row["analysis/data type"] == "metagenomics; metabolomics"
    assert row["elevation, meters"] is None


def test_a_large_workbook_is_written_only_on_request(make_job):
    job = make_job(csv_text({"samp_name": [f"S{n}" for n in range(10_001)], "ph": ["7"] * 10_001}))
    assert not (job.folder / "submission.xlsx").exists()
    assert openpyxl.load_workbook(job.file("submission.xlsx"), read_only=True).active.max_row == 10_002


def test_a_cell_that_excel_would_cut_short_stops_the_workbook(make_job):
    job = make_job(soil_sheet(samp_name=["x" * 40_000]), interface="soil")
    with pytest.raises(HarmonizerError, match="longer than"):
        job.file("submission.xlsx")


def test_unmapped_columns_are_keyed_by_sample(make_job):
    job = make_job(soil_sheet(Barcode=["007", "008"]), interface="soil")
    assert read_csv(job, "unmapped.csv")[1] == {"samp_name": "S2", "row": "2", "Barcode": "008"}


def test_each_withheld_value_is_listed_with_its_source_cell(make_job):
    job = make_job("samp_name,ph\nA,7\nB,65\nC,-9999\nD,\n", interface="soil", mappings=[("ph", "ph")])
    assert written(job, "ph") == [7, None, None, None]
    listed = [(row["sample"], row["cell"], row["value"]) for row in read_csv(job, "withheld.csv")]
    assert listed == [("B", "samples.csv B3", "65"), ("C", "samples.csv B4", "-9999")]
    assert "samples.csv B3" in job.file("curation_report.html").read_text()


def test_the_report_keeps_users_text_as_text_and_loads_nothing(make_job):
    job = make_job(soil_sheet(ph=["7", "<img src=x>"], **{"<script>": ["a", "b"]}), context="<b>bold")
    page = job.file("curation_report.html").read_text()
    assert "&lt;img src=x&gt;" in page
    assert not re.search(r"<script|<img|<link|<b>bold", page)


def test_no_export_holds_a_formula(make_job):
    job = make_job(soil_sheet(samp_name=["=1+1"], **{"@odd": ["+cmd|x"]}), interface="soil")
    assert written(job, "samp_name") == ["=1+1"]
    (row,) = read_csv(job, "harmonized.csv")
    assert (row["samp_name"], row["samp_store_temp"]) == ("'=1+1", "-80")
    assert read_csv(job, "unmapped.csv")[0]["'@odd"] == "'+cmd|x"
    cell = openpyxl.load_workbook(job.file("submission.xlsx")).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("text", ["-80", "-1.5e-3", "-27.42 -44.72", "-5 mV", "+3", "-"])
def test_signed_numbers_are_not_mistaken_for_formulas(text):
    assert csv_cell(text) == text


@pytest.mark.parametrize("text", ["-1+1", "-SUM(A1)", "-2 +cmd|x!A0", "@A1", "+A1"])
def test_formulas_are_made_text(text):
    assert csv_cell(text) == f"'{text}"


def test_the_same_input_gives_the_same_bytes(make_job):
    first, second = (make_job(soil_sheet(ph=["6.50", "7"], Barcode=["a", "b"])) for _ in range(2))
    for name in (*DATA_FILES, "recipe.json"):
        assert first.file(name).read_bytes() == second.file(name).read_bytes()


def test_files_follow_the_ledger_and_are_rebuilt_at_will(make_job):
    job = make_job(soil_sheet(1), interface="soil")
    job.curation.require(by_curator([Set(slot="temp", value="9")], "Field notes."))
    assert written(job, "temp") == [9]
    job.file("mapped_output.json").unlink()
    assert written(job, "temp") == [9]


def test_sssom_names_each_columns_slot(make_job):
    lines = make_job(soil_sheet(), interface="soil").file("mapping.sssom.tsv").read_text().splitlines()
    assert '#  MIXS: "https://w3id.org/mixs/"' in lines
    assert any(line.startswith("column:depth\tdepth\tskos:exactMatch\tMIXS:0000018\t") for line in lines)


def test_a_lone_point_is_asked_about_in_a_file_with_both_decimal_marks(make_job):
    sheet = soil_sheet(ph=["6,5", "7,25"], temp=["1.5", "2.25"], elev=["1.345", "1.410"])
    (asked,) = make_job(sheet, interface="soil").review().blockers
    assert asked.slot == "elev" and "both decimal marks" in asked.reason
