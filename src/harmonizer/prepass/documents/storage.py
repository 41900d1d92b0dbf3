"""How the samples were kept, as opposed to their DNA, extracts or reagents."""

import re
from collections.abc import Iterator

from harmonizer.prepass.documents.wording import SAMPLES, Found, is_denied, without_asides

_KEEPING = re.compile(
    r"(?i)\b(?:stor(?:ed?|age|ing)|kept|fro[sz]en?|freezer|preserved|archived|refrigerated)\b"
)
_TEMPERATURE = re.compile(
    r"(?<![\w.])(?P<sign>[-–—] ?|minus )?(?P<size>\d{1,3}) ?(?:(?:°|o|deg(?:rees?)?\.?) ?)?(?:C|[Cc]elsius)\b"
)
_OTHER_USE = re.compile(
    r"(?i)\b(?:incubat|centrifug|dried|drying|heated|thaw|grown|cultur|autoclav|shak|combust|anneal|oven"
    r"|cycl|lys[ei])\w*"
)
_PURPOSE = re.compile(
    r"(?i)\b(?:for|until|prior to|before|pending|awaiting)\b(?: [\w/-]+){0,3}? "
    r"(?:[DR]NA|nucleic|molecular|microbi\w+|sequencing|genomic|metagenom\w+|16S)\b"
)
_OTHER_PURPOSE = re.compile(
    r"(?i)\b(?:\w*chemi\w+|physic\w+|nutrients?|enzym\w+|pH|carbon|chlorophyll|isotop\w+|cytometry)\b"
)
_ON_THE_WAY = re.compile(
    r"(?i)\b(?:during (?:transport|shipping)|temporarily|overnight|coolers?|before being|and then)\b"
)
_THING = re.compile(
    rf"(?i)\b(?:(?P<sample>{SAMPLES})(?! (?:[DR]NA|extracts?)\b)|c?DNAs?|RNA|nucleic|extracts?|eluates?"
    rf"|librar\w+|"
    r"amplicons?|products?|stocks?|isolates?|strains?|cultures?|supernatants?|filtrates?|solutions?"
    r"|reagents?|"
    r"seeds|serum|plasma|plates?|mice|animals|plants|jars|microcosms|standards?)\b"
)
_CLAUSE = re.compile(r"(?i)[;:]|, (?:and|while|whereas|but) | (?:while|whereas) ")
_AUXILIARY = re.compile(r"\b(?:was|were|is|are)\b")
_CONDITIONS = {
    "lyophilized": re.compile(r"(?i)\b(?:freeze[- ]?dried|lyophili[sz]ed)\b"),
    "frozen": re.compile(
        r"(?i)\b(?:frozen?|in liquid nitrogen|on dry ice)\b(?! (?:soil|ground|core|lake|layer))"
    ),
}
FREEZERS = (70, 80)
"""Nothing is stored at these temperatures above zero: the minus sign was lost with a font."""
WARMEST = 30


def storage_temperatures(text: str) -> Iterator[Found]:
    """
    >>> text = "Soil was kept at 4 °C and then stored at -80 °C; DNA was stored at -20 °C."
    >>> [each.value for each in storage_temperatures(text)]
    ['-80 Cel']
    """
    kept = list(_temperatures(text)) if _KEEPING.search(text) else []
    # Of the places where one sample was kept in turn, the last is where it stayed.
    is_in_turn = re.search(r"(?i)\b(?:then|later|subsequently|before|until|arrival|followed)\b", text)
    is_in_turn = is_in_turn if len({each.weight for each in kept}) == 1 or _ON_THE_WAY.search(text) else None
    return iter(kept[-1:] if is_in_turn else kept)


def storage_conditions(text: str) -> Iterator[Found]:
    for each in (temperatures := list(storage_temperatures(text))):
        yield Found("frozen" if each.value.startswith("-") else "fresh", each.span, each.weight)
    for condition, pattern in _CONDITIONS.items():
        found = pattern.search(text)
        is_said = condition == "frozen" and any(each.value.startswith("-") for each in temperatures)
        if (
            found
            and not is_said
            and _is_of_samples(text, found.start())
            and not is_denied(text, found.start())
        ):
            yield Found(condition, found.span(), _weight(text, found.start()))


def _temperatures(text: str) -> Iterator[Found]:
    for found in _TEMPERATURE.finditer(plain := without_asides(text)):
        before, after = (
            plain[max(found.start() - 90, 0) : found.start()],
            plain[found.end() : found.end() + 12],
        )
        verbs = list(_KEEPING.finditer(before))
        is_kept = "freezer" in after or (verbs and not _OTHER_USE.search(before, verbs[-1].end()))
        is_range = re.search(r"\d ?(?:to|or|±)? ?$", before)
        if not is_kept or is_range or not _is_of_samples(plain, found.start()):
            continue
        if verbs and is_denied(before, verbs[-1].start()):
            continue
        size = int(found["size"])
        is_misprint = not found["sign"] and size in (220, 270, 280)  # Some journals' minus reads as a 2.
        size -= 200 * is_misprint
        is_frozen = size in FREEZERS or (size > 10 and "fro" in before[-20:]) or "freezer" in after
        degrees = -size if found["sign"] or is_misprint or is_frozen else size
        if -200 < degrees <= WARMEST:
            yield Found(
                f"{degrees} Cel", found.span(), _weight(plain, found.start()) * (1 if degrees < 0 else 0.5)
            )


def _clause(text: str, at: int) -> tuple[int, int]:
    breaks = [found.end() for found in _CLAUSE.finditer(text) if _AUXILIARY.search(text, found.end())]
    return max((each for each in breaks if each <= at), default=0), min(
        (each for each in breaks if each > at), default=len(text)
    )


def _is_of_samples(text: str, at: int) -> bool:
    """Whether the first thing that the clause names, or else the sentence, is the samples."""
    if re.search(
        r"(?i)\b(?:after|following) (?:\w+ )?(?:extraction|purification|amplification)|\beluted\b", text[:at]
    ):
        return False
    plain = _PURPOSE.sub(lambda found: " " * len(found[0]), text)
    thing = _THING.search(plain, _clause(text, at)[0], at) or _THING.search(plain, 0, at)
    return bool(thing["sample"]) if thing else bool(_PURPOSE.search(text))


def _weight(text: str, at: int) -> float:
    """The part of a sample that was kept for sequencing is the one that the archive asks about."""
    clause = text[slice(*_clause(text, at))]
    return 3 if _PURPOSE.search(clause) else 0.4 if _OTHER_PURPOSE.search(clause) else 1
