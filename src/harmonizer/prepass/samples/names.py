"""Facts that stand only inside the sample names: a date, a depth or a site."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harmonizer.prepass.headers.cues import rank, role_of, says
from harmonizer.prepass.samples.drafting import is_key, is_numeric, name_column, stated
from harmonizer.recipe.reshape.keys import holds_dates
from harmonizer.recipe.steps import Join, Split
from harmonizer.tables import Column, Table
from harmonizer.values import looks_like_date

TRIED = 60
MOST = 0.8
"""The share of names that must have a part. Controls and odd names seldom do."""
DATE, DEPTH, SITE = "Date", "Depth", "Site"
_FIELD = re.compile(r"[^_\s-]+")
_DATES = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-_.]?)[01]\d\1[0-3]\d|\d\d?([-_.]?)[A-Za-z]{3,9}\2(?:19|20)?\d\d"
    r"|\d\d?([-.])\d\d?\3(?:19|20)\d\d|(?<![A-Za-z])[A-Za-z]{3,9}[-_]?(?:19|20)\d\d)(?!\d)"
)
_DEPTHS = re.compile(
    r"(?<![\d.])\d+(?:\.\d+)?(?:(?:-|to)\d+(?:\.\d+)?)?(?:cm|mm|m)(?![A-Za-z\d])|(?<=_)0-\d+(?=_|$)"
)
_LENGTH = re.compile(r"\d+(?:\.\d+)?(?:(?:-|to)\d+(?:\.\d+)?)?(?:cm|mm|m)?")
_ABOUT_NAMES = re.compile(r"(?i)\b(?:name[sd]?|ids?|identifiers?|label\w*|codes?)\b")
_DIGIT_DATES = re.compile(r"(?i)\b(?:y{2,4}|mm|dd){3}\b")
LONGEST_PROSE = 20_000


def facts_in_names(table: Table, prose: str) -> list[Split]:
    """Steps that take from the names what no column of the table gives."""
    if not (column := name_column(table)) or not (names := _tried(column)):
        return []
    others = [each for each in table.columns if each is not column]
    has_date = any(holds_dates(each) or says(each.name, "time", "calendar") for each in others)
    has_depth = any(
        says(each.name, "depth", "layer") or rank(each.name, "top") is not None for each in others
    )
    has_site = any(rank(each.name, "site_columns") is not None for each in others)
    found = {step.into: step for step in _as_described(column, names, prose)}
    if DATE not in found:
        found |= _by_look(column, names, DATE, _DATES, lambda text: looks_like_date(text.replace("_", "-")))
    if DATE not in found and _DIGIT_DATES.search(prose):
        found |= _by_look(column, names, DATE, re.compile(r"(?<!\d)(\d{8}|\d{6})(?!\d)"), _may_be_date)
    if not any(DEPTH.lower() in name.lower() for name in found):
        found |= _by_look(column, names, DEPTH, _DEPTHS, _LENGTH.fullmatch)
    return [
        step
        for name, step in found.items()
        if not {DATE: has_date, SITE: has_site}.get(name, has_depth) and name not in table.by_name
    ]


def keys_in_names(table: Table, other: Table) -> tuple[Split, Join] | None:
    """The steps that join a table, such as one of sites, whose keys are a part of the sample names."""
    if not (column := name_column(table)) or not (names := _tried(column)):
        return None
    for key in (each for each in other.columns if is_key(each) and not is_numeric(each)):
        keys = {text.casefold() for text in stated(key)}
        edges = sorted({edge for run in re.finditer(r"\d+|[^\W\d_]+", names[0]) for edge in run.span()})
        spans = [
            (start, end)
            for start in edges
            for end in reversed(edges)
            if names[0][start:end].casefold() in keys
        ]
        for start, end in spans if key.name not in table.by_name else ():
            split = _split(column, names[0], start, end, key.name)
            if _holds(split, names, partial(_is_among, keys)):
                assumption = (
                    f"Rows of {other.name} belong to the samples that have their {key.name!r} in the name."
                )
                return split, Join(
                    table=other.name, on=key.name, other_on=key.name, loose=True, assumption=assumption
                )
    return None


def _is_among(keys: set[str], text: str) -> bool:
    return text.casefold() in keys


def _tried(column: Column) -> list[str]:
    """Some of the names, those of the commonest build first."""
    names = sorted(text for text in column.values[:: len(column.values) // TRIED + 1] if 0 < len(text) < 200)
    builds = Counter(len(_FIELD.findall(text)) for text in names)
    return sorted(names, key=lambda text: -builds[len(_FIELD.findall(text))])


def _as_described(column: Column, names: Sequence[str], prose: str) -> list[Split]:
    """Follow a template in the study's text, such as `core_top_bottom_date` or `lake, date and depth`."""
    for sentence in filter(_ABOUT_NAMES.search, re.split(r"\.\s|\n", prose[:LONGEST_PROSE])):
        for items in _templates(sentence):
            for marks in ("_", "-", "_-", "."):
                fields = list(re.finditer(f"[^{re.escape(marks)}]+", names[0]))
                if len(fields) == len(items) and (found := _splits(column, names, items, fields)):
                    return found
    return []


def _templates(sentence: str) -> Iterator[list[str]]:
    yield re.findall(r"[<\[{]([^<>\[\]{}]+)[>\]}]", sentence)
    for template in re.findall(r"[A-Za-z]+(?:[_-][A-Za-z]+)+", sentence):
        yield re.split("[_-]", template)
    enumeration = _ABOUT_NAMES.split(sentence)[-1]
    yield list(filter(str.strip, re.split(r",? (?:and|then) |, | \+ ", enumeration)))


def _splits(
    column: Column, names: Sequence[str], items: Sequence[str], fields: Sequence[re.Match[str]]
) -> list[Split]:
    """A step for each item that is a date, a depth or a site. None, if any field does not fit."""
    found = []
    for item, field in zip(items, fields, strict=True):
        header, (start, end) = _header_for(item), field.span()
        if header not in (None, DATE, SITE) and (number := _LENGTH.search(field[0])):
            start, end = start + number.start(), start + number.end()  # As in `D10`.
        fits = {DATE: _may_be_date, SITE: bool}.get(header or "", _LENGTH.fullmatch)
        if header and not _holds(split := _split(column, names[0], start, end, header), names, fits):
            return []
        found += [split] if header else []
    return found


def _may_be_date(text: str) -> bool:
    return looks_like_date(text) or bool(re.fullmatch(r"\d{6}|\d{8}|(19|20)\d\d", text))


def _header_for(item: str) -> str | None:
    if says(item, "time") or _DIGIT_DATES.search(item):
        return DATE
    end = role_of(item, ("top", "bottom"))
    if end or says(item, "depth"):
        unit = re.search(r"(?<![a-z])(mm|cm|m)(?![a-z])", item)
        return (f"{end.capitalize()} depth" if end else DEPTH) + (f" ({unit[1]})" if unit else "")
    return SITE if any(rank(word, "site_columns") is not None for word in item.split()) else None


def _by_look(
    column: Column, names: Sequence[str], header: str, pattern: re.Pattern[str], fits: Callable[[str], object]
) -> dict[str, Split]:
    for name in names[:10]:
        for start in range(len(name)):
            match = pattern.match(name, start)
            split = _split(column, name, *match.span(), header) if match and fits(match[0]) else None
            if split and _holds(split, names, fits):
                return {header: split}
    return {}


def _split(column: Column, name: str, start: int, end: int, header: str) -> Split:
    return Split(column=column.name, into=header, example=name, part=name[start:end], start=start)


def _holds(step: Split, names: Sequence[str], fits: Callable[[str], object]) -> bool:
    matches = map(re.compile(step.pattern).match, names)
    return sum(bool(match and fits(match[1])) for match in matches) >= MOST * len(names)
