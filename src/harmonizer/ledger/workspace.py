"""A job's files as the structural steps say to read them, kept in memory between decisions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from harmonizer.errors import NotFound, Rejected, TooLarge, UnreadableInput, did_you_mean
from harmonizer.ledger.entries import Entry, History, Standing, leaves_layout, structural
from harmonizer.ledger.state import State
from harmonizer.recipe.decisions import Action, Decision
from harmonizer.recipe.outputs import allot
from harmonizer.recipe.prepass import JobInputs
from harmonizer.recipe.reshape import Shaped, Shaper
from harmonizer.recipe.steps import (
    AddDocument,
    AddTab,
    Allotting,
    AnyStep,
    Choose,
    Divide,
    Exclude,
    LeaveOut,
    Omit,
    Read,
    Reshape,
    TableStep,
    UseInterface,
)
from harmonizer.recipe.target import Target
from harmonizer.tables import Guess, Inputs, Note, ReadOptions, read_inputs
from harmonizer.tables.documents import document_text
from harmonizer.tables.reading import read_bytes

Steps = tuple[AnyStep, ...]


class Workspace:
    def __init__(self, files: Mapping[str, Path], target: Target, context: str = "") -> None:
        self.files, self.target, self.context = files, target, context
        self.encodings: Mapping[str, Guess] = {}
        """The encoding that the job keeps for each file. Set it before the first read."""
        self.timezone: str | None = None
        """The zone that was given for the job. Set it before the first read."""
        self.folder: Path | None = None
        """The job's folder, which keeps the documents that are added later."""
        self._shaper = Shaper()
        self._given = lru_cache(maxsize=1)(self._with_documents)
        self._fitting: set[AnyStep] = set()
        self._read = lru_cache(maxsize=1)(self._read_files)
        self._proposed = lru_cache(maxsize=2)(self._propose)
        self._shaped = lru_cache(maxsize=2)(self._shape)
        self._allotted = lru_cache(maxsize=2)(partial(allot, target=target))
        self._latest: State | None = None

    def given(self, steps: Sequence[AnyStep] = ()) -> JobInputs:
        given = self._read(tuple(step for step in steps if step.op == "read"))
        added = tuple(step for step in steps if step.op == "document")
        return self._given(given, added) if added else given

    def path_of(self, step: AddDocument) -> Path:
        if self.folder is None:
            raise Rejected("Only a job that exists can be given a document later. Give it with the files.")
        return self.folder / "documents" / step.sha256

    def inputs(self, steps: Sequence[AnyStep] = ()) -> Inputs:
        return self.given(steps).inputs

    def propose(self, settled: Sequence[AnyStep], replaying: bool) -> list[Decision]:
        return self._proposed(tuple(settled), replaying)

    def state(self, history: History) -> State:
        """The state for a history.

        It applies only the new entries where it can, so long ledgers stay quick.
        """
        latest = self._latest
        added = history.since(latest.history) if latest else None
        if latest is None or added is None or not all(map(leaves_layout, added)):
            steps = Standing(structural(history.current)).steps()
            latest, added = self._laid_out(history, steps), history.current
        self._latest = latest = latest.with_entries(history, added) if added else latest
        return latest

    def forget_state(self) -> None:
        """Have the next state built from all entries, since earlier ones were revised."""
        self._latest = None

    def check_together(self, steps: Sequence[AnyStep]) -> None:
        """Raise unless a recipe's steps fit as a whole. If they do, they are not checked again one by one."""
        self._shaped(_shaping(steps))
        self._fitting = {step for step in steps if isinstance(step, Reshape | TableStep | Exclude | Omit)}

    def is_known_to_fit(self, decision: Decision) -> bool:
        return decision.author == "recipe" and decision.action in self._fitting

    def check_structure(self, history: History, decision: Decision) -> None:
        """Raise unless the job can be laid out with this decision, the history's last, in force."""
        step, settled = decision.action, history.settled
        if isinstance(step, UseInterface):
            self.target.schema.interface(step.interface)
            return
        if isinstance(step, Read) and step.file is not None and step.file not in self.files:
            raise NotFound(f"The job has no file {step.file!r}.{did_you_mean(step.file, self.files)}")
        for name in _interfaces(step):
            if (whole := self.target.schema.interface(name).name) != name:
                raise Rejected(f"Name the interface in full: {whole}.")
        known = self.target.prepass.subjects
        if isinstance(step, Choose) and (kind := step.subject.partition(":")[0]) not in known:
            raise Rejected(f"{self.target.name} has no question {step.subject!r}.{did_you_mean(kind, known)}")
        if all(isinstance(each, Read | AddDocument | UseInterface) for each in settled.steps()):
            self.inputs(settled.steps())
            return
        # The pre-pass drafts around the settled steps, so the two must fit together.
        drafted = self.propose(settled.steps(), history.is_replay)
        if not (isinstance(step, Choose) and decision.author == "recipe"):
            decisions = enumerate([*drafted, *(each for _, each in settled.items())])
            entries = structural(Entry(number=at, decision=each) for at, each in decisions)
            state = self._laid_out(history, Standing(entries).steps())
            if decision.author != "recipe":
                _check_rows(step, state)

    def _laid_out(self, history: History, steps: Sequence[AnyStep]) -> State:
        """A state with these structural steps applied, and no entry folded in yet."""
        shaped = self._shaped(_shaping(steps))
        interface = next(step.interface for step in steps if step.op == "interface")
        allotting = tuple(step for step in steps if isinstance(step, Allotting))
        return State(history, self.given(steps), shaped, self._allotted(shaped, interface, allotting))

    def _read_files(self, steps: tuple[Read, ...]) -> JobInputs:
        chosen = reads_by_file(self.files, steps)
        options = {name: read_options(step, self.encodings.get(name)) for name, step in chosen.items()}
        try:
            inputs = read_inputs(self.files, options)
        except UnreadableInput as error:
            if steps or not self.target.prepass.excludes_empty_input or isinstance(error, TooLarge):
                raise
            # A package with no table is excluded. It is not the user's mistake.
            inputs = Inputs((), (Note("no-table", str(error)),), {})
        encodings = {
            name: each.encoding or (each.guess.encoding if each.guess else "utf-8")
            for name, each in options.items()
        }
        return JobInputs(self.files, inputs, self.context, encodings, self.timezone)

    def _with_documents(self, given: JobInputs, added: tuple[AddDocument, ...]) -> JobInputs:
        papers = {
            each.file: document_text(read_bytes(self.path_of(each), each.file), each.file) for each in added
        }
        return replace(given, inputs=replace(given.inputs, papers=given.inputs.papers | papers))

    def _propose(self, settled: Steps, replaying: bool) -> list[Decision]:
        return self.target.prepass.propose(self.target, self.given(settled), settled, replaying)

    def _shape(self, steps: Steps) -> Shaped:
        return self._shaper.shape(self.inputs(steps).tables, steps)


def _interfaces(step: Action) -> list[str]:
    if isinstance(step, Divide):
        return list(dict.fromkeys(interface for _, interface in step.groups))
    return [step.interface] if isinstance(step, AddTab) else []


def _check_rows(step: Action, state: State) -> None:
    """Raise if a step names rows that the table does not have. A recipe may: it was made for others."""
    if isinstance(step, LeaveOut) and step.column:
        known = state.table.column(step.column).code_of
        if unknown := [text for text in step.values if text not in known]:
            hint = did_you_mean(unknown[0], list(known)[:5000])
            raise Rejected(f"No row has {unknown[0]!r} in {step.column!r}.{hint}")
    if isinstance(step, AddTab) and all(
        each.interface.name != step.interface for each in state.allotment.tabs.values()
    ):
        raise Rejected("No sample would be on that tab. Choose other samples.")


def _shaping(steps: Sequence[AnyStep]) -> Steps:
    return tuple(
        step for step in steps if not isinstance(step, AddDocument | Choose | UseInterface | Allotting)
    )


def reads_by_file(files: Iterable[str], steps: Iterable[Read]) -> dict[str, Read | None]:
    by_file = {step.file: step for step in steps}
    return {name: by_file.get(name) or by_file.get(None) for name in files}


def read_options(step: Read | None, guess: Guess | None) -> ReadOptions:
    stated = step.options() if step else {}
    return ReadOptions(**stated, guess=guess, for_all_files=not (step and step.file))
