"""The country and region that each row names, even where that is too little to be written."""

from collections import defaultdict

import numpy as np

from harmonizer.memo import remembered
from harmonizer.prepass.doubts.model import Rows
from harmonizer.recipe.output import OutputColumn
from harmonizer.values.gazetteer import Country, country_by_code, country_of_region, find_country, find_region
from harmonizer.values.places import parse_place, split_place


def names_in(place: OutputColumn, row: int) -> list[str]:
    """Return the names of a row's place: first that of its country, if there is one."""
    if value := place.value(row):
        return split_place(str(value))
    if not place.mapping or int(place.codes[row]) in place.overrides:
        return []
    reading = place.mapping.reading
    parts = dict(zip(reading.roles or ("value",), (each.text(row) for each in place.sources), strict=False))
    country = find_country(text := parts.get("country", "")) or country_by_code(text)
    country = country or country_of_region(parts.get("region", "")) or find_country(reading.country or "")
    found = parse_place(parts.get("value") or parts.get("place", ""), country)
    if not (country := country or found.country):
        return []
    region = find_region(text := parts.get("region", ""), country) or text or found.region
    return [country.name, *filter(None, [region]), *found.localities]


@remembered
def places_of(place: OutputColumn) -> dict[tuple[Country, str], Rows]:
    """Return the rows of each country or sea, by the name that follows it, which may be a region's."""
    codes = defaultdict(list)
    for code, row in zip(*(each.tolist() for each in np.unique(place.codes, return_index=True)), strict=True):
        value = place.values[code]
        names = str(value).partition(",")[0].split(": ") if value else names_in(place, row)
        if names and (country := find_country(names[0])):
            codes[country, "".join(names[1:2])].append(code)
    return {key: np.flatnonzero(place.rows_with(each)) for key, each in codes.items()}
