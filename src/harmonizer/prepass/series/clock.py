"""Drafting the step that dates the readings: its columns, formats and order of day and month."""

import re
from collections.abc import Sequence
from datetime import datetime

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, rank, says
from harmonizer.prepass.series import names
from harmonizer.prepass.series.choices import columns_form
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.time_columns import PARTS, dated_headers, time_sources
from harmonizer.prepass.series.time_formats import (
    formats_of,
    has_clock,
    has_year,
    joined,
    likely_orders,
    moment_of,
    sample,
)
from harmonizer.prepass.series.zones import Zoning, settle_zones
from harmonizer.recipe.forms import FreeText
from harmonizer.recipe.steps import Constant, Lookup, Timestamp
from harmonizer.tables import Column, Table
from harmonizer.values.dates import ORDERS, Order, days_in_doubt, stated_order
from harmonizer.values.zones import zone_in
from harmonizer.wording import listed

DATE, YEAR = "[date]", "[year]"
_DATE_IN_TEXT = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_]?(0[1-9]|1[0-2])[-_]?([0-2]\d|3[01])(?!\d)")


def draft_time(draft: SeriesDraft, table: Table, series: Sequence[str], zoning: Zoning) -> None:
    if dates := dated_headers(table):
        step = Lookup(table=table.name, column=names.HEADER, into=(DATE,), rows=tuple(dates.items()))
        draft.add(step, "Each column is one visit.")
        _draft_timestamp(draft, table, [Column.from_texts(DATE, dates.values())], series, zoning)
        return
    sources = [" + ".join(each) for each in time_sources(table)]
    guess = next(iter(sources), None)
    rivals = [each for each in time_sources(table)[1:] if _is_rival(table, time_sources(table)[0], each)]
    unread = _unread_clocks(table)
    if guess:
        ends = [" + ".join(each) for each in rivals if says(each[0], "bottom")]
        wants_end = re.search(r"(?i)\bend of (its|the|each) (\w+ )?(period|interval)", draft.prose.study)
        guess = ends[0] if ends and wants_end else guess
        why = f"The rows are dated by {guess}." + " Another column gives other times." * bool(rivals)
        why += f" {listed(unread)} could not be read as the time of day." * bool(unread)
    else:
        why = "No column dates the readings, so none can be written yet."
        sources = ["-".join(day) for day in _DATE_IN_TEXT.findall(f"{draft.prose.study} {table.name}")]
    answer = draft.choices.ask(
        draft.choices.about("time", table, guess),
        f"When were the readings of {table.name} taken?",
        guess,
        why,
        columns_form(table, "Columns of date and time"),
        FreeText(label="One date for all rows", example="2021-06-30"),
        certain=bool(guess) and not rivals and not unread,
        likely=sources,
        slot=draft.series.time,
    )
    if answer is None:
        draft.add(Constant(table=table.name, into=names.TIME, value=""), why)
        return
    columns = list(map(table.column, columns_form(table).read(answer)))
    if not columns:
        if not has_year(formats_of([answer])) or (
            not moment_of(answer, "mdy") and not moment_of(answer, "dmy")
        ):
            raise Rejected(f"{answer!r} is neither a column of {table.name} nor a date such as 2021-06-30.")
        columns = [Column.from_texts(DATE, [answer])]
        draft.add(Constant(table=table.name, into=DATE, value=answer), "As answered.")
    _draft_timestamp(draft, table, columns, series, zoning)


def _draft_timestamp(
    draft: SeriesDraft, table: Table, columns: Sequence[Column], series: Sequence[str], zoning: Zoning
) -> None:
    order = _order(draft, table, columns[0])
    formats = list(joined([_formats(table, column, tuple(columns), order) for column in columns]))
    formats = [each.replace("%H", "%I") if "%p" in each else each for each in formats]
    used = [column.name for column in columns]
    if not has_year(formats):
        draft.add(
            Constant(table=table.name, into=YEAR, value=_year(draft, table) or ""), "The dates lack it."
        )
        used, formats = [YEAR, *used], [f"%Y {each}" for each in formats]
    is_absolute = all("%z" in each or each == "unix" for each in formats)
    if is_absolute and zoning.own:
        raise Rejected(f"The times of {table.name} state their own zone.")
    zone, zone_by, zones = ("UTC", None, ()) if is_absolute else settle_zones(draft, table, columns, zoning)
    step = Timestamp(
        table=table.name,
        into=names.TIME,
        columns=tuple(used),
        formats=tuple(formats),
        zone=zone,
        zone_by=zone_by,
        zones=zones,
        series=tuple(series),
        read_others=used[0] == columns[0].name and rank(used[0], PARTS["%Y"]) is None,
        date_order=order,
    )
    draft.add(step, f"The first reads {' '.join(column.text(0) for column in columns)!r}.")


@remembered
def _unread_clocks(table: Table) -> list[str]:
    """The time-of-day columns that could not be used, where the rows are dated by a bare date."""
    used = [name for source in time_sources(table) for name in source]
    if (
        not used
        or len(time_sources(table)[0]) > 1
        or has_clock(formats_of(table.column(used[0]).values[:200]))
    ):
        return []
    named = map(table.column, headers_of(table.by_name, PARTS["%H"]))
    return [each.name for each in named if each.name not in used and sample(each.values)]


@remembered
def _is_rival(table: Table, best: Sequence[str], other: Sequence[str]) -> bool:
    """Whether `other` is as precise as `best` and gives other times, not just another zone or spelling."""
    ours, theirs = table.column(best[0]), table.column(other[0])
    formats = [formats_of(each.values[:20]) for each in (ours, theirs)]
    if formats[0] == formats[1]:
        is_other = ours.values != theirs.values
    else:
        are_days = all(map(has_year, formats)) and not any(map(has_clock, formats))
        is_other = are_days and _first_days(ours) != _first_days(theirs)
    return (
        is_other
        and len(best) == len(other)
        and says(theirs.name, "time")
        and zone_in(ours.name) == zone_in(theirs.name)
    )


def _first_days(column: Column) -> list[datetime]:
    return list(filter(None, (moment_of(text, "mdy") for text in column.values[:20])))


@remembered
def _formats(table: Table, column: Column, columns: Sequence[Column], order: Order | None) -> list[str]:
    codes = {
        code: each for each in columns for code, entry in PARTS.items() if rank(each.name, entry) is not None
    }
    code = next((code for code, each in codes.items() if each is column), None)
    texts = sample(column.values)
    if code and len(columns) > 1 and all(re.fullmatch(r"\d{1,4}(\.\d+)?", text) for text in texts):
        longest = max((len(text.partition(".")[0]) for text in texts), default=0)
        special = {"%Y": "%y" if longest == 2 else "", "%H": "%H%M" if longest > 2 else ""}
        if code == "%H" and any(abs(float(text) * 12 - round(float(text) * 12)) > 0.05 for text in texts):
            return ["%H:%M"]  # 10.30 may be half past ten: no format reads it, so it is asked about.
        special["%d"] = "" if "%m" in codes else "%j"
        return [special.get(code) or code]
    if code in ("%p", "%z"):
        return [code]
    if code == "%m" and all(map(str.isalpha, texts)):
        return ["%b", "%B"]
    formats = formats_of(column.values, order or "mdy")
    if not formats:
        _check_choice(table, column)
        return [code or "%Y-%m-%d"]
    if column is columns[0] and columns[1:] and columns[1] is not codes.get("%z") and has_clock(formats):
        return [each.replace("%H", "00").replace("%M", "00").replace("%S", "00") for each in formats]
    return formats


def _check_choice(table: Table, column: Column) -> None:
    """Reject an answer that names a column without dates.

    A column that the pre-pass chose passes, and its values are asked about instead.
    """
    if not any(column.name in source for source in time_sources(table)):
        raise Rejected(f"{column.name!r} holds no dates or times: it starts with {column.text(0)!r}.")


@remembered
def _orders(column: Column) -> list[Order]:
    return likely_orders(days_in_doubt(column.values))


@remembered
def _shared_orders(draft: SeriesDraft, headers: tuple[str, ...], name: str) -> list[Order]:
    """The likely date orders over all tables with these headers, since one logger writes dates alike."""
    alike = [each.column(name) for each in draft.tables if tuple(each.by_name) == headers]
    return likely_orders(days_in_doubt(text for column in alike for text in sample(column.values)))


def _order(draft: SeriesDraft, table: Table, column: Column) -> Order | None:
    """The order of day and month, asking if it is ambiguous. None if no date of the column needs one."""
    orders = _orders(column)
    if len(orders) > 1 and column.name in table.by_name:
        shared = _shared_orders(draft, tuple(table.by_name), column.name)
        orders = shared if len(shared) == 1 and shared[0] in orders else orders
    if len(orders) < 2:
        return next(iter(orders), None)
    stated = stated_order(f"{column.name} {column.unit} {column.definition} {draft.prose.study}", orders)
    guess = stated or orders[0]
    answer = draft.choices.pick(
        draft.choices.about("date-order", table, guess),
        f"In which order does {column.name!r} of {table.name} give its dates?",
        guess,
        f"{column.text(0)!r} was read {ORDERS[guess]}"
        + (", as stated." if stated else ". No date proves it."),
        {order: ORDERS[order].capitalize() for order in orders},
        certain=bool(stated),
        slot=draft.series.time,
    )
    return next(order for order in orders if order == answer)


def _year(draft: SeriesDraft, table: Table) -> str | None:
    years = list(
        dict.fromkeys(re.findall(r"(?<![\d.])(?:19|20)\d\d(?!\d)", f"{table.name} {draft.prose.study}"))
    )
    answer = draft.choices.ask(
        draft.choices.about("year", table, tuple(years)),
        f"The dates of {table.name} have no year. Which is it?",
        years[0] if len(years) == 1 else None,
        f"The file's name and the study's description mention {' and '.join(years) or 'no year'}.",
        FreeText(label="A year", example="2021"),
        likely=years,
        slot=draft.series.time,
    )
    if answer and not re.fullmatch(r"(19|20)\d\d", answer):
        raise Rejected(f"{answer!r} is not a year, such as 2021.")
    return answer
