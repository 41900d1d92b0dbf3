"""Questions about what is applied on a guess: a step's assumption, or a note on how a file was read."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.ledger.answers import change_reading
from harmonizer.ledger.entries import not_undone
from harmonizer.ledger.state import State
from harmonizer.questions import joins, places, samples
from harmonizer.questions.base import Assumption, Placeholder, Remedy, sample_values, topic_in
from harmonizer.questions.proposed import proposer_of, taken_from_documents
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import FreeText, OneOf, SlotValue, options_of
from harmonizer.recipe.steps import (
    AddTab,
    AnyStep,
    Confirm,
    LeaveOut,
    Map,
    Omit,
    Read,
    Reshape,
    Set,
    SkipTable,
    TableStep,
    UseInterface,
)

WANTED = {"join": "join?", "stack": "more samples?", "fill_down": "fill down?", "results": "results?"}
REFUSE = OneOf(label="Refuse", options=options_of({"no": "No, do without it"}))

ZONE = FreeText(label="Their zone", example="America/Denver or UTC-5")


class ReadingNote(Assumption):
    question: str = "Were the files read as you meant?"
    topic: str = "how the file was read"
    remedies: tuple[Remedy, ...] = ("reread",)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Confirm(subject=self.id, about=f"Accept: {self.reason.rstrip('.')}")]


class AssumedStep(Assumption):
    step: AnyStep = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [self.step.model_copy(update={"assumption": ""})]


class AssumedValue(AssumedStep):
    """A value that a document states or the agent proposes. An answer with a value corrects it."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [self.step.model_copy(update={"value": value, "assumption": ""})]


class AssumedZone(AssumedStep):
    """Times that are taken to be in UTC, or in a zone that the context names."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [change_reading(state, self.slot or "", self.output, time_zone=value)]


class AssumedInterface(AssumedStep):
    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [UseInterface(interface=state.target.schema.interface(value).name)]


class AssumedLayout(AssumedStep):
    """A step that joins, stacks or reshapes a table. The answer `no` takes it out."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        REFUSE.read(value)
        return [taking_out(self.step)]


class AssumedTab(AssumedLayout):
    """It is asked after the kinds of sample, to which a tab adds."""


def taking_out(step: AnyStep) -> AnyStep:
    """The step that takes a structural one out of force, so that the pre-pass does not make it again."""
    subject = min(step.claims())
    if isinstance(step, TableStep) and subject == subjects.table(step.table):
        return SkipTable(table=step.table, columns=step.columns)
    return Omit(subject=subject)


def find(state: State) -> Iterator[Placeholder]:
    for note in state.notes:
        subject = subjects.note(note.code, note.message)
        answer = state.standing.on(subject)
        if note.uncertain and not (answer and isinstance(answer.action, Confirm)):
            plain = ReadingNote(id=subject, reason=note.message, rows=state.table.row_count)
            yield from filter(None, [joins.about_notes(state).get(subject, plain)])
    for _, decision in state.standing.items():
        step = decision.action
        if step.op != "refuse" and step.assumption and step.op != "choose" and not _is_moot(step, state):
            yield from (
                ()
                if samples.is_asked_here(step)
                else [_as_proposed(_assumed(step, decision, state), decision)]
            )
    yield from _from_removed_documents(state)
    for key, companion in state.assessment.companions.items():
        for step in companion.mappings:
            if step.assumption and state.column(step.slot, key).mapping is step:
                yield _assumed(step, Decision(action=step, author="prepass"), state)


def _from_removed_documents(state: State) -> Iterator[Placeholder]:
    removals = {
        undone.action.file: entry.number
        for entry in not_undone(state.entries)
        for number in entry.undoes
        if (undone := state.entries[number - 1].decision) and undone.action.op == "document"
    }
    for each in taken_from_documents(state) if removals else ():
        if each.file not in state.inputs.papers and each.entry < removals.get(each.file, 0):
            yield AssumedValue(
                id=subjects.assumption(each.step.claims()),
                step=each.step,
                question=f"{each.step.describe()}: is that still right?",
                reason=f"It was taken from {each.file}, which has been removed.",
                topic=state.slots[each.step.slot].label,
                forms=(SlotValue(label="another value"),),
                remedies=("history",),
                slot=each.step.slot,
                output=each.step.output,
                for_curator=True,
            )


def _is_moot(step: AnyStep, state: State) -> bool:
    """Whether a mapping writes nothing, right or wrong, because the archive cannot store its values."""
    if not isinstance(step, Map):
        return False
    columns = [state.column(step.slot, key) for key in state.keys_with(step.slot, step.output)]
    return all(each.kept.any() and not (each.written | each.in_question).any() for each in columns)


def _as_proposed(question: Placeholder, decision: Decision) -> Placeholder:
    if not (proposer := proposer_of(decision)):
        return question
    tab = "documents" if proposer == "document" else "proposals"
    asking: dict[str, object] = {"remedies": (*question.remedies, "reject", tab), "group": ""}
    if isinstance(step := decision.action, Set) and proposer == "document":
        asking["question"] = f"{question.topic} is {step.value!r}: is that right?"
    if step.op not in ("set", "edit", "replace"):
        return question.model_copy(update=asking)
    correcting = {"forms": (SlotValue(label="another value"),), "candidates": decision.candidates}
    return AssumedValue(**dict(question) | asking | correcting)


def _assumed(step: AnyStep, decision: Decision, state: State) -> Placeholder:
    columns, slot = step.source_columns(), getattr(step, "slot", None)
    output = getattr(step, "output", None)
    table = state.engine_with(slot, output).table if slot else state.table
    question = AssumedStep(
        id=subjects.assumption(step.claims()),
        step=step,
        question=f"{step.describe()}: is that right?",
        reason=step.assumption,
        topic=topic_in(state.slots[slot].label, output, state) if slot else step.describe(),
        columns=columns,
        slot=slot,
        output=output,
        rows=table.row_count,
        evidence=decision.evidence,
        # An assumption that the agent or a curator stated is meant for a person to confirm.
        for_curator=decision.author != "prepass",
    )
    if isinstance(step, UseInterface):
        labels = {name: each.label for name, each in state.target.schema.interfaces.items()}
        form = OneOf(label="Interface", options=options_of(labels))
        asking: dict[str, object] = {
            "topic": "kind of sample",
            "forms": (form,),
            "candidates": decision.candidates,
        }
        return AssumedInterface(**dict(question) | asking)
    if isinstance(step, AddTab):
        label = state.target.schema.interfaces[step.interface].label
        asking = {"topic": label, "question": f"Add the tab {label} {step.samples_in_words()}?"}
        return AssumedTab(**dict(question) | asking | {"remedies": ("samples",), "forms": (REFUSE,)})
    if isinstance(step, Reshape | LeaveOut) and state.target.prepass.has_samples:
        remedy, topic = "samples" if step.op == "leave_out" else "tables", getattr(step, "table", None)
        asking = {
            "remedies": (remedy,),
            "topic": topic or question.topic,
            "wanted": WANTED.get(step.op, "confirm"),
            "forms": (REFUSE,),
        }
        return AssumedLayout(**dict(question) | asking)
    if isinstance(step, Read):
        return question.model_copy(update={"topic": "how the file was read", "remedies": ("reread",)})
    if isinstance(step, Map):
        about = {
            "samples": sample_values(table.column(columns[0])),
            "remedies": ("remap", "drop_columns") if table.name == state.table.name else (),
            "group": step.assumption.replace(repr(columns[0]), "") if len(columns) == 1 else "",
        }
        key = state.key_of(output, slot)
        if state.target.rule(state.engines[key].interface, state.slots[step.slot]).utc:
            points = places.points_at(state, key, places.placed_rows(state, key))
            asking = {"forms": (ZONE,), "candidates": tuple(places.settings_at(points, "time_zone"))}
            return AssumedZone(**dict(question) | about | asking)
        return question.model_copy(update=about)
    return question
