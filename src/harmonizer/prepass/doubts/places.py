"""Names of places: those that hold something else, and the country and region that each row names."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from harmonizer.memo import remembered
from harmonizer.prepass.doubts.model import Doubt, Rows, columns_of_kind, doubts_in
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.target import Target
from harmonizer.values.gazetteer import Country, country_by_code, country_of_region
from harmonizer.values.place_names import named_country, named_region
from harmonizer.values.places import parse_place, split_place

_REMARK = re.compile(
    r"(?i)(?<![a-z])(?:samp(?:les?|led|ling)|composite|replicates?)"
    r"(?! (?:site|point|station|area|location))(?![a-z])"
    r"|[<>{}?\x01-\x09\x0b-\x1f]"
)


def doubt_places(output: Output, target: Target, _context: str) -> Iterator[Doubt]:
    for place in columns_of_kind(output, target, "place"):
        yield from _odd_names(place)


@remembered
def _odd_names(place: OutputColumn) -> list[Doubt]:
    texts = list(map(as_text, place.values))
    unknown = place.rows_with(at for at, each in place.problems.items() if each.code == "unknown-country")
    remarks = (
        [at for at, text in enumerate(texts) if _REMARK.search(text)]
        if _REMARK.search("\n".join(set(texts)))
        else []
    )

    def without_remark(row: int) -> dict[str, str]:
        kept = ", ".join(part for part in texts[place.codes[row]].split(", ") if not _REMARK.search(part))
        return {kept: "Without the remark."} if ":" in kept and "," in kept else {}

    return [
        *doubts_in(
            "not-a-country", place, unknown, lambda _row: "does not start with a known country or sea"
        ),
        *doubts_in(
            "not-a-place",
            place,
            place.rows_with(remarks) & ~unknown,
            lambda _row: "seems to hold a remark",
            without_remark,
        ),
    ]


def names_in(place: OutputColumn, row: int) -> list[str]:
    """Return the names of a row's place: first that of its country, if there is one."""
    if value := place.value(row):
        return split_place(str(value))
    if not place.mapping or int(place.codes[row]) in place.overrides:
        return []
    reading = place.mapping.reading
    parts = dict(zip(reading.roles or ("value",), (each.text(row) for each in place.sources), strict=False))
    country = named_country(text := parts.get("country", "")) or country_by_code(text)
    country = country or country_of_region(parts.get("region", "")) or named_country(reading.country or "")
    found = parse_place(parts.get("value") or parts.get("place", ""), country)
    if not (country := country or found.country):
        return []
    region = named_region(text := parts.get("region", ""), country) or text or found.region
    return [country.name, *filter(None, [region]), *found.localities]


@remembered
def places_of(place: OutputColumn) -> dict[tuple[Country, str], Rows]:
    """Return the rows of each country or sea, by the name that follows it, which may be a region's."""
    codes = defaultdict(list)
    for code, row in zip(*(each.tolist() for each in np.unique(place.codes, return_index=True)), strict=True):
        value = place.values[code]
        names = str(value).partition(",")[0].split(": ") if value else names_in(place, row)
        if names and (country := named_country(names[0])):
            codes[country, "".join(names[1:2])].append(code)
    return {key: np.flatnonzero(place.rows_with(each)) for key, each in codes.items()}
