"""Dates, checked against those of the steps that must come later or earlier, such as shipping."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from harmonizer.memo import remembered, remembered_last
from harmonizer.prepass.doubts.model import Doubt, columns_saying, doubts_in, stated
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.target import Target
from harmonizer.tables import Column
from harmonizer.values import looks_like_date
from harmonizer.values.dates import Order, days_in_doubt, parse_date, possible_orders, split_timestamp
from harmonizer.values.unreadable import Unreadable

Step = tuple[Column, bool]
"""A column of dates, and whether they must be the later ones."""


def doubt_dates(output: Output, target: Target, _context: str) -> Iterator[Doubt]:
    vocabulary = vocabulary_of(target)
    for column, entry in stated(vocabulary, "order", output):
        steps = tuple(
            (other, key == "before")
            for key in ("before", "after")
            for other, _ in columns_saying(output.table, vocabulary, entry[key])
            if other not in column.sources and any(map(_day_in, other.values[:20]))
        )
        yield from _out_of_order(column, steps) if steps else ()


@remembered_last
def _out_of_order(column: OutputColumn, steps: tuple[Step, ...]) -> list[Doubt]:
    days = np.array([as_text(value)[:10] for value in column.values])[column.codes]
    wrong = [column.written & _conflicts(days, step) for step in steps]

    def why(row: int) -> str:
        other, is_later = next(step for step, rows in zip(steps, wrong, strict=True) if rows[row])
        return f"is {'after' if is_later else 'before'} {other.name!r}, which is {other.text(row)!r}"

    def likely(row: int) -> Mapping[str, str]:
        with suppress(Unreadable):
            day = parse_date("{0}-{2}-{1}".format(*days[row].split("-"))) if len(days[row]) == 10 else ""
            if day and not any(_conflicts(np.array(day), step)[row] for step in steps):
                return {day: "With day and month exchanged."}
        return {}

    return doubts_in("out-of-order", column, np.logical_or.reduce(wrong), why, likely)


def _conflicts(days: np.ndarray, step: Step) -> np.ndarray:
    """Compare ISO dates as text. A tilde sorts after any day, so a month alone stands for all of its days."""
    other, is_later = step
    earliest, latest = _spans(other)
    return np.asarray(days > latest if is_later else np.char.add(days, "~") < earliest)


@remembered
def _spans(column: Column) -> tuple[np.ndarray, np.ndarray]:
    """Return the earliest and the latest day that each row can mean, in any order that the column allows."""
    texts = list(map(_day_in, column.values))
    orders: list[Order] = possible_orders(days_in_doubt(filter(None, texts))) or ["dmy", "mdy"]
    readings: list[list[str]] = [[] for _ in texts]
    for text, found in zip(texts, readings, strict=True):
        for order in orders if text else ():
            with suppress(Unreadable):
                found.append(parse_date(text, order))
    earliest = np.array([min(found, default="") for found in readings])
    latest = np.array([max(found, default="") + "~" for found in readings])
    return earliest[column.codes], latest[column.codes]


def _day_in(text: str) -> str:
    """Return the date that a cell holds or, as in `13-04-2021 by hand`, starts with."""
    parts = (split_timestamp(text)[0], text.partition(" ")[0])
    return next((part for part in parts if looks_like_date(part)), "")
