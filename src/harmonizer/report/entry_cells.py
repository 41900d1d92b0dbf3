"""Cells for people to fill in: kept as text, with a drop-down list or a hint."""

from collections.abc import Sequence
from typing import Any

LISTS = "Lists"
Block = tuple[int, int, int, int]
"""The first row and column, and the last."""


class EntryCells:
    """The lists are on a hidden sheet, since one within a rule holds only 255 characters, and no comma."""

    def __init__(self, book: Any) -> None:
        self.book, self._ranges = book, dict[tuple[str, ...], str]()
        self._sheet: Any = None

    def guide(
        self, sheet: Any, cells: Block, title: str, hint: str, choices: Sequence[str], is_closed: bool
    ) -> None:
        """`is_closed` warns of an entry that is not among the choices."""
        rule: dict[str, object] = {"validate": "any", "input_title": title[:32], "input_message": hint[:255]}
        if choices:
            rule |= {"validate": "list", "source": self._range(tuple(choices)), "show_error": is_closed}
            rule |= {"error_type": "warning", "error_message": "That is not in the list."}
        sheet.data_validation(*cells, rule)

    def _range(self, choices: tuple[str, ...]) -> str:
        from xlsxwriter.utility import xl_range_abs

        if self._sheet is None:
            self._sheet = self.book.add_worksheet(LISTS)
            self._sheet.hide()
        if choices not in self._ranges:
            column = len(self._ranges)
            for row, text in enumerate(choices):
                self._sheet.write_string(row, column, text)
            self._ranges[choices] = f"={LISTS}!{xl_range_abs(0, column, len(choices) - 1, column)}"
        return self._ranges[choices]
