"""The reading of coordinates and place names, with what the context says about where the study was."""

import re
from contextlib import suppress

from harmonizer.prepass.headers.lexicon import language_of
from harmonizer.prepass.planning.draft import MappingDraft, sample, word_list
from harmonizer.prepass.planning.numbers import plan_decimal_mark
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.tables import Column
from harmonizer.values.coordinates import (
    LETTER_O,
    SIDE_WORDS,
    Angle,
    packing_of,
    parse_angle,
    parse_point,
    unpack,
    utm_zones_in,
)
from harmonizer.values.gazetteer import Country, places_in
from harmonizer.values.place_names import named_country
from harmonizer.values.places import parse_place
from harmonizer.values.unreadable import Unreadable


def plan_coordinates(draft: MappingDraft) -> None:
    if draft.having("easting"):
        plan_decimal_mark(draft, draft.having("easting", "northing"))
        _plan_zone(draft)
        return
    _plan_packing(draft)
    texts = [text for column in draft.columns for text in sample(column)]
    if any(map(LETTER_O.search, texts)) and (language := language_of(list(draft.table.by_name))):
        draft.settings["hemispheres"] = "NE" if language == "German" else "NW"
        return
    sides = "".join(
        next((side_in_header(column, axis) for column in draft.having(axis)), "") or usual
        for axis, usual in (("latitude", "N"), ("longitude", "E"))
    )
    if sides != "NE":
        draft.prove("hemispheres", sides, f"its headers say {sides}")
        return
    points = _points(draft)
    if not points or any(angle.hemisphere for point in points for angle in point):
        return
    if draft.having("latitude_hemisphere", "longitude_hemisphere"):
        return
    country = _country_of_study(draft)
    is_signless = all(angle.has_minutes and not angle.signed for point in points for angle in point)
    if is_signless:
        sides = (
            "".join(side or usual for side, usual in zip(country.sides, "NE", strict=True))
            if country
            else "NE"
        )
        where = f", as in {country.name}" if country else ""
        draft.assume(
            f"The coordinates name no hemispheres, and are taken to be {sides}{where}.", hemispheres=sides
        )
    elif country and not any(country.has_sides(first.degrees, second.degrees) for first, second in points):
        draft.settings["country"] = country.name


def _plan_packing(draft: MappingDraft) -> None:
    """Assume that numbers too large for degrees are packed, if that makes an angle of every one."""
    latitudes, longitudes = (
        [text for column in draft.having(axis) for text in sample(column)]
        for axis in ("latitude", "longitude")
    )
    if (
        latitudes
        and longitudes
        and (packing := packing_of(latitudes, 90)) == packing_of(longitudes, 180)
        and packing
    ):
        example = unpack(latitudes[0], "seconds" in packing)
        draft.assume(f"{latitudes[0]} is taken to be {packing} run together: {example}.", packed=packing)


def plan_place(draft: MappingDraft) -> None:
    texts = [text for column in draft.having(VALUE, "place") for text in sample(column)[:50]]
    if texts and all(re.fullmatch(r"[^:,]+: ?[^,]+,.+", text) for text in texts):
        return
    countries, regions = places_in(draft.prose)
    for text in texts:
        # `Pond NE` need not be in Nebraska, nor `Belém, PA` in Pennsylvania.
        region = parse_place(text).region if re.fullmatch(r"[^:]+[ _,][A-Z]{2}", text) else ""
        if region and region not in regions and not draft.having("country"):
            draft.assume(f"Letters after a name are taken as a state: {text!r} is in {region}.")
            break
    if len(countries) != 1:
        return
    country = countries[0]
    stated = {
        found
        for column in draft.having("country")
        for text in sample(column)
        if (found := named_country(text))
    }
    stated |= {found for text in texts if (found := parse_place(text).country)}
    if stated - {country}:
        return
    if not draft.having("country") and not (texts and all(parse_place(text).country for text in texts)):
        draft.assume(
            f"The samples are taken to be from {country.name}, which the context names.", country=country.name
        )
    places = [parse_place(text, country) for text in texts]
    lacks_region = any(len(place.localities) == 1 and not place.region for place in places)
    if len(regions) == 1 and lacks_region and not draft.having("region"):
        draft.assume(
            f"Places without a region are taken to be in {regions[0]}, which the context names.",
            region=regions[0],
        )


def side_in_header(column: Column, axis: str) -> str:
    """`S` or `W` if a header such as `Longitude (°W)` gives the side of unsigned degrees, else blank.

    `Longitude (E/W)` and `west is negative` give none.
    """
    positive, negative = ("north", "south") if axis == "latitude" else ("east", "west")
    said = set(word_list(f"{column.name} {column.unit}"))
    said |= {SIDE_WORDS[word].lower() for word in said if word in SIDE_WORDS}
    has_own, has_other = ({side, side[0]} & said for side in (negative, positive))
    is_signed = "negative" in said or any("-" in text for text in sample(column))
    return negative[0].upper() if has_own and not has_other and not is_signed else ""


def _points(draft: MappingDraft) -> list[tuple[Angle, Angle]]:
    def text(row: int, axis: str) -> str:
        parts = (column for part in ("", "_minutes", "_seconds") for column in draft.having(axis + part))
        joined, packed = " ".join(column.text(row) for column in parts), draft.settings.get("packed")
        return unpack(joined, "seconds" in packed) if packed else joined

    points = []
    for row in range(0, draft.table.row_count, draft.table.row_count // 100 + 1):
        with suppress(Unreadable):
            if draft.having(VALUE):
                points.append(parse_point(text(row, VALUE)))
            else:
                points.append((parse_angle(text(row, "latitude")), parse_angle(text(row, "longitude"))))
    return [point for point in points if abs(point[0].degrees) <= 180 and abs(point[1].degrees) <= 180]


def _country_of_study(draft: MappingDraft) -> Country | None:
    """The one country that a column of the table names or, failing that, the context."""
    named = {country for column in draft.table.columns for country in _countries_in(column)}
    countries = named or set(places_in(draft.prose)[0] if draft.prose else ())
    return countries.pop() if len(countries) == 1 else None


def _countries_in(column: Column) -> set[Country]:
    if not re.search(r"(?i)country|geo_?loc|geographic location", column.name):
        return set()
    return {
        country
        for text in sample(column)
        if (country := named_country(text.removeprefix("GAZ:").partition(":")[0]))
    }


def _plan_zone(draft: MappingDraft) -> None:
    said = " ".join(
        [*(f"{column.name} {column.unit} {column.definition}" for column in draft.columns), draft.prose]
    )
    zones = set(utm_zones_in(said))
    if len({number for number, _ in zones}) > 1:
        return
    number, side = max(zones, default=("", ""))
    zone_cells = [text for column in draft.having("zone") for text in sample(column)]
    if side in ("", "S") and (number or any(map(str.isdigit, zone_cells))):
        country = _country_of_study(draft)
        if country and country.sides[0] and not (side and country.sides[0] == "N"):
            side = "N" if country.sides[0] == "N" else "SOUTH"
            draft.assume(f"The UTM zone is taken to be in the hemisphere of {country.name}.")
    if side or number:
        draft.settings["utm_zone"] = number + (f" {side.lower()}" if len(side) > 1 else side)
    if re.search(r"(?i)nad ?27|ed ?50|agd ?(66|84)|sad ?69", said):
        draft.assume(
            "The coordinates are read on WGS 84, which can be some hundred metres from their own datum."
        )
