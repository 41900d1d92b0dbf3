"""What a study's prose says about units: "Depth is in cm, and nutrients in µM"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from harmonizer.prepass.planning.draft import word_list
from harmonizer.values import parse_unit

_CLAUSES = re.compile(r"(?<=[^\s.]{2})\.\s+|(?<=\s[a-zA-Z%])\.\s+(?=[A-Z])|[;\n]")
_TOKENS = re.compile(r"[(),:=]|[^\s(),:=]+")
_LEADS = frozenset({"in", "is", "are", "was", "were", "as", "(", "=", ":", "unit", "units"})
_EVERYDAY = re.compile(
    r"(?i)(in|a|c|f|k|s|d|y|v|w|j|l|per|pa|ms|us|mg|"
    r"cells?|copies|bars?|day|year|month|week|second|degrees?)( .*)?"
)
"""Words that more often mean something else than start a unit. `mg/L` is one word, so it is not matched."""
_FILLER_WORDS = """
    the a an all of in is are was were as and both given reported measured expressed recorded value unit
    column data concentration reading mean average avg
"""
_FILLER = frozenset(_FILLER_WORDS.split())


@dataclass(frozen=True)
class Statement:
    subjects: tuple[tuple[str, ...], ...]
    """The words of each thing that is said to be in the unit."""
    unit: str
    clause: str
    exceptions: tuple[str, ...]
    """The words after "except"."""


@lru_cache(maxsize=256)
def statements(prose: str) -> tuple[Statement, ...]:
    """
    >>> [(each.subjects, each.unit) for each in statements("Depth is in cm, and NO3 and PO4 in µM.")]
    [((('depth',),), 'cm'), ((('no3',), ('po4',)), 'umol/L')]
    """
    return tuple(found for clause in clauses(prose) for found in _statements(clause))


def clauses(prose: str) -> list[str]:
    return [clause.strip().rstrip(".") for clause in _CLAUSES.split(prose) if clause.strip()]


def stems(text: str) -> tuple[str, ...]:
    singular = (
        word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "su" else word
        for word in word_list(text)
    )
    return tuple(dict.fromkeys(word for word in singular if word not in _FILLER))


def holds(subject: Iterable[str], phrase: tuple[str, ...]) -> bool:
    return bool(phrase) and set(phrase) <= set(subject)


def _statements(clause: str) -> Iterator[Statement]:
    tokens = _TOKENS.findall(clause)
    start = at = 0
    while at < len(tokens):
        follows_lead = at > 0 and tokens[at - 1].lower() in _LEADS
        follows_number = at > 0 and tokens[at - 1][-1].isdigit() and not tokens[at - 1][0].isalpha()
        found = (
            None
            if follows_number
            else _unit_at(tokens, at, follows_lead or (at > 0 and tokens[at - 1] == ","))
        )
        if found is None:
            at += 1
            continue
        unit, end = found
        subject = " ".join(tokens[start:at])
        subjects = tuple(filter(None, map(stems, re.split(r"[,:(]|\band\b|\bwith\b", subject))))
        # "Dissolved and particulate carbon" speaks of dissolved carbon too.
        subjects += tuple((*one, two[-1]) for one, two in pairwise(subjects) if len(one) == 1 < len(two))
        exceptions = stems(" ".join(tokens[end:]).partition("except")[2])
        if "not" not in tokens[max(at - 2, 0) : at]:
            yield Statement(subjects, unit, clause, exceptions)
        start = at = end


def _unit_at(tokens: list[str], at: int, is_led: bool) -> tuple[str, int] | None:
    if tokens[at] in ("C", "F") and tokens[at - 1 : at] == ["in"]:
        return parse_unit(tokens[at]) or "", at + 1
    if not tokens[at][0].isalpha() and tokens[at][0] not in "%°º‰[":
        return None
    for end in range(min(at + 6, len(tokens)), at, -1):
        text = " ".join(tokens[at:end])
        if re.search(r"[(),:=]", text) or not (unit := parse_unit(text)):
            continue
        if _EVERYDAY.fullmatch(text) and not (
            is_led and " " in text and not text.lower().startswith(("in ", "a ", "per "))
        ):
            continue
        if is_led or "/" in unit or "°" in text:
            return unit, end
    return None
