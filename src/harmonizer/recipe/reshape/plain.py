"""Rules that the engine shares with `transform.py`, which holds a copy of their source.

So they may use the standard library, numpy and pandas, and nothing of Harmonizer's.
"""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd


def read_clock(texts: pd.Series, formats: Sequence[str]) -> tuple[pd.Series, pd.Series]:
    """The time that each text shows, and whether that is already in UTC."""
    hours = {"UTC": 0, "GMT": 0, "EDT": 4, "EST": 5, "CDT": 5, "CST": 6, "MDT": 6, "MST": 7}
    hours |= {"PDT": 7, "PST": 8, "AKDT": 8, "AKST": 9, "HST": 10}
    clock = pd.Series(pd.NaT, index=texts.index, dtype="datetime64[s]")
    is_utc = pd.Series(False, index=texts.index)
    for form in formats:
        rest = texts[clock.isna()]
        if form in ("spreadsheet", "unix"):
            seconds = pd.to_numeric(rest, errors="coerce")
            seconds = (seconds - 25569) * 86400 if form == "spreadsheet" else seconds
            read = pd.to_datetime(seconds.where(seconds.abs() < 5e9).round(), unit="s")
        else:
            if form.endswith(" %H%M"):  # Loggers write half past midnight as 30.
                rest = rest.str.replace(r"\d+$", lambda digits: digits[0].zfill(4), regex=True)
            fraction = pd.Series(0.0, index=rest.index)
            if form.endswith((" %j", " %H")):  # A day of the year or an hour may have decimals.
                fraction = pd.to_numeric(rest.str.extract(r"(\.\d+)$")[0]).fillna(0)
                rest = rest.str.replace(r"\.\d+$", "", regex=True)
            if "%z" in form:
                named = f"({'|'.join(hours)})$"
                rest = rest.str.replace(named, lambda name: f"-{hours[name[0]]:02}00", regex=True)
            read = pd.to_datetime(rest, format=form, errors="coerce", utc=True)
            # 24:00 is the midnight that ends a day.
            late = rest[read.isna()].str.replace(r"(?<=[ T])24(?=[:0 ]*$)", "00", regex=True)
            next_day = pd.to_datetime(late, format=form, errors="coerce", utc=True) + pd.Timedelta(days=1)
            read = read.fillna(next_day).dt.tz_localize(None).dt.round("s")
            read += pd.to_timedelta((fraction * (60 if form.endswith("H") else 1440)).round(), unit="min")
        read = read[read.dt.year.between(1900, 2100)]
        clock[read.index] = read.astype("datetime64[s]")
        is_utc[read.index] = form == "unix" or "%z" in form
    return clock, is_utc


def to_utc(clock: pd.Series, zone: str, first_pass: bool) -> pd.Series:
    """A time that daylight saving skips moves forward. `first_pass` picks one of a time that it repeats."""
    which = np.full(len(clock), first_pass)
    local = clock.dt.tz_localize(zone, ambiguous=which, nonexistent="shift_forward")
    return pd.Series(local.dt.tz_convert(None), dtype="datetime64[s]")


def passes(repeated: pd.DataFrame, newest_first: bool) -> Any:
    """For rows in the hour that daylight saving repeats: 0 in its first pass, 1 in its second, or -1.

    Only a series that has a time exactly twice shows which is which.
    """
    groups = repeated.groupby(list(repeated), sort=False)
    order = groups.cumcount(ascending=not newest_first)
    return np.where(order + groups.cumcount(ascending=newest_first) == 1, order, -1)


def midpoint(texts: Sequence[str], unit: str) -> float | None:
    """Metres to the middle of a range, or of a top and a bottom. An open range gives its stated bound."""
    metres = {"mm": 0.001, "cm": 0.01, "m": 1, "in": 0.0254, "inch": 0.0254, "inches": 0.0254, "ft": 0.3048}
    length = rf"-?(\d+\.?\d*|\.\d+) ?({'|'.join(metres)})?"
    ends: list[float] = []
    for text in texts:
        match = re.fullmatch(rf"[>+]? ?{length}(?: ?(?:[-–_]|to) ?{length})? ?\+?", text.lower())
        if match is None:
            return None
        ends.append(float(match[1]) * metres[match[2] or match[4] or unit])
        if match[3]:
            ends.append(float(match[3]) * metres[match[4] or match[2] or unit])
    return round(sum(ends) / len(ends), 6) if ends else None


def scaled(numbers: Any, factor: float, offset: float) -> list[str]:
    """To twelve digits, so that 10.1 percent is 0.101 and not 0.10099999999999999."""
    return [f"{number:.12g}" for number in (numbers * factor + offset + 0.0).tolist()]


def series_intervals(gaps: Sequence[Any], is_series: bool | None) -> tuple[list[str], list[str]]:
    """From the minutes between each sensor's readings: their median if it was logging, and whether it was."""

    def is_logging(minutes: Any) -> bool:
        median = np.median(minutes)
        is_steady = len(minutes) >= 10 and np.mean(np.abs(minutes - median) <= median / 10) >= 0.8
        return bool(is_steady or median <= (1500 if len(minutes) > 1 else 180))

    flags = [is_logging(each) if is_series is None and len(each) else is_series for each in gaps]
    # A sensor with one reading goes with most of the other readings.
    logged = sum(len(each) + 1 for each, flag in zip(gaps, flags, strict=True) if flag)
    flags = [2 * logged > sum(map(len, gaps)) + len(gaps) if flag is None else flag for flag in flags]
    pairs = zip(gaps, flags, strict=True)
    intervals = [f"{round(np.median(each), 4):.12g}" if flag and len(each) else "" for each, flag in pairs]
    return intervals, [str(flag).lower() for flag in flags]
