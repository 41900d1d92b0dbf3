"""A job is ready only if the portal takes it, and says what the portal does not take."""

import openpyxl
import pytest
from nmdc_support import VALID_SOIL, csv_text, question, read_csv, soil_sheet, written

from harmonizer.api import Result
from harmonizer.errors import Rejected
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Divide, Replace, Set
from harmonizer.recipe.validation import validate
from harmonizer.targets import load_target


def decide(job, *steps):
    job.curation.require(by_curator(steps, "From the field notes."))


def findings(job, code):
    return [each for each in job.review().findings if each.code == code]


def as_named(make_job, interface, **columns):
    return make_job(csv_text(columns), interface=interface, mappings=[(name, name) for name in columns])


def test_organic_matter_in_percent_is_kept_and_reported_with_no_question(make_job):
    job = make_job(soil_sheet(**{"Organic matter (%)": ["1.8", "", "2.10"]}), interface="soil")
    assert job.review().summary.ready
    assert job.review().placeholders == []
    assert written(job, "org_matter") == [None] * 3
    kept = [(row["samp_name"], row["Organic matter (%)"]) for row in read_csv(job, "unmapped.csv")]
    assert kept == [("S1", "1.8"), ("S2", ""), ("S3", "2.10")]
    (finding,) = findings(job, "not-storable")
    assert (finding.slot, finding.rows) == ("org_matter", 2)
    report = job.file("curation_report.html").read_text("utf-8")
    assert report.count("Kept in unmapped.csv, and not submitted: 2 values") == 1


def test_a_unit_that_a_curator_may_settle_is_kept_until_then(make_job):
    job = make_job(soil_sheet(**{"Nitrate (umol/kg)": ["3", "4"]}), interface="water")
    assert [row["Nitrate (umol/kg)"] for row in read_csv(job, "unmapped.csv")] == ["3", "4"]
    assert not question(job, "setting:nitrate:unit").blocking
    Result(job).answer("setting:nitrate:unit", "umol/L")
    assert written(job, "nitrate") == ["3 umol/L", "4 umol/L"]
    assert "Nitrate (umol/kg)" not in job.file("unmapped.csv").read_text("utf-8")


def test_cells_with_their_own_unstorable_unit_are_kept_with_their_unit_column(make_job):
    sheet = soil_sheet(nitrate=["3", "4"], nitrate_units=["umol/L", "umol/kg"])
    job = make_job(sheet, interface="water")
    assert written(job, "nitrate") == ["3 umol/L", None]
    assert [each for each in job.review().placeholders if each.slot == "nitrate"] == []
    assert read_csv(job, "unmapped.csv")[1].items() >= {"nitrate": "4", "nitrate_units": "umol/kg"}.items()


@pytest.mark.parametrize(
    ("interface", "slot", "cells", "expected"),
    [
        ("air", "organism_count", ["bacteria;5 cells/mL;qPCR", "7"], [None, None]),
        ("BuiltEnv", "season", ["spring", "wet"], [None, None]),
        ("BuiltEnv", "number_pets", ["2", "0"], [None, None]),
        ("soil", "infiltrations", ["00:01:32", "00:01:32;00:00:53"], ["00:01:32", None]),
    ],
)
def test_what_nmdc_cannot_take_is_kept_out_of_the_submission(make_job, interface, slot, cells, expected):
    job = make_job(soil_sheet(**{slot: cells}), interface=interface, mappings=[(slot, slot)])
    assert written(job, slot) == expected
    assert [row[slot] for row in read_csv(job, "unmapped.csv")] == cells
    assert [each.slot for each in findings(job, "not-storable")] == [slot]
    assert [each for each in job.review().placeholders if each.slot == slot] == []


def test_a_typed_value_is_converted_or_refused_with_the_reason(make_job):
    job = make_job(soil_sheet(rows=1), interface="water")
    decide(job, Set(slot="tot_phosp", value="12 ug/L"), Set(slot="nitrate", value="140.07 ug N/L"))
    assert (written(job, "tot_phosp"), written(job, "nitrate")) == (["0.012 mg/L"], ["10 umol/L"])
    with pytest.raises(Rejected, match=r"takes ug/L, and % cannot be converted"):
        decide(job, Set(slot="org_matter", value="2 %"))
    with pytest.raises(Rejected, match="may be given in umol/L"):
        decide(job, Set(slot="nitrate", value="2 umol/kg"))


def test_a_replacement_in_a_column_of_nitrogen_must_name_its_basis(make_job):
    job = make_job(soil_sheet(**{"NO3-N (mg/L)": ["1", "~0.14007"]}), interface="water")
    with pytest.raises(Rejected, match=r"'0\.14007 mg/L as N'"):
        decide(job, Replace(slot="nitrate", source="~0.14007", value="0.14007 mg/L"))
    decide(job, Replace(slot="nitrate", source="~0.14007", value="0.14007 mg/L as N"))
    assert written(job, "nitrate")[1] == "10 umol/L"


def test_a_recipe_that_names_no_basis_still_reads_nitrogen_as_nitrogen(make_job, tmp_path):
    sheet = soil_sheet(**{"NO3-N (mg/L)": ["0.14007"]})
    text = make_job(sheet, interface="water").file("recipe.json").read_text("utf-8")
    assert '"basis": "N"' in text
    (tmp_path / "old.json").write_text(text.replace('"basis": "N"', '"basis": null'), "utf-8")
    job = make_job(sheet, recipe=load_recipe(tmp_path / "old.json"))
    assert written(job, "nitrate") == ["10 umol/L"]


def test_finished_data_in_an_unlisted_unit_is_invalid(settings):
    row = VALID_SOIL | {"analysis_type": ["metagenomics"], "elev": 410, "samp_store_temp": -80}
    rows = [row | {"tot_carb": "3 %"}, row | {"samp_name": "S2", "tot_carb": "3 g/kg"}]
    faults = validate({"soil_data": rows}, load_target("nmdc", settings))
    assert [(each.path, each.code) for each in faults] == [("soil_data/1/tot_carb", "unlisted-unit")]


def test_analysis_types_that_exclude_each_other_block_until_one_is_chosen(make_job):
    both = "metagenomics; 16S; metabolomics"
    job = make_job(soil_sheet(analysis_type=[both, "metagenomics; metatranscriptomics"]), interface="soil")
    (asked,) = job.review().blockers
    choices = [each.value for each in asked.candidates]
    assert choices == ["metagenomics; metabolomics", "amplicon sequencing assay; metabolomics"]
    with pytest.raises(Rejected, match="only one of"):
        Result(job).answer(asked.id, both)
    Result(job).answer(asked.id, choices[0])
    assert job.review().summary.ready


def test_a_name_shared_across_environments_blocks_until_it_is_changed(make_job):
    sheet = soil_sheet(samp_name=["A", "B", "A"], Kind=["core", "core", "well"])
    job = make_job(sheet, interface="soil", mappings=[("samp_name", "samp_name")])
    decide(job, Divide(column="Kind", groups=(("core", "SoilInterface"), ("well", "WaterInterface"))))
    (asked,) = job.review().blockers
    assert (asked.id, asked.samples) == ("rule:shared-name:water_data", ("A",))
    decide(job, *edit_steps(job.review().state, 0, "samp_name", "A well", "water_data"))
    assert job.review().summary.ready


@pytest.mark.parametrize(
    ("wells", "astray"),
    [(["C1", "B1", "B1"], None), (["B1", "B2", "B1"], ("B",)), (["B1", "B1", "C1"], ("B", "C"))],
)
def test_each_plate_is_filled_by_column_from_b1(make_job, wells, astray):
    columns = {"samp_name": ["A", "B", "C"], "container_name": ["P1", "P1", "P2"], "cont_well": wells}
    job = as_named(make_job, "JgiMg", **columns, cont_type=["plate"] * 3)
    asked = question(job, "rule:plate-order:jgi_mg_data")
    assert (asked and asked.blocking and asked.samples) == astray
    assert findings(job, "needs-environment")


def test_sequencing_rows_need_reads_or_a_run_and_have_the_portals_sheet_name(make_job):
    columns = {"samp_name": ["A", "B"], "insdc_run_identifiers": ["SRR1234567", ""]}
    job = as_named(make_job, "DnaSequencingNonInterleavedDataInterface", **columns)
    asked = question(job, "missing:read_1_url")
    assert (asked.blocking, asked.samples) == (True, ("B",))
    assert openpyxl.load_workbook(job.file("submission.xlsx")).sheetnames == ["DNA Sequence Data"]


def test_an_interface_with_no_template_draws_a_warning(make_job):
    assert findings(make_job(soil_sheet(), interface="WastewaterSludge"), "no-template")
    assert not findings(make_job(soil_sheet(), interface="soil"), "no-template")


def test_what_an_older_portal_drops_or_refuses_draws_a_warning(make_job):
    sheet = soil_sheet(ecosystem=["Environmental"], analysis_type=["isotope profiling"])
    dropped, refused = findings(make_job(sheet, interface="soil"), "older-portal")
    assert ("'Ecosystem'" in dropped.message, "'ecosystem'" in dropped.fix) == (True, True)
    assert "'isotope profiling'" in refused.message
