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
    country, climate = country_by_code(_countries_by_zone().get(zone, "")), climate_at(latitude, longitude)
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
