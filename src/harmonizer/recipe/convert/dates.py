"""Dates, timestamps and times of day."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Any

import numpy as np

from harmonizer.recipe.convert.base import Converter
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.schema import Scalar, check_value
from harmonizer.values import looks_like_date
from harmonizer.values.bulk import only_where
from harmonizer.values.dates import (
    date_from_parts,
    date_readings,
    date_span,
    parse_date,
    parse_moment,
    split_timestamp,
)
from harmonizer.values.instants import instants_of
from harmonizer.values.times import Time, ZonedClock, parse_time
from harmonizer.values.unreadable import Unreadable

_PLAIN_STAMP = re.compile(r"([0-9/.-]{5,9}[0-9])(?:[T ][0-9][0-9]?:[0-9][0-9](?::[0-9][0-9])?Z?)?")
_PLAIN_TRIPLE = re.compile(r"([0-9][0-9]?)([/.-])([0-9][0-9]?)\2([12][0-9]{3})")
_PLAIN_TIME = re.compile(
    r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}[T ])?((?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?)"
)
_TYPED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_EMPTY_DAYS = ("1899-12-30", "1899-12-31", "1900-01-01")
"""What spreadsheets and databases show for an empty date."""
_EARLIEST = "1700"


class Date(Converter):
    @cached_property
    def latest(self) -> str:
        # Allow one more day, for time zones that are ahead of this one.
        return (date.today() + timedelta(1)).isoformat() if self.rule.past else "3000"

    @cached_property
    def may_be_retyped(self) -> bool:
        """Whether a spreadsheet may have exchanged day and month in some dates.

        One in another locale takes `1/10/2014` for January, and leaves `16/10/2014` as text.
        """
        if self.reading.date_order not in ("dmy", "mdy") or self.reading.typed_dates == "right":
            return False
        texts = self.batch.parts[self.roles.index(VALUE)] if VALUE in self.roles else ()
        typed = [text for text in texts if _TYPED.match(text)]
        if not typed or any(text[8:10] > "12" for text in typed):
            return False
        left = [found for text in texts if (found := date_readings(split_timestamp(text)[0]))]
        return bool(left) and not any("dmy" in found and "mdy" in found for found in left)

    def bulk(self) -> Sequence[Any] | None:
        if self.roles != (VALUE,) or self.may_be_retyped:
            return None
        days = [match[1] if match else "" for match in map(_PLAIN_STAMP.fullmatch, self.batch.parts[0])]
        known = {text: self._plain_day(text) for text in set(days)}
        return [known[text] for text in days]

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        if "to" in parts.get(VALUE, "") and (span := date_span(parts[VALUE])):
            text = " to ".join(map(self._sensible, span))
            if span[0] <= span[1] and not check_value(self.slot, text):
                return text
        day = self._sensible(self._day(parts))
        if self.slot.type != "string" and len(day) < 10 and not self.rule.may_be_cut_short:
            raise Unreadable("incomplete-date", f"{day!r} has no day.", "Give the date as YYYY-MM-DD.")
        return day

    def _day(self, parts: dict[str, str]) -> str:
        year = parts.get("year", "")
        if text := split_timestamp(parts.get(VALUE, ""))[0]:
            try:
                day = parse_date(text, self.reading.date_order, self.reading.date_epoch)
            except Unreadable as reason:
                if reason.code != "incomplete-date":
                    raise
                if year := year or str(self.reading.year or ""):
                    return parse_date(f"{text}/{date_from_parts(year)}", self.reading.date_order)
                if re.search(r"\d{4}", text):
                    raise
                raise Unreadable(
                    reason.code, f"{text!r} has no year.", "Give the year.", setting="year"
                ) from None
            if _TYPED.match(text) and text[5:7] != text[8:10] and self.may_be_retyped:
                day = self._as_meant(day)
            if year and year.removesuffix(".0") not in (day[:4], day[2:4]):
                message = f"{text!r} is not in the year {year} that stands beside it."
                raise Unreadable(
                    "conflicting-parts", message, "Give the date.", {day: "The date as written."}
                )
            return day
        if count := parts.get("day_of_year"):
            return _nth_day(date_from_parts(year), count)
        if not any(parts.get(role) for role in ("year", "month", "day")):
            raise Unreadable("missing-value", f"{self.source(self.index)!r} has no date.")
        return date_from_parts(year, parts.get("month", ""), parts.get("day", ""))

    def _as_meant(self, day: str) -> str:
        exchanged = parse_date(f"{day[:4]}-{day[8:]}-{day[5:7]}")
        if self.reading.typed_dates:
            return exchanged
        message = (
            f"Only days after the 12th are left as text, so a spreadsheet may have made {day} of {exchanged}."
        )
        likely = {"exchanged": f"It is {exchanged}.", "right": f"It is {day}."}
        raise Unreadable(
            "ambiguous-date", message, "Say if day and month were exchanged.", likely, "typed_dates"
        )

    def _sensible(self, day: str) -> str:
        if self.rule.past and day > self.latest:
            message = f"{self.source(self.index)!r} is in the future ({day})."
            raise Unreadable("future-date", message, "Correct the date.")
        if self.rule.past and (day < _EARLIEST or day in _EMPTY_DAYS):
            message = f"{self.source(self.index)!r} is too early to be a real {self.slot.label}."
            raise Unreadable("implausible", message, "Correct the date.")
        return day

    def _plain_day(self, text: str) -> str | None:
        order = self.reading.date_order
        if order in ("dmy", "mdy") and (match := _PLAIN_TRIPLE.fullmatch(text)):
            day, month = match.group(1, 3) if order == "dmy" else match.group(3, 1)
            text = f"{match[4]}-{month:0>2}-{day:0>2}"
        try:
            is_iso = len(text) == 10 and text[4] == text[7] == "-"
            day = date.fromisoformat(text).isoformat() if is_iso else parse_date(text, order)
        except ValueError:
            return None
        return day if len(day) == 10 and _EMPTY_DAYS[-1] < day <= self.latest else None


class Timestamp(Date):
    def bulk(self) -> Sequence[Any] | None:
        return None

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        day, text = str(super().read(cells)), parts.get("time") or split_timestamp(parts.get(VALUE, ""))[1]
        if not text or len(day) != 10:
            if self.slot.type == "datetime" and not self.rule.may_be_cut_short:
                raise Unreadable("incomplete-date", f"{day!r} has no time of day.", "Give the time too.")
            return day
        time = parse_time(text)
        return f"{day}T{_as_xsd(time, with_seconds=self.slot.type == 'datetime')}"


class Instant(Date):
    """Converts a timestamp to UTC. It refuses one that states no offset."""

    def bulk(self) -> Sequence[Any] | None:
        texts = self.batch.parts[0]
        instants = instants_of(texts)
        return only_where(
            (instants >= np.datetime64("1901")) & (instants < np.datetime64(self.latest)), list(texts)
        )

    def read(self, cells: list[str]) -> Scalar:
        try:
            moment = datetime.fromisoformat(cells[0])
        except ValueError:
            moment = parse_moment(cells[0])
        if not moment.tzinfo or not 1 < moment.year < 9999:
            fix = "Give it with its offset, such as 2021-06-01T07:00:00Z or 2021-06-01 00:00-07:00."
            raise Unreadable("ambiguous-time", f"{cells[0]!r} is not one moment in UTC.", fix)
        self._sensible(moment.date().isoformat())
        return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z"


class TimeOfDay(Converter):
    def bulk(self) -> Sequence[Any] | None:
        if self.roles != (VALUE,) or self.slot.type == "time":
            return None
        return [match and match[1] for match in map(_PLAIN_TIME.fullmatch, self.batch.parts[0])]

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        if VALUE in parts:
            text = split_timestamp(parts[VALUE])[1] or parts[VALUE]
        else:
            text = ":".join(
                f"{parts[role]:0>2}" if parts[role] else ""
                for role in ("hour", "minute", "second")
                if role in parts
            )
        if looks_like_date(text) and self._has_timestamps:
            raise Unreadable("missing-value", f"{text!r} has no time of day.")
        time = parse_time(text)
        if self.rule.utc and time.zone:
            return ZonedClock(time)
        return _as_xsd(time) if self.slot.type == "time" else time.clock

    @cached_property
    def _has_timestamps(self) -> bool:
        return any(split_timestamp(text)[1] for text in self.batch.parts[0])


def _as_xsd(time: Time, with_seconds: bool = True) -> str:
    if time.zone.isalpha() and time.zone != "Z":
        message = f"{time.zone} names several time zones."
        raise Unreadable("ambiguous-time", message, "Give the offset, such as -07:00.")
    return f"{time.clock}{':00' if with_seconds and len(time.clock) == 5 else ''}{time.zone}"


def _nth_day(year: str, count: str) -> str:
    first, digits = date(int(year), 1, 1), count.removesuffix(".0")
    number = int(digits) if digits.isdecimal() and len(digits) < 4 else 0
    if (day := first + timedelta(number - 1)).year != first.year:
        raise Unreadable("impossible-date", f"{year} has no day {count!r}.", "Correct the date.")
    return day.isoformat()
