"""Checking that what the agent cites from the sheet or the study context is really there."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from harmonizer.errors import Rejected
from harmonizer.recipe.decisions import Evidence
from harmonizer.recipe.output import PART_SEPARATOR
from harmonizer.tables import Table

Origin = Literal["sheet", "context"]

_ORIGINS: dict[Origin, re.Pattern[str]] = {
    "context": re.compile(
        r"context|study|abstract|readme|document|manuscript|paper|protocol|\.(pdf|docx|r?md|tex|html?)"
    ),
    "sheet": re.compile(r"sheet|column|header|cell|table|\b(data|rows?|values?|samples?|file)\b|\.[ct]sv"),
}
_QUOTE = re.compile(r""""([^"]+)"|“([^”]+)”|`([^`]+)`|(?<!\w)['‘](.+?)['’](?!\w)""")
_OMISSION = re.compile(rf"\.\.\.|…|{re.escape(PART_SEPARATOR)}")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_FILLER = re.compile(
    r"\b(a|all|an|and|are|as|at|be|by|for|from|has|have|in|is|it|its|of|on|or|that|the|this|to|was|were|which"
    r"|with|says|states|cells?|columns?|context|headers?|sheet|study|values?)\b"
)


def origin_of(item: Evidence) -> Origin | None:
    """
    >>> [origin_of(Evidence(source=name, quote_or_paraphrase="")) for name in ("Spreadsheet", "ENVO")]
    ['sheet', None]
    """
    source = item.source.casefold()
    return next((origin for origin, pattern in _ORIGINS.items() if pattern.search(source)), None)


def quotations(item: Evidence) -> list[str]:
    """The words that stand in quotation marks, without the marks that highlight some of them."""
    text = re.sub("[«»]", "", item.quote_or_paraphrase)
    parts = (part for groups in _QUOTE.findall(text) for part in _OMISSION.split("".join(groups)))
    return [part for part in parts if part.strip(" .,;")]


def check_evidence(evidence: Sequence[Evidence], tables: Sequence[Table], context: str) -> None:
    """Reject a quotation that is not in its source, or a paraphrase that shares too few words with it."""
    for item in evidence:
        origin, text = origin_of(item), item.quote_or_paraphrase
        if origin is None or not text.strip():
            continue
        if origin == "context" and not context.strip():
            raise Rejected("The evidence cites the study context, but this job has none.")
        quotes = quotations(item)
        for part in quotes:
            if not occurs([part], [context] if origin == "context" else _texts(tables)):
                raise Rejected(f"The {origin} does not say {part.strip()!r}. Quote only its exact words.")
        if not quotes and not _is_rooted(text, origin, tables, context):
            what = "its words" if origin == "context" else "a header or a cell"
            raise Rejected(f"The {origin} does not bear out {text!r}. Give {what} in quotation marks.")


def _is_rooted(text: str, origin: Origin, tables: Sequence[Table], context: str) -> bool:
    words = set(_WORD.findall(_FILLER.sub("", text.casefold())))
    if origin == "sheet":
        return bool(words) and occurs(sorted(words), _texts(tables))
    foreign = words - set(_WORD.findall(context.casefold()))
    return 2 * len(foreign) < len(words) and not any(word[0].isdigit() for word in foreign)


def occurs(phrases: Sequence[str], texts: Iterator[str] | Sequence[str]) -> bool:
    """Whether a phrase occurs in a text as whole words (`6.5` is not in `16.5`), in any case and spacing."""
    spelled = (r"\s+".join(map(re.escape, phrase.strip().rstrip(".,;").split())) for phrase in phrases)
    pattern = re.compile(rf"(?<![^\W_])(?<!\d\.)(?:{'|'.join(spelled)})(?![^\W_]|\.\d)", re.IGNORECASE)
    return any(map(pattern.search, texts))


def _texts(tables: Sequence[Table]) -> Iterator[str]:
    """The tables' texts, short ones first. Cells are joined by a character that no phrase can match."""
    for table in tables:
        yield from (table.name, *table.preamble, *(note.message for note in table.notes))
        yield from (text for each in table.columns for text in (each.name, each.unit, each.definition))
    for column in sorted((each for table in tables for each in table.columns), key=lambda c: len(c.values)):
        yield "\0".join(column.values)
