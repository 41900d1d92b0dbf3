"""When the readings were taken: which columns say so, in which format and in which zone."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from harmonizer.errors import Rejected
from harmonizer.recipe.reshape.plain import read_clock
from harmonizer.recipe.steps import Constant, Timestamp
from harmonizer.tables import Column, Table
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.choices import columns_named, one_of
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.draft.formats import (
    ORDERS,
    formats_of,
    has_clock,
    has_year,
    is_clock_only,
    joined,
    possible_orders,
    sample,
)
from harmonizer.targets.soil_moisture.prose import is_zone, zone_in
from harmonizer.targets.soil_moisture.vocabulary import headers_of, says, words

USUAL_ZONE = "America/Denver"
"""The convention of the East River packages. It is only ever an open assumption."""
DATE, YEAR = "[date]", "[year]"
_PARTS = {
    "%Y": "year|yr|yyyy|year rtm",
    "%m": "month|mon?|mm",
    "%d": "day|dd|dy|dom|day of month",
    "%j": "doy|j ?day|julian( ?day)?|day of year|yday|jd|day rtm",
    "%H": "hour|hr|hh|hhmm|hour ?min(ute)?( rtm)?|hr ?mn|(utc |lst )?time",
    "%M": "minutes?|mins?|mi",
}
_DATE_IN_TEXT = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_]?(0[1-9]|1[0-2])[-_]?([0-2]\d|3[01])(?!\d)")


@lru_cache(maxsize=8)
def time_sources(table: Table) -> list[tuple[str, ...]]:
    """The columns, or groups of them, that could date the rows: best first."""
    dates, clocks = {}, []
    for column in table.columns:
        formats = _formats_if_time(column)
        if is_clock_only(formats):
            clocks.append(column.name)
        elif formats and not says(column.name, "not_reading_time"):
            dates[column.name] = formats
    part = {code: _part(table, pattern) for code, pattern in _PARTS.items()}
    hours = [part["%H"], part["%M"]] if part["%H"] not in (None, *dates) else []
    of_day = clocks[:1] or [name for name in hours if name]
    found: list[tuple[str, ...]] = []
    for name in sorted(dates, key=lambda name: _preference(table.column(name), dates[name])):
        own = [each for each in clocks if zone_in(each) == zone_in(name)][:1] or of_day
        found.append((name,) if _tells_time(table.column(name), dates[name]) else (name, *own))
    day = [part["%m"], part["%d"]] if part["%m"] and part["%d"] else [part["%j"] or part["%d"]]
    if part["%Y"] and all(day) and not dates.keys() & set(day):
        found.append((part["%Y"], *filter(None, day), *of_day))
    return found


def _formats_if_time(column: Column) -> list[str]:
    texts = sample(column.values[:200])
    formats = formats_of(texts)
    if not formats:
        return []
    is_named = says(column.name, "time") or column.unit == "TS"
    is_plain = all(re.search(r"[-/: ]", each) for each in formats) and (
        has_year(formats) or has_clock(formats)
    )
    if not (is_named or is_plain) or says(column.name, "depth"):
        return []
    return formats if sum(bool(formats_of([text])) for text in texts[:40]) * 2 >= len(texts[:40]) else []


def _part(table: Table, pattern: str) -> str | None:
    fitting = (each for each in table.columns if re.fullmatch(pattern, words(each.name)))
    return next((each.name for each in fitting if any(map(str.isalnum, each.values))), None)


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
        is_single,
        not is_utc,
        says(column.name, "bottom"),
    )


def draft_time(draft: Draft, table: Table, series: Sequence[str]) -> None:
    sources = [" + ".join(each) for each in time_sources(table)]
    guess = next(iter(sources), None)
    rivals = [each for each in time_sources(table)[1:] if _is_rival(table, time_sources(table)[0], each)]
    if guess:
        ends = [" + ".join(each) for each in rivals if says(each[0], "bottom")]
        wants_end = re.search(r"(?i)\bend of (its|the|each) (\w+ )?(period|interval)", draft.prose.study)
        guess = ends[0] if ends and wants_end else guess
        why = f"The rows are dated by {guess}." + " Another column gives other times." * bool(rivals)
    else:
        why = "No column dates the readings, so none can be written yet."
        sources = ["-".join(day) for day in _DATE_IN_TEXT.findall(f"{draft.prose.study} {table.name}")]
    answer = draft.choices.ask(
        draft.choices.about("time", table, guess),
        f"When were the readings of {table.name} taken? Name columns (Date + Time), or give one date.",
        guess,
        why,
        certain=bool(guess) and not rivals,
        options=sources,
        slot=names.DATETIME,
    )
    if answer is None:
        draft.add(Constant(table=table.name, into=names.TIME, value=""), why)
        return
    columns = list(map(table.column, columns_named(answer, table)))
    if not columns:
        if not has_year(formats := formats_of([answer])) or not _reads(answer, formats):
            raise Rejected(f"{answer!r} is neither a column of {table.name} nor a date such as 2021-06-30.")
        columns = [Column.from_texts(DATE, [answer])]
        draft.add(Constant(table=table.name, into=DATE, value=answer), "As answered.")
    formats = list(joined([_formats(draft, table, column, columns) for column in columns]))
    used = [column.name for column in columns]
    if not has_year(formats):
        draft.add(
            Constant(table=table.name, into=YEAR, value=_year(draft, table) or ""), "The dates lack it."
        )
        used, formats = [YEAR, *used], [f"%Y {each}" for each in formats]
    is_absolute = all("%z" in each or each == "unix" for each in formats)
    zone = "UTC" if is_absolute else _zone(draft, table, columns)
    step = Timestamp(
        table=table.name,
        into=names.TIME,
        columns=tuple(used),
        formats=tuple(formats),
        zone=zone,
        series=tuple(series),
    )
    draft.add(step, f"The first reads {' '.join(column.text(0) for column in columns)!r}.")


def _reads(text: str, formats: Sequence[str]) -> bool:
    return bool(formats) and bool(read_clock(pd.Series([text], dtype=str), formats)[0].notna().all())


def _is_rival(table: Table, best: Sequence[str], other: Sequence[str]) -> bool:
    """Another column that is as precise, and is not just the same moment in another zone or spelling."""
    ours, theirs = table.column(best[0]), table.column(other[0])
    is_alike = len(best) == len(other) and formats_of(ours.values[:20]) == formats_of(theirs.values[:20])
    return (
        is_alike
        and says(theirs.name, "time")
        and ours.values != theirs.values
        and zone_in(ours.name) == zone_in(theirs.name)
    )


def _formats(draft: Draft, table: Table, column: Column, columns: Sequence[Column]) -> list[str]:
    codes = {
        code: each
        for each in columns
        for code, name in _PARTS.items()
        if re.fullmatch(name, words(each.name))
    }
    code = next((code for code, each in codes.items() if each is column), None)
    texts = sample(column.values)
    if code and len(columns) > 1 and all(len(text) <= 4 and text.isdigit() for text in texts):
        longest = max(map(len, texts), default=0)
        special = {"%Y": "%y" if longest == 2 else "", "%H": "%H%M" if longest > 2 else ""}
        special["%d"] = "" if "%m" in codes else "%j"
        return [special.get(code) or code]
    if code == "%m" and all(map(str.isalpha, texts)):
        return ["%b", "%B"]
    formats = formats_of(column.values, _order(draft, table, column))
    if not formats:
        _check_choice(table, column)
        return [code or "%Y-%m-%d"]
    if column is columns[0] and columns[1:] and has_clock(formats):
        return [each.replace("%H", "00").replace("%M", "00").replace("%S", "00") for each in formats]
    return formats


def _check_choice(table: Table, column: Column) -> None:
    """A column that the pre-pass chose gets its values asked about instead."""
    if not any(column.name in source for source in time_sources(table)):
        raise Rejected(f"{column.name!r} holds no dates or times: it starts with {column.text(0)!r}.")


def _order(draft: Draft, table: Table, column: Column) -> str:
    orders = possible_orders(column.values)
    if len(orders) > 1:
        # Files of one logger write their dates alike, so one that proves the order speaks for all.
        alike = [each for each in draft.tables if list(each.by_name) == list(table.by_name)]
        shared = possible_orders([text for each in alike for text in sample(each.column(column.name).values)])
        orders = shared if len(shared) == 1 and shared[0] in orders else orders
    if len(orders) < 2:
        return next(iter(orders), "mdy")
    text = f"{column.name} {column.unit} {column.definition} {draft.prose.study}".lower()
    spelled = {"mdy": r"\b(mm?|month)[-/](dd?|day)[-/]y", "dmy": r"\b(dd?|day)[-/](mm?|month)[-/]y"}
    stated = [order for order in orders if re.search(spelled.get(order, r"\byy-mm-dd"), text)]
    guess = (stated or orders)[0]
    answer = draft.choices.ask(
        draft.choices.about("date-order", table, guess),
        f"In which order does {column.name!r} of {table.name} give its dates?",
        guess,
        f"{column.text(0)!r} was read {ORDERS[guess]}"
        + (", as stated." if stated else ". No date proves it."),
        certain=len(stated) == 1,
        options={order: ORDERS[order] for order in orders},
        slot=names.DATETIME,
    )
    return one_of(answer, orders)


def _year(draft: Draft, table: Table) -> str | None:
    years = list(
        dict.fromkeys(re.findall(r"(?<![\d.])(?:19|20)\d\d(?!\d)", f"{table.name} {draft.prose.study}"))
    )
    answer = draft.choices.ask(
        draft.choices.about("year", table, tuple(years)),
        f"The dates of {table.name} have no year. Which is it?",
        years[0] if len(years) == 1 else None,
        f"The file's name and the study's description mention {' and '.join(years) or 'no year'}.",
        options=years,
        slot=names.DATETIME,
    )
    if answer and not re.fullmatch(r"(19|20)\d\d", answer):
        raise Rejected(f"{answer!r} is not a year, such as 2021.")
    return answer


def _zone(draft: Draft, table: Table, columns: Sequence[Column]) -> str:
    described = [text for column in columns for text in (column.name, column.unit, column.definition)]
    about_time = [line for line in table.preamble if re.search(r"(?i)time|zone|offset", line)]
    stated = next(filter(None, map(zone_in, [*described, *about_time])), None)
    stated = stated or draft.prose.stated_offset(table.file)
    general = draft.choices.answers.get("zone")
    question = "In which time zone are the timestamps{}? Give an IANA name, or an offset such as UTC-7."
    if stated:
        general = general and parse_zone(general)
        # A zone that was given for local times does not make a column in UTC local.
        guess = stated if stated == "UTC" else general or stated
        answer = draft.choices.ask(
            draft.choices.about("file-zone", table, stated),
            question.format(f" of {table.name}"),
            guess,
            f"The file says {stated}"
            + (f", but the job was given {general}." if general not in (None, stated) else "."),
            certain=general in (None, stated),
            options=filter(None, (stated, general)),
            slot=names.DATETIME,
        )
        return parse_zone(answer)
    clues = {zone: sentence for sentence in reversed(draft.prose.sentences) if (zone := zone_in(sentence))}
    listed = _listed_zones(draft)
    guess = next(filter(None, [*listed, *map(zone_in, draft.prose.sentences)]), USUAL_ZONE)
    clues |= listed
    usual = {USUAL_ZONE: "Mountain time, with daylight saving.", "Etc/GMT+7": "UTC-7 all year.", "UTC": ""}
    answer = draft.choices.ask(
        "zone",
        question.format(""),
        guess,
        clues.get(guess, f"Nothing states it. They were read in {USUAL_ZONE} for now."),
        options=clues | {zone: why for zone, why in usual.items() if zone not in clues},
        slot=names.DATETIME,
        source="context",
    )
    return parse_zone(answer)


def _listed_zones(draft: Draft) -> dict[str, str]:
    """A table of sites may give their offset from UTC, which is probably that of their clocks."""
    return {
        zone: f"{table.name} gives {name} as {text}."
        for table in draft.tables
        for name in headers_of(table.by_name, "offset_columns")
        for text in table.column(name).values[:20]
        if (zone := zone_in(f"UTC{text}" if text.startswith(("-", "+")) else text))
    }


def parse_zone(answer: str | None) -> str:
    """
    >>> parse_zone("UTC-7"), parse_zone("Asia/Kolkata")
    ('Etc/GMT+7', 'Asia/Kolkata')
    """
    if zone := answer and (answer if is_zone(answer) else zone_in(answer)):
        return zone
    raise Rejected(
        f"{answer or ''!r} is not a time zone. Give an IANA name, such as America/Denver, or UTC-7."
    )
