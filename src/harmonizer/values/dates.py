"""Dates, at the precision to which they were written."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal

from harmonizer.values.numbers import tidy
from harmonizer.values.times import CLOCK, parse_time
from harmonizer.values.unreadable import Unreadable
from harmonizer.values.zones import HOURS_BEHIND

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: dict[Order, str] = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}

_MONTH_NAMES = (
    "january jan janvier janv januar jänner jän enero ene janeiro",
    "february feb février fevrier févr fevr fév februar febr febrero fevereiro fev",
    "march mar mars märz maerz mär mrz marzo março marco",
    "april apr avril avr abril abr",
    "may mai mayo maio mei",
    "june jun juin juni junio junho",
    "july jul juillet juil juill juli julio julho",
    "august aug août aout aoû agosto ago",
    "september sep sept septembre septiembre setiembre setembro",
    "october oct octobre oktober okt octubre outubro",
    "november nov novembre noviembre novembro",
    "december dec décembre decembre déc dezember dez diciembre dic dezembro",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_MONTHS_IN_DATES = MONTHS | {"set": 9, "out": 10} | {name: at for at, name in enumerate(_ROMAN, start=1)}
"""With the names that mean a month only beside a day and a year: `Set-12` and `IV-2019` may be labels."""
_FILLERS_WORDS = """
    of de st nd rd th mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday
    del º ro lunes martes miércoles jueves viernes sábado domingo segunda terça quarta quinta sexta feira
    le er lundi mardi mercredi jeudi vendredi samedi dimanche
    den montag dienstag mittwoch donnerstag freitag samstag sonntag
"""
_FILLERS = frozenset(_FILLERS_WORDS.split())
_STAMP = re.compile(
    rf"(.*?\d)(?:T|[ ,_]+(?:(?:at|a las?|[àa]s?|um) )?)({CLOCK})|(\d{{4}}-\d\d-\d\d)T(\d\d)Z?", re.IGNORECASE
)
_PARTS = re.compile(r"[0-9]+|[^\W\d_]+")
_STRAY = re.compile(r"[^\w\s/.,'°-]|°(?! ?[^\W\d]{2})")
_DAYS = re.compile(r"(\d\d?) ?(?:[-–/&+]|to|and|al?|y|e|au|et|bis|und|\.-) ?(\d\d?)(\W+(?:de )?\w+\W.*\d{4})")
_MONTH_THEN_DAYS = re.compile(r"^([^\W\d]+)\.? (\d\d?[-–]\d\d?),? (\d{4})$")
_WITHIN = re.compile(r"(?<![\d/.-])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?![\d/-]|\.\d)")
_SPAN = re.compile(r"([12]\d{3}(?:-\d\d){0,2}) ?(?:/|-|to) ?([12]\d{3}(?:-\d\d){0,2})")
_DAY_NUMBER = re.compile(r"[2-6]\d{4}(\.\d+)?")
_MAY_NEED_ORDER = re.compile(r"\n(?!\d{4}-)(\d\d?[-/. _]+\d\d?[-/. _]+\d+(?!\d|[-/]\d{4})|\d{6}(?:\d\d)?\b)")
_STATED: dict[Order, str] = {
    "dmy": r"(d{1,2}[-/._ ]?m{1,2}[-/._ ]?y{1,4}|day[-/ ,]+month[-/ ,]+year|day[- ]first"
    r"|(dd|jj)\W?mm\W?a{2,4}|tt\W?mm\W?j{2,4}|d[ií]a\W+m[eê]s\W+a[ñn]o|jour\W+mois\W+année|tag\W+monat\W+jahr)",
    "mdy": r"(m{1,2}[-/._ ]?d{1,2}[-/._ ]?y{1,4}|month[-/ ,]+day[-/ ,]+year|month[- ]first"
    r"|mm\W?(dd|jj)\W?a{2,4}|mm\W?tt\W?j{2,4}|m[eê]s\W+d[ií]a\W+a[ñn]o)",
    "ymd": r"(y{1,2}[-/._ ]?m{1,2}[-/._ ]?d{1,2}|aa\W?mm\W?(dd|jj)|jj\W?mm\W?tt)",
}
_EPOCHS = {"1900": date(1899, 12, 30), "1904": date(1904, 1, 1)}


def split_timestamp(text: str) -> tuple[str, str]:
    """
    >>> split_timestamp("10/3/14 9:05 PM"), split_timestamp("2014-10-03")
    (('10/3/14', '9:05 PM'), ('2014-10-03', ''))
    """
    if len(text) < 80 and (match := _STAMP.fullmatch(text)):
        return (match[1], match[2]) if match[1] else (match[3], f"{match[4]}:00")
    return text, ""


def parse_date(text: str, order: Order | None = None, epoch: str | None = None) -> str:
    """Parse a date into `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. With no `order`, an ambiguous one is refused.

    >>> parse_date("26-Sep-15"), parse_date("July 2022"), parse_date("3/4/2021", "mdy")
    ('2015-09-26', '2022-07', '2021-03-04')
    >>> parse_date("3/4/2021")
    Traceback (most recent call last):
    harmonizer.values.unreadable.Unreadable: '3/4/2021' could be 2021-04-03 or 2021-03-04.
    """
    plain = tidy(text)
    if _DAY_NUMBER.fullmatch(plain):
        return _from_day_number(plain, epoch)
    if span := date_span(plain) or _days_of_one_month(plain, order):
        first, last = span
        shared = next((first[:end] for end in (7, 4) if first[:end] == last[:end]), None)
        likely = {first: "The start of the period.", last: "The end of the period."}
        likely = ({shared: "The month or year that holds the period."} if shared else {}) | likely
        raise Unreadable("date-range", f"{text!r} is a period, not one date.", "Give one date.", likely)
    if not order and is_year_and_month(plain):
        return f"{plain[:4]}-{plain[4:]}"
    found = date_readings(plain)
    if found is None:
        return _fixed_date(text, _parts(plain), order)
    if order in found:
        return found[order]
    if not found:
        raise _impossible(text)
    likely = {day: f"Read {ORDERS[each]}." for each, day in found.items()}
    if order:
        message = f"{text!r} is no date if read {ORDERS[order]}, as the rest of the column is."
        raise Unreadable("impossible-date", message, "Correct the date.", likely)
    found = {each: found[each] for each in usual_orders(plain)}
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    choices: dict[str, str] = {each: f"{text!r} is {day}." for each, day in found.items()}
    message = f"{text!r} could be {' or '.join(dict.fromkeys(found.values()))}."
    raise Unreadable("ambiguous-date", message, "Say which comes first, day or month.", choices, "date_order")


def date_readings(text: str) -> dict[Order, str] | None:
    """The date that the text gives in each valid order. None if its order cannot be ambiguous."""
    parts = _parts(text.strip())
    if len(parts) == 1 and parts[0].isdigit():
        digits = parts[0]
        if len(digits) == 6 or (len(digits) == 8 and not _iso(digits[:4], digits[4:6], digits[6:], 1900)):
            parts = [digits[:2], digits[2:4], digits[4:]]
    if len(parts) != 3 or not all(part.isdigit() for part in parts) or len(parts[0]) > 2:
        return None
    first, second, third = parts
    found: dict[Order, str | None] = {
        "dmy": _iso(third, second, first),
        "mdy": _iso(third, first, second),
        "ymd": _iso(first, second, third),
    }
    return {order: day for order, day in found.items() if day}


def possible_orders(texts: Iterable[str]) -> list[Order] | None:
    """The orders in which all texts are dates: empty if they conflict, None if no text needs one.

    >>> possible_orders(["3/4/2021", "3/25/2021"]), possible_orders(["3/4/2021"])
    (['mdy'], ['dmy', 'mdy'])
    """
    orders: list[Order] | None = None
    for text in texts:
        if found := date_readings(text):
            orders = [order for order in (ORDERS if orders is None else orders) if order in found]
    return orders


def date_span(text: str) -> tuple[str, str] | None:
    match = _SPAN.fullmatch(text)
    return (parse_date(match[1]), parse_date(match[2])) if match else None


def _days_of_one_month(text: str, order: Order | None) -> tuple[str, str] | None:
    """The first and last day of a period such as `25-26/04/2021` or `3 to 5 May 2021`."""
    match = _DAYS.fullmatch(_MONTH_THEN_DAYS.sub(r"\2 \1 \3", text))
    if match and (order in (None, "dmy") or any(map(str.isalpha, match[3]))):
        with suppress(Unreadable):
            first, last = (parse_date(day + match[3], "dmy") for day in match.group(1, 2))
            return (first, last) if first < last else None
    return None


def is_year_and_month(text: str) -> bool:
    return bool(re.fullmatch(r"(19[5-9]|20[0-9])\d(0[1-9]|1[0-2])", text))


def is_day_number(text: str) -> bool:
    return bool(_DAY_NUMBER.fullmatch(text))


def usual_orders(text: str) -> list[Order]:
    """The orders that a date's author may plausibly have meant.

    People who write `14/10/03` put the year last. Those who write `141003` or `14-10-03` may not.
    """
    found = date_readings(text) or {}
    year_last: list[Order] = [order for order in found if order != "ymd"]
    year_may_lead = not re.search(r"[/.]\d", text) and found.get("ymd", "") <= date.today().isoformat()
    return year_last if year_last and not year_may_lead else list(found)


def date_from_parts(year: str, month: str = "", day: str = "") -> str:
    """
    >>> date_from_parts("2011", "June"), date_from_parts("13")
    ('2011-06', '2013')
    """
    year, month, day = (part.removesuffix(".0").rstrip(".") for part in (year, month, day))
    text = " ".join(filter(None, (year, month, day)))
    month = str(_MONTHS_IN_DATES.get(month.lower(), month))
    if not (year + month + day).isdecimal():
        raise _not_a_date(text)
    if not year or (day and not month):
        raise _incomplete(text)
    return _checked(text, year, month, day)


def _parts(text: str) -> list[str]:
    if _STRAY.search(text):
        return []
    return [part for part in _PARTS.findall(text.lower()) if part not in _FILLERS]


def _fixed_date(text: str, parts: list[str], order: Order | None) -> str:
    words = [part for part in parts if not part.isascii() or not part.isdigit()]
    numbers = [part for part in parts if part not in words]
    months = _MONTHS_IN_DATES if len(parts) == 3 and parts[1] in words else MONTHS
    if len(words) == 1 and words[0] in months:
        return _with_month_name(text, str(months[words[0]]), numbers, parts[0] == words[0])
    shape = [] if words else [len(number) for number in numbers]
    if shape == [8]:
        return _checked(text, numbers[0][:4], numbers[0][4:6], numbers[0][6:])
    if (shape == [4] and text.strip(". ").isdigit()) or re.fullmatch(r"\d{4}\.0", text):
        if numbers[0][0] in "12":
            return _checked(text, numbers[0])
    elif (
        shape[:1] == [4]
        and len(shape) in (2, 3)
        and max(shape[1:]) <= 2
        and not re.fullmatch(r"\d+\.\d", text)
    ):
        return _checked(text, *numbers)
    elif shape in ([1, 4], [2, 4]) and not re.fullmatch(r"\d\.\d+", text):
        return _checked(text, numbers[1], numbers[0])
    if years := re.findall(r"(?<![\d.])(?:19|20)\d\d(?![\d.])", text):
        likely = {}
        if len(within := [match[0] for match in _WITHIN.finditer(text)]) == 1 and within != [text]:
            with suppress(Unreadable):
                likely[parse_date(within[0], order)] = "The date without the rest of the text."
        likely[years[0]] = "The year alone."
        raise Unreadable("wrong-format", f"{text!r} is not a date that can be read.", _HOW, likely)
    raise _incomplete(text) if re.fullmatch(r"\d\d?/\d\d?", text) else _not_a_date(text)


def _with_month_name(text: str, month: str, numbers: list[str], month_leads: bool) -> str:
    if len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _checked(text, year, month, day)
    # `Sep-15` is how spreadsheets show a month; `15-Sep` and `Sep 15` are days.
    if len(numbers) == 1 and (len(numbers[0]) == 4 or (month_leads and re.search(r"[-']\d\d$", text))):
        return _checked(text, numbers[0], month)
    raise _incomplete(text) if len(numbers) < 2 else _not_a_date(text)


def _from_day_number(text: str, epoch: str | None) -> str:
    days = {name: (start + timedelta(int(float(text)))).isoformat() for name, start in _EPOCHS.items()}
    if epoch:
        return days[epoch]
    choices = {name: f"{text} is {day}." for name, day in days.items()}
    message = f"{text!r} looks like a spreadsheet's number for a day."
    raise Unreadable("ambiguous-date", message, "Say which date system it uses.", choices, "date_epoch")


def _iso(year: str, month: str = "", day: str = "", earliest: int = 1000) -> str | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    # Two-digit years pivot at a fixed 50, as in spreadsheets, so a file reads the same in any year.
    number = int(year) + (0 if len(year) == 4 else 2000 if year < "50" else 1900)
    try:
        whole = date(number, int(month or 1), int(day or 1)).isoformat()
    except ValueError:
        return None
    return whole[: 10 if day else 7 if month else 4] if earliest <= number < 3000 else None


def _checked(text: str, year: str, month: str = "", day: str = "") -> str:
    if found := _iso(year, month, day):
        return found
    other = _iso(year, day, month) if day else None
    raise _impossible(text, {other: "With day and month exchanged."} if other else {})


_HOW = "Give the date as YYYY-MM-DD, YYYY-MM or YYYY."


def _impossible(text: str, likely: dict[str, str] | None = None) -> Unreadable:
    return Unreadable("impossible-date", f"{text!r} is not a date that exists.", "Correct it.", likely or {})


def _incomplete(text: str) -> Unreadable:
    return Unreadable("incomplete-date", f"{text!r} lacks its year or month.", _HOW)


def _not_a_date(text: str) -> Unreadable:
    return Unreadable("wrong-type", f"{text!r} is not a date.", _HOW)


def days_in_doubt(texts: Iterable[str]) -> list[str]:
    """The distinct dates whose order may be in question, without their times.

    >>> days_in_doubt(["3/4/2021 10:00", "3/4/2021 11:00", "2021-03-05"])
    ['3/4/2021']
    """
    return sorted(set(_MAY_NEED_ORDER.findall("\n" + "\n".join(texts))))


def stated_order(text: str, orders: Iterable[Order]) -> Order | None:
    """The one of `orders` that a header or prose spells out.

    >>> stated_order("Date (DD/MM/YYYY)", ORDERS)
    'dmy'
    """
    stated = [each for each in orders if re.search(rf"(?i)(?<![a-z]){_STATED[each]}(?![a-z])", text)]
    return stated[0] if len(stated) == 1 else None


def parse_moment(day: str, clock: str = "", order: Order | None = None) -> datetime:
    """Parse a full date and time of day, from one text or two. It has an offset only if they state one.

    >>> parse_moment("13 Sept 2021 1:05 PM").isoformat()
    '2021-09-13T13:05:00'
    >>> parse_moment("3/4/21", "24:00 MST", "dmy").isoformat()
    '2021-04-04T00:00:00-07:00'
    """
    text, own_clock = split_timestamp(day)
    if len(whole := parse_date(text, order)) < 10:
        raise Unreadable("incomplete-date", f"{day!r} has no day.", "Give the date as YYYY-MM-DD.")
    time = parse_time(clock or own_clock or "00:00")
    zone = f"-{HOURS_BEHIND[time.zone]:02}:00" if time.zone in HOURS_BEHIND else time.zone
    is_next_day = time.clock.startswith("24")
    try:
        return datetime.fromisoformat(f"{whole}T{'00:00' if is_next_day else time.clock}{zone}") + timedelta(
            is_next_day
        )
    except ValueError:
        message = f"{time.zone} is no time zone, or names several."
        raise Unreadable("ambiguous-time", message, "Give the offset, such as -07:00.") from None
