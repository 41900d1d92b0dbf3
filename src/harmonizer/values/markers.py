"""Texts that mark a row as a control of the laboratory, and not as a sample."""

import re
from collections.abc import Sequence
from typing import Literal

Strength = Literal["sure", "likely", "maybe"]
"""`sure` means nothing else; `likely` can also name an experiment's treatment; `maybe` often does."""

_STEMS = (
    *("blan", "blk", "probe", "mock", "ntc", "ebc", "neg", "nég", "pos", "contr", "ctrl", "ctl", "kontr"),
    *("zymo", "templ", "témoin", "branco", "h2o", "synthetic", "atcc"),
    *("blind", "lcs", "ccv", "ccb", "icv", "icb", "lod", "loq", "mdl", "limit", "guideline"),
)
"""Every marker has one of these, or is one of the initials."""
_INITIALS = r"(?:nc|pc|eb|nec)"
_CONTROL = r"(?:controls?|controles?|contrôles?|ctrl|ctl|kontrolle|témoins?)"
_SIGN = r"(?:neg(?:ativ[eoa]?)?|pos(?:itiv[eoa]?)?|n[ée]gatif|positif)"
_BLANK = r"(?:blanks?|blk|leerprobe|(?:feld|labor)?blind(?:probe|wert)|ntc|ebc)"
_STAGE = (
    r"(?:pcr|dna|rna|kit|ext|extr|extraction|handling|processing|reagents?|buffer|library|sequencing|swab|filter"
    r"|filtration|trip|equipment|lab)"
)
_MARKER = re.compile(rf"(?:{_STAGE}?(?:{_SIGN}|{_CONTROL}|{_BLANK}|mock|blanco|branco|zymo\w*)\d*)+")
_WITH_MARKERS = re.compile(
    rf"\d+|{_STAGE}|field|water|no|non|template|community|sample|standard|de|missing"
    r"|sterile|nuclease|free|ultrapure|milli|q"
)
_SIGNS: dict[Strength, str] = {
    "sure": rf"(?:{_STAGE}|field|water)?{_BLANK}|{_STAGE} ?(?:{_CONTROL}|{_SIGN}|blanco|branco)"
    rf"|(?:{_CONTROL}|{_SIGN}|blanco|branco) (?:de )?{_STAGE}|zymo(?:biomics|mock)?|mock ?comm\w*"
    r"|(?:blanco|branco|blanc) (?:de |du |do )?(?:campo|terrain|m[ée]todo|laborat\w+)"
    r"|no ?n? ?template|missing control sample|synthetic metagenome|^(?:blanco|branco)(?: \d+)*$",
    "likely": rf"mock|{_SIGN} ?{_CONTROL}|{_CONTROL} ?{_SIGN}|^neg(?:ative)?(?: \d+)*$"
    r"|^(?:lcsd?|[ci]c[vb]|lo[dq]|mdl|(?:detection|reporting) limit|guideline(?: value)?)$",
    "maybe": rf"{_SIGN}|{_CONTROL}|h 2 o|atcc|^{_INITIALS}(?: \d+)*$",
}


def is_marker(text: str) -> bool:
    """Whether a text says nothing but that its row is a control.

    >>> [is_marker(text) for text in ("NEG", "NegControl", "PCR_blank 2", "Control room", "water")]
    [True, True, True, False, False]
    """
    words = re.findall(r"[^\W_]+", text.casefold())
    own = [word for word in words if not _WITH_MARKERS.fullmatch(word)]
    return bool(own) and all(map(_MARKER.fullmatch, own))


def control_sign(text: str) -> Strength | None:
    """How strongly the words of a text, such as a sample's name, point to a control.

    >>> [control_sign(text) for text in ("P1H12NTC", "Mock1", "Control_3", "Blankenship_1")]
    ['sure', 'likely', 'maybe', None]
    """
    words = " ".join(re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))).casefold()
    return next((name for name, each in _SIGNS.items() if re.search(rf"\b(?:{each})\b", words)), None)


def control_signs(texts: Sequence[str]) -> dict[str, Strength]:
    """The sign of each text that has one. A look at all together spares most a look at each."""
    joined = "\0" + "\0".join(texts).lower()
    stems = [stem for stem in _STEMS if stem in joined]
    if not stems and not re.search(rf"\0{_INITIALS}(?![a-z])[ _-]?\d{{0,3}}(?:\0|$)", joined):
        return {}
    may_mark = re.compile("|".join([*stems, f"^{_INITIALS}"]), re.IGNORECASE).search
    return {
        text: sign for text in filter(may_mark, texts) if len(text) < 100 and (sign := control_sign(text))
    }
