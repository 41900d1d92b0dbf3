"""The whole pre-pass for sample sheets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from harmonizer.errors import HarmonizerError
from harmonizer.prepass.matching import propose_mappings
from harmonizer.prepass.planning import in_zone
from harmonizer.prepass.samples.layout import propose_attachments, propose_main
from harmonizer.prepass.samples.suggestions import suggest_missing
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.prepass import JobInputs, Prepass
from harmonizer.recipe.reshape import Shaper
from harmonizer.recipe.steps import AnyStep, Map, UseInterface, UseTable
from harmonizer.recipe.target import Target


class SamplesPrepass(Prepass):
    def propose(
        self, target: Target, given: JobInputs, settled: Sequence[AnyStep], replaying: bool
    ) -> list[Decision]:
        tables, context = given.inputs.tables, given.context
        decisions = [] if any(isinstance(step, UseTable) for step in settled) else [propose_main(tables)]
        if not replaying:
            decisions += propose_attachments(tables, [*_steps(decisions), *settled])
        shaper, steps = Shaper(), [*_steps(decisions), *settled]
        table = unfiltered = shaper.shape(tables, steps).table
        with suppress(HarmonizerError):  # A later step may need the rows to be left out.
            unfiltered = shaper.shape(
                tables, [step for step in steps if step.op not in ("filter", "distinct")]
            ).table
        mappings = propose_mappings(table, target, context, _interface(settled), unfiltered)
        decisions += _as_suggestions(mappings) if replaying else mappings
        interface = target.schema.interface(_interface([*settled, *_steps(decisions)]) or "")
        decisions = [
            each.model_copy(update={"action": in_zone(each.action, given.timezone, table, interface, target)})
            if isinstance(each.action, Map)
            else each
            for each in decisions
        ]
        prose = "\n".join((context, *table.preamble, *given.inputs.documents.values()))
        return [*decisions, *suggest_missing(table, interface, target, prose)]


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
