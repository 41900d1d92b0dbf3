"""One job, one set of answers, several archives."""

import pytest
from archive_support import BIOSAMPLES, SHEET, WEBIN, blocking, rows_in

from harmonizer.errors import HarmonizerError

UNDATED = SHEET.replace("2021-06-15", "")


def test_another_archive_keeps_the_answers_and_asks_only_what_is_new(run, each_database):
    nmdc = run(UNDATED, "nmdc")
    nmdc.answer("missing:collection_date", "2021-07-01")
    ncbi, ena = nmdc.for_archive("ncbi"), nmdc.for_archive("ena")
    assert (blocking(nmdc), blocking(ncbi), blocking(ena)) == ([], [], ["missing:project_name"])
    ena.answer("missing:project_name", "Konza")
    ncbi.apply({"op": "edit", "slot": "ph", "row": 0, "value": "7"})
    assert nmdc.ready and nmdc.rows()[0]["ph"] == 7 and "project_name" not in nmdc.rows()[0]
    assert rows_in(ncbi, BIOSAMPLES)[2]["collection_date"] == "2021-07-01"
    assert [rows_in(ena, WEBIN)[1][name] for name in ("pH", "project name")] == ["7", "Konza"]


def test_a_missing_value_term_is_the_curators_choice_and_never_reaches_nmdc(run):
    ncbi = run(UNDATED)
    assert blocking(ncbi) == ["missing:collection_date"]
    assert rows_in(ncbi, BIOSAMPLES)[2]["collection_date"] == ""
    ncbi.answer("missing:collection_date", "not collected")
    assert ncbi.ready and rows_in(ncbi, BIOSAMPLES)[2]["collection_date"] == "not collected"
    nmdc = ncbi.for_archive("nmdc")
    assert blocking(nmdc) == ["missing:collection_date"]
    nmdc.answer("missing:collection_date", "2021-07-01")
    assert rows_in(ncbi, BIOSAMPLES)[2]["collection_date"] == "2021-07-01"


def test_an_answer_that_another_archive_cannot_take_is_asked_there(run):
    ncbi = run(SHEET.replace('"USA: Kansas, Konza"', ""))
    ncbi.answer("missing:geo_loc_name", "USA")
    assert ncbi.ready and not ncbi.for_archive("nmdc").ready


def test_only_the_archives_of_mixs_can_be_added(run):
    with pytest.raises(HarmonizerError, match="ncbi"):
        run().for_archive("soil-moisture")


def test_a_value_that_is_declared_unknown_is_not_written_for_nmdc_either(run):
    ncbi = run()
    ncbi.apply({"op": "edit", "slot": "elev", "row": 0, "value": "not collected"})
    nmdc = ncbi.for_archive("nmdc")
    assert blocking(nmdc) == ["missing:elev"] and "elev" not in nmdc.rows()[0]
    nmdc.answer("missing:elev", "300")
    assert nmdc.ready and rows_in(ncbi, BIOSAMPLES)[0]["elev"] == "300 m"
