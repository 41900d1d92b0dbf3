"""Dates, checked against each other and against later or earlier steps, such as shipping."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

import numpy as np

from harmonizer.memo import remembered, remembered_last
from harmonizer.prepass.doubts.model import Doubt, columns_of_kind, columns_saying, doubts_in, stated
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.target import Target
from harmonizer.tables import Column
from harmonizer.values import looks_like_date
from harmonizer.values.dates import Order, days_in_doubt, parse_date, possible_orders, split_timestamp
from harmonizer.values.unreadable import Unreadable

Step = tuple[Column, bool]
"""A column of dates, and whether they must be the later ones."""
MOST_DRAGGED = 5000
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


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
        yield from _odd_years(column)
    for column in columns_of_kind(output, target, "instant"):
        yield from _odd_years(column)


@remembered
def _odd_years(column: OutputColumn) -> list[Doubt]:
    """Dates whose year seems mistyped, or counted up as a spreadsheet's fill handle does."""
    texts = np.array(column.texts, "U10")
    known, codes = np.unique(texts, return_inverse=True)
    is_day = np.array([bool(_ISO_DAY.fullmatch(text)) for text in known.tolist()], bool)
    days = np.where(is_day, known, "NaT").astype("datetime64[D]")
    counts = np.bincount(codes, column.counts, len(known)) * is_day
    meant = dict(_far_off(days, counts))
    if meant:
        rows = np.isin(codes, list(meant))[column.codes]

        def likely(row: int) -> Mapping[str, str]:
            year = meant[int(codes[column.codes[row]])]
            return {f"{year}{as_text(column.value(row))[4:]}": "In the year of the others."} if year else {}

        usual = known[np.where(np.isin(np.arange(len(known)), list(meant)), 0, counts).argmax()]
        return doubts_in(
            "odd-year", column, rows, lambda _: f"lies far from the other dates, such as {usual}", likely
        )
    if len(column.codes) <= MOST_DRAGGED and len(run := _counted_up(known[codes][column.codes].tolist())):
        message = f"From row {run[0] + 1}, only the year goes up, as when a cell is dragged down."
        return [Doubt("counted-years", column, np.array(run), message, of_mapping=True)]
    return []


def _far_off(days: np.ndarray, counts: np.ndarray) -> Iterator[tuple[int, str]]:
    """The few days that lie far from all others, each with the year that would put it among them."""
    used = np.flatnonzero(counts)
    parts = np.split(used, np.flatnonzero(np.diff(days[used]) > np.timedelta64(330, "D")) + 1)
    odd = [each for each in parts if len(each) <= 2 and counts[each].sum() <= max(1, counts.sum() / 10)]
    rest = np.setdiff1d(used, np.concatenate([used[:0], *odd]))
    if len(odd) > 2 or counts[rest].sum() < max(3, 0.75 * counts.sum()):
        return
    years = np.unique(days[rest].astype("datetime64[Y]"))
    for code in (code for each in odd for code in each.tolist()):
        moved = years + (days[code] - days[code].astype("datetime64[Y]"))
        near = [str(year) for year, day in zip(years, moved, strict=True) if _apart(day, days[rest]) <= 31]
        # Beside a survey of many years, a lone visit is nothing odd.
        if len(years) <= 2 and (near or _apart(days[code], days[rest]) > 730):
            yield code, near[0] if len(near) == 1 else ""
        elif _apart(days[code], days[rest]) > 365 * len(years) + 730:
            yield code, ""


def _apart(day: np.datetime64, others: np.ndarray) -> int:
    return int(np.abs(others - day).min().astype(int))


def _counted_up(days: list[str]) -> list[int]:
    """The first run of four rows or more that are each exactly a year after the last, but for its first."""

    def is_next(row: int) -> bool:
        before, day = days[row - 1 : row + 1]
        is_day = _ISO_DAY.fullmatch(before) and not before.endswith("-01")  # The first stands for a month.
        return bool(is_day) and day == f"{int(before[:4]) + 1}{before[4:]}"

    runs = (list(rows) for is_run, rows in groupby(range(1, len(days)), is_next) if is_run)
    return next((each for each in runs if len(each) >= 3), [])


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
