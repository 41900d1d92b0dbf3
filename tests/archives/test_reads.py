"""SRA's sheet, and the accessions that come back."""

import pytest
from archive_support import BIOSAMPLES, blocking, rows_in, with_column
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.errors import Rejected
from harmonizer.targets.ncbi.reads import pair

SRA = "sra_metadata.tsv"
FACTS = {"instrument_model": "MiSeq", "design_description": "515F and 806R"}
REPORT = "Accession\tSample Name\tSPUID\tOrganism\tTax ID\t\n" + "".join(
    f"SAMN0000000{at}\t{name}\t{name}\tsoil metagenome\t410658\t\n"
    for at, name in enumerate(("S1", "S2", "S10"))
)


def test_a_listing_is_paired_and_what_is_left_over_is_asked(run):
    result = run(constants=FACTS)
    names = [f"{name}_S7_L001_R{mate}_001.fastq.gz" for name in ("S10", "S1") for mate in (2, 1)]
    result.apply({"op": "read_files", "names": [*names, "Undetermined_R1.fastq.gz"]})
    [question] = [each for each in result.placeholders if each["blocking"]]
    assert list(question["details"]) == [
        "Leave out Undetermined_R1.fastq.gz, which fits no sample",
        "Submit no reads for S2",
    ]
    assert [
        (row["sample_name"], row["filename"], row["library_layout"], row["library_strategy"], row["platform"])
        for row in rows_in(result, SRA)
    ] == [
        (name, f"{name}_S7_L001_R1_001.fastq.gz", "paired", "AMPLICON", "ILLUMINA") for name in ("S1", "S10")
    ]


def test_columns_of_files_make_the_sheet_and_a_file_named_twice_blocks(run):
    result = run(with_column("filename", "raw/a.fastq.gz", "b.fq", "b.fq"))
    assert sorted(blocking(result)) == [
        "missing:design_description",
        "missing:instrument_model",
        "rule:sra-files:samples",
    ]
    assert rows_in(result, SRA)[0]["filename"] == "a.fastq.gz"


@given(
    st.sets(st.from_regex(r"[AB](_[0-2]){0,2}", fullmatch=True), min_size=1),
    st.sampled_from(["", "_S1_L001"]),
)
def test_each_file_goes_to_the_sample_that_it_was_named_after(names, machine):
    files = {name: [f"{name}{machine}_R{mate}_001.fq" for mate in (1, 2)] for name in names}
    found = pair([each for own in files.values() for each in own], sorted(names))
    assert found.libraries == {name: {name: own} for name, own in files.items()}


@pytest.mark.parametrize("saved", [REPORT, "\ufeff" + REPORT.replace("\t", ",").replace("\n", "\r\n")])
def test_accessions_reach_the_other_files(run, tmp_path, saved):
    result = run(with_column("filename", "a.fq", "b.fq", "c.fq"), constants=FACTS)
    nmdc = result.for_archive("nmdc")
    (tmp_path / "BioSampleObjects.txt").write_text(saved, encoding="utf-8", newline="")
    result.take_accessions(tmp_path / "BioSampleObjects.txt")
    assert rows_in(result, SRA)[2]["biosample_accession"] == "SAMN00000002"
    assert nmdc.rows()[0]["source_mat_id"] == "biosample:SAMN00000000"
    assert "note:registered" in blocking(result.for_archive("ena"))
    assert result.ready and len(rows_in(result, BIOSAMPLES)) == 3


def test_a_report_of_other_samples_or_other_numbers_is_refused(run, tmp_path):
    result, path = run(), tmp_path / "report.tsv"
    path.write_text(REPORT)
    result.take_accessions(path)
    for text, cause in (
        (REPORT.replace("SAMN0", "SAMN9"), "Undo the earlier report"),
        (
            REPORT.replace("\tS", "\tT").replace("Tample", "Sample").replace("SAMN0", "SAMN9"),
            "no accession for any",
        ),
    ):
        path.write_text(text)
        with pytest.raises(Rejected, match=cause):
            result.take_accessions(path)
