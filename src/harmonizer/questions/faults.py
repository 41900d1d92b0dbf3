"""One question for all the values of a slot that have the same fault."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.recipe.forms import ForEach, OneOf, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.problems import Problem
from harmonizer.recipe.steps import AnyStep, Replace
from harmonizer.schema import Slot

ON_A_FORM = 50
"""How many values have a field on the form. The others follow once those are answered."""
SHOWN = 15
EXAMPLES = 3
CHOICES = frozenset({"unknown-term", "not-allowed"})
"""The problems whose candidates are guesses at what each value means, and follow no rule."""
AS_BEFORE = "As a curator chose in an earlier job."

Mends = Mapping[str, Mapping[str, str]]
"""For the name of each rule, what it makes of each source text."""


@dataclass(frozen=True)
class Fault:
    """One source text that will not convert."""

    source: str
    shown: str
    problem: Problem
    indices: list[int]
    """Where the output column holds it."""


class SameFault(Placeholder):
    kind: str = "values"
    no_value: str = "Leave them all blank"
    sources: tuple[str, ...] = Field(exclude=True)
    mends: Mends = Field({}, exclude=True)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        if mended := self.mends.get(value.strip().casefold()):
            return self._replacements(mended)
        if "=" not in value and not value.startswith("{"):
            raise Rejected(f"{value!r} is no answer. Give {'; or '.join(form.hint for form in self.forms)}.")
        sources = {source.strip(): source for source in self.sources}
        given = ForEach(items=tuple(sources), noun="value").read(value)
        if not any(given.values()):
            raise Rejected("Give at least one value, or leave them all blank.")
        return self._replacements({sources[item]: text for item, text in given.items() if text})

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return self._replacements(dict.fromkeys(self.sources))

    def _replacements(self, values: Mapping[str, str | None]) -> list[AnyStep]:
        return [
            Replace(slot=self.slot or "", output=self.output, source=source, value=value)
            for source, value in values.items()
        ]


def each_value_form(faults: Sequence[Fault], slot: Slot) -> ForEach:
    return ForEach(
        label="Give a value for each",
        items=tuple(dict.fromkeys(fault.source.strip() for fault in faults[:ON_A_FORM])),
        options=() if slot.multivalued else options_of(slot.enum),
        example=next(iter(slot.examples), "value"),
        noun="value",
    )


def ways_to_mend(
    faults: Sequence[Fault], slot: Slot, offers: Mapping[str, Sequence[Candidate]]
) -> dict[str, Any]:
    """The fields of a `SameFault` that offer answers. `offers` holds the candidates of each source text.

    Candidates with the same reason come from the same rule, so one answer can apply it to all.
    """
    by_reason: dict[str, dict[str, str]] = defaultdict(dict)
    for fault in faults:
        for each in offers[fault.source]:
            if each not in fault.problem.candidates:
                by_reason[AS_BEFORE].setdefault(fault.source, each.value)
            elif each.reason and fault.problem.code not in CHOICES:
                by_reason[each.reason].setdefault(fault.source, each.value)
    ranked = sorted(by_reason.items(), key=lambda pair: -len(pair[1]))
    mends = {reason.rstrip(".").casefold(): values for reason, values in ranked}
    labels = {
        name: reason.rstrip(".") + f" ({len(values)} of {len(faults)})" * (len(values) < len(faults))
        for name, (reason, values) in zip(mends, ranked, strict=True)
    }
    rules = (OneOf(label="Mend them", options=options_of(labels)),) if mends else ()
    return {
        "mends": mends,
        "forms": (*rules, each_value_form(faults, slot)),
        "candidates": tuple(
            Candidate(value=name, reason=in_examples(values)) for name, values in mends.items()
        ),
    }


def in_examples(values: Mapping[str, str]) -> str:
    """
    >>> in_examples({"10-5": "5 - 10", "20-10": "10 - 20"})
    '10-5 → 5 - 10; 20-10 → 10 - 20'
    """
    return "; ".join(f"{before} → {after}" for before, after in list(values.items())[:EXAMPLES])
