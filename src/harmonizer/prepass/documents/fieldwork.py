"""Where, when and how deep the samples were taken."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from harmonizer.prepass.documents.wording import SAMPLES, SAMPLING, SITE, Found, in_the_field
from harmonizer.values.coordinates import format_point, parse_point
from harmonizer.values.dates import parse_date
from harmonizer.values.gazetteer import Country, country_of_region, find_country, find_region, places_in
from harmonizer.values.unreadable import Unreadable

_NUMBER = r"\d+(?:\.\d+)?"
_ANGLE = rf"""{_NUMBER} ?(?:° ?(?:{_NUMBER} ?['’] ?(?:{_NUMBER} ?(?:["”]|['’]{{2}})? ?)?)?)?"""
_LABEL = r"(?:(?i:lat|lon)\w*[.:=]? ?)"
_DECIMAL = r"[-–]?\d{1,3}\.\d{3,}°?"
_POINT = re.compile(
    rf"(?<![\w.])(?:{_ANGLE}[NS](?: lat\w*)?[,;/ ]*(?:and )?{_LABEL}?[-–]?{_ANGLE}[EW]\b"
    rf"|[NS] ?{_ANGLE}[,;/ ]+[EW] ?{_ANGLE}|{_LABEL}?{_DECIMAL}(?:[,;] ?| and ){_LABEL}?{_DECIMAL})"
)
_HEIGHT = r"(?<![\w.,–-])(?<!\d to )(?<!\d and )(\d{1,2},\d{3}|\d+(?:\.\d+)?) ?(m|met(?:er|re)s|ft|feet)"
_ELEVATIONS = (
    re.compile(
        rf"{_HEIGHT}\.? ?(?:a\.? ?(?:m\.? ?)?s\.? ?l\b|above (?:mean )?sea[- ]level|(?:in |of )?"
        rf"(?:elevation|altitude))"
    ),
    re.compile(
        rf"(?i)\b(?:elevation|altitude|elev\.)(?: of| is| was|:| =)? (?:about |approximately |ca\. "
        rf"|~ ?)?{_HEIGHT}\b"
    ),
)
_LENGTH = (
    r"(?P<unit>[cm]?m)\b(?![-/ ]*(?:diam|wide|long|thick|apart|away|tall|high|[x×]|in (?:diam|len"
    r"|hei)|from|above|a\.?s))"
)
_DEPTHS = (
    re.compile(
        rf"(?<![\w.])(?P<top>{_NUMBER})(?: ?[cm]?m)? ?(?:[-–]|to) ?(?P<bottom>{_NUMBER})[ -]?{_LENGTH}"
    ),
    re.compile(
        rf"(?i)\b(?P<surface>top|upper(?:most)?|first|to (?:a )?depth of) (?:about "
        rf"|~)?(?P<bottom>{_NUMBER}) ?{_LENGTH}"
    ),
    re.compile(rf"(?i)\b(?P<surface>to) (?P<bottom>{_NUMBER})[ -]?{_LENGTH} (?:in )?dep"),
    re.compile(rf"(?i)\b(?:at|from) (?:a )?depth of (?:about |~)?(?P<bottom>{_NUMBER}) ?{_LENGTH}"),
    re.compile(rf"(?i)\b(?:at|from) (?P<bottom>{_NUMBER})[ -]?{_LENGTH} (?:depth|below the)"),
)
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t"
    r"|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_DAY = r"(?<![\d.])\d\d?(?:st|nd|rd|th)?(?!\d)"
_DAYS = rf"{_DAY}(?:(?: ?[-–] ?|,? (?:and|to|through) (?:the )?|, ){_DAY})*"
_YEAR = r"(?:19|20)\d\d\b"
_DATE = re.compile(
    rf"(?P<iso>\b{_YEAR}-\d\d-\d\d\b)"
    rf"|(?:(?P<before>{_DAYS}) (?:of )?)?\b(?P<month>{_MONTH})(?: (?:the )?(?P<after>{_DAYS}))?(?:,? "
    rf"(?:of )?(?P<year>{_YEAR}))?"
    rf"|\b(?:in|during|of|from|to|and|between|spring|summer|autumn|fall|winter) (?P<alone>{_YEAR})"
    rf"(?!-\d\d-)(?:[-–/](?P<until>\d+))?"
)
_ANY_YEAR = re.compile(rf"(?<![\w.-]){_YEAR}(?! ?(?:m|mm|ml|g|ft)\b)")
_HISTORY = re.compile(
    r"(?i)\b(?:since|established|planted|sown|founded|initiated|burned|began|started|built)\b"
)
_NAME = r"[A-ZÀ-Þ][a-zà-ÿ][\w'-]*(?: [A-ZÀ-Þ][\w'-]+){0,4}"
_ABBREVIATED = re.compile(r"(?<=[a-z], )[A-Z]{2}(?=[,.;) ]|$)")
_WHAT = re.compile(rf"(?i)\b(?:{SAMPLES}|water|seawater|plants|animals|individuals|sampling|sampled|date)\b")


def about_site(text: str) -> str:
    field = in_the_field(text) if SAMPLING.search(text) or SITE.search(text) else ""
    return field if SAMPLING.search(field) or SITE.search(field) else ""


def _about_sampling(text: str) -> str:
    field = in_the_field(text) if SAMPLING.search(text) else ""
    return field if SAMPLING.search(field) and _WHAT.search(field) and "inocul" not in field else ""


def coordinates(text: str) -> Iterator[Found]:
    """
    >>> [each.value for each in coordinates("The marsh (41°45'N, 70°30'W) is tidal.")]
    ['41.75 -70.5']
    """
    for found in _POINT.finditer(in_the_field(text)) if _POINT.search(text) else ():
        written = re.sub(r" lat\w*| and", " ", found[0]).replace("–", "-").strip()
        # Two bare decimals are as often a statistic's bounds.
        if re.search(r"[NS°]|(?i:lat)", written) or about_site(text):
            with suppress(Unreadable):
                latitude, longitude = (angle.degrees for angle in parse_point(written))
                yield Found(format_point(round(latitude, 6), round(longitude, 6)), found.span())


def elevations(text: str) -> Iterator[Found]:
    if any(pattern.search(text) for pattern in _ELEVATIONS):
        field = in_the_field(text)
        for found in (each for pattern in _ELEVATIONS for each in pattern.finditer(field)):
            is_bound = re.search(
                r"(?i)\b(?:up to|below|above|over|from|highest|peaks?|summit|maximum)\b",
                field[max(found.start() - 14, 0) : found.start()],
            )
            if not is_bound:
                yield Found(
                    f"{found[1].replace(',', '')} {'ft' if found[2][0] == 'f' else 'm'}", found.span()
                )


def depths(text: str) -> Iterator[Found]:
    """
    >>> [each.value for each in depths("We collected the top 10 cm of soil in plots 2-5 m apart.")]
    ['0-10 cm']
    """
    field = _about_sampling(text)
    if not re.search(r"(?i)depth|deep|\btop|upper|surface|layer|horizon|soil|sediment", field):
        return
    taken: list[range] = []
    for found in (each for pattern in _DEPTHS for each in pattern.finditer(field)):
        parts, near = found.groupdict(), field[max(found.start() - 25, 0) : found.end() + 25]
        is_other = re.search(r"(?i)diameter|distance|water depth|height|radius", near) and not (
            parts.get("top") == "0" or "depth of" in found[0]
        )
        is_other = is_other or field.endswith("within ", 0, found.start())
        if not is_other and not any(found.start("bottom") in each for each in taken):
            taken.append(range(*found.span()))
            top = parts.get("top") or ("0" if parts.get("surface") else "")
            yield Found(f"{top}{'-' * bool(top)}{found['bottom']} {found['unit']}", found.span())


def dates(text: str) -> Iterator[Found]:
    """What all the days of sampling in a sentence have in common.

    >>> [each.value for each in dates("Cores were collected on 3-5 May 2015.")]
    ['2015-05']
    >>> list(dates("Cores were collected from May 2015 to June 2016."))
    []
    """
    field = _about_sampling(text)
    if past := _HISTORY.search(field):
        verb = SAMPLING.search(field, past.end())
        field = " " * verb.start() + field[verb.start() :] if verb else field[: past.start()]
    found = list(_DATE.finditer(field))
    if found and re.search(r"\b(?:until|after|before|prior to)\b[^.]{0,15}$", field[: found[0].start()]):
        return
    year = next(
        (each["year"] or each["alone"] for each in reversed(found) if each["year"] or each["alone"]), ""
    )
    if set(_ANY_YEAR.findall(field)) - {year} and year:
        return
    with suppress(Unreadable):
        stated = [
            _date(each, year) for each in found if not each["alone"] or each["until"] or each["alone"] != year
        ]
        parts = zip(*(each.split("-") for each in stated or [year] if each), strict=False)
        if shared := [each[0] for each in takewhile(lambda each: len(set(each)) == 1, parts)]:
            yield Found("-".join(shared), (found[0].start(), found[-1].end()), weight=len(shared) ** 0.5)


def _date(found: re.Match[str], year: str) -> str:
    if found["iso"] or found["alone"]:
        return parse_date(found["iso"] or f"{found['alone']}{found['until'] or ''}")
    days = re.findall(r"\d+", found["before"] or found["after"] or "")
    return parse_date(
        f"{days[0] if len(days) == 1 else ''} {found['month'][:3]} {found['year'] or year}".strip()
    )


def places(text: str) -> Iterator[Found]:
    """
    >>> [each.value for each in places("Soil was collected near Ames, IA, USA and sent to Ohio.")]
    ['USA: Iowa, Ames']
    """
    field = about_site(text)
    countries, regions = places_in(field)
    for short in _ABBREVIATED.finditer(field):
        country = countries[0] if len(countries) == 1 else country_of_region(short[0])
        if country and (region := find_region(short[0], country)):
            yield _place(field, country, region, short[0])
            return
    for region in regions:
        if country := countries[0] if len(countries) == 1 else country_of_region(region):
            yield _place(field, country, region, region)
    for country in () if regions else countries:
        written = (
            each for each in re.findall(r"[A-ZÀ-Þ]\w+(?: [A-Z]\w+)*", field) if find_country(each) == country
        )
        yield _place(field, country, "", next(written, country.name))


def _place(text: str, country: Country, region: str, written: str) -> Found:
    """A country or its region, with the name that stands before it, as in "Ames, Iowa"."""
    found = re.search(rf"(?:(?<=[a-z] | \()({_NAME})(?:, | \())?\b{re.escape(written)}\b", text)
    names = ", ".join(filter(None, [region, found and found[1]]))
    topic = ": ".join(filter(None, [country.name, region]))
    return Found(
        f"{country.name}: {names}" if names else country.name, found.span() if found else (0, 0), 1, topic
    )
