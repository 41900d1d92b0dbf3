"""The files for NCBI and ENA."""

from xml.etree import ElementTree

import pytest
from archive_support import BIOSAMPLES, HEADER, ROWS, SHEET, WEBIN, blocking, rows_in, with_column

BLANK = "PCR_blank,2021-06-16,39.1,-96.5" + "," * 11 + "\n"


def test_biosample_has_ncbis_formats(run):
    first = rows_in(run(), BIOSAMPLES)[0]
    assert (
        first.items()
        >= {
            "organism": "soil metagenome",
            "lat_lon": "39.1021 N 96.5632 W",
            "depth": "0-0.1 m",
            "elev": "340 m",
            "samp_store_temp": "-80 deg C",
        }.items()
    )


def test_each_package_gets_a_file(run):
    result = run(SHEET.replace("amplicon sequencing assay", "metagenomics", 1))
    assert [row["sample_name"] for row in rows_in(result, "biosample.MIMS.me.soil.6.0.tsv")] == ["S1"]
    assert [row["sample_name"] for row in rows_in(result, BIOSAMPLES)] == ["S2", "S10"]


@pytest.mark.parametrize("host", ["Zea mays", "not collected"])
def test_a_host_fills_the_mandatory_attribute(run, host):
    result = run(interface="plant-associated", constants={"host_taxid": host})
    assert rows_in(result, "biosample.MIMARKS.survey.plant-associated.6.0.tsv")[0]["host"] == host


def test_ena_gets_the_middle_of_a_depth_in_metres_and_is_told_so(run):
    result = run(SHEET.replace("0-10", "5-10"), "ena", constants={"project_name": "<Konza & co>"})
    units, first, *_ = rows_in(result, WEBIN)
    assert (first["depth"], units["depth"], first["depth range"]) == ("0.075", "m", "0.05-0.1")
    assert (first["geographic location (country and/or sea)"], first["tax_id"]) == ("USA", "410658")
    assert "it is the middle" in result.file("curation_report.html").read_text()
    sample = ElementTree.parse(result.file("ena_samples.xml")).getroot()[0]
    stated = {each[0].text: [part.text for part in each[1:]] for each in sample.iter("SAMPLE_ATTRIBUTE")}
    assert (stated["depth"], stated["project name"]) == (["0.075", "m"], ["<Konza & co>"])


def test_a_control_is_submitted_as_one_and_has_no_place(run):
    result = run(SHEET + BLANK)
    result.answer("assumption:controls")
    blank = rows_in(result, BIOSAMPLES)[-1]
    assert (
        result.ready
        and blank.items()
        >= {
            "organism": "metagenome",
            "collection_date": "2021-06-16",
            "geo_loc_name": "missing: control sample",
            "lat_lon": "not applicable",
        }.items()
    )


def test_other_columns_are_published_only_once_they_were_shown(run):
    result = run(with_column("Owner phone,Nodules (mg)", "555-1,3", "555-2,4", "555-3,5"))
    assert blocking(result) == ["note:custom-attributes"]
    result.answer("note:custom-attributes", ["Owner phone"])
    text = result.file(BIOSAMPLES).read_text()
    assert result.ready and "555-" not in text and "\t3 mg" in text
    assert "555-" not in result.for_archive("ena").file("ena_samples.xml").read_text()


def test_samples_that_differ_only_in_name_are_numbered_if_the_curator_agrees(run):
    result = run("\n".join([HEADER, ROWS[0], ROWS[0].replace("S1", "S3"), ROWS[1]]))
    assert blocking(result) == ["note:replicates"]
    assert [row["replicate_number"] for row in rows_in(result, BIOSAMPLES)] == ["1", "2", ""]


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("S10", "Zürich", "note:ascii"),
        ("S10", "x" * 101, "rule:long-name"),
        ("S10", "s1", "rule:shared-name"),
        ("2021-06-15", "2999-06-15", "value:collection_date"),
        ("USA: Kansas, Konza", "Narnia: North, Wood", "setting:geo_loc_name"),
    ],
)
def test_what_ncbi_would_refuse_blocks(run, old, new, question):
    assert any(each.startswith(question) for each in blocking(run(SHEET.replace(old, new))))


def test_a_filled_in_biosample_template_has_its_mistakes_asked_about(run):
    lines = [
        "# This is a template.",
        "# Fields with an asterisk are mandatory.",
        "*sample_name\t*organism\t*collection_date\t*depth\t*elev\t*geo_loc_name\t*lat_lon\tagrochem_addition",
        "A\tsoil metagenome\t05-Mar-2020\t0-10 cm\t45 m\tMalaysia\t1.3521 N 103.8198 E\t",
        "B\tbactera\t2020-03-05\tnot collected\t45 m\tMalaysia\t1.6 N 103.8 E\t",
    ]
    result = run("\n".join(lines), name="MIMARKS.tsv", interface="soil")
    asked = {each["id"].rpartition(":")[0]: each["reason"] for each in result.placeholders}
    assert "lies in Singapore" in asked["doubt:lat_lon:across-border"] and "value:organism" in asked
    assert [(row["collection_date"], row["depth"]) for row in result.rows()] == [
        ("2020-03-05", "0 - 0.1"),
        ("2020-03-05", "not collected"),
    ]


def test_our_sheet_for_ena_reads_back_as_it_was_written_and_a_wrong_taxon_is_noticed(run):
    first = run(target="ena", constants={"project_name": "Konza"})
    text = first.file(WEBIN).read_text()
    again = run(text, "ena", "filled.tsv")
    for name in ("depth", "elevation", "geographic location (longitude)", "pH", "sample_alias"):
        assert [row[name] for row in rows_in(again, WEBIN)] == [row[name] for row in rows_in(first, WEBIN)]
    wrong = run(text.replace("410658", "9606", 1), "ena", "wrong.tsv")
    assert any(each.startswith("value:organism") for each in blocking(wrong))


def test_a_column_that_a_slot_takes_in_part_is_published_once_or_held_back_whole(run):
    result = run(with_column("Sodium (mg/L)", "3.25", "<0.5", "4.75"))
    assert [result.file(BIOSAMPLES).read_text().count(each) for each in ("3.25", "<0.5")] == [1, 1]
    result.answer("note:custom-attributes", ["Sodium (mg/L)"])
    assert "3.25" not in result.file(BIOSAMPLES).read_text()


def test_samples_that_the_sheet_has_accessions_for_are_asked_about(run):
    result = run(with_column("biosample_accession", "SAMN1", "SAMN2", "SAMN3"))
    assert blocking(result) == ["note:registered"]


def test_ena_gets_a_hosts_name_and_id(run):
    constants = {"host_taxid": "Abies grandis [NCBITaxon:46611]", "project_name": "Firs"}
    result = run(target="ena", interface="plant-associated", constants=constants)
    sample = ElementTree.parse(result.file("ena_samples.xml")).getroot()[0]
    stated = {each[0].text: each[1].text for each in sample.iter("SAMPLE_ATTRIBUTE")}
    assert (stated["host scientific name"], stated["host taxid"]) == ("Abies grandis", "46611")


def test_reads_that_are_deposited_already_are_asked_about(run):
    assert "note:deposited" in blocking(run(with_column("Run", "SRR101", "SRR102", "SRR103")))
