"""New columns whose text follows from the other texts of the same row. What cannot be read is `Unread`."""

import time
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from harmonizer.coded import Numerals, is_worth_packing, joined, pairs, picked
from harmonizer.errors import Rejected
from harmonizer.limits import load_limits
from harmonizer.recipe.problems import Unread, first_unread
from harmonizer.recipe.reshape.coding import combinations, derived, extended
from harmonizer.recipe.reshape.vectorised import converted, scaled
from harmonizer.recipe.steps import Capture, Combine, Constant, Lookup, Midpoint, Scale, Split
from harmonizer.tables import Column, Note, Table
from harmonizer.values import format_number, is_missing, parse_number
from harmonizer.values.bulk import Floats, numbers_of
from harmonizer.values.headers import units_in
from harmonizer.values.lengths import parse_midpoint
from harmonizer.values.numbers import with_leading_minus
from harmonizer.values.quantities import parse_quantity
from harmonizer.values.unreadable import Unreadable

MATCH_SECONDS = 2.0
MORE_FOR_EACH_TEXT = 1e-4


def constant(step: Constant, table: Table) -> Table:
    return extended(table, _same_in_all_rows(step.into, step.value, table))


def _same_in_all_rows(name: str, text: str, table: Table) -> Column:
    return derived(name, [text][: table.row_count], np.zeros(table.row_count, np.int32))


def short_name(table: Table) -> str:
    return PurePosixPath(table.file).name + (f":{table.sheet}" if table.sheet else "")


def capture(step: Capture, table: Table) -> Table:
    if step.column is None:
        return extended(table, _same_in_all_rows(step.into, _captured(step, [short_name(table)])[0], table))
    column = table.column(step.column)
    return extended(table, derived(step.into, _captured(step, column.values), column.codes, column))


def split(step: Split, table: Table) -> Table:
    column = table.column(step.column)
    return extended(table, derived(step.into, _captured(step, column.values), column.codes, column))


def _captured(step: Capture | Split, texts: Sequence[str]) -> list[str]:
    """Match the step's pattern against each text, within a time limit.

    It uses `regex`, because a pattern can backtrack for years and `re` has no timeout.
    """
    deadline, parts = time.thread_time() + MATCH_SECONDS, []
    try:
        search = regex.compile(step.pattern).search
        for number, text in enumerate(texts):
            if time.thread_time() > deadline + number * MORE_FOR_EACH_TEXT:
                raise TimeoutError
            match = search(text, timeout=MATCH_SECONDS)
            parts.append(first_unread([text]) or (match and match[1]) or "")
    except (TimeoutError, MemoryError, regex.error) as error:
        raise Rejected(f"The pattern {step.pattern} is too costly to match. Write a simpler one.") from error
    return parts


def combine(step: Combine, table: Table) -> Table:
    columns = list(map(table.column, step.columns))
    longest = sum(max(map(len, column.values), default=0) + len(step.separator) for column in columns)
    load_limits().check_cell(f"The column {step.into!r}", longest - len(step.separator))
    distinct, codes = combinations(columns)
    texts = [first_unread(parts) or step.separator.join(filter(None, parts)) for parts in distinct]
    return extended(table, derived(step.into, texts, codes, columns[0]))


def lookup(step: Lookup, table: Table) -> Table:
    key, by_text = table.column(step.column), {row[0]: row[1:] for row in step.rows}
    found = [by_text.get(text, ("",) * len(step.into)) for text in key.values]
    return extended(
        table,
        *(derived(name, [row[at] for row in found], key.codes, key) for at, name in enumerate(step.into)),
    )


def scale(step: Scale, table: Table) -> Table:
    column = table.column(step.column)
    by = table.column(step.by) if step.by else _same_in_all_rows("", "", table)
    known = step.conversions
    codes, value_of, case_of = pairs(column.codes, len(column.values), by.codes)
    sources = plain_decimals(column)
    numbers = numbers_of(sources)[value_of]
    is_number, is_negative = ~np.isnan(numbers), numbers < 0
    parts, places, notes = [sources], value_of.copy(), []

    def rewrite(chosen: NDArray[np.bool_], texts: Sequence[str]) -> None:
        start = sum(map(len, parts))
        places[chosen] = np.arange(start, start + len(texts), dtype=np.int32)
        parts.append(texts)

    for case, name in enumerate(by.values):
        own = case_of == case
        plain = own & is_number & (name in known)
        if plain.any() and known[name] != (1, 0):
            rewrite(plain, _scaled(numbers[plain], known[name]))
        others = own & ~plain
        texts = list(picked(sources, value_of[others]))
        if not (own & is_negative).any():
            notes += _read_as_negative(texts)
        rewrite(others, [text and scaled_text(text, name, known.get(name)) for text in texts])
    del numbers
    return extended(table, derived(step.into, picked(joined(parts), places), codes, column), notes=notes)


def _scaled(numbers: Floats, conversion: tuple[Any, ...]) -> Sequence[str]:
    if not is_worth_packing(len(numbers)):
        return scaled(numbers, *conversion)
    return Numerals.rounded(converted(numbers, *conversion), 12)


def _read_as_negative(texts: list[str]) -> list[Note]:
    """Respell `(0.14)` and `0.14-` in place, and return a note to confirm. A lone one may be a flag."""
    signed = {
        at: respelled
        for at, text in enumerate(texts)
        if (respelled := with_leading_minus(text)) != text and parse_number(text) is None
    }
    if len(signed) < 2:
        return []
    message = f"Readings such as {texts[min(signed)]!r} were read as negative, as in accounts."
    for at, text in signed.items():
        texts[at] = text
    return [Note("accounting-negatives", message, uncertain=True)]


def scaled_text(text: str, unit: str, conversion: tuple[float, ...] | None) -> str:
    """Scale a cell that is not a plain number, or mark it `Unread` if it or its unit cannot be scaled."""
    if isinstance(text, Unread):
        return text
    if conversion is None:
        message = (
            f"{text!r} is in {unit}, which has no conversion."
            if unit
            else f"The unit of {text!r} is unknown."
        )
        return Unread(
            text, f"in {unit or 'an unknown unit'}", Unreadable("no-unit", message, "Give the unit.")
        )
    try:
        quantity = parse_quantity(text)
        if len(quantity.numbers) > 1 or (quantity.rest and quantity.unit not in units_in(unit.lower())):
            raise Unreadable("wrong-type", f"{text!r} is not a number.", "Give a number, or withhold it.")
    except Unreadable as reason:
        # Drop the suggestions: they are in the source's unit, and an answer must be in the slot's.
        reason.likely = {}
        return text if conversion == (1, 0) else Unread(text, "not a number to scale", reason)
    return scaled(np.array(quantity.numbers), *conversion)[0]


def plain_decimals(column: Column) -> Sequence[str]:
    """The column's texts with decimal points."""

    def with_point(text: str) -> str:
        number = parse_number(text, ",") if "." in text else None
        return text.replace(",", ".") if number is None else format_number(number)

    if column.decimal_mark != ",":
        return column.values
    return [first_unread([text]) or with_point(text) for text in column.values]


def middle(step: Midpoint, table: Table) -> Table:
    columns = list(map(table.column, step.columns))
    distinct, codes = combinations(columns)
    commas = any(column.decimal_mark == "," for column in columns)
    texts = []
    for parts in distinct:
        stated = [text.replace(",", ".") if commas else text for text in parts if not is_missing(text)]
        try:
            texts.append(format_number(parse_midpoint(stated, step.unit)) if stated else "")
        except Unreadable as reason:
            reason.likely = {}
            texts.append(first_unread(parts) or Unread(" to ".join(stated), "not a length", reason))
    return extended(table, derived(step.into, texts, codes, columns[0]))
