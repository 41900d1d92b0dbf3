"""Countries and their regions. pycountry is read only when a name is looked up."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_SEA = re.compile(r"(?i).+ (ocean|sea)|(gulf|sea|bay) of .+")
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][\w.'-]*(?: (?:of |the |and |de |do )*[A-ZÀ-Þ][\w.'-]*)*")
_NAMESAKES = frozenset({"River", "University", "State", "Institute", "Tech", "College"})


@dataclass(frozen=True)
class Country:
    name: str
    code: str = ""
    """ISO 3166-1 alpha-2. A sea has none."""

    @property
    def sides(self) -> tuple[str, str]:
        """Its side of the equator (`N`, `S`) and of the prime meridian (`E`, `W`). Blank if it spans both."""

        def listed(name: str) -> bool:
            return not self.code or self.code in _facts()[name].split()

        return (
            "" if listed("either_latitude") else "S" if listed("south") else "N",
            "" if listed("either_longitude") else "W" if listed("west") else "E",
        )

    def has_sides(self, latitude: float, longitude: float) -> bool:
        """Whether a point is in this country's quarter of the globe."""
        own = ("N" if latitude >= 0 else "S", "E" if longitude >= 0 else "W")
        return all(side in ("", mine) for side, mine in zip(self.sides, own, strict=True))


@lru_cache(maxsize=4096)
def find_country(text: str) -> Country | None:
    """A country or a sea, by name. Codes are left to `country_by_code`, since sites have codes too.

    >>> find_country("United States of America"), find_country("Maryland")
    (Country(name='USA', code='US'), None)
    """
    return _countries()[0].get(fold_name(text)) or (Country(text) if _SEA.fullmatch(text) else None)


def country_by_code(code: str) -> Country | None:
    return _countries()[1].get(code)


def find_region(text: str, country: Country) -> str | None:
    """The name of one of a country's regions, from its name or, in a federation, its abbreviation.

    >>> find_region("CO", Country("USA", "US"))
    'Colorado'
    """
    regions = _regions(country.code)
    name = regions.get(fold_name(text))
    is_tidy = not text.isupper() and not text.islower() and "_" not in text
    return text if name and is_tidy else name or regions.get(f":{text}")


@lru_cache(maxsize=4096)
def country_of_region(text: str) -> Country | None:
    """The federation with a state or province of this name. None if several have one, as for `WA`."""
    countries = [_countries()[1][code] for code in _facts()["federations"]]
    found = [country for country in countries if find_region(text, country)]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=16)
def places_in(prose: str) -> tuple[tuple[Country, ...], tuple[str, ...]]:
    """The countries and regions that a text names. A state implies its country.

    >>> places_in("Soils near the Colorado River in New Mexico.")
    ((Country(name='USA', code='US'),), ('New Mexico',))
    """
    runs = [run.rstrip(".").split() for run in _CAPITALISED.findall(prose.replace(". ", ".\n"))]
    names = [name for words in runs for name in _names(words, _is_country_or_state)]
    states = {name: country for name in names if (country := country_of_region(name))}
    stated = [country for name in names if name not in states and (country := find_country(name))]
    if "Georgia" in states and states["Georgia"] not in stated:
        del states["Georgia"]
    if "Puerto Rico" in states:
        stated.append(_countries()[1]["PR"])
        del states["Puerto Rico"]
    countries = tuple(dict.fromkeys(country for country in (*stated, *states.values()) if country.code))
    if len(countries) != 1 or states:
        return countries, tuple(states)
    regions = (name for words in runs for name in _names(words, lambda name: find_region(name, countries[0])))
    return countries, tuple(dict.fromkeys(name for name in regions if not find_country(name)))


def highest_point(region: str, country: Country) -> float | None:
    """Return the metres of the highest point of a region where people often give elevations in feet."""
    summits = _facts()["highest_points"].get(country.code, {})
    name = fold_name(find_region(region, country) or "") if summits else ""
    return next(
        (top for code, top in summits.items() if fold_name(_regions(country.code)[f":{code}"]) == name), None
    )


def listed_region(spellings: Sequence[str], country: Country) -> str:
    """ISO 3166's name for a region if it has one of these spellings, or else the shortest whole one."""
    known = (name for each in spellings if (name := _regions(country.code).get(fold_name(each))))
    return next(known, min(spellings, key=lambda each: ("." in each, len(each))))


def ocean_of(sea: str) -> str:
    """The ocean or sea, of those that archives list, to which a sea belongs. Blank if that is not known.

    >>> ocean_of("Gulf of Mexico"), ocean_of("North Sea")
    ('Atlantic Ocean', 'North Sea')
    """
    oceans = _facts()["oceans"].items()
    return next((ocean for ocean, seas in oceans if sea.title() in map(str.title, (ocean, *seas))), "")


def _is_country_or_state(name: str) -> object:
    return (name in ("USA", "UK", "US") or not name.isupper()) and (
        find_country(name) or country_of_region(name)
    )


def _names(words: list[str], is_known: Callable[[str], object]) -> list[str]:
    """The longest known names within a run of capitalised words."""
    if _NAMESAKES.intersection(words):
        return []
    found, start = [], 0
    while start < len(words):
        ends = range(min(start + 5, len(words)), start, -1)
        end = next((end for end in ends if is_known(" ".join(words[start:end]))), None)
        if end:
            found.append(" ".join(words[start:end]))
        start = end or start + 1
    return found


def fold_name(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@cache
def _facts() -> Any:
    import yaml

    text = Path(__file__).with_name("gazetteer.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _countries() -> tuple[dict[str, Country], dict[str, Country]]:
    import pycountry

    by_name, by_code = {}, {}
    for entry in pycountry.countries:
        names = [getattr(entry, field, "") for field in ("common_name", "name", "official_name")]
        names = [*_facts()["names"].get(entry.alpha_2, []), *filter(None, names)]
        country = by_code[entry.alpha_2] = by_code[entry.alpha_3] = Country(names[0], entry.alpha_2)
        by_name.update(dict.fromkeys(map(fold_name, names), country))
    return by_name, by_code


@cache
def _regions(code: str) -> dict[str, str]:
    regions = {}
    for entry in (each for each in _subdivisions() if each["code"].startswith(f"{code}-")):
        name = re.sub(r" \[.*| (Sheng|Shi|Zizhiqu)$", "", entry["name"])
        regions[fold_name(name)] = name
        if code in _facts()["federations"]:
            regions[f":{entry['code'].partition('-')[2]}"] = name
    return regions


@cache
def _subdivisions() -> list[dict[str, str]]:
    """pycountry's own look-up first indexes all five thousand, which takes ten times as long."""
    import pycountry

    entries = json.loads(Path(pycountry.DATABASE_DIR, "iso3166-2.json").read_bytes())["3166-2"]
    return sorted(entries, key=lambda entry: entry["code"])
