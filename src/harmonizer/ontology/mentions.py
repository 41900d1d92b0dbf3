"""Split a cell into term ids and the words around them."""

import re
from typing import NamedTuple

from harmonizer.ontology.model import TAXONOMY
from harmonizer.ontology.releases import DOWNLOADS, usual_spelling

_ID = re.compile(
    r"""(?<![A-Za-z0-9])
    (?:https?://[^\s\[\]()|]{1,200}[/=\#])?   # a PURL
    (?:(?:ENVO|obo):)?                        # a doubled prefix, as in ENVO:ENVO:00002034
    (?P<prefix>[A-Za-z]{2,20})(?P<separator>:\s?|_)(?P<number>[0-9]{1,12})(?![A-Za-z0-9]|\.[0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
# `9606`, `9606.0` from a numeric column, `txid9606`, `NCBI:txid9606`, `taxid: 9606`, `Homo sapiens (9606)`.
_TAXON_NUMBER = re.compile(
    r"(?:^|(?<=[(\[]))(?:ncbi\W?)?(?:(?:txid|tax\s?id|taxon(?:omy)?)\W{0,2})?([0-9]{1,12})(?:\.0+)?(?=[)\]]?$)",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"[(\[][\s,;|]*[)\]]")


class Mention(NamedTuple):
    ids: tuple[str, ...]
    label: str


def parse_mention(text: str, prefixes: tuple[str, ...]) -> Mention:
    """The ids in a cell and the words around them. `prefixes` are the ontologies that are expected.

    >>> parse_mention("Soil (envo_00001998)", ("ENVO",))
    Mention(ids=('ENVO:00001998',), label='Soil')
    >>> parse_mention("ENVO:forest soil", ("ENVO",))
    Mention(ids=(), label='forest soil')
    >>> parse_mention("plot_12", ("ENVO",))
    Mention(ids=(), label='plot_12')
    """
    spellings = {prefix.lower(): prefix for prefix in (*DOWNLOADS, *prefixes)}
    ids: list[str] = []

    def take_id(found: re.Match[str]) -> str:
        prefix = spellings.get(found["prefix"].lower())
        if prefix is None and len(found["number"]) < (4 if found["separator"] == ":" else 7):
            return found[0]
        ids.append(f"{prefix or usual_spelling(found['prefix'])}:{found['number']}")
        return ""

    text = " ".join(text.split())
    if TAXONOMY in prefixes:
        text = _TAXON_NUMBER.sub(rf"{TAXONOMY}:\1", text)
    label = _ID.sub(take_id, text)
    if ids:
        label = _EMPTY_BRACKETS.sub("", label).strip(" ,;:|!-<>")
    prefix, colon, rest = label.partition(":")
    if colon and prefix.lower() in spellings:
        label = rest.strip()
    return Mention(tuple(dict.fromkeys(ids)), label)
