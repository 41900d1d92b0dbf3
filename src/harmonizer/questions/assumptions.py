"""Questions about what is applied on a guess: a step's assumption, or a note on how a file was read."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder, Remedy, sample_values
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import OneOf, options_of
from harmonizer.recipe.steps import AnyStep, Confirm, Map, Read, UseInterface


class Assumption(Placeholder):
    kind: str = "assumption"
    wanted: str = "confirm"
    blocking: bool = True
    no_value: str = "Yes, that is right"
    confirms: bool = True


class ReadingNote(Assumption):
    question: str = "Were the files read as you meant?"
    topic: str = "how the file was read"
    remedies: tuple[Remedy, ...] = ("reread",)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Confirm(subject=self.id)]


class AssumedStep(Assumption):
    step: AnyStep = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [self.step.model_copy(update={"assumption": ""})]


class AssumedInterface(AssumedStep):
    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [UseInterface(interface=state.target.schema.interface(value).name)]


def find(state: State) -> Iterator[Placeholder]:
    for note in state.notes:
        subject = subjects.note(note.code, note.message)
        answer = state.standing.on(subject)
        if note.uncertain and not (answer and isinstance(answer.action, Confirm)):
            yield ReadingNote(id=subject, reason=note.message, rows=state.table.row_count)
    for _, decision in state.standing.items():
        step = decision.action
        if step.op != "refuse" and step.assumption and step.op != "choose" and not _is_moot(step, state):
            yield _assumed(step, decision, state)
    for key, companion in state.assessment.companions.items():
        for step in companion.mappings:
            if step.assumption and state.column(step.slot, key).mapping is step:
                yield _assumed(step, Decision(action=step, author="prepass"), state)


def _is_moot(step: AnyStep, state: State) -> bool:
    """Whether a mapping writes nothing, right or wrong, because the archive cannot store its values."""
    if not isinstance(step, Map):
        return False
    columns = [state.column(step.slot, key) for key in state.keys_with(step.slot, step.output)]
    return all(each.kept.any() and not (each.written | each.in_question).any() for each in columns)


def _assumed(step: AnyStep, decision: Decision, state: State) -> Placeholder:
    columns, slot = step.source_columns(), getattr(step, "slot", None)
    table = state.engine_with(slot).table if slot else state.table
    question = AssumedStep(
        id=subjects.assumption(step.claims()),
        step=step,
        question=f"{step.describe()}: is that right?",
        reason=step.assumption,
        topic=state.slots[slot].label if slot else step.describe(),
        columns=columns,
        slot=slot,
        rows=table.row_count,
        evidence=decision.evidence,
        # An assumption that the agent or a curator stated is meant for a person to confirm.
        for_curator=decision.author != "prepass",
    )
    if isinstance(step, UseInterface):
        labels = {name: each.label for name, each in state.target.schema.interfaces.items()}
        form = OneOf(label="Interface", options=options_of(labels))
        asking = {"topic": "kind of sample", "forms": (form,), "candidates": decision.candidates}
        return AssumedInterface(**dict(question) | asking)
    if isinstance(step, Read):
        return question.model_copy(update={"topic": "how the file was read", "remedies": ("reread",)})
    if isinstance(step, Map):
        about = {
            "samples": sample_values(table.column(columns[0])),
            "remedies": ("remap", "drop_columns") if table.name == state.table.name else (),
            "group": step.assumption.replace(repr(columns[0]), "") if len(columns) == 1 else "",
        }
        return question.model_copy(update=about)
    return question
