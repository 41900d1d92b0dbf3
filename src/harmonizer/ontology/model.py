"""Terms, where they may come from, and what a look-up returns."""

from dataclasses import dataclass

TAXONOMY = "NCBITaxon"


def prefix_of(term_id: str) -> str:
    return term_id.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Term:
    """One class of an ontology.

    >>> print(Term("ENVO:00001998", "soil"))
    soil [ENVO:00001998]
    """

    id: str
    label: str
    definition: str = ""
    synonyms: tuple[str, ...] = ()
    """Exact synonyms: names that may stand for the label."""
    obsolete: bool = False
    replaced_by: str | None = None
    related: tuple[str, ...] = ()
    """Broader, narrower and related names: good for searching, never for resolving."""
    parents: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.label} [{self.id}]"


@dataclass(frozen=True)
class Branch:
    """Where a slot's terms may come from."""

    prefixes: tuple[str, ...]
    roots: tuple[str, ...] = ()
    """Ancestors. A prefix with no root of its own is allowed whole."""
    excluded: tuple[str, ...] = ()
    """Subtrees that do not count."""
    preferred: frozenset[str] = frozenset()
    """The schema's value set: always in the branch, and ranked above matches about as good."""


@dataclass(frozen=True)
class Match:
    term: Term
    score: float
    """From 0 to 1. Only an exact label scores 1."""


@dataclass(frozen=True)
class Resolution:
    """The term that a text certainly means, or why there is none."""

    term: Term | None
    code: str
    reason: str
    candidates: tuple[Match, ...] = ()
    outside_branch: bool = False
    """The text gave a true id of an allowed ontology, but not the kind of term that the slot asks for."""
