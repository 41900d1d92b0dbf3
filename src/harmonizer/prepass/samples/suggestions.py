"""Candidates for required slots. They are shown if some rows turn out to have no value, and never applied."""

import re
from collections.abc import Iterator, Mapping, Sequence

from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Table

FEW_VALUES = 12
"""A column with at most this many distinct values is taken as a description, not a measurement."""
PROSE_LENGTH = 5000
STEM_LENGTH = 8
"""How many letters of a word must match, so that `metagenome` suggests `metagenomics`."""


def suggest_missing(
    table: Table,
    interface: Interface,
    target: Target,
    prose: str,
    output: str | None = None,
    stated: Mapping[str, Sequence[Candidate]] = {},
) -> Iterator[Decision]:
    """`output` is the key of the table's output, if the job has several. `stated` is what documents say."""
    texts = {
        column.name: "; ".join(filter(None, column.values))
        for column in table.columns
        if len(column.values) <= FEW_VALUES and any(map(str.isalpha, "".join(column.values)))
    }
    texts["context"] = prose = prose[:PROSE_LENGTH]
    mentioned = {name: _mentioned(slot, prose) for name, slot in interface.slots.items() if slot.required}
    for slot, candidates in {**mentioned, **target.suggest(interface, texts), **stated}.items():
        if candidates and slot in interface.slots:
            reason = "Suggested by the other columns and the context."
            question = Refusal(subject=subjects.within(subjects.missing(slot), output), reason=reason)
            yield Decision(action=question, author="prepass", candidates=tuple(candidates))


def _mentioned(slot: Slot, prose: str) -> list[Candidate]:
    """The slot's enum members that the prose mentions. They get no confidence, as it may be denying them.

    >>> [each.value for each in _mentioned(Slot("kept", enum=("fresh", "frozen")), "Frozen freshwater cores")]
    ['frozen']
    """
    found = []
    for member in slot.enum:
        words = (
            rf"{re.escape(word[:STEM_LENGTH])}\w*" if len(word) > STEM_LENGTH else re.escape(word)
            for word in member.replace("_", " ").split()
        )
        match = re.search(rf"\b{'[ _-]'.join(words)}\b", prose, re.IGNORECASE)
        if match and len(member) > 3 and member.casefold() != "other":
            quote = " ".join(prose[max(match.start() - 40, 0) : match.end() + 40].split())
            found.append(Candidate(value=member, reason=f"The study says '...{quote}...'."))
    return found
