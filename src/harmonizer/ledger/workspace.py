"""A job's files as the structural steps say to read them, kept in memory between decisions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from harmonizer.errors import NotFound, Rejected, TooLarge, UnreadableInput, did_you_mean
from harmonizer.ledger.entries import Entry, Standing, current, settled_structure, structural
from harmonizer.ledger.state import State
from harmonizer.prepass.proposals import propose
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.reshape import Shaped, Shaper
from harmonizer.recipe.series import Given
from harmonizer.recipe.steps import AnyStep, Choose, Read, Reshape, UseInterface
from harmonizer.recipe.target import Target
from harmonizer.tables import Guess, Inputs, Note, ReadOptions, Table, read_inputs

Steps = tuple[AnyStep, ...]


class Workspace:
    def __init__(self, files: Mapping[str, Path], target: Target, context: str = "") -> None:
        self.files, self.target, self.context = files, target, context
        self.encodings: Mapping[str, Guess] = {}
        """The encoding that the job keeps for each file. Set it before the first read."""
        self._shaper = Shaper()
        self._fitting: set[AnyStep] = set()
        self._read = lru_cache(maxsize=1)(self._read_files)
        self._proposed = lru_cache(maxsize=2)(self._propose)
        self._shaped = lru_cache(maxsize=2)(self._shape)
        self._engine = lru_cache(maxsize=2)(self._new_engine)

    def given(self, steps: Sequence[AnyStep] = ()) -> Given:
        return self._read(tuple(step for step in steps if isinstance(step, Read)))

    def inputs(self, steps: Sequence[AnyStep] = ()) -> Inputs:
        return self.given(steps).inputs

    def propose(self, settled: Sequence[AnyStep], replaying: bool) -> list[Decision]:
        return self._proposed(tuple(settled), replaying)

    def state(self, entries: tuple[Entry, ...]) -> State:
        steps = tuple(Standing(structural(current(entries))).steps())
        shaped = self._shaped(steps)
        name = next(step.interface for step in steps if isinstance(step, UseInterface))
        return State(entries, self.given(steps), shaped, self._engine(shaped.table, name))

    def check_together(self, steps: Sequence[AnyStep]) -> None:
        """Raise unless a recipe's steps fit as a whole. They then need not fit without those that follow."""
        self._shaped(tuple(steps))
        self._fitting = {step for step in steps if not isinstance(step, Choose)}

    def check_structure(self, entries: Sequence[Entry]) -> None:
        """Raise unless the job can be laid out with the last entry, a structural one, in force."""
        settled = settled_structure(entries)
        steps, decision = settled.steps(), entries[-1].decision
        step = decision.action if decision else None
        if isinstance(step, UseInterface):
            self.target.schema.interface(step.interface)
            return
        if isinstance(step, Read) and step.file is not None and step.file not in self.files:
            raise NotFound(f"The job has no file {step.file!r}.{did_you_mean(step.file, self.files)}")
        if isinstance(step, Choose) and not self.target.series:
            raise Rejected(f"{self.target.name} has no question {step.subject!r}.")
        if decision and decision.author == "recipe" and step in self._fitting:
            return
        if self.target.series:
            # The pre-pass drafts around the settled steps, so the two must fit together.
            drafted = self.propose(steps, any(each.author == "recipe" for _, each in settled.items()))
            if isinstance(step, Choose) and decision and decision.author == "recipe":
                return
            decisions = enumerate([*drafted, *(each for _, each in settled.items())])
            steps = Standing(structural(Entry(number=at, decision=each) for at, each in decisions)).steps()
        elif isinstance(step, Reshape):
            # It may build on what the pre-pass has drafted.
            steps = Standing([*structural(current(entries[:-1])), entries[-1]]).steps()
        self._shaped(tuple(steps))

    def _read_files(self, steps: tuple[Read, ...]) -> Given:
        by_file = {step.file: step for step in steps}
        chosen = {name: by_file.get(name) or by_file.get(None) for name in self.files}
        try:
            options = {name: _options(step, self.encodings.get(name)) for name, step in chosen.items()}
            inputs = read_inputs(self.files, options)
        except UnreadableInput as error:
            if steps or not self.target.series or isinstance(error, TooLarge):
                raise
            # A package with no table is no mistake of the user's, but one to exclude.
            inputs = Inputs((), (Note("no-table", str(error)),), {})
        return Given(self.files, inputs, self.context)

    def _propose(self, settled: Steps, replaying: bool) -> list[Decision]:
        if self.target.series:
            return self.target.series.draft(self.given(settled), settled, replaying)
        return propose(self.inputs(settled), self.target, self.context, settled, replaying)

    def _shape(self, steps: Steps) -> Shaped:
        return self._shaper.shape(self.inputs(steps).tables, steps)

    def _new_engine(self, table: Table, interface: str) -> Engine:
        return Engine(table, self.target.schema.interface(interface), self.target)


def _options(step: Read | None, guess: Guess | None) -> ReadOptions:
    stated = step.model_dump(exclude={"op", "file", "assumption"}) if step else {}
    return ReadOptions(**stated, guess=guess, for_all_files=not (step and step.file))
