"""The companion dataset."""

import csv
import io
import zipfile

import pytest
from nmdc_support import soil_sheet

from harmonizer.api import Result
from harmonizer.errors import HarmonizerError
from harmonizer.tables import read_inputs

COLUMNS = {
    "samp_name": ["A", "B", "Blank"],
    "Bulk density (g/cm3)": ["1,20", "NA", ""],
    "Rack": ["007", "=A1", ""],
    "Weighed on": ["25/3/2024", "", ""],
    "Collector's phone": ["555 0100 x", "", ""],
}


def tables_of(job):
    with zipfile.ZipFile(job.file("companion.zip")) as archive:
        return {
            name: list(csv.DictReader(io.StringIO(archive.read(name).decode())))
            for name in archive.namelist()
        }


@pytest.fixture
def job(make_job):
    return make_job(soil_sheet(**COLUMNS), interface="soil")


def test_what_found_no_slot_is_a_table_keyed_by_sample_with_its_dictionary(job):
    tables = tables_of(job)
    assert [list(row.values()) for row in tables["samples.csv"]] == [
        ["A", "1.20", "007", "2024-03-25", "555 0100 x"],
        ["B", "-9999", "'=A1", "N/A", "N/A"],
    ]
    assert [row["column_or_row_name"] for row in tables["dd.csv"]] == list(tables["samples.csv"][0])
    density = tables["dd.csv"][1]
    assert (density["column_or_row_name"], density["unit"], density["data_type"]) == (
        "Bulk_density_g_per_cm3",
        "g/cm3",
        "numeric",
    )
    assert [row["file_name"] for row in tables["flmd.csv"]] == list(tables)


def test_a_curator_describes_a_column_or_keeps_it_private(job):
    Result(job).apply(
        {"op": "describe", "column": "Rack", "definition": "The freezer rack."},
        {"op": "describe", "column": "Collector's phone", "publish": False},
    )
    tables = tables_of(job)
    assert tables["dd.csv"][2]["definition"] == "The freezer rack."
    assert "555" not in str(tables)


def test_our_own_reader_takes_it_as_a_package(job, tmp_path):
    with zipfile.ZipFile(job.file("companion.zip")) as archive:
        files = {name: tmp_path / archive.extract(name, tmp_path / "out") for name in archive.namelist()}
    (table,) = read_inputs(files).tables
    assert (table.columns[1].unit, table.columns[1].missing_codes) == ("g/cm3", ("-9999",))


def test_there_is_none_when_nothing_is_left_over(make_job):
    with pytest.raises(HarmonizerError, match="No column is left over"):
        make_job(soil_sheet(), interface="soil").file("companion.zip")
