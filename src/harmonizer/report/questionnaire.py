"""The workbook of open questions that goes to the scientist, and the reading of it when it comes back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pydantic import ValidationError

from harmonizer.errors import UnreadableInput
from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.limits import load_limits
from harmonizer.questions.plain import Address, PlainQuestion, plain_questions
from harmonizer.report.entry_cells import EntryCells
from harmonizer.report.review import Review
from harmonizer.tables.grid import Grid
from harmonizer.tables.workbook import is_workbook, read_workbook

FILE = "questions.xlsx"
NAME, ANSWER, REMARKS, KEY = "Your name", "Your answer", "Remarks", "Key"
HEADERS = ("About", "Question", ANSWER, "How to answer", REMARKS, KEY)
SITES = "By site"
MOST = 200
_ADVICE = "Fill in the yellow cells that you can, leave the others blank, and send this file back."


@dataclass(frozen=True)
class Reply:
    address: Address | None
    """None for text that stands beside no question."""
    title: str
    text: str
    remark: str = ""
    site: str = ""


@dataclass(frozen=True)
class Replies:
    job_id: str
    name: str
    replies: Sequence[Reply]


def write_questionnaire(review: Review, job_id: str) -> bytes:
    import xlsxwriter

    questions = plain_questions(review.placeholders, review.state)[:MOST]
    with xlsxwriter.Workbook(stream := BytesIO(), {"in_memory": True}) as book:
        by_site = [each for each in questions if each.sites]
        sheets = [book.add_worksheet(name) for name in ("Questions", *[SITES] * bool(by_site))]
        writer = _Writer(book)
        writer.questions(sheets[0], questions, review.state.table.name, job_id)
        if by_site:
            writer.sites(sheets[1], by_site, likeliest_site_column(review.state) or "")
    return stream.getvalue()


class _Writer:
    def __init__(self, book: Any) -> None:
        self.cells, wrapped = EntryCells(book), {"text_wrap": True, "valign": "top"}
        self.plain, self.bold = book.add_format(wrapped), book.add_format(wrapped | {"bold": True})
        # As text, so that a depth of 5-10 does not become a date.
        self.entry = book.add_format(wrapped | {"num_format": "@", "bg_color": "#FFF2CC", "border": 1})

    def questions(self, sheet: Any, questions: Sequence[PlainQuestion], study: str, job_id: str) -> None:
        for at, width in enumerate((24, 60, 36, 44, 30)):
            sheet.set_column(at, at, width, self.plain)
        sheet.set_column(5, 5, None, None, {"hidden": True})
        self._row(sheet, 0, ("Questions about", study), self.bold)
        self._row(sheet, 1, ("", _ADVICE), self.plain)
        self._row(sheet, 2, ("", NAME, "", "", "", job_id), self.bold)
        sheet.write_blank(2, 2, None, self.entry)
        self._row(sheet, 4, HEADERS, self.bold)
        for row, each in enumerate(questions, start=5):
            hint = each.hint or "Choose from the list."
            hint += f" If it differs by site, use the sheet {SITES!r}." * bool(each.sites)
            title = each.title + " (optional)" * (not each.source.blocking)
            self._row(
                sheet, row, (title, each.text, "", hint, "", each.address.model_dump_json()), self.plain
            )
            sheet.set_row(row, 15 * (1 + max(len(each.text) // 58, len(hint) // 42, 1)))
            self._entry(sheet, row, 2, each)

    def sites(self, sheet: Any, questions: Sequence[PlainQuestion], by: str) -> None:
        sheet.set_column(0, len(questions), 30)
        sheet.freeze_panes(3, 1)
        addresses = (each.address.model_copy(update={"by": by}).model_dump_json() for each in questions)
        self._row(sheet, 0, (KEY, *addresses), self.plain)
        sheet.set_row(0, None, None, {"hidden": True})
        self._row(
            sheet,
            1,
            ("A blank cell gets the answer on the first sheet.", *(each.hint for each in questions)),
            self.plain,
        )
        self._row(sheet, 2, (by, *(each.title for each in questions)), self.bold)
        for row, site in enumerate(dict.fromkeys(site for each in questions for site in each.sites), start=3):
            sheet.write_string(row, 0, site, self.bold)
            for at, each in enumerate(questions, start=1):
                if site in each.sites:
                    self._entry(sheet, row, at, each)

    def _entry(self, sheet: Any, row: int, at: int, question: PlainQuestion) -> None:
        sheet.write_blank(row, at, None, self.entry)
        if question.choices:
            self.cells.guide(sheet, (row, at, row, at), "", "", list(question.choices), not question.is_open)

    @staticmethod
    def _row(sheet: Any, row: int, texts: Sequence[str], style: Any) -> None:
        for at, text in enumerate(texts):
            if text:
                sheet.write_string(row, at, text, style)


def read_questionnaire(data: bytes, name: str) -> Replies:
    """Cells are found by their labels, since people insert rows and columns, and sort."""
    grids = read_workbook(data, name) if is_workbook(data) else []
    for grid in grids:
        load_limits().check_shape(grid.name, grid.height, grid.width)
    sheets = [_rows(grid) for grid in grids if not grid.hidden]
    main = next((rows for rows in sheets if any(ANSWER in row and KEY in row for row in rows)), None)
    if main is None:
        raise UnreadableInput(
            f"{name} is not a workbook of questions. Give {FILE}, filled in and saved as XLSX."
        )
    header = next(row for row in main if ANSWER in row and KEY in row)
    rows = [dict(zip(header, row, strict=True)) for row in main]
    signed = next((own for own, row in zip(rows, main, strict=True) if NAME in row), {})
    answered = [row for row in rows[main.index(header) + 1 :] if row[ANSWER] or row.get(REMARKS)]
    replies = [
        Reply(_address(row[KEY]), row.get("About") or "The first sheet", row[ANSWER], row.get(REMARKS, ""))
        for row in answered
    ]
    by_site = [each for own in sheets if own is not main for each in _site_replies(own, name)]
    return Replies(signed.get(KEY, ""), signed.get(ANSWER, ""), [*by_site, *replies])


def _rows(grid: Grid) -> list[list[str]]:
    return [grid.row(at) for at in grid.used_rows.tolist()]


def _site_replies(rows: Sequence[list[str]], name: str) -> Iterator[Reply]:
    keys = next((row for row in rows if KEY in row), None)
    if keys is None:
        return
    first, by = keys.index(KEY), next((each.by for each in map(_address, keys) if each), "")
    titles = next((row for row in rows if row[first] == by), None)
    if titles is None:
        raise UnreadableInput(f"In {name}, the sheet {SITES!r} has lost its header {by!r}. Put it back.")
    for row in rows[rows.index(titles) + 1 :]:
        for at, text in enumerate(row):
            if text and at != first:
                yield Reply(_address(keys[at]), titles[at] or SITES, text, site=row[first])


def _address(key: str) -> Address | None:
    try:
        return Address.model_validate_json(key)
    except ValidationError:
        return None
