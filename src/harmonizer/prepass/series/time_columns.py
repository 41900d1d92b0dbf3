"""Finding the columns that date a table's rows."""

import re
from collections.abc import Sequence

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, says
from harmonizer.prepass.series.headers import date_of
from harmonizer.prepass.series.time_formats import formats_of, has_clock, has_year, is_clock_only, sample
from harmonizer.tables import Column, Table
from harmonizer.values.zones import NAMED_ZONES, zone_in

PARTS = {
    "%Y": "year_columns",
    "%m": "month_columns",
    "%d": "day_columns",
    "%j": "day_of_year_columns",
    "%H": "hour_columns",
    "%M": "minute_columns",
    "%S": "second_columns",
    "%p": "meridiem_columns",
    "%z": "time_zone_columns",
}
"""For each strptime code, the entry of `cues.yaml` that matches its column's header."""


@remembered
def time_sources(table: Table) -> list[tuple[str, ...]]:
    """The columns, or groups of them, that could date the rows: best first."""
    dates, clocks = {}, []
    for column in table.columns:
        formats = _formats_if_time(column)
        if is_clock_only(formats):
            clocks.append(column.name)
        elif formats and not says(column.name, "not_reading_time"):
            dates[column.name] = formats
    part = {code: next(iter(_parts(table, code)), None) for code in PARTS}
    hours = [name for name in _parts(table, "%H") if name not in (*dates, *clocks)]

    def of_day(date: str) -> list[str]:
        """The columns that give a date column its time of day, preferring a clock in the same zone."""
        clock = min([*clocks, *hours], key=lambda each: zone_in(each) != zone_in(date), default=None)
        finer = [part["%M"], part["%S"]] if clock in hours and part["%M"] else []
        rest = [*finer, part["%p"], part["%z"]]
        return [clock, *filter(None, rest)] if clock else []

    found: list[tuple[str, ...]] = []
    for name in sorted(dates, key=lambda name: _preference(table.column(name), dates[name])):
        zone = [part["%z"]] if part["%z"] and "%z" not in dates[name][0] and "%" in dates[name][0] else []
        found.append((name, *(zone if _tells_time(table.column(name), dates[name]) else of_day(name))))
    day = [part["%m"], part["%d"]] if part["%m"] and part["%d"] else [part["%j"] or part["%d"]]
    if part["%Y"] and all(day) and not dates.keys() & set(day):
        found.append((part["%Y"], *filter(None, day), *of_day("")))
    return found


@remembered
def dated_headers(table: Table) -> dict[str, str]:
    """The date of each column, in a table that has a column for each visit."""
    dates = {name: date for name in table.by_name if (date := date_of(name))}
    return dates if len(set(dates.values())) > 1 and not time_sources(table) else {}


def is_dated(table: Table) -> bool:
    return bool(time_sources(table) or dated_headers(table))


def _formats_if_time(column: Column) -> list[str]:
    texts = sample(column.values[:200])
    formats = formats_of(texts)
    if not formats:
        return []
    is_named = says(column.name, "time", "day_of_year") or column.unit == "TS"
    is_plain = all(re.search(r"[-/: ]", each) for each in formats) and (
        has_year(formats) or has_clock(formats)
    )
    if not (is_named or is_plain) or says(column.name, "depth"):
        return []
    return formats if sum(bool(formats_of([text])) for text in texts[:40]) * 2 >= len(texts[:40]) else []


def _parts(table: Table, code: str) -> list[str]:
    """The columns whose header and texts fit one field of a time."""

    def fits(column: Column) -> bool:
        texts = sample(column.values)
        if code == "%z":
            return bool(texts) and all(text in NAMED_ZONES for text in texts)
        if code == "%H" and says(column.name, "time"):
            is_of_day = not says(column.name, "not_reading_time", "duration")
            return is_of_day and bool(texts) and all(re.fullmatch(r"\d{1,4}", text) for text in texts)
        return any(re.fullmatch(r"\w+|\d+\.\d+", text) for text in texts)

    named = headers_of(table.by_name, PARTS[code])
    return [each.name for each in table.columns if each.name in named and fits(each)]


def _tells_time(column: Column, formats: Sequence[str]) -> bool:
    if formats == ["spreadsheet"]:
        return any("." in text for text in sample(column.values))
    return has_clock(formats) and not all(
        text.endswith(("00:00:00", " 0:00")) for text in sample(column.values)
    )


def _preference(column: Column, formats: Sequence[str]) -> tuple[bool, ...]:
    is_utc = zone_in(column.name) == "UTC" or any("%z" in each for each in formats)
    is_single = len(column.values) == 1 < len(column)
    return (
        not says(column.name, "time"),
        not has_year(formats),
        not has_clock(formats),
        not is_utc,
        is_single,
        says(column.name, "bottom"),
    )
