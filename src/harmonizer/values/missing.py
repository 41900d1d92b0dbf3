"""Texts that stand for "no value"."""

import re

_WORDS = frozenset(
    [
        *"na n/a n.a n\\a nan null nil none nd n.d n/d nm n.m ns n.s nr n.r nc unknown unk missing".split(),
        *"tbd undetermined unspecified unavailable uncalculated blank empty nodata <na> nat inf -inf".split(),
        *"#n/a #value! #div/0! #ref! #num! #name? #null!".split(),
        "restricted access",
    ]
)
_PHRASE = re.compile(
    r"[-–—_.?*/ ]+|missing ?:.*|no (data|value|sample|info(rmation)?)"
    r"|not ?(applicable|available|collected|provided|determined|measured|recorded|reported|sampled"
    r"|analy[sz]ed|known|specified|tested|taken)"
)
_SENTINEL = re.compile(r"-9{3,}([.,](0*|9+))?|9{4,}([.,](0*|9+))?|-(8888|7777|6999)([.,]0*)?")


def is_missing(text: str) -> bool:
    """Whether a cell is blank or holds a usual code for "no value".

    >>> [is_missing(text) for text in ("", "n.d.", "-9999.0", "Not collected", "0", "-99.5")]
    [True, True, True, True, False, False]
    """
    folded = text.strip().casefold()
    return not folded or is_missing_word(folded) or bool(_SENTINEL.fullmatch(folded))


def is_missing_word(text: str) -> bool:
    """As `is_missing`, but numbers such as -9999 do not count."""
    folded = text.casefold()
    return folded.rstrip(".") in _WORDS or bool(_PHRASE.fullmatch(folded.replace("_", " ")))
