"""The strptime formats by which most of a column can be read at speed, from the shapes of its texts."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain, product

from harmonizer.values import is_missing
from harmonizer.values.dates import Order, date_readings, parse_moment, split_timestamp, usual_orders
from harmonizer.values.unreadable import Unreadable

SAMPLE = 2000
_NINES = str.maketrans("012345678", "9" * 9)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CLOCK = re.compile(
    r"(?i)(?P<date>.*?)(?P<gap>^|T|[ _,]+|(?<=9{4}):)(?P<clock>99?:99(?P<seconds>:99(?P<part>\.9+)?)?)"
    r"(?P<half> ?[ap]m)?(?P<zone> ?(?:z|[-+]99:?99|[-+]99|utc|gmt|(?:[ecmp]|ak)[sd]t|hst))?"
)
_DIGITS = {8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


def shapes(texts: Sequence[str]) -> list[str]:
    """The distinct shapes of the texts, with each digit as 9, commonest first."""
    blocks = ("\n".join(texts[start : start + 5000]) for start in range(0, len(texts), 5000))
    counts = Counter(chain.from_iterable(each.translate(_NINES).split("\n") for each in blocks))
    return [shape for shape, _ in counts.most_common(300) if "9" in shape and not shape.startswith("-")]


def formats_of(texts: Sequence[str], order: str = "mdy") -> list[str]:
    """
    >>> formats_of(["04/13/14 08:00 AM", "4/14/2014", "NA"]), formats_of(["22-Oct"]), formats_of(["0.25"])
    (['%m/%d/%y %I:%M %p', '%m/%d/%Y'], ['%d-%b'], [])
    """
    found = list(dict.fromkeys(filter(None, (_format(shape, order) for shape in shapes(texts)))))
    found = [each for each in found if has_year([each])] or found
    first = next((text for text in texts if not is_missing(text)), "")
    if not found and re.search(r"\d{4}|[^\W\d]{3}", first) and moment_of(first):
        return ["%Y-%m-%d %H:%M" if split_timestamp(first)[1] else "%Y-%m-%d"]  # The general parser reads it.
    if not found and re.fullmatch(r"(19|20)\d\d[0-3]\d\d", first):
        return ["%Y%j"]
    if day_zero := re.match(r"1899-12-3[01]|1900-01-0[01]", first):  # A spreadsheet's time of day.
        return [each.replace("%Y-%m-%d", day_zero[0]) for each in found]
    return ["unix"] if found == [_DIGITS[10]] and not first.startswith(("19", "20")) else found


def _format(shape: str, order: str) -> str | None:
    # The general parser reads `a. m.`, which no format can spell.
    match = _CLOCK.fullmatch(re.sub(r"(?i)([ap])\. ?m\.", r"\1m", shape))
    if match is None:
        if compact := re.fullmatch(r"(9{8}|9{4}-99-99)([ T_])(9{6}|9{4})(Z?)", shape):
            clock = "%H%M%S"[: len(compact[3])] + ("%z" if compact[4] else "")
            return f"{_date(compact[1], order)}{compact[2]}{clock}"
        return _date(shape, order)
    date = _date(match["date"], order) if match["date"] else ""
    clock = ("%I" if match["half"] else "%H") + ":%M" + (":%S" if match["seconds"] else "")
    clock += ".%f" if match["part"] else ""
    for part, code in ((match["half"], "%p"), (match["zone"], "%z")):
        clock += " " * part.startswith(" ") + code if part else ""
    return None if date is None else f"{date}{match['gap']}{clock}"


def _date(shape: str, order: str) -> str | None:
    if re.fullmatch(r"9{5}(\.9+)?", shape):
        return "spreadsheet"
    if re.fullmatch(r"9+(\.9)?", shape):
        digits, point, _ = shape.partition(".")
        return _DIGITS[len(digits)] + ".0" * len(point) if len(digits) in _DIGITS else None
    if match := re.fullmatch(r"9{4}([-/._ ])99?\1(?:99?)", shape):
        return match[1].join(["%Y", "%m", "%d"])
    if match := re.fullmatch(r"9{4}([-/_ ])999", shape):
        return f"%Y{match[1]}%j"
    if match := re.fullmatch(r"99?([-/.])99?\1(9{4}|99)", shape):
        year = "%Y" if len(match[2]) == 4 else "%y"
        return match[1].join({"y": year, "m": "%m", "d": "%d"}[letter] for letter in order)
    if match := re.fullmatch(
        rf"(?i)(9{{4}}|99?)?([-/ ]?)({_MONTH})([-/ ]?)(9{{4}}|99?)?(?:(,? |-)(9{{4}}))?", shape
    ):
        before, gap, month, second_gap, after, comma, year = (part or "" for part in match.groups())
        name = "%b" if len(month) == 3 else "%B"
        if len(before) == 4:
            return f"%Y{gap}{name}{second_gap}%d" if after else None
        if before:
            return f"%d{gap}{name}{second_gap}" + {4: "%Y", 2: "%y"}.get(len(after), "")
        return f"{name}{second_gap}%d{comma}{'%Y' * bool(year)}" if 0 < len(after) < 4 else None
    return None


def is_clock_only(formats: Sequence[str]) -> bool:
    return bool(formats) and all(re.match(r"[^%]*%[HI]", each) for each in formats)


def has_clock(formats: Sequence[str]) -> bool:
    return any("%H" in each or "%I" in each or each in ("unix", "spreadsheet") for each in formats)


def has_year(formats: Sequence[str]) -> bool:
    return all("%y" in each.lower() or "%" not in each for each in formats)


def joined(parts: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Combine several columns' formats, dropping those that read a field twice, as mixed formats can."""
    formats = dict.fromkeys(" ".join(each) for each in product(*parts))
    return tuple(each for each in formats if not re.search(r"(%\w).*\1", each)) or tuple(parts[0])


def sample(texts: Sequence[str]) -> list[str]:
    return [text for text in texts[:: len(texts) // SAMPLE + 1] if not is_missing(text)]


def moment_of(text: str, order: Order | None = None) -> datetime | None:
    try:
        return parse_moment(text, order=order)
    except Unreadable:
        return None


def likely_orders(days: Sequence[str]) -> list[Order]:
    """The orders in which the most of these dates exist, the one that keeps them closest together first."""
    readings = [found for day in days if not day.isdigit() and (found := date_readings(day))]
    usual = {order for day in days for order in usual_orders(day)}
    scores: dict[Order, tuple[int, int]] = {}
    is_dotted = any("." in day for day in days[:1])  # Those who write dots put the day first.
    orders: list[Order] = ["dmy", "mdy", "ymd"] if is_dotted else ["mdy", "dmy", "ymd"]
    for order in orders:
        if order in usual and (
            dates := [date.fromisoformat(each[order]) for each in readings if order in each]
        ):
            scores[order] = -len(dates), (max(dates) - min(dates)).days
    ranked = sorted(scores, key=scores.__getitem__)
    return [order for order in ranked if scores[order][0] == scores[ranked[0]][0]]
