"""Coordinates, checked against the place that their row names, the coast, and the rest of their site."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from harmonizer.memo import remembered, remembered_last
from harmonizer.prepass.doubts.model import Doubt, Rows, columns_of_kind, doubts_in
from harmonizer.prepass.doubts.places import names_in, places_of
from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.matching.vocabulary import Environment, vocabulary_of
from harmonizer.recipe.convert.neighbours import find_far_off, km_from_middle, middle_of, mirrors
from harmonizer.recipe.output import Mask, Output, OutputColumn
from harmonizer.recipe.target import Target
from harmonizer.tables import Column
from harmonizer.values.atlas import Area, country_area, is_inland, km_from_land, region_area
from harmonizer.values.bulk import Floats
from harmonizer.values.coordinates import format_point
from harmonizer.values.gazetteer import Country
from harmonizer.values.place_names import named_country
from harmonizer.values.whereabouts import country_instead_of

NEAR_KM = 50
"""How far over a border or a shore a point may lie. Outlines are coarse, and borders move."""
OFFSHORE_KM = 700
"""How far out at sea a sample may still be named after a country or a region."""
SEA_KM, OCEAN_KM = 1000, 3000
"""The atlas leaves out of a sea or an ocean the smaller seas within it."""
MOST_POINTS = 2000
ANTARCTIC = -60
"""Beyond this latitude, samples are named after the country that runs the station."""


def doubt_positions(output: Output, target: Target, _context: str) -> Iterator[Doubt]:
    place = next(iter(columns_of_kind(output, target, "place")), None)
    site = next(map(output.table.column, headers_of(output.table.by_name, "site_columns")), None)
    environment = vocabulary_of(target).environments.get(output.interface.name, Environment())
    # The sites of a series are where its sensors are buried.
    on_land = environment.on_land or output.interface in target.companions.values()
    for column in columns_of_kind(output, target, "coordinates"):
        if column.written.any():
            yield from _doubts(column, place, site, on_land)


@remembered
def points_of(column: OutputColumn) -> Floats:
    """Return each row's latitude and longitude, or NaN."""
    numbers = " ".join([str(value or "nan nan") for value in column.values]).split()
    return np.array(numbers, float).reshape(-1, 2)[column.codes]


@remembered_last
def _doubts(
    column: OutputColumn, place: OutputColumn | None, site: Column | None, on_land: bool
) -> list[Doubt]:
    """Give each row one doubt at most, from the most telling check that it fails."""
    found, rest = [], column.written.copy()
    for check in (_outside_place, _across_border, _at_sea, _far_off):
        if rest.any():
            found += check(column, rest, place, site, on_land)
        for each in found:
            rest[each.rows] = False
    return found


def _outside_place(
    column: OutputColumn, rows: Mask, place: OutputColumn | None, _site: Column | None, on_land: bool
) -> list[Doubt]:
    if place is None:
        return []
    points, outside, named = points_of(column), np.zeros(len(rows), bool), {}
    for (country, region), members in places_of(place).items():
        members = members[rows[members]]
        own = region_area(region, country)
        if area := own or country_area(country):
            members = members[_is_outside(points[members], area, country, on_land)]
            for row in members.tolist():
                named[row] = area, country, f"{region}, {country.name}" if own else country.name
            outside[members] = True
    # `USA: Washington, District of Columbia` and `China: South China Sea` go on to say where they mean.
    for name_rows in _grouped(place.codes, outside):
        country = named[int(name_rows[0])][1]
        for name in names_in(place, int(name_rows[0]))[1:]:
            other = named_country(name)
            if area := region_area(name, country) or (
                country_area(other) if other and other != country else None
            ):
                outside[name_rows] &= area.km_from(points[name_rows]) > NEAR_KM

    def why(row: int) -> str:
        area, _, name = named[row]
        return f"lies {area.km_from(points[[row]])[0]:,.0f} km from {name}, which its row names"

    def likely(row: int) -> Mapping[str, str]:
        return {
            format_point(*point): f"{change.capitalize()}."
            for point, change in mirrors(*points[row].tolist())
            if abs(point[0]) <= 90 and named[row][0].km_from(np.array([point]))[0] <= NEAR_KM
        } or _other_digit(points[row], points[rows & ~outside & (place.codes == place.codes[row])])

    return doubts_in("outside-place", column, outside, why, likely)


def _across_border(
    column: OutputColumn, rows: Mask, place: OutputColumn | None, _site: Column | None, _on_land: bool
) -> list[Doubt]:
    """The atlas is too coarse for a neighbour close by, such as Singapore beside Malaysia."""
    if place is None or len(column.values) > MOST_POINTS:
        return []
    points, found = points_of(column), dict[int, str]()
    for (country, _), members in places_of(place).items():
        members = members[rows[members]] if country.code else members[:0]
        for same in _grouped(column.codes, np.isin(np.arange(len(rows)), members)):
            row = int(same[0])
            other = points[row, 0] > ANTARCTIC and country_instead_of(country, *points[row].tolist())
            if other and other not in map(named_country, names_in(place, row)):
                found |= dict.fromkeys(
                    same.tolist(), f"lies in {other.name}, and its row names {country.name}"
                )
    doubted = np.isin(np.arange(len(rows)), list(found))
    return doubts_in("across-border", column, doubted, found.__getitem__, lambda _: {})


def _is_outside(points: Floats, area: Area, country: Country, on_land: bool) -> Mask:
    distances, inland = area.km_from(points), is_inland(points)
    if country.code:
        return (distances > np.where(inland | on_land, NEAR_KM, OFFSHORE_KM)) & (points[:, 0] > ANTARCTIC)
    return distances > np.where(inland, SEA_KM / 2, OCEAN_KM if "ocean" in country.name.lower() else SEA_KM)


def _at_sea(
    column: OutputColumn, rows: Mask, _place: OutputColumn | None, _site: Column | None, on_land: bool
) -> list[Doubt]:
    if not on_land:
        return []
    points, distances = points_of(column), np.zeros(len(rows))
    distances[rows] = km_from_land(points[rows])

    def likely(row: int) -> Mapping[str, str]:
        return {
            format_point(*point): f"{change.capitalize()}, it is on land."
            for point, change in mirrors(*points[row].tolist())
            if abs(point[0]) <= 90 and not km_from_land(np.array([point]))[0]
        }

    def why(row: int) -> str:
        return f"lies {distances[row]:,.0f} km out at sea, and these are samples from land"

    return doubts_in("at-sea", column, distances > NEAR_KM, why, likely)


def _far_off(
    column: OutputColumn, rows: Mask, place: OutputColumn | None, site: Column | None, _on_land: bool
) -> list[Doubt]:
    """Find points far from their site or from all others. One whose site explains that does not block."""
    points, everyone = points_of(column), np.flatnonzero(rows)
    sites = np.zeros(len(rows), np.int64)
    for names in (site, place):
        sites = sites if names is None else sites * len(names.values) + names.codes
    crowds: dict[int, tuple[Rows, str]] = {}
    remote = np.zeros(len(rows), bool)
    for members in (everyone, *_spread_out(points, sites, rows)):
        far = _is_far(points[members])
        for row in members[far].tolist():
            crowds[row] = members[~far], "all the others" if members is everyone else "the rest of its site"
        if members is everyone and far.any():
            # Several points together, or a site of its own, are a second study area.
            is_alone = len(np.unique(points[members[far]], axis=0)) == 1
            remote[members[far]] = ~np.isin(sites[members[far]], sites[members[~far]]) | (
                not is_alone and site is None
            )
        elif far.any():
            remote[members[far]] = False

    def why(row: int) -> str:
        crowd, name = crowds[row]
        both = np.vstack([points[row], _middle(points[crowd])])
        return f"lies {km_from_middle(both, np.array([0, 1]))[0]:,.0f} km from {name}"

    def likely(row: int) -> Mapping[str, str]:
        return _other_digit(points[row], points[crowds[row][0]])

    astray = np.isin(np.arange(len(rows)), list(crowds))
    for members in _grouped(column.codes, remote)[:50]:
        remote[members] = not likely(int(members[0]))
    return [
        *doubts_in("outlying-coordinates", column, astray & ~remote, why, likely),
        *doubts_in("remote-site", column, remote, why, blocking=False),
    ]


def _is_far(points: Floats) -> Mask:
    if len(points) > 5000:  # Among so many rows, it hardly matters which of them share a point.
        return find_far_off(points, np.ones(len(points), np.intp))
    distinct, which, counts = np.unique(points.view(complex).ravel(), return_inverse=True, return_counts=True)
    return np.asarray(find_far_off(distinct.view(float).reshape(-1, 2), counts)[which])


def _middle(points: Floats) -> Floats:
    return middle_of(points, np.ones(len(points), np.intp))


def _spread_out(points: Floats, sites: Rows, rows: Mask) -> list[Rows]:
    """Return the rows of each site that has three or more, unless they plainly lie together."""
    return [
        members
        for members in _grouped(sites, rows, least=3)
        if len(members) < rows.sum() and np.ptp(points[members], axis=0).max() > 0.3
    ]


def _grouped(codes: "np.ndarray", rows: Mask, least: int = 1) -> list[Rows]:
    found = np.flatnonzero(rows)
    found = found[np.argsort(codes[found], kind="stable")]
    _, starts, counts = np.unique(codes[found], return_index=True, return_counts=True)
    return [
        found[start : start + count] for start, count in zip(starts, counts, strict=True) if count >= least
    ]


def _other_digit(point: Floats, crowd: Floats) -> dict[str, str]:
    """Offer the point with one mistyped digit of its whole degrees mended, if that puts it in the crowd.

    >>> _other_digit(np.array([29.1187, -96.5759]), np.array([[39.118, -96.575]]))
    {'39.1187 -96.5759': 'With one digit changed, it lies among them.'}
    """
    if not len(crowd):
        return {}
    mended = np.round(point + np.round(_middle(crowd) - point), 8)
    before, after = (" ".join(f"{math.trunc(each):+04}" for each in both) for both in (point, mended))
    is_among = np.abs(crowd - mended).max(axis=1).min() < 0.1
    likely = {format_point(*mended.tolist()): "With one digit changed, it lies among them."}
    is_slip = sum(map(str.__ne__, before, after)) == 1
    return likely if is_among and is_slip else {}
