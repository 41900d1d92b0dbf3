"""Telling what a sentence is about: the samples and their site, or the laboratory and other people's work."""

import re
from dataclasses import dataclass

SAMPLING = re.compile(
    r"(?i)\b(?:collect(?:ed|ion|ing)|sampl(?:ed|ing)|harvested|taken|took|cored|excavated|retrieved"
    r"|obtained|gathered)\b"
)
SITE = re.compile(
    r"(?i)\b(?:sites?|located|situated|study area|stations?|conducted|carried out|established|took place"
    r"|plots?|"
    r"transects?|watershed|catchment|farm|forest|reserve|island|lake|river|bay|field (?:experiment|trial))\b"
)
SAMPLES = (
    r"(?:sub-?)?samples?|soils?|cores?|sediments?|filters?|cartridges?|fa?eces|fa?ecal|stools?|swabs?"
    r"|tissues?|"
    r"leaves|roots?|specimens?|peat|litter|sludge|biofilms?|contents|material|membranes?|sections?|tubes|bags"
)
_LABORATORY = re.compile(
    r"(?i)\b(?:sequenc\w+|PCR|kits?|analy[sz](?:ed|er)|shipp\w+|sent|transport\w+|returned|brought"
    r"|laborator\w+|labs?|"
    r"purchased|bought|supplied|software|using|approved|permits?|permission|funded|incubat\w+|chambers?"
    r"|department|"
    r"deposited|downloaded|accessed|database|weather|meteorological|measured|data (?:were|was|from))\b"
)
_ASIDE = re.compile(
    r"\([^()]*(?:\b(?:Inc|Ltd|GmbH|Corp\w*|Co|LLC|Scientific|Instruments?|Technolog\w+|Bio\w+|Sigma"
    r"|Millipore|"
    r"Whatman|Qiagen|[Mm]odel)\b|et al|[®™])[^()]*\)"
    r"|\((?:[A-Z][^(),°]*, ){3,}[A-Z][^(),]*\)"
    r"|(?<=[®™]) ?\([^()]*\)|\([A-Z][\w-]+(?: (?:and|&) [A-Z][\w-]+)?,? (?:19|20)\d\d[a-z]?\)"
    r"|(?i:(?:corers?|samplers?|augers?|bottles?|tubes?|bags?|filters?|swabs?|probes?|pumps?|mix"
    r"|nets?) \([^()]*\))"
)
_OTHERS = re.compile(
    r"(?i)\b(?:previous|earlier|other|prior|future|recent|many|several) (?:stud|work|research|report)|"
    r"\bet al\b[^.]{0,15}\b(?:found|showed|reported|collected|sampled|stored|used|observed)\b|"
    r"\b(?:ha(?:s|ve) been (?:shown|reported|used|found)|will be|could be|would be|may be)\b|@"
)
_DENIAL = re.compile(r"(?i)\b(?:not|never|no|without|instead of|rather than)\b(?: [\w-]+){0,3} $")


@dataclass(frozen=True)
class Found:
    """A value, and where the words that state it start and end in their sentence."""

    value: str
    span: tuple[int, int]
    weight: float = 1
    topic: str = ""
    """What must be the same for two findings to agree, if that is less than the value."""


def is_about_others(text: str) -> bool:
    return bool(_OTHERS.search(text))


def is_denied(text: str, at: int) -> bool:
    return bool(_DENIAL.search(text, max(at - 60, 0), at))


def without_asides(text: str) -> str:
    """Blank out suppliers' addresses and citations. Every other word keeps its position."""
    return _ASIDE.sub(lambda found: " " * len(found[0]), text)


def in_the_field(text: str) -> str:
    """The start of a sentence, up to where it turns to the laboratory or to equipment.

    >>> in_the_field("Cores were taken in Peru and shipped to Ohio.")
    'Cores were taken in Peru and '
    """
    # "…with a corer at Lake Bled" returns to the field.
    text = re.sub(
        r"\busing\b.{3,70}?(?=\b(?:from|at|in|near|on|during|between)\b)",
        lambda found: " " * len(found[0]),
        without_asides(text),
    )
    turn = _LABORATORY.search(text)
    return text[: turn.start()] if turn else text
