"""`Country: region, place`, from one column or from its parts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from harmonizer.recipe.convert.base import Converter
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.schema import Scalar
from harmonizer.values.gazetteer import Country, country_by_code, country_of_region, find_country, ocean_of
from harmonizer.values.missing import is_plainly_missing
from harmonizer.values.place_names import named_country, named_region
from harmonizer.values.places import Place, parse_place, split_place
from harmonizer.values.unreadable import Unreadable

_WHOLE = re.compile(r"([^:,]+): ([^:,\\]+, [^:\\]+)")
_FIX = "Give it as Country: region, place."
_LONGEST = 250


class PlaceName(Converter):
    def bulk(self) -> Sequence[Any] | None:
        if len(self.batch.parts) > 1:
            return None
        texts = self.batch.parts[0]
        heads = [
            text.partition(":")[0] if len(text) <= _LONGEST and _WHOLE.fullmatch(text) else ""
            for text in texts
        ]
        known = {head for head in set(heads) - {""} if (found := find_country(head)) and found.name == head}
        return [text if head in known else None for text, head in zip(texts, heads, strict=True)]

    def is_missing(self, text: str) -> bool:
        # ND, NM, NC and NS are states and provinces.
        return bool(is_plainly_missing(text)) or (len(text) > 2 and super().is_missing(text))

    def read(self, cells: list[str]) -> Scalar:
        text = " ".join(filter(None, cells))
        if len(text) > _LONGEST or not any(map(str.isalpha, text)):
            raise Unreadable("wrong-type", f"{text[:_LONGEST]!r} is not the name of a place.", _FIX)
        if len(cells) == 1 and (whole := _WHOLE.fullmatch(text)):
            if country := named_country(whole[1]):
                return f"{country.name}: {whole[2]}"
            if not (country_of_region(whole[1]) or self.rule.any_detail):
                self.warn(
                    Unreadable("unknown-country", f"{whole[1]!r} is not a known country or sea.", "Check it.")
                )
                return text
        place = self._place(cells)
        if place.country is None:
            raise Unreadable(
                "incomplete-place",
                f"{text!r} names no country or sea.",
                "Give the country.",
                setting="country",
            )
        if self.rule.any_detail and not (named_country(name := place.country.name) or ocean_of(name)):
            setting = "country" if name == self.reading.country else ""
            raise Unreadable(
                "unknown-country", f"{name!r} is not a known country or sea.", _FIX, setting=setting
            )
        names = [name for name in (place.region, *place.localities) if name]
        if len(names) == 1 and not place.region and self.reading.region:
            names.insert(0, self.reading.region)
        if self.rule.any_detail and len(names) < 2:
            return ": ".join([place.country.name, *names])
        if len(names) == 1 and not place.region:
            self._without_region[self.index] = place.country
            message = f"{text!r} names no region within {place.country.name}."
            raise Unreadable("incomplete-place", message, "Give the state or province.", setting="region")
        if len(names) < 2:
            lacking = f"place within {names[0]}" if names else "region or place"
            twice = {
                f"{place.country.name}: {each}, {each}": "The one name as region and place." for each in names
            }
            raise Unreadable("incomplete-place", f"{text!r} names no {lacking}.", _FIX, twice)
        return f"{place.country.name}: {', '.join(dict.fromkeys(names) if len(names) > 2 else names)}"

    def review(self) -> None:
        # One region cannot complete places in several countries.
        if len(set(self._without_region.values())) > 1:
            for index in self._without_region:
                self.problems[index] = replace(self.problems[index], fix=_FIX, setting="")

    @cached_property
    def _without_region(self) -> dict[int, Country]:
        return {}

    def _place(self, cells: list[str]) -> Place:
        def named(role: str) -> list[str]:
            return [text for each, text in zip(self.roles, cells, strict=True) if each == role and text]

        stated = self.reading.country
        country = (named_country(stated) or Country(stated)) if stated else None
        region, localities = "", []
        for text in named("country"):
            found = parse_place(f"{text}:")
            country = found.country or country_by_code(text) or Country(text)
            region, localities = found.region, list(found.localities if found.country else ())
        for text in named("region"):
            if ":" in text and (found := parse_place(text)).country and not named("country"):
                country, text = found.country, text.partition(":")[2].strip()
            country = country or country_of_region(text)
            region = (country and named_region(text, country)) or ", ".join(split_place(text))
        for text in (*named(VALUE), *named("place")):
            found = parse_place(text, country)
            if named("country") and found.country != country:
                raise Unreadable(
                    "conflicting-parts", f"{self.source(self.index)!r} names two countries.", _FIX
                )
            # Once the region is known, `New York` in a column of places is the city.
            extra = (
                [found.region]
                if region and found.region and (found.region != region or not found.localities)
                else []
            )
            country, region = found.country, region or found.region
            localities += [name for name in (*extra, *found.localities) if name not in localities]
        return Place(country, region, tuple(localities))
