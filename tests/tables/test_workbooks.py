import random
from datetime import date, datetime, time

import openpyxl
import pytest
import xlwt
from odf import opendocument
from odf import table as ods
from odf.text import P

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.tables import ReadOptions, raw_rows, read_inputs, read_tables, sheet_names

SAMPLES = [["sample", "depth", "ph"], ["A", 5, 6.5], ["B", 10, 7.25]]
TYPED = [
    (7, "General", "7"),
    (0.1 + 0.2, "General", "0.3"),
    (0.00002, "0.00E+00", "0.00002"),
    (123456789012345, "General", "123456789012345"),
    (6.54321, "0.0", "6.54321"),
    (1500, "#,##0.00", "1500"),
    (7, "000", "007"),
    (7, '"S"00', "S07"),
    (5, '0" cm"', "5 cm"),
    (0.255, "0%", "25.5%"),
    ("007", "General", "007"),
    (True, "General", "TRUE"),
    (date(2021, 5, 3), "d-mmm-yy", "2021-05-03"),
    (date(2021, 5, 1), "mmm-yy", "2021-05"),
    (date(2021, 5, 3), "mmm-yy", "2021-05-03"),
    (datetime(2021, 5, 3, 10, 0), "yyyy-mm-dd hh:mm", "2021-05-03 10:00"),
    (datetime(2021, 5, 3, 10, 0, 7), "yyyy-mm-dd hh:mm:ss", "2021-05-03 10:00:07"),
    (time(9, 30), "h:mm", "09:30"),
    (-9999, "yyyy-mm-dd", "-9999"),
]


def save_xlsx(path, sheets, change=lambda book: None):
    """A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, at, value, code in _cells(rows):
            sheet.cell(row + 1, at + 1, value).number_format = code
    change(book)
    book.save(path)
    return path


def save_xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, at, value, code in _cells(rows):
            sheet.write(row, at, value, xlwt.easyxf(num_format_str=code))
    book.save(path)
    return path


def save_ods(path, sheets):
    """A cell is a value, or the text shown and the cell's attributes."""
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := ods.Table(name=name))
        for values in rows:
            sheet.addElement(row := ods.TableRow())
            for value in values:
                shown, attributes = value if isinstance(value, tuple) else (value, {"valuetype": "string"})
                row.addElement(cell := ods.TableCell(**attributes) if shown else ods.CoveredTableCell())
                if shown:
                    cell.addElement(P(text=str(shown)))
    book.save(str(path))
    return path


def _cells(rows):
    for row, values in enumerate(rows):
        for at, value in enumerate(values):
            yield row, at, *(value if isinstance(value, tuple) else (value, "General"))


@pytest.mark.parametrize("save", [save_xlsx, save_xls])
def test_typed_cells_become_the_text_that_was_meant(tmp_path, save):
    rows = [["id", "value"], *([(3.1, "0.00"), (value, code)] for value, code, _ in TYPED)]
    (table,) = read_tables(save(tmp_path / "book.csv", {"Data": rows}))
    assert table.column("value").texts() == [text for _, _, text in TYPED]
    assert table.column("id").values == ["3.10"]
    assert table.column("value").decimal_mark == "."


def test_ods_cells_keep_their_meaning(tmp_path, cells):
    rows = [
        ["id", "site", "wet", "day"],
        [
            ("007", {"valuetype": "float", "value": 7}),
            ("Oak", {"valuetype": "string", "numberrowsspanned": 2}),
            ("26%", {"valuetype": "percentage", "value": 0.255}),
            ("05/03/21", {"valuetype": "date", "datevalue": "2021-05-03"}),
        ],
        [
            "008",
            "",
            ("#N/A", {"formula": "of:=NA()"}),
            ("May 21", {"valuetype": "date", "datevalue": "2021-05-01"}),
        ],
    ]
    (table,) = read_tables(save_ods(tmp_path / "book.ods", {"Data": rows}))
    assert cells(table) == {
        "id": ["007", "008"],
        "site": ["Oak", "Oak"],
        "wet": ["25.5%", "#N/A"],
        "day": ["2021-05-03", "2021-05"],
    }


def test_errors_are_text_and_doubtful_cells_are_asked_about(tmp_path, doubts):
    rows = [["id", "ph", "sum", "depth"], ["A", "#DIV/0!", "=1+1", (date(2021, 5, 10), "d-mmm")]]
    (table,) = read_tables(save_xlsx(tmp_path / "book.xlsx", {"Data": rows}))
    assert table.column("ph").texts() == ["#DIV/0!"]
    assert doubts(table) == {"uncalculated-formulas", "hidden-year"}


def test_midnight_keeps_its_time_in_a_series(tmp_path):
    rows = [["time", "vwc"], *([(datetime(2021, 5, 3, hour), "m/d/yy h:mm"), 0.2] for hour in range(3))]
    (table,) = read_tables(save_xlsx(tmp_path / "book.xlsx", {"Data": rows}))
    assert table.column("time").text(0) == "2021-05-03 00:00"


def test_merged_cells_hold_for_all_they_span(tmp_path, cells):
    def merge(book):
        for block in ("A1:D1", "A2:A3", "B2:C2", "D2:D3", "D4:D5"):
            book["Data"].merge_cells(block)

    rows = [
        ["Survey"],
        ["id", "Depth", None, "site"],
        [None, "top", "bottom"],
        ["A", 0, 5, "Oak"],
        ["B", 5, 10],
    ]
    (table,) = read_tables(save_xlsx(tmp_path / "book.xlsx", {"Data": rows}, merge))
    assert cells(table) == {
        "id": ["A", "B"],
        "Depth top": ["0", "5"],
        "Depth bottom": ["5", "10"],
        "site": ["Oak", "Oak"],
    }


@pytest.fixture
def book(tmp_path):
    sheets = {
        "README": [["About this file"], ["Samples were taken in May and kept on ice."]],
        "Empty": [],
        "Lists": [["site", "treatment"], ["Oak", "burned"], ["Elm", "mown"]],
        "Scratch": SAMPLES,
        "Columns": [["Variable", "Units", "Description"], ["depth", "cm", "Below the litter"]],
        "Counts": [["otu", "A", "B"], *([f"otu{number}", 1, 2] for number in range(30))],
        "Field": SAMPLES,
    }
    return save_xlsx(
        tmp_path / "book.xlsx", sheets, lambda book: setattr(book["Scratch"], "sheet_state", "hidden")
    )


def test_the_sheet_of_samples_comes_first(book):
    tables = read_tables(book, name="upload.xlsx")
    assert [table.name for table in tables[:2]] == ["upload.xlsx:Field", "upload.xlsx:Counts"]
    assert len(tables) == len(sheet_names(book)) - 1
    assert raw_rows(book, ReadOptions(), 1) == SAMPLES[:1]


def test_every_sheet_with_content_is_accounted_for(book):
    inputs = read_inputs({"book.xlsx": book})
    assert [table.sheet for table in inputs.tables] == ["Field", "Counts"]
    assert "kept on ice" in inputs.documents["book.xlsx:README"]
    assert all(any(name in note.message for note in inputs.notes) for name in ("Lists", "Scratch", "Columns"))


def test_a_chosen_sheet_still_borrows_from_the_dictionary(book):
    (table,) = read_inputs({"book.xlsx": book}, {"book.xlsx": ReadOptions(sheet="scratch")}).tables
    assert (table.sheet, table.column("depth").unit) == ("Scratch", "cm")


def test_an_unknown_sheet_is_refused_with_the_known_ones(book):
    with pytest.raises(NotFound, match=r"'README'.*'Field'"):
        read_tables(book, ReadOptions(sheet="Feild"))


def test_an_encrypted_workbook_is_named_as_such(write):
    with pytest.raises(UnreadableInput, match="password"):
        read_tables(write(b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le")))


@pytest.mark.parametrize("save", [save_xlsx, save_xls, save_ods])
def test_a_damaged_workbook_is_read_or_refused_without_noise(tmp_path, write, capfd, save):
    whole = save(tmp_path / "book.ods", {"Data": SAMPLES}).read_bytes()
    with pytest.raises(UnreadableInput, match="damaged"):
        read_tables(write(whole[: len(whole) // 5]))
    chance = random.Random(0)
    for _ in range(8):
        damaged = bytearray(whole)
        for _ in range(5):
            damaged[chance.randrange(8, len(whole))] = chance.randrange(256)
        try:
            assert read_tables(write(bytes(damaged)))[0].row_count
        except UnreadableInput as error:
            assert "table.csv" in str(error)
    assert capfd.readouterr().err == ""
