"""A job's files as the structural steps say to read them, kept in memory between decisions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.ledger.entries import Entry, Standing, current, settled_structure, structural
from harmonizer.ledger.state import State
from harmonizer.prepass.proposals import propose
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.reshape import Shaped, shape
from harmonizer.recipe.steps import AnyStep, Read, Reshape, UseInterface
from harmonizer.recipe.target import Target
from harmonizer.tables import Inputs, ReadOptions, read_inputs

Steps = tuple[AnyStep, ...]


class Workspace:
    def __init__(self, files: Mapping[str, Path], target: Target) -> None:
        self.files, self.target = files, target
        self._read = lru_cache(maxsize=1)(self._read_files)
        self._prepared = lru_cache(maxsize=2)(self._prepare)

    def inputs(self, steps: Sequence[AnyStep] = ()) -> Inputs:
        return self._read(tuple(step for step in steps if isinstance(step, Read)))

    def propose(self, settled: Sequence[AnyStep], context: str, replaying: bool) -> list[Decision]:
        return propose(self.inputs(settled).tables, self.target, context, settled, replaying)

    def state(self, entries: tuple[Entry, ...]) -> State:
        steps = tuple(Standing(structural(current(entries))).steps())
        inputs, shaped, engine = self._prepared(steps)
        return State(entries, inputs, shaped.unused, engine)

    def check_structure(self, entries: Sequence[Entry]) -> None:
        """Raise unless the job can be laid out with the last entry, a structural one, in force."""
        steps = settled_structure(entries).steps()
        decision = entries[-1].decision
        step = decision.action if decision else None
        if isinstance(step, UseInterface):
            self.target.schema.interface(step.interface)
            return
        if isinstance(step, Read) and step.file is not None and step.file not in self.files:
            raise NotFound(f"The job has no file {step.file!r}.{did_you_mean(step.file, self.files)}")
        if isinstance(step, Reshape):
            # It may build on what the pre-pass has drafted.
            steps = Standing([*structural(current(entries[:-1])), entries[-1]]).steps()
        shape(self.inputs(steps).tables, steps)

    def _read_files(self, steps: tuple[Read, ...]) -> Inputs:
        by_file = {step.file: step for step in steps}
        chosen = {name: by_file.get(name) or by_file.get(None) for name in self.files}
        return read_inputs(self.files, {name: _options(step) for name, step in chosen.items() if step})

    def _prepare(self, steps: Steps) -> tuple[Inputs, Shaped, Engine]:
        inputs = self.inputs(steps)
        shaped = shape(inputs.tables, steps)
        name = next(step.interface for step in steps if isinstance(step, UseInterface))
        return inputs, shaped, Engine(shaped.table, self.target.schema.interface(name), self.target)


def _options(step: Read) -> ReadOptions:
    return ReadOptions(**step.model_dump(exclude={"op", "file", "assumption"}))
