"""Rows that a workbook hides or strikes through, and stray cells far from its table."""

import json

import openpyxl
import pytest
import xlsxwriter
import xlwt
from odf import opendocument, style
from odf import table as ods
from odf.text import P
from typer.testing import CliRunner

import harmonizer
from harmonizer.cli import app
from harmonizer.errors import Rejected, UnreadableInput
from harmonizer.tables import ReadOptions, read_tables

ROWS = [["sample_name", "site", "ph"], *([f"S{number}", "Oak", f"6.{number}"] for number in range(1, 6))]


def save_xlsx(path, rows=ROWS, hidden=(), struck=(), far=None):
    """`hidden` has rows, `struck` has cells, and `far` is one more filled cell, all counted from 0."""
    with xlsxwriter.Workbook(path) as book:
        sheet, line = book.add_worksheet("Data"), book.add_format({"font_strikeout": True})
        for row, values in enumerate(rows):
            sheet.set_row(row, options={"hidden": row in hidden})
            for at, value in enumerate(values):
                sheet.write(row, at, value, line if (row, at) in struck else None)
        if far:
            sheet.write(*far, "x")
    return path


def save_xls(path, rows=ROWS, hidden=(), struck=(), far=None):
    book, line = xlwt.Workbook(), xlwt.easyxf("font: struck_out on")
    sheet = book.add_sheet("Data")
    for row, values in enumerate(rows):
        sheet.row(row).hidden = row in hidden
        for at, value in enumerate(values):
            sheet.write(row, at, value, *[line] * ((row, at) in struck))
    if far:
        sheet.write(*far, "x")
    book.save(path)
    return path


def save_ods(path, rows=ROWS, hidden=(), struck=(), far=None):
    def add_cell(row, text, **attributes):
        row.addElement(cell := ods.TableCell(valuetype="string", **attributes))
        cell.addElement(P(text=text))

    book = opendocument.OpenDocumentSpreadsheet()
    book.styles.addElement(withdrawn := style.Style(name="withdrawn", family="table-cell"))
    withdrawn.addElement(style.TextProperties(textlinethroughstyle="solid"))
    book.automaticstyles.addElement(style.Style(name="ce1", family="table-cell", parentstylename="withdrawn"))
    book.spreadsheet.addElement(sheet := ods.Table(name="Data"))
    for number, values in enumerate(rows):
        visibility = ("filter", "collapse")[number % 2] if number in hidden else "visible"
        sheet.addElement(row := ods.TableRow(visibility=visibility))
        for at, value in enumerate(values):
            add_cell(row, value, **{"stylename": "ce1"} if (number, at) in struck else {})
    if far:
        sheet.addElement(gap := ods.TableRow(numberrowsrepeated=far[0] - len(rows)))
        gap.addElement(ods.TableCell())
        sheet.addElement(row := ods.TableRow())
        row.addElement(ods.TableCell(numbercolumnsrepeated=far[1]))
        add_cell(row, "x")
    book.save(str(path))
    return path


each_format = pytest.mark.parametrize("save", [save_xlsx, save_xls, save_ods])
MARKS = {"hidden": (2, 3), "struck": {(5, 0), (5, 1), (5, 2)}}


@each_format
@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ["S1", "S2", "S3", "S4", "S5"]),
        ({"hidden_rows": "skip"}, ["S1", "S4", "S5"]),
        ({"hidden_rows": "keep", "struck_rows": "skip"}, ["S1", "S2", "S3", "S4"]),
    ],
)
def test_each_kind_of_marked_row_is_kept_or_skipped(tmp_path, save, options, names):
    (table,) = read_tables(save(tmp_path / "book.ods", **MARKS), ReadOptions(**options))
    assert table.column("sample_name").texts() == names
    assert {each.how: each.lines for each in table.marked} == {"hidden": (3, 4), "struck through": (6,)}


@each_format
def test_a_struck_name_marks_its_row_and_a_struck_value_is_asked_about(tmp_path, save):
    (table,) = read_tables(save(tmp_path / "book.ods", struck={(1, 0), (2, 2)}))
    assert [each.lines for each in table.marked] == [(2,)]
    (doubt,) = [note for note in table.notes if note.uncertain]
    assert "struck-through text in 'C3'" in doubt.message


def test_a_correction_within_a_cell_is_asked_about(tmp_path, doubts):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for row, values in enumerate(ROWS):
            sheet.write_row(row, 0, values)
        sheet.write_rich_string("B3", book.add_format({"font_strikeout": True}), "Oak", " Elm")
    assert doubts(read_tables(tmp_path / "book.xlsx")[0]) == {"struck-cells"}


def test_marks_outside_the_data_raise_nothing(tmp_path, doubts):
    (table,) = read_tables(save_xlsx(tmp_path / "book.xlsx", [["Title"], *ROWS, []], (0, 7), {(0, 0)}))
    assert (table.marked, doubts(table)) == ((), set())


def test_a_hidden_column_is_a_hidden_sample_of_a_transposed_sheet(tmp_path):
    book = openpyxl.Workbook()
    for row in zip(*ROWS, strict=True):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = True
    book.save(tmp_path / "book.xlsx")
    (table,) = read_tables(tmp_path / "book.xlsx", ReadOptions(transposed=True, hidden_rows="skip"))
    assert table.column("sample_name").texts() == ["S1", "S3", "S4", "S5"]


def test_skipping_every_row_is_refused(tmp_path):
    with pytest.raises(UnreadableInput, match="only hidden or struck-through rows"):
        read_tables(save_xlsx(tmp_path / "book.xlsx", hidden=range(1, 6)), ReadOptions(hidden_rows="skip"))


def asked(result):
    return {each["id"] for each in result.placeholders if "_rows:" in each["id"]}


def test_the_answers_reach_the_rows_the_row_map_and_a_replay(tmp_path):
    path = save_xlsx(tmp_path / "cores.xlsx", **MARKS)
    result = harmonizer.run(path, interface="soil", header_row=1, agent=False)
    assert asked(result) == {"note:hidden_rows:cores.xlsx", "note:struck_rows:cores.xlsx"}
    with pytest.raises(Rejected, match="keep, skip"):
        result.answer("note:hidden_rows:cores.xlsx", "perhaps")
    result.answer("note:hidden_rows:cores.xlsx", "skip")
    result.answer("note:struck_rows:cores.xlsx", "keep")
    assert result.file("row_map.csv").read_text().splitlines()[1:] == [
        "0,soil_data,0,",
        "1,,,hidden in the workbook",
        "2,,,hidden in the workbook",
        "3,soil_data,1,",
        "4,soil_data,2,",
    ]
    read = {"op": "read", "file": "cores.xlsx", "header_row": 1, "hidden_rows": "skip", "struck_rows": "keep"}
    steps = json.loads(result.file("recipe.json").read_text())["steps"]
    assert any(read.items() <= step.items() for step in steps)
    for each in (
        result,
        harmonizer.run(path.rename("june.xlsx"), recipe=result.file("recipe.json"), agent=False),
    ):
        assert ([row["samp_name"] for row in each.rows()], asked(each)) == (["S1", "S4", "S5"], set())


def test_flags_leave_the_rows_out(tmp_path):
    path = save_xlsx(tmp_path / "cores.xlsx", **MARKS)
    flags = ["--hidden-rows", "keep", "--struck-rows", "skip", "--no-agent", "--out", "out"]
    assert CliRunner().invoke(app, ["run", str(path), *flags]).exit_code == 0
    assert (tmp_path / "out/row_map.csv").read_text().endswith("4,,,struck through in the workbook\n")


@pytest.mark.parametrize(
    ("save", "far", "address"),
    [
        (save_xlsx, (1_048_575, 0), "A1048576"),
        (save_xlsx, (2, 16_383), "XFD3"),
        (save_xlsx, (1_048_575, 16_383), "XFD1048576"),
        (save_ods, (1_048_575, 16_383), "XFD1048576"),
        (save_xls, (65_535, 1), "B65536"),
        (save_xls, (2, 255), "IV3"),
    ],
)
def test_a_far_cell_is_named_and_the_table_is_read_without_it(tmp_path, cells, save, far, address):
    (table,) = read_tables(save(tmp_path / "book.ods", far=far))
    assert cells(table) == {name: values for name, *values in zip(*ROWS, strict=True)}
    (note,) = table.notes
    assert note.uncertain and f"skipped '{address}'" in note.message


def test_a_table_far_below_its_title_is_no_stray(tmp_path):
    (table,) = read_tables(save_xlsx(tmp_path / "book.xlsx", [["Title"], *[[]] * 20_000, *ROWS]))
    assert table.row_count == 5


def test_a_sheet_with_too_many_far_cells_is_refused_by_its_last_one(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "sample"
    for row in range(200):
        book.active.cell(1_048_576 - row, 16_384, 1)
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(UnreadableInput, match="from A1 to XFD1048576"):
        read_tables(tmp_path / "book.xlsx")
