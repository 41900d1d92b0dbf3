"""Candidates for required slots. They are shown if some rows turn out to have no value, and never applied."""

import re
from collections.abc import Iterator, Mapping, Sequence

from harmonizer.prepass.documents.proposals import fieldwork_in
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.prepass import JobInputs
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Table

PROSE_LENGTH = 5000
STEM_LENGTH = 8
"""How many letters of a word must match, so that `metagenome` suggests `metagenomics`."""


def study_prose(given: JobInputs, table: Table) -> str:
    """What the context, the text around the table and the documents say about the samples."""
    texts = (
        given.context,
        *table.preamble,
        fieldwork_in(given.inputs.papers),
        *given.inputs.documents.values(),
    )
    return "\n".join(filter(None, texts))[:PROSE_LENGTH]


def suggest_missing(
    interface: Interface,
    prose: str,
    output: str | None = None,
    stated: Mapping[str, Sequence[Candidate]] = {},
) -> Iterator[Decision]:
    """`output` is the key of the table's output, if the job has several. `stated` is what documents say."""
    mentioned = {name: _mentioned(slot, prose) for name, slot in interface.slots.items() if slot.required}
    for slot, candidates in {**mentioned, **stated}.items():
        if candidates and slot in interface.slots:
            reason = "Suggested by the context and the documents."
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
