"""Finding, for each row of a table, the rows of another table that have its key."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import product

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.recipe.steps import Join
from harmonizer.tables import Column, Indices, Table, distinct_rows
from harmonizer.values import dimension, is_missing, looks_like_date, parse_unit, split_header
from harmonizer.values.dates import Order, parse_moment, possible_orders, split_timestamp
from harmonizer.values.quantities import parse_quantity
from harmonizer.values.scaling import SAME, scale_between
from harmonizer.values.unreadable import Unreadable

Key = tuple[str, ...]
Meanings = Mapping[str, Hashable]
"""What each text of a key column stands for. A text that stands for nothing is absent."""

TRIED = 30
"""How many of a column's texts show whether it holds dates or numbers."""
_GAPS = re.compile(r"(?<=\d)[\s_-]+(?=\d)|([\s_-]+)")


@dataclass(frozen=True, eq=False)
class Matches:
    keys: list[Key]
    """The distinct keys of the table that gains columns."""
    codes: Indices
    """For each of its rows, the index of its key; -1 if the join is not for that row."""
    found: list[list[int]]
    """For each key, the rows of the other table that match it."""
    other_keys: list[Key]
    """The key of each row of the other table."""

    @property
    def unused(self) -> list[Key]:
        """The other table's keys that no row has."""
        used = {row for rows in self.found for row in rows}
        return list(dict.fromkeys(key for row, key in enumerate(self.other_keys) if row not in used))


def key_text(key: Key) -> str:
    return " | ".join(key)


def match_keys(table: Table, other: Table, step: Join) -> Matches:
    pairs = [(table.column(ours), other.column(theirs)) for ours, theirs in step.key_pairs]
    meant = np.flatnonzero(table.column(step.only[0]).rows_with(step.only[1])) if step.only else None
    parts, codes = distinct_rows(
        [ours if meant is None else ours.take(meant.astype(np.int32)) for ours, _ in pairs]
    )
    if meant is not None:
        own, codes = codes, np.full(table.row_count, -1, np.int32)
        codes[meant] = own
    keys = list(zip(*parts, strict=True))
    other_keys = list(zip(*(theirs.texts() for _, theirs in pairs), strict=True))
    is_nearest = step.pick == "nearest"
    meanings = [
        comparable(*pair) if step.loose or (is_nearest and pair is pairs[-1]) else _as_written(*pair)
        for pair in pairs
    ]
    ours, theirs = ([each[side] for each in meanings] for side in (0, 1))
    if is_nearest and not has_positions(pairs[-1][0]):
        raise Rejected(f"Only numbers and dates can be near each other, and {pairs[-1][0].name!r} has none.")
    exact = len(pairs) - is_nearest
    by_meaning, by_text = defaultdict(list), defaultdict(list)
    for row, key in enumerate(other_keys):
        by_text[key].append(row)
        if None not in (meaning := _meaning(key, theirs)):
            by_meaning[meaning[:exact]].append(row)
    paired, found = dict(step.pairs), []
    for key in keys:
        meaning = _meaning(key, ours)
        rows = [] if None in meaning else by_meaning.get(meaning[:exact], [])
        if is_nearest:
            rows = _nearest(meaning[-1], {row: theirs[-1][other_keys[row][-1]] for row in rows})
        found.append(by_text.get(paired[key], []) if key in paired else rows)
    return Matches(keys, codes, found, other_keys)


def _meaning(key: Key, meanings: Sequence[Meanings]) -> tuple[Hashable, ...]:
    return tuple(each.get(text) for each, text in zip(meanings, key, strict=True))


def _as_written(column: Column, other: Column) -> tuple[Meanings, Meanings]:
    return {text: text for text in column.values if text}, {text: text for text in other.values if text}


def comparable(column: Column, other: Column) -> tuple[Meanings, Meanings]:
    """Read two key columns so that texts with the same meaning compare equal.

    >>> ours, theirs = comparable(Column.from_texts("a", ["2022-07-21"]), Column.from_texts("b", ["7/21/22"]))
    >>> ours["2022-07-21"] == theirs["7/21/22"]
    True
    """
    if holds_dates(column) and holds_dates(other) and (dates := _as_dates(column, other)):
        return dates
    unit = _length_unit(column) and _length_unit(other) and _length_unit(column)
    return _as_values(column, unit), _as_values(other, unit)


@remembered
def _stated(column: Column) -> list[str]:
    return [text for text in column.values if not is_missing(text) and text not in column.missing_codes]


def _first_stated(column: Column) -> list[str]:
    return [text for text in column.values[:TRIED] if not is_missing(text)]


def holds_dates(column: Column) -> bool:
    texts = _first_stated(column)
    return 2 * sum(map(looks_like_date, texts)) > len(texts)


def _as_dates(column: Column, other: Column) -> tuple[Meanings, Meanings] | None:
    """Read dates in the order that pairs most of them. None if two orders pair as many, but differently."""
    with_times = all(
        any(split_timestamp(text)[1] for text in _first_stated(each)) for each in (column, other)
    )
    orders = [possible_orders(split_timestamp(text)[0] for text in each.values) for each in (column, other)]
    tried: list[Sequence[Order | None]] = [each if each else (None,) for each in orders]
    readings = [
        (_moments(column, one, with_times), _moments(other, another, with_times))
        for one, another in product(*tried)
        # Columns that are both ambiguous are taken to be written alike.
        if one == another or not all(each and len(each) > 1 for each in orders)
    ]

    def pairing(ours: Meanings, theirs: Meanings) -> frozenset[tuple[str, str]]:
        texts = {meaning: text for text, meaning in theirs.items()}
        return frozenset((text, texts[meaning]) for text, meaning in ours.items() if meaning in texts)

    pairings = {pairing(*each): each for each in reversed(readings)}
    most = max(map(len, pairings), default=0)
    best = [each for pairs, each in pairings.items() if len(pairs) == most]
    return best[0] if len(best) == 1 else None


@remembered
def _moments(column: Column, order: Order | None, with_times: bool) -> Meanings:
    found: dict[str, Hashable] = {}
    for text in _stated(column):
        try:
            found[text] = parse_moment(text if with_times else split_timestamp(text)[0], order=order)
        except Unreadable:
            found[text] = _folded(text)
    return found


def _length_unit(column: Column) -> str | None:
    unit = parse_unit(column.unit) if column.unit else split_header(column.name)[1]
    return unit if unit and dimension(unit) == "length" else None


@remembered
def _as_values(column: Column, unit: str | None) -> Meanings:
    """Read numbers and ranges, in `unit` if one is given, and other texts without case and spaces."""
    found: dict[str, Hashable] = {text: _folded(text) for text in _stated(column)}
    numbers = {}
    for text in (text for text in found if text[0] in "+-.0123456789"):
        with suppress(Unreadable):
            quantity = parse_quantity(text, column.decimal_mark or None)
            if not quantity.rest or (quantity.unit and dimension(quantity.unit) == "length" and unit):
                scale = scale_between(quantity.unit or _length_unit(column) or unit, unit) if unit else SAME
                numbers[text] = tuple(map(scale or SAME, quantity.numbers))
    # Plots 1.1 and 1.10 are labels, and not one number.
    is_labels = len(set(numbers.values())) < len(numbers) and not unit and "dep" not in column.name.lower()
    return found if is_labels else found | numbers


def _folded(text: str) -> str:
    """
    >>> _folded("North Lake") == _folded("north_lake"), _folded("P1-1") == _folded("P11")
    (True, False)
    """
    return _GAPS.sub(lambda gap: "" if gap[1] else " ", text.casefold())


def has_positions(column: Column) -> bool:
    """Whether a key holds numbers or dates, of which one can be nearer than another."""
    return any(map(_position, comparable(column, column)[0].values()))


def _position(meaning: Hashable) -> Sequence[float]:
    """A date or a number as a point on a line, or nothing. A range stands at its middle."""
    if isinstance(meaning, datetime):
        return [(meaning.replace(tzinfo=None) - datetime.min).total_seconds()]
    return [sum(meaning) / len(meaning)] if isinstance(meaning, tuple) else []


def _nearest(meaning: Hashable, others: Mapping[int, Hashable]) -> list[int]:
    distances = {
        row: round(abs(here - there), 9)
        for here in _position(meaning)
        for row, each in others.items()
        for there in _position(each)
    }
    least = min(distances.values(), default=0)
    return [row for row, distance in distances.items() if distance == least]
