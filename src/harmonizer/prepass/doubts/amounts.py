"""Measurements, checked against what their environment allows, their totals, and the size of their unit."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from harmonizer.memo import remembered, remembered_last
from harmonizer.prepass.doubts.model import Doubt, columns_of_kind, columns_saying, doubts_in, stated
from harmonizer.prepass.doubts.places import places_of
from harmonizer.prepass.headers.lexicon import listed, plain_words
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.target import Target
from harmonizer.tables import Column, Table
from harmonizer.values import format_number, parse_unit, split_header
from harmonizer.values.bulk import Floats, floats, numbers_of
from harmonizer.values.gazetteer import highest_point
from harmonizer.values.scaling import scale_between

FOOT = 0.3048


def doubt_amounts(output: Output, target: Target, context: str) -> Iterator[Doubt]:
    vocabulary, doubted = vocabulary_of(target), set[str]()

    def unit_of(column: OutputColumn) -> str:
        return target.rule(output.interface, column.slot).unit

    def found() -> Iterator[list[Doubt]]:
        for column, entry in stated(vocabulary, "ranges", output):
            if not _mentions(output, context, entry.get("unless", "")):
                yield _out_of_range(column, unit_of(column), entry)
        for column, entry in stated(vocabulary, "parts", output):
            totals = [output.columns[slot] for slot in entry.get("of", "").split() if slot in output.columns]
            headed = columns_saying(output.table, vocabulary, entry.get("of_header", ""))
            for total in totals:
                yield _over_total(column, unit_of(column), entry, total, unit_of(total))
            for source, wording in headed:
                if wording.unit and source not in column.sources and not vocabulary.vetoes_in(wording.words):
                    yield _over_total(column, unit_of(column), entry, source, wording.unit)
        for column, entry in stated(vocabulary, "sums", output):
            parts = [columns_saying(output.table, vocabulary, each) for each in listed(entry["headers"])]
            if all(len(each) == 1 and each[0][0] in column.sources for each in parts):
                yield _over_whole(column, tuple(each[0][0] for each in parts))
        for column, entry in stated(vocabulary, "elevations", output):
            place = next(iter(columns_of_kind(output, target, "place")), None)
            yield _too_high(column, place, float(entry["bare_up_to"]))

    for doubts in found():
        if doubts and doubts[0].slot not in doubted:
            doubted.add(doubts[0].slot)
            yield from doubts


def _mentions(output: Output, context: str, words: str) -> bool:
    return not set(plain_words(words)).isdisjoint(_study_words(output.table, context))


@remembered
def _study_words(table: Table, context: str) -> set[str]:
    """The words of the context, of the table's title, and of its columns of a few distinct texts."""
    few = (text for column in table.columns if len(column.values) <= 30 for text in column.values)
    return set(plain_words(" ".join([context, *table.preamble, *few])))


@remembered
def amounts_in(column: OutputColumn | Column, own_unit: str, unit: str) -> Floats:
    """Return each row's number, or the end of its range, in `unit`. NaN where that does not convert."""
    if isinstance(column, Column):
        numbers, units = numbers_of(column.values, column.decimal_mark), [own_unit] * len(column.values)
    else:
        parts = [as_text(value).rpartition(" - ")[2].partition(" ") for value in column.values]
        numbers, units = floats([each[0] for each in parts]), [each[2] or own_unit for each in parts]
    by_unit = defaultdict(list)
    for index, text in enumerate(units):
        by_unit[text].append(index)
    for text, indices in by_unit.items():
        scale = scale_between(parse_unit(text) or text, unit) if text == unit or parse_unit(text) else None
        numbers[indices] = scale.array(numbers[indices]) if scale else math.nan
    return numbers[column.codes]


def unit_written(column: OutputColumn, own_unit: str) -> str:
    text = as_text(column.value(int(column.written.argmax()))).rpartition(" - ")[2]
    return parse_unit(text.partition(" ")[2]) or own_unit


@remembered_last
def _out_of_range(column: OutputColumn, own_unit: str, entry: Mapping[str, str]) -> list[Doubt]:
    unit = entry.get("in", own_unit)
    amounts = amounts_in(column, own_unit, unit)
    low, high = map(float, listed(entry.get("each") or entry["most"]))
    beyond = (amounts < low) | (amounts > high)
    if "most" in entry and 2 * beyond.sum() <= np.isfinite(amounts).sum():
        return []
    span = f"from {low:g} to {high:g} {unit}".rstrip()
    return doubts_in("unexpected-size", column, beyond, lambda _row: f"is unusual: {entry['what']} is {span}")


def _over_total(
    column: OutputColumn, own_unit: str, entry: Mapping[str, str], total: OutputColumn | Column, its_unit: str
) -> list[Doubt]:
    unit = entry.get("in") or unit_written(column, own_unit)
    parts, totals = amounts_in(column, own_unit, unit), amounts_in(total, its_unit, unit)
    # Two analyses never agree exactly, least of all near their limits of detection.
    is_known = np.isfinite(totals) & (totals > 0)
    noise = 0.1 * float(np.median(totals[is_known])) if is_known.any() else 0
    over = is_known & (parts > totals * float(entry.get("times", 1.5)) + float(entry.get("plus", noise)))
    name = repr(total.name) if isinstance(total, Column) else f"its {total.slot.label}"

    def why(row: int) -> str:
        return f"is too much beside {name}, which is {format_number(totals[row])} {unit}".rstrip()

    return doubts_in("over-total", column, over, why) if over.any() else []


@remembered_last
def _over_whole(column: OutputColumn, parts: tuple[Column, ...]) -> list[Doubt]:
    sums = np.sum([amounts_in(each, "%", "%") for each in parts], axis=0)
    is_per_mille = np.abs(sums - 1000) <= 50
    over = (sums > 105) & ~is_per_mille & column.written
    return doubts_in("over-total", column, over, lambda row: f"adds up to {sums[row]:g}%")


@remembered_last
def _too_high(column: OutputColumn, place: OutputColumn | None, bare_up_to: float) -> list[Doubt]:
    """Find elevations above their region's highest point and, where no unit is stated, very high ones."""
    metres, tops = amounts_in(column, "m", "m"), np.full(len(column.codes), math.nan)
    for (country, region), rows in places_of(place).items() if place else ():
        tops[rows] = highest_point(region, country) or math.nan
    over = metres > tops
    if not over.any() and _is_bare(column) and 2 * (metres > bare_up_to).sum() > np.isfinite(metres).sum():
        over = metres > bare_up_to

    def why(row: int) -> str:
        size = "above the highest point of its region" if metres[row] > tops[row] else "very high"
        return f"is {size} if it is in metres. It may be in feet"

    def likely(row: int) -> Mapping[str, str]:
        return {format_number(round(metres[row] * FOOT, 4)): "If it is in feet."}

    return doubts_in("unexpected-size", column, over, why, likely)


def _is_bare(column: OutputColumn) -> bool:
    """Whether only a convention, which nobody was asked to confirm, says that the numbers are metres."""
    if not column.mapping or column.mapping.assumption or column.mapping.reading.unit != "m":
        return False
    source = column.sources[0]
    return source.name == column.slot.name and not (source.unit or split_header(source.name)[1])
