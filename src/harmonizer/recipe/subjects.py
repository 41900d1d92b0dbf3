"""Names for the things that get decided. A placeholder's id is its subject."""

import zlib
from collections.abc import Iterable

INTERFACE = "interface"
TABLE = "table"
UNMATCHED = "unmatched"
"""All the columns that plainly fit no slot."""
NOTE = "note"
LAPSED = "lapsed"
DOUBT = "doubt"
CHOICE = "choice:"
OPEN_TO_CONFIRMING = {NOTE, "values", LAPSED, DOUBT}
OPEN_TO_REFUSAL = {
    "column",
    "missing",
    "value",
    "values",
    "setting",
    "duplicates",
    "rule",
    "assumption",
    "unused",
    NOTE,
    DOUBT,
    UNMATCHED,
}


def table(name: str) -> str:
    return f"table:{name}"


def unused(table: str) -> str:
    """The subject for a table that no step mentions."""
    return f"unused:{table}"


def column(name: str) -> str:
    return f"column:{name}"


def slot(name: str) -> str:
    return f"slot:{name}"


def missing(slot: str) -> str:
    """The subject for the rows in which a required slot has no value."""
    return f"missing:{slot}"


def value(slot: str, source: str) -> str:
    return f"value:{slot}:{source}"


def cell(slot: str, place: str) -> str:
    return f"cell:{slot}:{place}"


def within(subject: str, output: str | None) -> str:
    """Restrict a subject to one output, if one is given."""
    return f"{subject}@{output}" if output else subject


def lapsed(claims: Iterable[str]) -> str:
    """The subject for a decision that no longer applies, derived from its claims."""
    return f"{LAPSED}:{digest(sorted(claims))}"


def doubt(code: str, slot: str, about: Iterable[str]) -> str:
    """A doubt about certain values. Confirming it confirms no others."""
    return f"{DOUBT}:{slot}:{code}:{digest(about)}"


def digest(texts: Iterable[str]) -> str:
    return f"{zlib.crc32(chr(0).join(texts).encode()):08x}"


def setting(slot: str, name: str) -> str:
    """The subject for a field of a mapping's reading, such as its unit, that the data leaves open."""
    return f"setting:{slot}:{name}"


def more_values(slot: str) -> str:
    """The subject for the unconvertible values beyond those that are asked about one by one."""
    return f"values:{slot}"


def same_fault(slot: str, code: str) -> str:
    """The subject for the values that will not convert for one reason."""
    return f"{more_values(slot)}:{code}"


def duplicates(slot: str) -> str:
    return f"duplicates:{slot}"


def rule(code: str, output: str) -> str:
    """The subject for the rows of an output that break one of the archive's own rules."""
    return f"rule:{code}:{output}"


def assumption(claims: Iterable[str]) -> str:
    return f"assumption:{max(claims).removeprefix(CHOICE)}"


def note(code: str, message: str) -> str:
    """The subject for a note. It hashes the wording, so confirming one file's note confirms no other's."""
    return f"{NOTE}:{code}:{digest([message])}"


def step(table: str | None, name: str) -> str:
    """The subject for what a reshaping step makes or does, in one table or in the stacked rows."""
    return f"step:{table or ''}:{name}"


def choice(name: str) -> str:
    return f"{CHOICE}{name}"
