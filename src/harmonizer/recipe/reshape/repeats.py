"""One cell for several rows: their common text, their mean, or a question."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from harmonizer.recipe.problems import Unread, as_written
from harmonizer.tables import Column
from harmonizer.values import format_number, is_missing, parse_number
from harmonizer.values.unreadable import Unreadable

DIGITS = 6
"""The significant digits of a mean."""
SHOWN = 8


def merged_rows(column: Column, groups: Sequence[Sequence[int]], mean: bool = False) -> Column:
    """A column with a cell for each group of rows. It is traced to the group's first cell with a value."""
    is_absent = [is_missing(text) or text in column.missing_codes for text in column.values]
    codes, firsts, texts = column.codes.tolist(), [], []
    for group in groups:
        rows = [row for row in group if not is_absent[codes[row]]] or group[:1]
        firsts.append(rows[0] if rows else -1)
        texts.append(_merged([column.values[codes[row]] for row in rows], column.decimal_mark, mean))
    merged = Column.from_texts(column.name, texts)
    return replace(column.take(np.array(firsts, np.int32)), values=merged.values, codes=merged.codes)


def _merged(texts: Sequence[str], decimal_mark: str, mean: bool) -> str:
    if len(set(texts)) < 2:
        return texts[0] if texts else ""
    numbers = [number for text in texts if (number := parse_number(text, decimal_mark or None)) is not None]
    if mean and len(numbers) == len(texts):
        return format_number(float(f"{fmean(numbers):.{DIGITS}g}")).replace(".", decimal_mark or ".")
    distinct = list(map(as_written, dict.fromkeys(texts)))
    written = "; ".join(distinct[:SHOWN]) + "; ..." * bool(distinct[SHOWN:])
    message = f"The rows of one sample disagree: {written}."
    return Unread(
        written, "several values", Unreadable("several-values", message, "Give the one that holds.")
    )
