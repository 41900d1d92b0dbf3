"""A document as sentences, each with its page and the part of the paper that it is in."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from harmonizer.tables.documents import PAGE_BREAK

Part = Literal["methods", "summary", "other", "back"]
"""`back` is what speaks of other people and their work: references, thanks, funding."""

_HEADINGS: dict[Part, str] = {
    "methods": r"(?:online |star.?)?(?:materials?,? (?:and|&) )?method(?:s|ology)(?: (?:and|&) materials?"
    r"| details)?"
    r"|experimental (?:procedures?|section|methods)|study (?:sites?|areas?)(?: and .{3,30})?",
    "summary": r"abstract|summary|importance",
    "other": r"introduction|background|results?(?: (?:and|&) discussion)?|discussion|conclusions?"
    r"|observation",
    "back": r"references(?: cited)?|literature cited|bibliography|works cited|acknowledge?ments?|funding"
    r"|authors?'? contributions?|(?:conflicts? of|competing) interests?",
}
_HEADING = re.compile(
    r"(?im)(?:^|\f)[ \t#§]*(?:(?:\d\d?|[IVX]+)[.)]?[ \t|]*)?(?:"
    + "|".join(f"(?P<{part}>{words})" for part, words in _HEADINGS.items())
    + r")[ :]*(?=$|\f)"
)
_SHORT_FORMS = (
    r"(?<!\bal\.)(?<!\b[A-Z]\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bca\.)(?<!\bsp\.)(?<!Fig\.)(?<!\b[SM]t\.)"
)
_END = re.compile(rf"(?<=[.!?])(?:{_SHORT_FORMS}|(?<=°C\.)|(?<=° C\.))\s+(?=[A-Z(\[•]|16S)|\n\s*\n")
_DATE_LINE = re.compile(r"[^\n.]{0,45}\b(?:19|20)\d\d\b[^\n.]{0,20}\n\s*\n")
"""A date on a line of its own, as in a list, belongs to the sentence before it."""
LONGEST = 1200
"""Anything longer is a table or a list, whose words do not belong together."""


@dataclass(frozen=True)
class Sentence:
    document: str
    page: int | None
    part: Part
    text: str

    @property
    def source(self) -> str:
        return f"{self.document}, page {self.page}" if self.page else self.document


def sentences_of(papers: Mapping[str, str]) -> list[Sentence]:
    return [each for name, text in papers.items() for each in _sentences(name, text)]


@lru_cache(maxsize=16)
def _sentences(name: str, text: str) -> tuple[Sentence, ...]:
    breaks = [found.start() for found in re.finditer(PAGE_BREAK, text)]
    has_pages = name.lower().endswith(".pdf")
    return tuple(
        Sentence(
            name,
            bisect_right(breaks, at + len(piece) - len(piece.lstrip())) + 1 if has_pages else None,
            part,
            words,
        )
        for part, start, end in _parts(text)
        for at, piece in _pieces(text, start, end)
        if 0 < len(words := " ".join(piece.split())) <= LONGEST
    )


def _parts(text: str) -> Iterator[tuple[Part, int, int]]:
    """A document with no methods, such as a README or a protocol, is methods throughout."""
    headings = [(next(part for part in _HEADINGS if found[part]), found) for found in _HEADING.finditer(text)]
    has_methods = any(part == "methods" for part, _ in headings)
    part: Part = "summary" if has_methods else "methods"
    start = 0
    for following, found in headings:
        yield part, start, found.start()
        part, start = following if has_methods or following == "back" else "methods", found.end()
    yield part, start, len(text)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for found in _END.finditer(text, start, end):
        if _DATE_LINE.match(text, found.end(), end):
            continue
        yield start, text[start : found.start()]
        start = found.end()
    yield start, text[start:end]
