"""A job at one moment: everything that follows from its files and its ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from harmonizer.errors import NotFound
from harmonizer.ledger.entries import Entry, History, Standing
from harmonizer.prepass.doubts import Doubt, find_doubts
from harmonizer.recipe import subjects
from harmonizer.recipe.decided_rows import Filled, record_rows, states_value
from harmonizer.recipe.decisions import Action, Author, Decision, Refusal, is_structural
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.file import Recipe, stated_units
from harmonizer.recipe.output import Output, OutputColumn
from harmonizer.recipe.outputs import Allotment, layered
from harmonizer.recipe.prepass import Assessment, JobInputs, RunResult
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import (
    Accessions,
    AddDocument,
    AnyStep,
    Choose,
    Confirm,
    Edit,
    Map,
    Read,
    ReadFiles,
    Replace,
    Set,
    SlotStep,
)
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Column, Inputs, Note, Table
from harmonizer.values import is_missing


@dataclass(frozen=True, eq=False)
class State:
    history: History
    given: JobInputs
    shaped: Shaped
    allotment: Allotment
    standing: Standing = field(default_factory=Standing)
    misfits: Mapping[int, str] = field(default_factory=dict)
    """Accepted entries that do not apply since the tables or the interface changed, with the reason."""
    tried: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)

    def with_entries(self, history: History, entries: Iterable[Entry]) -> State:
        """A new state with these entries applied. They must not change the tables."""
        standing, misfits, tried = self.standing.copy(), dict(self.misfits), dict(self.tried)
        for entry in map(self._for_its_kind, map(self._in_this_archive, entries)):
            if entry.decision is None or self._is_for_another_archive(entry, standing):
                continue
            for subject in entry.decision.action.claims():
                tried[subject] = (*tried.get(subject, ()), entry)
            if not entry.rejection and (reason := self._misfit(entry.decision.action)):
                misfits[entry.number] = reason
            else:
                standing.add(entry)
        return replace(self, history=history, standing=standing, misfits=misfits, tried=tried)

    def _in_this_archive(self, entry: Entry) -> Entry:
        """A value that was declared unknown for another archive is withheld where that has no word."""
        if entry.archive == self.history.archive or entry.decision is None:
            return entry
        step = entry.decision.action
        if isinstance(step, Edit | Replace) and is_missing(step.value or "0") and self._misfit(step):
            withheld = entry.decision.model_copy(update={"action": step.model_copy(update={"value": None})})
            return entry.model_copy(update={"decision": withheld})
        return entry

    def _is_for_another_archive(self, entry: Entry, standing: Standing) -> bool:
        """Whether a decision says nothing here. A change of a value that does not fit is lapsed."""
        if entry.archive == self.history.archive or entry.decision is None:
            return False
        step = entry.decision.action
        if step.op == "drop":  # That archive may have no slot for what this one has.
            mapped = (each.action for each in standing.holding(subjects.column(step.column)))
            return any(isinstance(each, Map) and each.slot in self.target.own_slots for each in mapped)
        if not isinstance(step, SlotStep) or not self._misfit(step):
            return False
        fills_gaps = isinstance(step, Set) and (
            step.only_missing or not (step.where or standing.rivals(step))
        )
        return fills_gaps or not self.keys_with(step.slot, step.output)

    def is_laid_out_since(self, version: int) -> bool:
        """Whether the rows may have other numbers than they had at that version."""
        return any(each.scope and each.archive == self.history.archive for each in self.entries[version:])

    def _for_its_kind(self, entry: Entry) -> Entry:
        """A term that was given while all samples were of one kind stays with that kind."""
        if len(entry.reach or ()) != 1 or len(self.allotment.samples) == 1 or entry.decision is None:
            return entry
        step = entry.decision.action
        if not isinstance(step, Set) or step.output or not self.is_by_environment(step.slot):
            return entry
        own = step.model_copy(update={"output": min(entry.reach or ())})
        return entry.model_copy(update={"decision": entry.decision.model_copy(update={"action": own})})

    def is_by_environment(self, slot: str) -> bool:
        interfaces = (each.interface for each in self.row_engines.values() if slot in each.interface.slots)
        return any(self.target.rule(each, each.slots[slot]).by_environment for each in interfaces)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.history.entries

    @property
    def version(self) -> int:
        """The number of the last entry."""
        return len(self.entries)

    @property
    def current(self) -> list[Entry]:
        return self.history.current

    @property
    def inputs(self) -> Inputs:
        return self.given.inputs

    @property
    def unused_tables(self) -> tuple[Table, ...]:
        return self.shaped.unused

    @property
    def table(self) -> Table:
        """The shaped table, before its rows are divided among the outputs."""
        return self.shaped.table

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.inputs.notes + self.table.notes

    @property
    def row_engines(self) -> Mapping[str, Engine]:
        """The engines of the outputs that have rows of the table, by key: the main one first, tabs last."""
        return self.allotment.engines

    @property
    def key(self) -> str:
        """The key of the main output. `engine`, `interface` and `output` refer to that output too."""
        return next(iter(self.row_engines))

    @property
    def engine(self) -> Engine:
        return self.row_engines[self.key]

    @property
    def interface(self) -> Interface:
        return self.engine.interface

    @property
    def output(self) -> Output:
        return self.row_outputs[self.key]

    @property
    def target(self) -> Target:
        return self.engine.target

    @cached_property
    def steps(self) -> list[AnyStep]:
        return self.standing.steps()

    @cached_property
    def row_outputs(self) -> dict[str, Output]:
        tabs = {key: each.run(self.steps_in(key)) for key, each in self.allotment.tabs.items()}
        samples = self.sample_outputs
        return samples | {key: self.allotment.with_links(key, each, samples) for key, each in tabs.items()}

    @cached_property
    def sample_outputs(self) -> dict[str, Output]:
        """The outputs that share out the rows, each row being in one."""
        return {key: each.run(self.steps_in(key)) for key, each in self.allotment.samples.items()}

    @cached_property
    def result(self) -> RunResult:
        return RunResult(self.given, self.steps, self.shaped, self.output)

    @cached_property
    def assessment(self) -> Assessment:
        return self.target.prepass.assess(self.target, self.result)

    @cached_property
    def engines(self) -> dict[str, Engine]:
        """The engine of every output, by key, companions last."""
        companions = self.assessment.companions.items()
        more = {key: Engine(each.table, self.target.companions[key], self.target) for key, each in companions}
        return {**self.row_engines, **more}

    @cached_property
    def outputs(self) -> dict[str, Output]:
        more = {key: self.engines[key].run(self.steps_in(key)) for key in self.assessment.companions}
        return self.row_outputs | more

    @cached_property
    def doubts(self) -> dict[str, list[Doubt]]:
        """By output, the doubts about written values that no curator has dismissed."""

        def is_dismissed(doubt: Doubt) -> bool:
            return any(isinstance(each.action, Confirm) for each in self.standing.holding(doubt.subject))

        return {
            key: [
                each
                for each in find_doubts(output, self.target, self.given.context)
                if not is_dismissed(each)
            ]
            for key, output in self.outputs.items()
        }

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """The slots of all outputs. Where several have a slot, the first one's definition is used."""
        interfaces = [
            *(each.interface for each in self.row_engines.values()),
            *self.target.companions.values(),
        ]
        return {name: slot for each in reversed(interfaces) for name, slot in each.slots.items()}

    @cached_property
    def unmapped(self) -> list[Column]:
        """The columns that fill a slot in no output."""
        unused = [{column.name for column in each.unmapped} for each in self.row_outputs.values()]
        return [column for column in self.table.columns if all(column.name in each for each in unused)]

    def key_of(self, name: str | None = None, slot: str | None = None) -> str:
        """The key of the named output. With no name, of the first that has the slot, or else the main one."""
        if name is None:
            return next(iter(self.keys_with(slot or "")), self.key)
        if name not in self.outputs:
            raise NotFound(f"There is no output {name!r}. This job has: {', '.join(self.outputs)}.")
        return name

    def keys_with(self, slot: str, name: str | None = None) -> list[str]:
        """The keys of the outputs that a step for this slot applies to. `name` limits them to one output.

        A tab or a companion is left out for slots that it shares with the samples, and repeats theirs.
        """
        engines = self.allotment.samples if slot in self.allotment.linked else self.row_engines
        keys = [key for key, each in engines.items() if slot in each.interface.slots and name in (None, key)]
        return keys or [
            key for key, each in self.target.companions.items() if slot in each.slots and name in (None, key)
        ]

    def engine_with(self, slot: str, name: str | None = None) -> Engine:
        key = self.key_of(name, slot)
        return self.row_engines.get(key) or self.engines[key]

    def column(self, slot: str, name: str | None = None) -> OutputColumn:
        key = self.key_of(name, slot)
        return (self.row_outputs.get(key) or self.outputs[key]).column(slot)

    def steps_in(self, key: str) -> Sequence[SlotStep]:
        """The steps for one output.

        Those that name it override general ones, which override a companion's.
        """
        companion = self.assessment.companions[key] if key in self.target.companions else None
        engine = self.engines[key] if companion else self.row_engines[key]
        slots = set(engine.interface.slots)
        if key not in self.allotment.samples:
            slots = {slot for slot in slots if key in self.keys_with(slot)}
        by_output: dict[str | None, list[SlotStep]] = defaultdict(list)
        for step in self.steps:
            if step.op == "edit" or step.op == "map" or step.op == "replace" or step.op == "set":
                by_output[step.output].append(step)
        dropped = {step.column for step in self.steps if step.op == "drop" and step.output == key}
        general = [
            step
            for step in by_output[None]
            if step.slot in slots and (step.op != "map" or dropped.isdisjoint(step.columns))
        ]
        own = by_output[key]
        # A value for a whole kind of sample is not undercut by what was said of its sites before.
        for step in (
            each for each in own if isinstance(each, Set) and not each.where and not each.only_missing
        ):
            earlier = set(self.steps[: self.steps.index(step)])
            general = [
                each
                for each in general
                if not (each.op == "set" and each.slot == step.slot and each in earlier)
            ]
        if companion or len(self.row_engines) > 1:
            general, own = ([step for step in each if not engine.misfit(step)] for each in (general, own))
        return layered(companion.mappings if companion else (), general, own)

    def _misfit(self, action: Action) -> str | None:
        """Why a step fits no output, or None.

        Companions are checked later, as their rows depend on the steps.
        """
        if action.op == "refuse" or is_structural(action):
            return None
        if not isinstance(action, SlotStep):
            return self.engine.misfit(action)
        keys = self.keys_with(action.slot, action.output)
        if not keys:
            return (
                f"There is no output {action.output} with that slot."
                if action.output
                else self.engine.misfit(action)
            )
        reasons = [self.row_engines[key].misfit(action) if key in self.row_engines else None for key in keys]
        return reasons[0] if all(reasons) else None

    @property
    def recipe(self) -> Recipe:
        """The steps in force as a recipe.

        The pre-pass's certain choices are left out: its steps imply them.
        """
        steps = tuple(
            self._for_replay(each.action, each.author)
            for _, each in self.standing.items()
            if not isinstance(each.action, Refusal | AddDocument | ReadFiles | Accessions)
            and not (
                each.author == "prepass" and isinstance(each.action, Choose) and not each.action.assumption
            )
        )
        units = stated_units(self.inputs.tables, steps)
        return Recipe(
            target=self.target.name, schema_version=self.target.schema.version, steps=steps, units=units
        )

    def _for_replay(self, step: AnyStep, author: Author) -> AnyStep:
        """A step with what a replay must recognise: a file's headers, or the rows that a value is for."""
        if isinstance(step, Read):
            tables = (each for each in self.shaped.sources.values() if each.file == step.file)
            return step.model_copy(
                update={"columns": next((tuple(each.by_name) for each in tables), step.columns)}
            )
        # Replaying a value decides nothing, so it keeps the rows that it came with.
        if not isinstance(step, Set | Map) or (author == "recipe" and step.decided_for):
            return step
        rows = record_rows(step, list(self.filled_by(step).values())) if states_value(step) else None
        return step.model_copy(update={"decided_for": rows})

    @property
    def replayed_values(self) -> list[Set | Map]:
        """The recipe's steps that state a value, and that nobody has given again in this job."""
        steps = (each.action for _, each in self.standing.items() if each.author == "recipe")
        return [step for step in steps if isinstance(step, Set | Map) and step.decided_for]

    def filled_by(self, step: SlotStep) -> dict[str, Filled]:
        """The outputs that a step applies to, by key."""
        keys = (key for key in self.keys_with(step.slot, step.output) if key in self.engines)
        return {
            key: (self.engines[key], self.outputs[key]) for key in keys if not self.engines[key].misfit(step)
        }

    def mapping_of(self, column: str) -> Decision | None:
        """The decision that gives a column its slot: its first use, if it has two."""
        uses = [
            each for each in self.standing.holding(subjects.column(column)) if isinstance(each.action, Map)
        ]
        return min(uses, key=lambda each: isinstance(each.action, Map) and each.action.shared, default=None)

    def attempts(self, subject: str) -> Sequence[Entry]:
        """Every entry about a subject, whether or not it is in force, the pre-pass's first."""
        return self.tried.get(subject, ())

    def proposal(self, subject: str) -> Decision | None:
        """The pre-pass's latest decision about a subject, whether or not it is still in force."""
        return next((entry.decision for entry in reversed(self.attempts(subject)) if entry.scope), None)
