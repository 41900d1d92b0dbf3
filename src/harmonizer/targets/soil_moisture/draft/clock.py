"""When the readings were taken: which columns say so, and in which format."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from harmonizer.errors import Rejected
from harmonizer.recipe.reshape.plain import read_clock
from harmonizer.recipe.steps import Constant, Lookup, Timestamp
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
from harmonizer.targets.soil_moisture.draft.zones import settle_zone
from harmonizer.targets.soil_moisture.headers import date_of
from harmonizer.targets.soil_moisture.prose import zone_in
from harmonizer.targets.soil_moisture.vocabulary import says, words
from harmonizer.wording import listed

DATE, YEAR = "[date]", "[year]"
_PARTS = {
    "%Y": "year|yr|yyyy|year rtm",
    "%m": "month|mon?|mm",
    "%d": "day|dd|dy|dom|day of month",
    "%j": "do ?y|j ?day|julian( ?day)?|day of year|yday|jd|day rtm",
    "%H": r"hour|hr|hh|hhmm|hour ?min(ute)?( rtm)?|hr ?mn|hour (of day|\w+t|utc)|(\w+ )?time( \w+)?",
    "%M": "minutes?|mins?|mi",
    "%S": "seconds?|secs?|ss",
    "%p": "am ?/? ?pm|meridiem",
    "%z": "time ?zone|tz( cd| code)?",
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
    part = {code: next(iter(_parts(table, code)), None) for code in _PARTS}
    hours = [name for name in _parts(table, "%H") if name not in (*dates, *clocks)]

    def of_day(date: str) -> list[str]:
        """Of several clocks, the one in the date's zone."""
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
    is_named = says(column.name, "time") or column.unit == "TS"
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
            return all(re.fullmatch(r"UTC|GMT|([ECMP]|AK)[SD]T|HST", text) for text in texts) and bool(texts)
        if code == "%H" and says(column.name, "time"):
            is_of_day = not says(column.name, "not_reading_time", "duration")
            return is_of_day and bool(texts) and all(re.fullmatch(r"\d{1,4}", text) for text in texts)
        return any(re.fullmatch(r"\w+|\d+\.\d+", text) for text in texts)

    return [
        each.name for each in table.columns if re.fullmatch(_PARTS[code], words(each.name)) and fits(each)
    ]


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


def draft_time(draft: Draft, table: Table, series: Sequence[str]) -> None:
    if dates := dated_headers(table):
        step = Lookup(table=table.name, column=names.HEADER, into=(DATE,), rows=tuple(dates.items()))
        draft.add(step, "Each column is one visit.")
        _draft_timestamp(draft, table, [Column.from_texts(DATE, dates.values())], series)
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
        f"When were the readings of {table.name} taken? Name columns (Date + Time), or give one date.",
        guess,
        why,
        certain=bool(guess) and not rivals and not unread,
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
    _draft_timestamp(draft, table, columns, series)


def _draft_timestamp(draft: Draft, table: Table, columns: Sequence[Column], series: Sequence[str]) -> None:
    formats = list(joined([_formats(draft, table, column, columns) for column in columns]))
    formats = [each.replace("%H", "%I") if "%p" in each else each for each in formats]
    used = [column.name for column in columns]
    if not has_year(formats):
        draft.add(
            Constant(table=table.name, into=YEAR, value=_year(draft, table) or ""), "The dates lack it."
        )
        used, formats = [YEAR, *used], [f"%Y {each}" for each in formats]
    is_absolute = all("%z" in each or each == "unix" for each in formats)
    zone = "UTC" if is_absolute else settle_zone(draft, table, columns)
    step = Timestamp(
        table=table.name,
        into=names.TIME,
        columns=tuple(used),
        formats=tuple(formats),
        zone=zone,
        series=tuple(series),
    )
    draft.add(step, f"The first reads {' '.join(column.text(0) for column in columns)!r}.")


def _unread_clocks(table: Table) -> list[str]:
    """The columns named as a time of day that no source of times uses, beside a bare date."""
    used = [name for source in time_sources(table) for name in source]
    if (
        not used
        or len(time_sources(table)[0]) > 1
        or has_clock(formats_of(table.column(used[0]).values[:200]))
    ):
        return []
    named = (each for each in table.columns if re.fullmatch(_PARTS["%H"], words(each.name)))
    return [each.name for each in named if each.name not in used and sample(each.values)]


def _reads(text: str, formats: Sequence[str]) -> bool:
    return bool(formats) and bool(read_clock(pd.Series([text], dtype=str), formats)[0].notna().all())


def _is_rival(table: Table, best: Sequence[str], other: Sequence[str]) -> bool:
    """Another column that is as precise, and is not just the same moment in another zone or spelling."""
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


def _first_days(column: Column) -> list[pd.Timestamp]:
    texts = column.values[:20]
    return read_clock(pd.Series(texts, dtype=str), formats_of(texts))[0].dropna().tolist()


def _formats(draft: Draft, table: Table, column: Column, columns: Sequence[Column]) -> list[str]:
    codes = {
        code: each
        for each in columns
        for code, name in _PARTS.items()
        if re.fullmatch(name, words(each.name))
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
    formats = formats_of(column.values, _order(draft, table, column))
    if not formats:
        _check_choice(table, column)
        return [code or "%Y-%m-%d"]
    if column is columns[0] and columns[1:] and columns[1] is not codes.get("%z") and has_clock(formats):
        return [each.replace("%H", "00").replace("%M", "00").replace("%S", "00") for each in formats]
    return formats


def _check_choice(table: Table, column: Column) -> None:
    """A column that the pre-pass chose gets its values asked about instead."""
    if not any(column.name in source for source in time_sources(table)):
        raise Rejected(f"{column.name!r} holds no dates or times: it starts with {column.text(0)!r}.")


def _order(draft: Draft, table: Table, column: Column) -> str:
    orders = possible_orders(column.values)
    if len(orders) > 1 and column.name in table.by_name:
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
