import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harmonizer.errors import HarmonizerError, UnreadableInput
from harmonizer.tables import ReadOptions, delimited, raw_rows, read_tables, sheet_names
from harmonizer.tables.decoding import MIXED

quick = settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))


@pytest.fixture(params=["csv module", "arrow"])
def parser(request, monkeypatch):
    if request.param == "arrow":
        monkeypatch.setattr(delimited, "LARGE", 0)


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", ", "   "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_cells_stay_as_written_whatever_parts_them(read, cells, parser, delimiter, line_end):
    rows = [["id", "a", "b"], ["007", "3.10", "NA"], ["12E3", "1", "TRUE"]]
    table = read(line_end.join(map(delimiter.join, rows)))
    assert cells(table) == {"id": ["007", "12E3"], "a": ["3.10", "1"], "b": ["NA", "TRUE"]}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("id;depth, m\nA;0,5\nB;1,5\n", ["id", "depth, m"]),
        ("id,taxon\nA,k;p;c;o\nB,k;p;c;o\n", ["id", "taxon"]),
        ("id\tplace, region, country\nA\tx, y, z\n", ["id", "place, region, country"]),
        ("Sample name\nPlot 1\nPlot 2\n", ["Sample name"]),
        ("sep=:\nid:ph\nA:6\n", ["id", "ph"]),
        ("| id | ph |\n|---|---|\n| A | 6 |\n", ["id", "ph"]),
    ],
)
def test_the_delimiter_is_told_from_punctuation_in_cells(read, text, names):
    assert list(read(text).by_name) == names


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("a;b;c\n6,5;1,234;x\n", [",", ",", ""]),
        ("a;b\n1.234,5;45.123\n", [",", ""]),
        ("a\tb\nx\t1,234\n", ["", ""]),
        ('a,b\n1.234,"1,234.5"\n', [".", "."]),
        ("a;b\n6,5;1\n6.5;2\n", ["", ""]),
    ],
)
def test_the_decimal_mark_is_set_only_where_the_file_shows_it(read, text, marks):
    assert [column.decimal_mark for column in read(text).columns] == marks


@pytest.mark.parametrize(
    ("encoding", "place"),
    [
        *((each, "Río Doñana") for each in ("utf-8-sig", "utf-16", "utf-32")),
        *((each, place) for each in ("cp1252", "mac_roman") for place in ("Müritz", "Sète")),
        ("cp1252", "4 °C"),
        ("cp1252", "O’Hare – north"),
        ("cp1250", "Białowieża"),
        ("cp1251", "Озеро Байкал, южный берег"),
        ("cp932", "琵琶湖の北にある森"),
    ],
)
def test_encodings_are_recognised(read, encoding, place):
    assert read(f"id;site\r\nA;{place}\r\n".encode(encoding)).column("site").texts() == [place]


def test_rows_pasted_from_two_encodings_are_a_question_until_that_is_stated(read, doubts):
    content = "id,site\nA,Río\n".encode() + "B,Müritz\n".encode("cp1252")
    assert doubts(read(content)) == {"encoding"}
    assert read(content, encoding=MIXED + "cp1252").column("site").texts() == ["Río", "Müritz"]


@pytest.mark.parametrize("header", ["BMI", "MZ", "ID3"])
def test_a_header_that_starts_like_a_binary_format_is_text(read, header):
    assert read(f"{header},site\n1,Río\n2,Oak\n").column("site").texts() == ["Río", "Oak"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_must_be_stated(read, encoding):
    content = "id,site\nA,Río\n".encode(encoding)
    with pytest.raises(UnreadableInput, match="If it is UTF-16 text, choose that encoding"):
        read(content)
    assert read(content, encoding=encoding).column("site").texts() == ["Río"]


def test_an_accent_late_in_a_long_file_is_seen(read):
    content = "id,site\n" + "A,Oak\n" * 50_000 + "B,Río\n"
    assert read(content).column("site").text(50_000) == "Río"


def test_a_file_cut_within_a_character_is_a_question(read, doubts):
    assert "encoding" in doubts(read("id,site\nA,Río\nB,Bogotá".encode()[:-1]))


def test_an_unusual_encoding_is_a_question_until_it_is_given(read, doubts):
    content = "id,site\nA,Müritz\n".encode("mac_roman")
    assert doubts(read(content)) == {"encoding"}
    assert not doubts(read(content, encoding="mac_roman"))


def test_zeros_protected_by_a_formula_are_text(read):
    assert read('id,ph\n="007",6\n').column("id").texts() == ["007"]


def test_invisible_differences_are_removed(read):
    assert read("id,site\nA,\u200bRi\u0301o\xa0Sur \n").column("site").texts() == ["Río Sur"]


def test_rows_are_counted_as_a_spreadsheet_shows_them(read, parser):
    table = read('Title\nid,note,ph\nA,"two\nlines",6\n\nB, 5" core ,7\nSource: field book\n')
    assert table.column("note").texts() == ["two\nlines", '5" core']
    assert table.column("ph").lines.tolist() == [3, 5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"id,ph\n", "no rows"),
        (b"id,depth,temp\n,cm,degC\n", "no rows"),
        (bytes(range(256)) * 4, "binary"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<!DOCTYPE html><html>", "HTML"),
        (b'[{"id": 1},\n{"id": 2}]', "JSON"),
        (b'id,site\nA,"Oak\nB,Elm\n', "line 2 that is not closed"),
        (b'id,site\nA,Oak\nB,"Elm', "line 3 that is not closed"),
        (b'id,site\nA,"Oak\nB,Elm\nC,"Ash"\n', "line 2 that is not closed"),
        (
            b"These samples were taken in May.\nThey were kept on ice, then frozen at the lab.\n",
            "running text",
        ),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(read, parser, content, cause):
    with pytest.raises(UnreadableInput, match=cause):
        read(content)


def test_ditto_marks_that_pair_up_are_asked_about(read, doubts, parser):
    assert "quoted-rows" in doubts(read('id,site,ph\nA,Oak,6\nB,",7\nC,",8\n'))


@pytest.mark.parametrize(
    "options", [{"encoding": "klingon"}, {"encoding": "ascii"}, {"delimiter": "ab"}, {"sheet": "x"}]
)
def test_options_that_cannot_apply_are_refused(read, options):
    with pytest.raises(HarmonizerError):
        read("id,site\nA,Río\n", **options)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UnreadableInput, match="cannot be opened"):
        read_tables(tmp_path / "absent.csv")


def test_the_preview_shows_rows_as_they_stand(write):
    path = write("Title\n\nid;ph\nA;6\nB;7\n", "named-wrongly.xlsx")
    assert raw_rows(path, ReadOptions(), 4) == [["Title", ""], ["", ""], ["id", "ph"], ["A", "6"]]
    assert sheet_names(path) == []


@quick
@given(
    st.lists(st.text('ab1 ,;\t"\n#é', max_size=8).map(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_text_in_a_cell_comes_back_unchanged(read, parser, texts, delimiter):
    stream = io.StringIO()
    rows = [[f"S{number}", text, number, "soil"] for number, text in enumerate(texts)]
    csv.writer(stream, delimiter=delimiter).writerows([["id", "note", "depth", "type"], *rows])
    assert read(stream.getvalue()).column("note").texts() == texts


PIECES = [
    *',,,;\t\n\n\n"# ',
    "1",
    "2.5",
    "S1",
    "pH",
    "cm",
    "Total",
    "NA",
    "unit",
    "id",
    "date",
    "TOA5",
    "\0",
    "é",
]


@quick
@given(
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | st.binary(max_size=60),
    st.sampled_from([{}, {}, {"transposed": True}, {"header_row": 0}, {"header_row": 2}]),
)
def test_any_content_gives_a_table_or_a_clear_refusal(read, parser, content, options):
    try:
        table = read(content, **options)
    except UnreadableInput:
        return
    assert {len(column) for column in table.columns} == {table.row_count} != {0}
    assert len(table.by_name) == len(table.columns)
