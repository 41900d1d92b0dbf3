"""Separate the rows of data from totals, notes and repeated headers.

Only rows that stand out are looked at one by one. A row that may be a sample stays.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from harmonizer.coded import places_of
from harmonizer.tables.cells import (
    ERROR,
    WORDS,
    Row,
    filled,
    first,
    is_comment,
    is_missing,
    is_quantity,
    phrase,
)
from harmonizer.tables.grid import Grid, excerpt
from harmonizer.tables.model import Note
from harmonizer.tables.origins import Indices

_TAIL = 60
_MAX_SUSPECTS = 5000
_DAY = re.compile(r"\d+([-/.])\d+\1\d")
_NOTE = re.compile(
    r"(notes?|nb|source|sources|legend|key|abbreviations?|comments?|footnotes?)\b\s*(:|$)|[*†‡]|```|-{3}|={3}"
    r"|[^=]{1,20} = \w|\(?\d+ (rows|records)|end of\b|(generated|exported|created|printed)\b|.*:$",
    re.IGNORECASE,
)
# What is said of each kind of row, and whether a person should confirm it.
_SKIPPED = {
    "footer": ("notes, not data", False),
    "totals-row": ("totals or statistics of the other rows", False),
    "repeated-header": ("a repeat of the header", False),
    "empty-row": ("nothing but missing values", False),
    "likely-totals-row": ("totals or statistics, going by the label alone", True),
    "heading": ("a heading or a note, whose text is given to no sample", True),
    "stray-cells": ("stray cells that belong to no sample", True),
    "second-table": ("another table, which needs a sheet or file of its own to be read", True),
}
_KEPT = {
    "possible-totals-row": "may hold totals or statistics",
    "possible-comment": "may have been commented out with #",
    "possible-blank": "holds only a number, like an unused row of a template",
    "possible-heading": "may be a heading or a note, having only one cell",
}


@dataclass(frozen=True)
class Body:
    rows: Indices
    remarks: list[str]
    notes: list[Note]


def find_body(grid: Grid, after: int, header: Row) -> Body:
    rows = grid.used_rows[grid.used_rows > after]
    if not len(rows):
        return Body(rows, [], [])
    kinds = _RowClassifier(grid, rows, header).kinds()
    by_kind = defaultdict(list)
    for at in sorted(kinds):
        by_kind[kinds[at]].append(at)
    notes = []
    for kind, found in by_kind.items():
        where = f"{grid.place(found)} ({excerpt(grid.line(found[0]))})"
        if kind in _SKIPPED:
            notes.append(grid.note(kind, f"skipped {where} as {_SKIPPED[kind][0]}.", _SKIPPED[kind][1]))
        else:
            notes.append(grid.note(kind, f"kept {where} as data, though it {_KEPT[kind]}.", uncertain=True))
    skipped = sorted(at for at, kind in kinds.items() if kind in _SKIPPED)
    remarks = [grid.line(at) for at in skipped[:200] if kinds[at] not in ("repeated-header", "empty-row")]
    return Body(rows[~np.isin(rows, skipped)], remarks, notes)


class _RowClassifier:
    def __init__(self, grid: Grid, rows: Indices, header: Row) -> None:
        self.grid, self.rows, self.header = grid, rows, header
        self.usual_fill = float(np.quantile(grid.fill[rows[:1000]], 0.75, method="lower"))
        full = rows[grid.fill[rows] >= self.usual_fill / 2]
        gaps = np.flatnonzero(np.diff(full) > 1)
        # Profile only the first block of rows, in case another table follows.
        self.sample = full[: min(40, gaps[0] + 1) if len(gaps) and gaps[0] else 40].tolist()
        self.profile = grid.profile(self.sample)
        self.usual = np.count_nonzero(grid.codes[:, self.sample], axis=1) >= 0.7 * len(self.sample)
        self.key = int(self.usual.argmax())

    def kinds(self) -> dict[int, str]:
        rows = self.rows
        kinds: dict[int, str] = {}
        after_gap = rows[1:][np.diff(rows) > 1].tolist()
        for at in after_gap[:200]:
            if self._starts_table(at) or self._starts_calculation(at):
                kinds = dict.fromkeys(rows[rows >= at].tolist(), "second-table")
                rows = self.rows = rows[rows < at]
                break
        for at in self._unusual_rows():
            if kind := self._classify(at):
                kinds[at] = kind
        tail = rows[1:][-_TAIL:].tolist()
        last_gap = max((at for at in after_gap if at in tail), default=self.grid.height)
        for at in reversed(tail):
            kind = kinds.get(at, "")
            if kind not in _SKIPPED:
                kind = self._classify_last(at, at >= last_gap, tail) or kind
            if kind:
                kinds[at] = kind
            if kind not in _SKIPPED:
                break
        return kinds

    def _unusual_rows(self) -> list[int]:
        grid, rows, key = self.grid, self.rows, self.key
        values = grid.values[key]
        marked = {
            self.header[key],
            "NA",
            "N/A",
            *(form for word in WORDS["summaries"] for form in (word, word.capitalize(), word.upper())),
        }
        joined = "\0".join(values).lower()
        if any(word in joined for word in WORDS["statistics"]):
            marked.update(filter(_names_a_statistic, values))
        if "#" in joined or "//" in joined:
            marked.update(text for text in values if text.startswith(("#", "//")))
        codes = places_of(values, marked)
        stands_out = np.isin(grid.codes[key, rows], codes) & (grid.codes[key, rows] > 0)
        is_sparse = (grid.fill[rows] == 1) | (grid.codes[key, rows] == 0)
        return [*rows[stands_out][:_MAX_SUSPECTS].tolist(), *rows[is_sparse][-_MAX_SUSPECTS:].tolist()]

    def _starts_table(self, at: int) -> bool:
        grid = self.grid
        start = next((each for each in [at, *grid.rows_after(at, 2)] if grid.fill[each] > 1), at)
        row, below = grid.row(start), grid.rows_after(start, 10)
        names = filled(row)
        if len(set(names)) < max(2, len(names)) or any(map(is_quantity, names)) or self._repeats_header(row):
            return False
        if self.profile.resembles(self.key, row[self.key]) or not self.profile.labels(row) or not below:
            return False
        following = grid.profile(below)
        return (
            bool(following.numeric)
            and len(following.labels(row)) == len(following.numeric)
            and not self.profile.count_fitting(row)
        )

    def _starts_calculation(self, at: int) -> bool:
        """Whether a block of calculations starts here: it has captions, and no row is like a sample."""
        rows = [self.grid.row(each) for each in (at, *self.grid.rows_after(at, 12))]
        is_captioned = any(len(self.profile.labels(row)) > 1 for row in rows[:3])
        has_figures = sum(sum(map(is_quantity, row)) > 1 for row in rows) > 1
        return is_captioned and has_figures and all(map(self._is_out_of_line, rows))

    def _is_out_of_line(self, row: Row) -> bool:
        if self._repeats_header(row) or _names_a_control(row[self.key]):
            return False
        if self.key not in self.profile.numeric and self.profile.resembles(self.key, row[self.key]):
            return False
        usual = np.flatnonzero(self.usual).tolist()
        in_line = sum(bool(row[at]) and is_quantity(row[at]) == (at in self.profile.numeric) for at in usual)
        return in_line <= 0.7 * len(usual)

    def _repeats_header(self, row: Row) -> bool:
        same = sum(
            bool(name) and text.lower() == name.lower() for text, name in zip(row, self.header, strict=True)
        )
        return same >= max(2, 0.8 * len(filled(row)))

    def _classify(self, at: int) -> str | None:
        row = self.grid.row(at)
        cells = filled(row)
        if self._repeats_header(row):
            return "repeated-header"
        if self.usual_fill > 1 and all(text in ("NA", "N/A") or ERROR.fullmatch(text) for text in cells):
            return "empty-row"
        if is_comment(row) and cells[0].lower() != "#start_data":
            return self._classify_comment(row)
        if phrase(cells[0]) in WORDS["summaries"]:
            if self._is_numbers_with_label(row) and self._lacks_usual_text(row):
                return "totals-row"
            return None if self._is_category(row) else "possible-totals-row"
        if _names_a_statistic(cells[0]) and self._has_few_statistics(row.index(cells[0])):
            is_plain = self._is_numbers_with_label(row) and self._lacks_usual_text(row)
            return "totals-row" if is_plain else "possible-totals-row"
        named = [column for column, name in enumerate(self.header) if name]
        if len(named) > 2 and not any(row[: named[-1] + 1]) and not self.usual[named[-1] + 1 :].any():
            return "stray-cells"
        if len(cells) == 1 and self.usual_fill > 1:
            return self._classify_lone_cell(at, row.index(cells[0]), cells[0])
        return None

    def _has_few_statistics(self, column: int) -> bool:
        """Whether few rows name a statistic. In a table of means, those are the samples."""
        seen = self.profile.seen[column]
        return 2 * sum(count for text, count in seen.items() if _names_a_statistic(text)) < seen.total()

    def _classify_comment(self, row: Row) -> str | None:
        cells = filled(row)
        if self.usual_fill == 1 or (self.profile.is_empty and len(cells) > 1):
            return None  # Every name starts with #.
        is_like_data = self.profile.count_fitting(row) or self.profile.resembles(self.key, cells[0][1:])
        is_full = len(cells) >= self.usual_fill and " " not in cells[0]
        return "possible-comment" if len(cells) > 1 and (is_like_data or is_full) else "footer"

    def _classify_lone_cell(self, at: int, column: int, text: str) -> str | None:
        if column != self.key:
            return None
        if self.profile.resembles(column, text):
            return "possible-blank" if text.isdigit() and self.usual_fill > 2 else None
        is_banner = any(merge.top == at and merge.right - merge.left > 1 for merge in self.grid.merges)
        if is_banner or self._is_prose(column, text):
            return "footer" if _NOTE.match(text) or len(text.split()) > 6 or text.endswith(".") else "heading"
        return "possible-heading" if self.usual_fill > 2 else None

    def _is_prose(self, column: int, text: str) -> bool:
        seen = self.profile.seen[column]
        usual_words = max((len(value.split()) for value in seen), default=0)
        is_marked = bool(_NOTE.match(text)) and not any(map(_NOTE.match, seen))
        return is_marked or (len(text.split()) >= max(4, usual_words + 2) and not _names_a_control(text))

    def _classify_last(self, at: int, after_gap: bool, tail: list[int]) -> str | None:
        """Classify a row below which there is no data. None if it is a sample."""
        row = self.grid.row(at)
        if self.usual_fill < 2:
            return None
        if self._is_summary(row, tail) and not self._is_category(row):
            return "totals-row" if self._lacks_usual_text(row) or self._adds_up(at) else "likely-totals-row"
        if self.profile.resembles(self.key, row[self.key]):
            return None
        is_unnamed = not row[self.key] and all(map(is_quantity, filled(row)))
        if (
            (is_unnamed or phrase(first(row)) in WORDS["summaries"])
            and not self._is_category(row)
            and self._adds_up(at)
        ):
            return "totals-row"
        if is_unnamed and self.grid.fill[at] > 1:
            return "possible-totals-row" if self._lacks_usual_text(row) else None
        return self._classify_remark(row, after_gap)

    def _classify_remark(self, row: Row, after_gap: bool) -> str | None:
        cells = filled(row)
        lead = row.index(cells[0])
        is_sparse = len(cells) <= max(2, self.usual_fill / 3)
        if is_sparse and cells[0].endswith(":"):
            return "footer"
        if len(cells) == 1 and lead != self.key and self.usual_fill > 3:
            return "footer" if self._is_prose(lead, cells[0]) else "stray-cells"
        if (
            self.profile.count_fitting(row)
            or any(map(is_missing, cells[1:]))
            or not (is_sparse or self.profile.labels(row))
        ):
            return None
        if self._is_prose(lead, cells[0]):
            return "footer" if after_gap or _NOTE.match(cells[0]) else "heading"
        is_no_name = len(cells) > 1 or lead in self.profile.numeric or " " in cells[0]
        is_no_name &= not _names_a_control(cells[0])
        return "stray-cells" if after_gap and is_sparse and is_no_name and self.usual_fill > 2 else None

    def _is_summary(self, row: Row, tail: list[int]) -> bool:
        label = phrase(first(row))
        if not self._is_numbers_with_label(row):
            return False
        if label in WORDS["short_summaries"]:
            others = {phrase(first(self.grid.row(at))) for at in tail[-8:]}
            is_beside = others & WORDS["summaries"] or any(map(_names_a_statistic, others))
            return bool(is_beside) or {"min", "max"} <= others
        opens_as_one = (
            label.partition(" ")[0] in WORDS["summaries"] or label.rpartition(" ")[2] in WORDS["summaries"]
        )
        return label in WORDS["summaries"] or (opens_as_one and self._lacks_usual_text(row))

    def _is_numbers_with_label(self, row: Row) -> bool:
        return all(
            is_quantity(text) or ERROR.fullmatch(text) or text in ("NA", "-") for text in filled(row)[1:]
        )

    def _lacks_usual_text(self, row: Row) -> bool:
        """Whether a column in which the samples have names, categories or dates is blank."""
        return any(
            at not in self.profile.numeric or all(map(_DAY.match, self.profile.seen[at]))
            for at in np.flatnonzero(self.usual).tolist()
            if not row[at]
        )

    def _is_category(self, row: Row) -> bool:
        """Whether the label is a category of its column, as "Total" is beside "Dissolved"."""
        column = row.index(first(row))
        code = self.grid.values[column].index(row[column])
        return bool(np.count_nonzero(self.grid.codes[column, self.rows] == code) > 1)

    def _adds_up(self, at: int) -> bool:
        """Whether most of the row's numbers are the sums or means of those above."""
        above = self.rows[self.rows < at]
        above = above[self.grid.fill[above] >= self.usual_fill / 2]
        checks = []
        for column, text in [
            (column, text) for column, text in enumerate(self.grid.row(at)) if is_quantity(text)
        ][:5]:
            numbers = np.array([_number(value) for value in self.grid.values[column]])[
                self.grid.codes[column, above]
            ]
            numbers = numbers[np.isfinite(numbers)]
            slack = 0.51 * 10.0 ** -len(text.replace(",", ".").partition(".")[2])
            is_varied = len(numbers) > 1 and numbers.std() > 4 * slack
            results = (numbers.sum(), numbers.mean() if is_varied else math.nan) if len(numbers) > 1 else ()
            checks.append(any(math.isclose(_number(text), each, abs_tol=slack) for each in results))
        return sum(checks) > len(checks) / 2


def _names_a_statistic(text: str) -> bool:
    """
    >>> [_names_a_statistic(each) for each in ("North mean", "Moy. A", "Mean annual rain", "Meander 2")]
    [True, True, False, False]
    """
    said = phrase(text).split()
    return len(said) > 1 and (
        said[-1] in WORDS["statistics"] or (len(said) == 2 and said[0] in WORDS["statistics"])
    )


def _names_a_control(text: str) -> bool:
    """Whether the text names a control, which is a sample despite its few values and unusual name."""
    return len(text.split()) < 6 and not WORDS["controls"].isdisjoint(phrase(text).split())


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return math.nan
    return number if abs(number) < 1e100 else math.nan
