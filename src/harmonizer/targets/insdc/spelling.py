"""Text, units and places as both archives spell them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from anyascii import anyascii

from harmonizer.report.data_files import FORMULA
from harmonizer.values.gazetteer import find_country, fold_name, ocean_of

_SIGNS = str.maketrans(
    {"µ": "u", "μ": "u", "°": " deg ", "º": " deg ", "‰": " per mil", "δ": "delta ", "±": "+/-", '"': "'"}
)
_UNITS = {
    "Cel": "deg C",
    "[degF]": "deg F",
    "a": "years",
    "mo": "months",
    "wk": "weeks",
    "d": "days",
    "1": "",
}
_UNITS |= {
    "[ppth]": "ppt",
    "[lb_av]": "lb",
    "[ft_i]": "ft",
    "[in_i]": "in",
    "[sft_i]": "ft2",
    "[kn_i]": "knots",
}


def as_ascii(text: str) -> str:
    """One line of ASCII that neither a table's reader nor a spreadsheet takes for anything but text.

    >>> [as_ascii(each) for each in ("Zürich", "5 µm\\tnet", "=A1", "-80")]
    ['Zurich', '5 um net', "'=A1", '-80']
    """
    if not (text.isascii() and text.isprintable()) or '"' in text:
        text = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", anyascii(text.translate(_SIGNS))).split())
    return f"'{text}" if FORMULA.match(text) else text


def plain_unit(code: str) -> str:
    """
    >>> [plain_unit(each) for each in ("Cel", "[ppm]", "{cells}/mL", "umol/L")]
    ['deg C', 'ppm', 'cells/mL', 'umol/L']
    """
    return _UNITS.get(code, re.sub(r"[][{}]", "", code))


@lru_cache(maxsize=4096)
def split_country(place: str, countries: tuple[str, ...]) -> tuple[str, str]:
    """A place's entry in an archive's list, which is blank if it has none, and the rest of its name.

    >>> split_country("Gulf of Mexico: Flower Garden Banks", ("Atlantic Ocean",))
    ('Atlantic Ocean', 'Gulf of Mexico, Flower Garden Banks')
    """
    name, _, rest = place.partition(": ")
    parts, country = list(dict.fromkeys(filter(None, rest.split(", ")))), find_country(name)
    same = (each for each in countries if fold_name(each) == fold_name(name))
    alike = (each for each in countries if country and country.code and find_country(each) == country)
    if entry := next(same, None) or next(alike, None):
        return entry, ", ".join(each for each in parts if each != name)
    return ocean if (ocean := ocean_of(name)) in countries else "", ", ".join(dict.fromkeys([name, *parts]))


def as_tsv(rows: Iterable[Sequence[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in rows)
