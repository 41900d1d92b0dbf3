"""The engine's texts in a reviewer's words."""

import re

from harmonizer.prepass.series import names
from harmonizer.wording import unit_in_words

AUTHORS = {
    "prepass": "Harmonizer's rules",
    "agent": "The agent",
    "recipe": "A recipe",
    "curator": "A curator",
}
LONGEST = 2000
_WORKING = {each: f"the {each[1:-1]}" for name, each in vars(names).items() if name.isupper()}
_WORKING[names.IS_SERIES] = "whether it is a series"
_CODES = re.compile(r"'?(\[[a-z ]+\])'?|(\[[A-Za-z_]+\]|\bCel\b)")
_SAID_TWICE = re.compile(r"(?<![^ ])([^:.']{1,80}): (?='\1')")
_SELF_EVIDENT = re.compile(r"[Tt]he header is the name of [^;.]+(; |\.)")


def plain(text: str) -> str:
    """
    >>> plain("Map '[time]' to elev, read as [ft_i]; keep '[note]'")
    "Map the time to elev, read as ft; keep '[note]'"
    >>> plain("Lat: The header is the name of lat; the values are degrees.")
    'Lat: the values are degrees.'
    >>> plain("Day: 'Day' means collection_date")
    "'Day' means collection_date"
    """

    def spelled(match: re.Match[str]) -> str:
        code = match[1] or match[2]
        return _WORKING.get(code) or match[0].replace(code, unit_in_words(code))

    short = _SAID_TWICE.sub("", _SELF_EVIDENT.sub("", text[:LONGEST]))
    return _CODES.sub(spelled, short).replace("each the ", "each ")


def author_in_words(author: str, actor: str = "") -> str:
    if author == "curator" and actor:
        return actor
    return AUTHORS.get(author, author) + f" ({actor})" * bool(actor)
