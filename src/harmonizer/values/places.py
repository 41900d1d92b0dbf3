"""Place names, taken apart into country, region and place."""

import re
from dataclasses import dataclass

from harmonizer.values.gazetteer import Country, country_of_region, find_country, find_region
from harmonizer.values.place_names import has_namesakes, named_country, named_region

_WITH_STATE = re.compile(r"(.*[a-z.]) ([A-Z]{2})")


@dataclass(frozen=True)
class Place:
    country: Country | None
    region: str = ""
    localities: tuple[str, ...] = ()
    """The other names, the widest first where the text shows that."""


def split_place(text: str) -> list[str]:
    """
    >>> split_place("Norway:Oslo\\\\,Nydalen"), split_place("GAZ:United States of America")
    (['Norway', 'Oslo', 'Nydalen'], ['United States of America'])
    """
    text = re.sub(r"^GAZ:(?!\d)| ?\[\w+:\d+\]|\\", "", text).replace("_", " ")
    return [name for part in re.split(r"[:,;]", text) if (name := " ".join(part.split()).strip("- "))]


def parse_place(text: str, country: Country | None = None) -> Place:
    """Split a place name into country, region and localities. `country` applies if the text names none.

    >>> parse_place("Fort_Collins_CO")
    Place(country=Country(name='USA', code='US'), region='Colorado', localities=('Fort Collins',))
    >>> parse_place("Nydalen, Oslo, Norway").region
    'Oslo'
    """
    names = split_place(text)
    if not names:
        return Place(country)
    # Without a colon, Georgia and Puerto Rico are read as states where they can be.
    ends = (0,) if ":" in text else (-1, 0)
    stated = [(end, found) for end in ends if (found := find_country(names[end]))]
    if not stated and (":" in text or not country):
        translated = [end for end in ends if ":" in text or not has_namesakes(names[end])]
        stated = [(end, found) for end in translated if (found := named_country(names[end]))]
    stated = [each for each in stated if not _is_state(names[each[0]], country)] or (
        stated if ":" in text else []
    )
    if stated:
        end, country = min(stated, key=lambda each: not each[1].code)
        del names[end]
        names = names[::-1] if end else names
    if len(names) == 1 and (match := _WITH_STATE.fullmatch(names[0])) and _is_state(match[2], country):
        names = [match[1], match[2]]
    if country is None and ":" not in text and len(names) > 1 and names[-1] != "Georgia":
        country = country_of_region(names[-1])
    for position, name in enumerate(names):
        if country and (region := named_region(name, country)):
            others = names[:position][::-1] + names[position + 1 :]
            return Place(country, region, tuple(others))
    return Place(country, "", tuple(names))


def _is_state(name: str, country: Country | None) -> bool:
    return bool(find_region(name, country) if country else country_of_region(name))
