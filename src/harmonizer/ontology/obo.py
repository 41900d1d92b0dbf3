"""Reading and writing OBO files.

A plain line reader, because the strict parsers reject ENVO's own releases and follow `import:` URLs.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from harmonizer.ontology.model import Term

_TAGS = frozenset({"id", "name", "def", "synonym", "is_a", "is_obsolete", "replaced_by", "alt_id"})
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_TRAILER = re.compile(r"\s+(?:!(?:\s.*)?|\{\S+=.*\}(?:\s+!.*)?)$")
_ESCAPE = re.compile(r"\\(.)")
_CURIE = re.compile(r"[A-Za-z][\w.]*:[^\s/]+")


def _open(path: Path) -> TextIO:
    if path.name.endswith(".gz"):
        return gzip.open(path, "rt", encoding="utf-8-sig", errors="replace")
    return path.open(encoding="utf-8-sig", errors="replace")


def read_header(path: Path) -> dict[str, str]:
    """The tags above the first stanza, such as `ontology` and `data-version`."""
    header: dict[str, str] = {}
    with _open(path) as lines:
        for line in lines:
            if line.startswith("["):
                break
            tag, _, value = line.partition(":")
            header.setdefault(tag, value.strip())
    return header


def read_terms(path: Path) -> Iterator[Term]:
    """Yield every term, then each merged id as an obsolete term that names its replacement."""
    merged: list[Term] = []
    defined: set[str] = set()
    with _open(path) as lines:
        for stanza in _term_stanzas(lines):
            if ids := _ids(stanza["id"]):
                term = _term(ids[0], stanza)
                defined.add(term.id)
                yield term
                merged += (
                    Term(old, term.label, obsolete=True, replaced_by=term.id)
                    for old in _ids(stanza["alt_id"])
                )
    # ENVO lists some ids as merged that are still terms in their own right, with another meaning.
    yield from (term for term in merged if term.id not in defined)


def _term_stanzas(lines: Iterable[str]) -> Iterator[dict[str, list[str]]]:
    stanza: dict[str, list[str]] | None = None
    for line in lines:
        if line.startswith("["):
            if stanza:
                yield stanza
            stanza = defaultdict(list) if line.startswith("[Term]") else None
        elif stanza is not None:
            tag, _, value = line.partition(":")
            if tag in _TAGS:
                stanza[tag].append(value.strip())
    if stanza:
        yield stanza


def _term(term_id: str, stanza: dict[str, list[str]]) -> Term:
    synonyms = _quoted(stanza["synonym"])
    replacements = _ids(stanza["replaced_by"])
    return Term(
        id=term_id,
        label=next((_unescape(_TRAILER.sub("", name)) for name in stanza["name"]), ""),
        definition=next((text for text, _ in _quoted(stanza["def"])), ""),
        synonyms=tuple(dict.fromkeys(text for text, scope in synonyms if scope == "EXACT")),
        related=tuple(dict.fromkeys(text for text, scope in synonyms if scope != "EXACT")),
        obsolete=any(value.startswith("true") for value in stanza["is_obsolete"]),
        replaced_by=replacements[0] if len(replacements) == 1 else None,
        parents=_ids(stanza["is_a"]),
    )


def _ids(values: list[str]) -> tuple[str, ...]:
    return tuple(found[0] for value in values if (found := _CURIE.match(value)))


def _quoted(values: list[str]) -> list[tuple[str, str]]:
    return [(_unescape(found[1]), found[2]) for value in values if (found := _QUOTED.match(value))]


def _unescape(text: str) -> str:
    if "\\" in text:
        text = _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text)
    return " ".join(text.split())


def write_terms(path: Path, prefix: str, version: str, terms: Iterable[Term]) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.write(f"format-version: 1.2\ndata-version: {_escape(version)}\nontology: {prefix}\n")
        for term in terms:
            lines = ["", "[Term]", f"id: {term.id}", f"name: {_escape(term.label)}"]
            if term.definition:
                lines.append(f'def: "{_escape(term.definition)}" []')
            lines += (f'synonym: "{_escape(name)}" EXACT []' for name in term.synonyms)
            lines += (f'synonym: "{_escape(name)}" RELATED []' for name in term.related)
            lines += (f"is_a: {parent}" for parent in term.parents)
            if term.obsolete:
                lines.append("is_obsolete: true")
            if term.replaced_by:
                lines.append(f"replaced_by: {term.replaced_by}")
            out.write("\n".join(lines) + "\n")


def _escape(text: str) -> str:
    return re.sub(r'([\\"!{])', r"\\\1", " ".join(text.split()))
