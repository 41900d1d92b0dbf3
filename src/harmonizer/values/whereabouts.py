"""What the maps that ship with Harmonizer say about a point. Nothing leaves the machine."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.atlas import shapes_at
from harmonizer.values.gazetteer import Country, country_by_code, listed_region, ocean_of

CLIMATES = {
    **dict.fromkeys(("Af", "Am"), "wet tropical climate"),
    **dict.fromkeys(("As", "Aw"), "dry tropical climate"),
    **dict.fromkeys(("BSh", "BSk"), "semiarid climate"),
    **dict.fromkeys(("BWh", "BWk"), "hyperarid climate"),
    **dict.fromkeys(("Csa", "Csb"), "mediterranean climate"),
    **dict.fromkeys(("Dfc", "Dfd", "Dsc", "Dsd", "Dwc", "Dwd"), "subarctic climate"),
    "ET": "tundra climate",
    "EF": "icecap climate",
    "Ocean": "open sea",
}
"""Köppen-Geiger classes in words. All others are temperate."""
_CROSSING = ("Asia/Bangkok", "Europe/Belgrade")
"""Time zones that reach far into another country."""
MARGIN = 0.03
"""In degrees: how far coordinates may be off, for being rounded."""


@dataclass(frozen=True)
class Whereabouts:
    zone: str
    """An IANA time zone. On the high seas, that of the longitude."""
    country: Country | None
    """With its territorial waters. On the high seas, an ocean."""
    regions: tuple[str, ...]
    """Several near a border, which the atlas has only to a quarter of a degree. At sea, the sea's name."""
    climate: str

    @property
    def is_at_sea(self) -> bool:
        return self.climate == CLIMATES["Ocean"]


@lru_cache(maxsize=4096)
def whereabouts(latitude: float, longitude: float) -> Whereabouts:
    """
    >>> whereabouts(39.1, -96.6)
    Whereabouts(zone='America/Chicago', country=Country(name='USA', code='US'), regions=('Kansas',), \
climate='temperate climate')
    """
    from tzfpy import get_tz

    zone, shapes = get_tz(longitude, latitude), shapes_at(latitude, longitude)
    # Time zones follow borders to a hundred metres, so they tell the country better than the atlas does.
    code = _countries_by_zone().get(zone, "")
    if zone in _CROSSING and code not in (touching := countries_near(latitude, longitude)):
        code = next(iter(touching), code)
    country, climate = country_by_code(code), climate_at(latitude, longitude)
    seas = [name.title() if name.isupper() else name for each in shapes for name in _names(each, "sea")[:1]]
    if country is None:
        ocean = next(filter(None, map(ocean_of, seas)), next(iter(seas), ""))
        lesser = [each for each in seas if each != ocean]
        return Whereabouts(zone, Country(ocean) if ocean else None, tuple(lesser[:1]), climate)
    regions = dict.fromkeys(
        listed_region(names, country) for each in shapes if (names := _names(each, country.code))
    )
    is_offshore = climate == CLIMATES["Ocean"] and seas
    return Whereabouts(zone, country, tuple(seas[:1] if is_offshore else regions), climate)


def countries_near(latitude: float, longitude: float) -> list[str]:
    """The codes of the countries whose regions touch the point's cell of the atlas.

    >>> countries_near(21, 105.8), whereabouts(21, 105.8).country.name
    (['VN'], 'Viet Nam')
    """
    names = (name for shape in shapes_at(latitude, longitude) for name in shape)
    return list(dict.fromkeys(name[:2] for name in names if name[:2].isupper() and name[2:3] == ":"))


def country_instead_of(country: Country, latitude: float, longitude: float) -> Country | None:
    """The country in which a point near a border lies, if it is kilometres beyond this one.

    >>> country_instead_of(Country("Malaysia", "MY"), 1.35, 103.82).name
    'Singapore'
    >>> country_instead_of(Country("Malaysia", "MY"), 1.47, 103.76)
    """
    if set(countries_near(latitude, longitude)) <= {country.code}:
        return None
    around = [
        whereabouts(max(-90, min(latitude + north, 90)), (longitude + east + 180) % 360 - 180)
        for north, east in ((0, 0), (MARGIN, 0), (-MARGIN, 0), (0, MARGIN), (0, -MARGIN))
    ]
    found = around[0].country
    is_other = found and found.code and all(each.country != country for each in around)
    return found if is_other and not around[0].is_at_sea else None


def climate_at(latitude: float, longitude: float) -> str:
    """
    >>> climate_at(23, 12), climate_at(0, -30)
    ('hyperarid climate', 'open sea')
    """
    names, grid = _climates()
    rows, columns = grid.shape
    row, column = min(int((90 - latitude) / 180 * rows), rows - 1), int((longitude + 180) / 360 * columns)
    return CLIMATES.get(names[grid[row, column % columns]], "temperate climate")


def _names(shape: list[str], kind: str) -> list[str]:
    return [name.removeprefix(f"{kind}:") for name in shape if name.startswith(f"{kind}:")]


@cache
def _climates() -> tuple[list[str], NDArray[np.uint8]]:
    with np.load(Path(__file__).with_name("climate.npz")) as data:
        return data["names"].tolist(), data["grid"]


@cache
def _countries_by_zone() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    return {fields[2]: fields[0] for line in lines if line[0] != "#" and (fields := line.split("\t"))}
