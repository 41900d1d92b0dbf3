"""A doubt: a value that is valid and written, but that something speaks against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmonizer.memo import remembered
from harmonizer.prepass.headers.lexicon import Wording
from harmonizer.prepass.matching.vocabulary import Vocabulary
from harmonizer.recipe import subjects
from harmonizer.recipe.output import Mask, Output, OutputColumn, as_text
from harmonizer.recipe.rules import Kind
from harmonizer.recipe.target import Target
from harmonizer.tables import Column, Table

Rows = NDArray[np.intp]
MOST_VALUES = 50
"""With more values than this in doubt, it is the column that is."""


@dataclass(frozen=True, eq=False)
class Doubt:
    code: str
    column: OutputColumn
    rows: Rows
    message: str
    likely: Mapping[str, str] = field(default_factory=dict)
    """Values that may have been meant, each with the reason."""
    blocking: bool = True
    of_mapping: bool = False
    """Whether it is about how the whole column is read, and not about one value."""

    @property
    def slot(self) -> str:
        return self.column.slot.name

    @cached_property
    def subject(self) -> str:
        values = {
            as_text(self.column.values[code]) for code in np.unique(self.column.codes[self.rows]).tolist()
        }
        return subjects.doubt(self.code, self.slot, sorted(values))


def doubts_in(
    code: str,
    column: OutputColumn,
    rows: Mask,
    why: Callable[[int], str],
    likely: Callable[[int], Mapping[str, str]] = lambda _row: {},
    blocking: bool = True,
) -> list[Doubt]:
    """Make a doubt for each value of these rows or, if they are most of the column, one for them all.

    `why` and `likely` take a row. `why` completes a sentence that starts with the value.
    """

    def about(row: int) -> str:
        return f"{as_text(column.value(row))!r} {why(row)}."

    found = np.flatnonzero(rows)
    codes = column.codes[found]
    distinct, firsts = np.unique(codes, return_index=True)
    is_most = 2 * len(found) > column.written.sum()
    if len(distinct) > MOST_VALUES or (is_most and len(distinct) > 1):
        message = (
            f"{about(int(found[0]))} {len(found):,} of {int(column.written.sum()):,} rows are like that."
        )
        return [Doubt(code, column, found, message, blocking=blocking, of_mapping=True)]
    return [
        Doubt(code, column, found[codes == each], about(row), likely(row), blocking)
        for row, each in sorted(zip(found[firsts].tolist(), distinct.tolist(), strict=True))
    ]


def columns_of_kind(output: Output, target: Target, kind: Kind) -> list[OutputColumn]:
    return [each for each in output.columns.values() if target.rule(output.interface, each.slot).kind == kind]


def stated(vocabulary: Vocabulary, section: str, output: Output) -> list[tuple[OutputColumn, dict[str, Any]]]:
    """Return the entries of a section of `doubts.yaml`, each with every column that it names."""
    return [
        (output.columns[slot], entry)
        for entry in vocabulary.doubts.get(section, ())
        for interface, _, slot in (name.rpartition(".") for name in entry["slots"].split())
        if slot in output.columns and interface in ("", output.interface.name)
    ]


@remembered
def columns_saying(table: Table, vocabulary: Vocabulary, phrases: str) -> list[tuple[Column, Wording]]:
    """Return the columns whose header has all the words of one of the phrases, whether mapped or not."""
    bags = vocabulary.lexicon.bags(phrases)
    found = zip(table.columns, vocabulary.wordings(table), strict=True)
    return [(column, wording) for column, wording in found if any(bag <= wording.words for bag in bags)]
