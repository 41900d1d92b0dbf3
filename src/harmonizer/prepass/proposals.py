"""The whole pre-pass: a pure function of the tables, the target and what others have settled."""

from collections.abc import Iterator, Sequence

from harmonizer.prepass.layout import propose_attachments, propose_main
from harmonizer.prepass.matching import propose_mappings
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.reshape import shape
from harmonizer.recipe.steps import AnyStep, Map, UseInterface, UseTable
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Table

FEW_VALUES = 12
"""A column with no more distinct values than this describes the samples rather than measuring them."""


def propose(
    tables: Sequence[Table], target: Target, context: str, settled: Sequence[AnyStep], replaying: bool = False
) -> list[Decision]:
    """`settled` holds the structural steps of others. Under a replayed recipe, the pre-pass only suggests."""
    decisions = [] if any(isinstance(step, UseTable) for step in settled) else [propose_main(tables)]
    if not replaying:
        decisions += propose_attachments(tables, [*_steps(decisions), *settled])
    table = shape(tables, [*_steps(decisions), *settled]).table
    mappings = propose_mappings(table, target, context, _interface(settled))
    decisions += _as_suggestions(mappings) if replaying else mappings
    interface = target.schema.interface(_interface([*settled, *_steps(decisions)]) or "")
    return [*decisions, *_suggest_missing(table, interface, target, context)]


def _steps(decisions: Sequence[Decision]) -> list[AnyStep]:
    return [decision.action for decision in decisions if not isinstance(decision.action, Refusal)]


def _interface(steps: Sequence[AnyStep]) -> str | None:
    return next((step.interface for step in steps if isinstance(step, UseInterface)), None)


def _as_suggestions(decisions: Sequence[Decision]) -> Iterator[Decision]:
    for decision in decisions:
        step = decision.action
        if not isinstance(step, Map):
            yield decision
        elif not step.shared:
            candidates = decision.candidates or (Candidate(value=step.slot, confidence=decision.confidence),)
            for column in step.columns:
                question = Refusal(
                    subject=subjects.column(column), reason="The recipe does not map this column."
                )
                yield decision.model_copy(update={"action": question, "candidates": candidates})


def _suggest_missing(table: Table, interface: Interface, target: Target, context: str) -> Iterator[Decision]:
    """Candidates for required slots, which are shown if some rows turn out to have no value."""
    texts = {
        column.name: "; ".join(filter(None, column.values))
        for column in table.columns
        if len(column.values) <= FEW_VALUES and any(map(str.isalpha, "".join(column.values)))
    }
    texts["context"] = "\n".join((context, *table.preamble))
    for slot, candidates in target.suggest(interface, texts).items():
        if candidates and slot in interface.slots:
            question = Refusal(
                subject=subjects.missing(slot), reason="Suggested by the other columns and the context."
            )
            yield Decision(action=question, author="prepass", candidates=tuple(candidates))
