"""Countries, seas and regions by their Spanish, Portuguese, French and German names."""

import gettext
from functools import cache
from typing import Any

from harmonizer.values.gazetteer import Country, country_by_code, find_country, find_region, fold_name

_LANGUAGES = ("es", "pt", "pt_BR", "fr", "de")
_OTHER_NAMES = {
    "USA": "EE. UU., EUA, Estados Unidos de Norteamérica",
    "Netherlands": "Holanda, Hollande",
    "Russia": "Rusia, Rússia, Russie, Russland",
    "United Kingdom": "Gran Bretaña, Grã-Bretanha, Grande-Bretagne, Großbritannien",
    "South Korea": "Corea del Sur, Coreia do Sul, Corée du Sud, Südkorea",
    "Atlantic Ocean": "Océano Atlántico, Oceano Atlântico, Océan Atlantique, Atlantischer Ozean, Atlantik",
    "Pacific Ocean": "Océano Pacífico, Océan Pacifique, Pazifischer Ozean, Pazifik",
    "Indian Ocean": "Océano Índico, Océan Indien, Indischer Ozean",
    "Arctic Ocean": "Océano Ártico, Océan Arctique, Arktischer Ozean",
    "Southern Ocean": "Océano Austral, Océano Antártico, Océan Austral, Südpolarmeer",
    "Mediterranean Sea": "Mar Mediterráneo, Mer Méditerranée, Mittelmeer",
    "North Sea": "Mar del Norte, Mar do Norte, Mer du Nord, Nordsee",
    "Baltic Sea": "Mar Báltico, Mer Baltique, Ostsee",
}
"""Everyday names that the translations of ISO 3166 lack."""
_NAMESAKES = frozenset(
    {"island", "granada", "grenade", "salvador", "franca", "maurice", "argentine", "reunion"}
)
"""Translated names of countries that as often name something else."""


def has_namesakes(text: str) -> bool:
    return fold_name(text) in _NAMESAKES


def named_country(text: str) -> Country | None:
    """A country or a sea, by its name in English, Spanish, Portuguese, French or German.

    >>> [named_country(text).name for text in ("Alemania", "États-Unis", "Ostsee")]
    ['Germany', 'USA', 'Baltic Sea']
    """
    return find_country(text) or _translated_countries().get(fold_name(text))


def named_region(text: str, country: Country) -> str | None:
    """One of a country's regions, by its name in any of those languages.

    >>> named_region("Californie", Country("USA", "US"))
    'California'
    """
    return find_region(text, country) or _translated_regions(country.code).get(fold_name(text))


@cache
def _catalogues(domain: str) -> list[gettext.NullTranslations]:
    import pycountry

    return [gettext.translation(domain, pycountry.LOCALES_DIR, [each]) for each in _LANGUAGES]


@cache
def _translated_countries() -> dict[str, Country]:
    import pycountry

    found = {
        fold_name(catalogue.gettext(name)): country
        for entry in pycountry.countries
        if (country := country_by_code(entry.alpha_2))
        for field in ("official_name", "name", "common_name")
        if (name := getattr(entry, field, ""))
        for catalogue in _catalogues("iso3166-1")
    }
    for english, names in _OTHER_NAMES.items():
        found |= dict.fromkeys(map(fold_name, names.split(", ")), find_country(english) or Country(english))
    return found


@cache
def _translated_regions(code: str) -> dict[str, str]:
    import pycountry

    entries: Any = pycountry.subdivisions.get(country_code=code) if code else None  # type: ignore[no-untyped-call]
    return {
        fold_name(catalogue.gettext(entry.name)): region
        for entry in sorted(entries or (), key=lambda entry: entry.code)
        if (region := find_region(entry.name, Country("", code)))
        for catalogue in _catalogues("iso3166-2")
    }
