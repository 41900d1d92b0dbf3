"""A job's files, target and ledger, together: the one way to decide anything."""

import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harmonizer.errors import Conflict, HarmonizerError, NotFound, Rejected
from harmonizer.ledger import gate
from harmonizer.ledger.entries import (
    Entry,
    Standing,
    current,
    not_undone,
    scope_of,
    settled_structure,
    structural,
)
from harmonizer.ledger.precedents import Precedents, offers
from harmonizer.ledger.state import State
from harmonizer.ledger.store import Ledger
from harmonizer.ledger.workspace import Workspace
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import Structural
from harmonizer.recipe.target import Target
from harmonizer.tables import Inputs

Entries = tuple[Entry, ...]


class Curation:
    """Safe to share between threads. Other processes are noticed through the ledger."""

    def __init__(
        self,
        ledger: Ledger,
        files: Mapping[str, Path],
        target: Target,
        context: str = "",
        precedents: Precedents | None = None,
    ) -> None:
        self.ledger, self.target, self.context = ledger, target, context
        self.precedents = precedents
        self.workspace = Workspace(files, target, context)
        self._lock = threading.RLock()
        self._state: State | None = None

    def state(self) -> State:
        """The job as it stands, after a pre-pass if none has run on its present tables and interface."""
        with self._lock:
            self._append(self._with_prepass)
            if self._state is None or self._state.version != len(self.ledger.entries):
                self._state = self.workspace.state(self.ledger.entries)
            return self._state

    def read(self) -> Inputs:
        """The tables as the decisions so far say to read them. Needs no pre-pass."""
        with self._lock:
            self.ledger.refresh()
            return self.workspace.inputs(settled_structure(self.ledger.entries).steps())

    def decide(self, decisions: Sequence[Decision], actor: str = "", seen: int | None = None) -> list[Entry]:
        """Put each decision to the gate, and record it as accepted or rejected.

        `seen` is the version that the author was looking at. Overwriting a later decision is a `Conflict`.
        """
        added = self._append(lambda entries: self._judged(entries, decisions, actor, seen=seen))
        return [entry for entry in added if not entry.scope]

    def require(self, decisions: Sequence[Decision], actor: str = "", seen: int | None = None) -> list[Entry]:
        """As `decide`, but all or nothing: the first rejection alone is recorded, and raised."""

        def with_all_or_none(entries: Entries) -> Entries:
            judged = self._judged(entries, decisions, actor, seen=seen)
            for entry in judged[len(entries) :]:
                if entry.rejection and not entry.scope:
                    return (*entries, entry.model_copy(update={"number": len(entries) + 1}))
            return judged

        added = [entry for entry in self._append(with_all_or_none) if not entry.scope]
        if added and added[0].rejection:
            raise Rejected(added[0].rejection)
        return added

    def undo(self, numbers: Sequence[int], actor: str = "") -> Entry:
        """Take entries back, so that what they replaced is in force again. Undoing an undo redoes."""

        def with_undo(entries: Entries) -> Entries:
            live = {entry.number: entry for entry in not_undone(entries)}
            for number in numbers:
                if not 1 <= number <= len(entries):
                    raise NotFound(f"The ledger has no entry {number}.")
                if number not in live:
                    raise Conflict(f"Entry {number} is already undone.")
                if live[number].scope and any(structural([live[number]])):
                    raise Rejected("A job always needs its tables and an interface. Choose another instead.")
            return self._with_prepass(
                (*entries, Entry(number=len(entries) + 1, actor=actor, undoes=tuple(numbers)))
            )

        return self._append(with_undo)[0]

    def _append(self, extend: Callable[[Entries], Entries]) -> Entries:
        with self._lock:
            while True:
                self.ledger.refresh()
                added = extend(self.ledger.entries)[len(self.ledger.entries) :]
                if not added or self.ledger.append(added):
                    return added

    def _with_prepass(self, entries: Entries) -> Entries:
        scope = scope_of(entries)
        if any(entry.scope == scope for entry in entries):
            return entries
        settled = settled_structure(entries)
        replaying = any(decision.author == "recipe" for _, decision in settled.items())
        entries = self._judged(entries, self.workspace.propose(settled.steps(), replaying), scope=scope)
        precedents = self.precedents.all(self.target.name) if self.precedents else []
        earlier = [row for row in precedents if row.job_id != self.ledger.job_id]
        return self._judged(entries, list(offers(earlier, self.workspace.state(entries))), scope=scope)

    def _judged(
        self,
        entries: Entries,
        decisions: Sequence[Decision],
        actor: str = "",
        scope: str = "",
        seen: int | None = None,
    ) -> Entries:
        trial: tuple[State, Standing] | None = None
        last_before = len(entries)
        for decision in decisions:
            is_structural = isinstance(decision.action, Structural)
            if is_structural:
                trial = None
            elif trial is None:
                entries = entries if scope else self._with_prepass(entries)
                state = self.workspace.state(entries)
                trial = state, state.fold()
            standing = trial[1] if trial else Standing(structural(current(entries)))
            if seen is not None:
                _check_not_overwriting(decision, standing, range(seen + 1, last_before + 1))
            entry = Entry(number=len(entries) + 1, actor=actor, decision=decision, scope=scope)
            try:
                gate.check_author(decision, standing)
                if trial:
                    gate.check_on_data(decision, trial[0], standing)
                elif not scope:
                    self._check_structure(entries, entry, decision)
            except HarmonizerError as error:
                entry = entry.model_copy(update={"rejection": str(error)})
            standing.add(entry)
            entries += (entry,)
        return entries

    def _check_structure(self, entries: Entries, entry: Entry, decision: Decision) -> None:
        self.workspace.check_structure((*entries, entry))
        if decision.author == "agent":
            before = self.workspace.state(self._with_prepass(entries))
            gate.check_new_layout(
                decision, before, self.workspace.state(self._with_prepass((*entries, entry)))
            )


def _check_not_overwriting(decision: Decision, standing: Standing, unseen: range) -> None:
    for number, rival in standing.rivals(decision.action).items():
        if number in unseen and rival.author != "prepass" and rival.action != decision.action:
            raise Conflict(
                f"Someone else decided this in the meantime: {rival.action.describe()}. Look again first."
            )
