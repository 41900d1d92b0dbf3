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
        texts.append(_merged([column.values[codes[row]] for row in rows], column, mean))
    merged = Column.from_texts(column.name, texts)
    return replace(column.take(np.array(firsts, np.int32)), values=merged.values, codes=merged.codes)


def _merged(texts: Sequence[str], column: Column, mean: bool) -> str:
    if len(set(texts)) < 2:
        return texts[0] if texts else ""
    numbers = [
        each for text in texts if (each := parse_number(text, column.decimal_mark or None)) is not None
    ]
    average = format_number(float(f"{fmean(numbers):.{DIGITS}g}")) if len(numbers) == len(texts) else ""
    if mean and average:
        return average.replace(".", column.decimal_mark or ".")
    distinct = list(map(as_written, dict.fromkeys(texts)))
    written = "; ".join(distinct[:SHOWN]) + "; ..." * bool(distinct[SHOWN:])
    message = f"The rows of one sample disagree: {written}."
    likely = {f"{average} {column.unit}".strip(): "Their mean."} if average else {}
    return Unread(
        written, "several values", Unreadable("several-values", message, "Give the one that holds.", likely)
    )
