"""The workbook of questions for the scientist, and the blank templates."""

import datetime
import io

import openpyxl
import pytest

import harmonizer
from harmonizer.errors import HarmonizerError
from harmonizer.report.template import template
from harmonizer.targets import load_target

SHEET = (
    "sample,site,pH,depth\nS1,North,6.1,5-10\nS2,North,=acid,5-10\nS3,South,6.4,10-20\nS4,East,6.6,10-20\n"
)


@pytest.fixture
def result(tmp_path, settings):
    (tmp_path / "samples.csv").write_text(SHEET)
    return harmonizer.run(tmp_path / "samples.csv", interface="soil", agent=False)


@pytest.fixture
def book(result, tmp_path):
    result.write_questions(tmp_path / "asked.xlsx")
    book = openpyxl.load_workbook(tmp_path / "asked.xlsx")
    book["Questions"]["C3"] = "R. Field"
    return book


def answer(book, about, text):
    [row] = [row for row in book["Questions"].iter_rows(min_row=6) if row[0].value.startswith(about)]
    row[2].value = text
    return row[2]


def at_site(book, site, about, text):
    sheet = book["By site"]
    [at] = [cell.column for cell in sheet[3] if cell.value.startswith(about)]
    [row] = [cell.row for cell in sheet["A"] if cell.value == site]
    sheet.cell(row, at, text)


def send(result, book, tmp_path):
    book.save(tmp_path / "back.xlsx")
    return {each["about"]: each["problem"] for each in result.take_replies(tmp_path / "back.xlsx")}


def listed(book, sheet, cell):
    [rule] = [each for each in sheet.data_validations.dataValidation if cell.coordinate in each.sqref]
    return [row[0].value for row in book["Lists"][rule.formula1.partition("!")[2].replace("$", "")]]


def test_answers_pass_the_gate_under_the_scientists_name_and_a_site_keeps_its_own(result, book, tmp_path):
    assert "frozen" in listed(book, book["Questions"], answer(book, "storage conditions", "Frozen"))
    answer(book, "elevation", 120)
    answer(book, "collection date", datetime.date(2021, 6, 14))
    answer(book, "pH", "66")
    answer(book, "growth facility", "don't know")
    at_site(book, "South", "elevation", "1000 ft")
    book["Questions"].insert_rows(2)
    book["Questions"].insert_cols(1)
    problems = {about: text for about, text in send(result, book, tmp_path).items() if text}
    assert problems.keys() == {"pH (optional)", "growth facility"}
    assert [row["elev"] for row in result.rows()] == [120, 120, 304.8, 120]
    assert {(row["store_cond"], row["collection_date"]) for row in result.rows()} == {
        ("frozen", "2021-06-14")
    }
    assert {each.actor for each in result._job.review().answers if each.decision.action.op == "set"} == {
        "R. Field"
    }
    assert any("R. Field answered about pH (optional): 66" in each["reason"] for each in result.placeholders)


def test_a_site_whose_answer_is_refused_does_not_get_the_general_one(result, book, tmp_path):
    answer(book, "collection date", "2020-07")
    at_site(book, "South", "collection date", "8/4/20")
    at_site(book, "East", "collection date", "ask Dave")
    book["By site"]["K4"] = "this site flooded"
    assert "beside no question" in send(result, book, tmp_path)["By site, at North"]
    assert [row.get("collection_date") for row in result.rows()] == ["2020-07", "2020-07", None, None]
    [question] = [each for each in result.placeholders if each["id"] == "missing:collection_date"]
    assert "8/4/20" in question["reason"] and "ask Dave" in question["reason"]


def test_a_remark_or_a_second_thought_waits_for_the_curator(result, book, tmp_path):
    def assumed():
        return [each["reason"] for each in result.placeholders if each["id"].startswith("assumption:fill")]

    answer(book, "growth facility", "field").offset(column=2).value = "except East"
    answer(book, "elevation", 120)
    send(result, book, tmp_path)
    assert assumed() == ["R. Field added a remark: except East"]
    answer(book, "elevation", 210)
    assert "applied before" in send(result, book, tmp_path)["growth facility"]
    assert "The earlier answer was '120'." in assumed() and result.rows()[0]["elev"] == 210


def test_a_late_or_repeated_answer_overwrites_nothing(result, book, tmp_path):
    answer(book, "elevation", 120)
    result.answer("missing:elev", "7")
    assert "was settled" in send(result, book, tmp_path)["elevation, meters"]
    assert {row["elev"] for row in result.rows()} == {7}


def test_a_yes_confirms_only_what_was_asked(result, tmp_path):
    result.apply({"op": "set", "slot": "elev", "value": "5", "assumption": "A guess."})
    result.write_questions(tmp_path / "asked.xlsx")
    book = openpyxl.load_workbook(tmp_path / "asked.xlsx")
    book["Questions"]["C3"] = "R. Field"
    answer(book, "elevation", "Yes, that is right")
    result.apply({"op": "set", "slot": "elev", "value": "500", "assumption": "A guess."})
    assert "has changed" in send(result, book, tmp_path)["elevation, meters"]


@pytest.mark.parametrize(
    ("cell", "text", "cause"),
    [
        ("C3", None, "who answered"),
        ("F3", "other", "another job"),
        ("C5", "x", "not a workbook of questions"),
    ],
)
def test_a_workbook_that_cannot_be_trusted_is_refused_whole(result, book, tmp_path, cell, text, cause):
    answer(book, "elevation", 120)
    book["Questions"][cell] = text
    with pytest.raises(HarmonizerError, match=cause):
        send(result, book, tmp_path)
    assert "elev" not in result.rows()[0]


def test_no_cell_is_a_formula_and_no_file_is_replaced(result, book, tmp_path):
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    with pytest.raises(HarmonizerError, match="another path"):
        result.write_questions(tmp_path / "samples.csv")


def test_a_template_guides_and_its_blank_columns_raise_no_question(settings, tmp_path):
    target = load_target("nmdc", settings)
    book = openpyxl.load_workbook(io.BytesIO(template(target, target.schema.interface("soil"))))
    sheet = book.active
    headers = {cell.value: cell for cell in sheet[1]}
    assert (
        headers["sample storage temperature"].number_format == '@" (°C) *"'
        and "*" not in headers["pH"].number_format
    )
    assert "frozen" in listed(book, sheet, sheet.cell(2, headers["storage conditions"].column))
    for row, name in enumerate(("S1", "S2"), start=2):
        for title, value in (("sample name", name), ("sample storage temperature", "-80"), ("pH", 6.5)):
            sheet.cell(row, headers[title].column, value)
    book.save(tmp_path / "filled.xlsx")
    result = harmonizer.run(tmp_path / "filled.xlsx", agent=False)
    assert result.rows()[0] == {"samp_name": "S1", "samp_store_temp": -80, "ph": 6.5}
    assert {each["kind"] for each in result.placeholders} == {"required"}
