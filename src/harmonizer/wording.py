"""Small helpers for messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_STROKED = str.maketrans("øłđħı", "oldhi")
"""Letters whose mark Unicode does not count as an accent."""


def counted(count: int, singular: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(1200, "row"), counted(2, "column fits", "columns fit")
    ('1 row', '1,200 rows', '2 columns fit')
    """
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(names: Iterable[str], separator: str = ", ") -> str:
    return separator.join(map(repr, names))


def printable(text: str) -> str:
    """Text that cannot steer a terminal.

    >>> printable("pH\\x1b[2J")
    'pH [2J'
    """
    return "".join(character if character.isprintable() else " " for character in text)


def listed(names: Sequence[str], limit: int = 6) -> str:
    """
    >>> listed(["a", "b", "c"], limit=2)
    "'a', 'b' and 1 more"
    """
    return quoted(names[:limit]) + (f" and {len(names) - limit:,} more" if names[limit:] else "")


def has_words(text: str, query: str) -> bool:
    """Whether each word of a search is in a text, whatever its case and accents.

    >>> has_words("Почва Ñuñoa ΈΔΑΦΟΣ Tromsø", "ПОЧВА nunoa εδαφος tromso"), has_words("soil", "s%l")
    (True, False)
    """
    text = _unaccented(text)
    return all(word in text for word in _unaccented(query).split())


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    return "".join(each for each in letters if not unicodedata.combining(each))


def unit_in_words(code: str) -> str:
    """
    >>> unit_in_words("Cel"), unit_in_words("[ft_i]"), unit_in_words("[ppm]"), unit_in_words("mg/L")
    ('°C', 'ft', 'ppm', 'mg/L')
    """
    known = {"Cel": "°C", "[degF]": "°F", "a": "years", "d": "days"}
    return known.get(code) or re.sub(
        r"\[(pp[mbt]h?|pptr|psi|pH|NTU|FNU|CFU)]|\[([a-z]+)_(?:i|av|us)]", r"\1\2", code
    )
