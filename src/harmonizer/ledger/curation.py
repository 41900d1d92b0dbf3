"""`Curation` joins a job's files, target and ledger. Every decision goes through it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import groupby
from pathlib import Path

from harmonizer.errors import Conflict, HarmonizerError, NotFound, Rejected
from harmonizer.ledger import gate
from harmonizer.ledger.conflicts import Unseen
from harmonizer.ledger.edits import anchored, relocated
from harmonizer.ledger.entries import Entry, History, Standing, describe_entry, not_undone, structural
from harmonizer.ledger.precedents import Precedents, is_offer, offers, without
from harmonizer.ledger.proposals import as_proposal, check_not_taken_back
from harmonizer.ledger.reach import reach_of
from harmonizer.ledger.state import State
from harmonizer.ledger.store import Ledger
from harmonizer.ledger.workspace import Workspace
from harmonizer.recipe.decisions import Decision, is_structural
from harmonizer.recipe.steps import Edit, LeaveOut, Map
from harmonizer.recipe.target import Target
from harmonizer.tables import Inputs


class Curation:
    """Reads a job's state and records decisions. Thread-safe; it sees other processes through the ledger."""

    def __init__(
        self,
        ledger: Ledger,
        files: Mapping[str, Path],
        target: Target,
        context: str = "",
        precedents: Precedents | None = None,
        archive: str = "",
    ) -> None:
        self.ledger, self.target, self.context = ledger, target, context
        self.precedents = precedents
        self.workspace = Workspace(files, target, context)
        self._lock = threading.RLock()
        self._history = History(archive=archive)
        self._offers, self._searched = dict[int, Entry](), 0
        """The offers of learned answers as they were recorded, among this many entries."""

    def state(self) -> State:
        """The job as it stands, after a pre-pass if none has run on its present tables and interface."""
        with self._lock:
            self._append(self._with_prepass)
            return self.workspace.state(self._history)

    def state_at(self, version: int) -> State:
        """The job as it stood at an earlier version. Nothing is recorded."""
        with self._lock:
            self._refresh()
            past = copy(self)
            past.workspace = copy(self.workspace)
            history = past._with_prepass(History(self._history.entries[:version], self._history.archive))
            return past.workspace.state(history)

    def read(self) -> Inputs:
        """The tables as the decisions so far say to read them. Needs no pre-pass."""
        with self._lock:
            self._refresh()
            return self.workspace.inputs(self._history.settled.steps())

    def decide(self, decisions: Sequence[Decision], actor: str = "", seen: int | None = None) -> list[Entry]:
        """Put each decision to the gate, and record it as accepted or rejected.

        `seen` is the version that the author was looking at. Clashing with a later decision is a `Conflict`.
        """
        added = self._append(lambda history: self._judged(history, decisions, actor, seen=seen))
        return [entry for entry in added if not entry.scope]

    def require(self, decisions: Sequence[Decision], actor: str = "", seen: int | None = None) -> list[Entry]:
        """Like `decide`, but all or nothing: if one is rejected, only that is recorded, and it is raised."""

        def with_all_or_none(history: History) -> History:
            judged, count = self._judged(history, decisions, actor, seen=seen), len(history.entries)
            for entry in judged.entries[count:]:
                if entry.rejection and not entry.scope:
                    return history.plus([entry.model_copy(update={"number": count + 1})])
            return judged

        added = [entry for entry in self._append(with_all_or_none) if not entry.scope]
        if added and added[0].rejection:
            raise Rejected(added[0].rejection)
        return added

    def undo(self, numbers: Sequence[int], actor: str = "") -> Entry:
        """Take entries back, so that what they replaced is in force again. Undoing an undo redoes."""

        def with_undo(history: History) -> History:
            live, count = {entry.number: entry for entry in not_undone(history.entries)}, len(history.entries)
            for number in numbers:
                if not 1 <= number <= count:
                    raise NotFound(f"The ledger has no entry {number}.")
                if number not in live:
                    raise Conflict(f"That is already undone: {describe_entry(history.entries, number)}.")
                if live[number].scope and any(structural([live[number]])):
                    raise Rejected("A job always needs its tables and an interface. Choose another instead.")
            return self._with_prepass(
                history.plus([Entry(number=count + 1, actor=actor, undoes=tuple(numbers))])
            )

        return self._append(with_undo)[0]

    def _refresh(self) -> None:
        """Load the entries that others appended. An edit stored by row number is given its row's origins."""
        self.ledger.refresh()
        new: list[Entry] = []
        for entry in self.ledger.entries[len(self._history.entries) :]:
            decision = entry.decision
            if decision and decision.action.op == "edit" and not (decision.action.origins or entry.rejection):
                self._history, new = self._history.plus(new), []
                with suppress(HarmonizerError):  # It then fits no row, and is asked about.
                    edit = anchored(decision.action, self.workspace.state(self._history))
                    entry = entry.model_copy(
                        update={"decision": decision.model_copy(update={"action": edit})}
                    )
            new.append(entry)
        self._history = self._history.plus(new)
        self._drop_forgotten()

    def _drop_forgotten(self) -> None:
        """Take forgotten answers out of the recorded offers, in memory. A restored one comes back."""
        entries = self._history.entries
        self._offers |= {each.number: each for each in entries[self._searched :] if is_offer(each)}
        self._searched = len(entries)
        if self._offers and self.precedents:
            forgotten = self.precedents.all(self.target.name, forgotten=True)
            now = {number: without(forgotten, each) for number, each in self._offers.items()}
            if any(entries[number - 1] != each for number, each in now.items()):
                revised = tuple(now.get(each.number, each) for each in entries)
                self._history = History(revised, self._history.archive)
                self.workspace.forget_state()

    def _append(self, extend: Callable[[History], History]) -> Sequence[Entry]:
        with self._lock:
            while True:
                self._refresh()
                longer = extend(self._history)
                added = longer.entries[len(self._history.entries) :]
                if not added or self.ledger.append(added):
                    self._history = longer
                    return added

    def _with_prepass(self, history: History) -> History:
        if history.has_prepass:
            return history
        scope = history.scope
        history = self._judged(
            history, self.workspace.propose(history.settled.steps(), history.is_replay), scope=scope
        )
        precedents = self.precedents.taught(self.target.name) if self.precedents else []
        earlier = [row for row in precedents if row.job_id != self.ledger.job_id]
        return self._judged(
            history, list(offers(earlier, self.workspace.state(history))) if earlier else [], scope=scope
        )

    def _judged(
        self,
        history: History,
        decisions: Sequence[Decision],
        actor: str = "",
        scope: str = "",
        seen: int | None = None,
    ) -> History:
        unseen = None if seen is None or seen >= len(history.entries) else Unseen(history, seen)
        for changes_layout, run in groupby(decisions, lambda each: is_structural(each.action)):
            history = history if scope or changes_layout else self._with_prepass(history)
            state = None if changes_layout else self.workspace.state(history)
            standing = (state.standing if state else history.settled).copy()
            added: list[Entry] = []
            for decision in run:
                gate.check_lengths(decision)
                entry = Entry(
                    number=len(history.entries) + len(added) + 1,
                    actor=actor,
                    decision=decision,
                    scope=scope,
                    archive=history.archive,
                )
                if state or not scope:
                    entry = self._tried(entry, decision, state, standing, partial(history.plus, added))
                    if unseen and entry.decision:
                        unseen.check(entry.decision.action, standing, state)
                    standing.add(entry)
                added.append(entry)
            history = history.plus(added)
        return history

    def _tried(
        self,
        entry: Entry,
        decision: Decision,
        state: State | None,
        standing: Standing,
        before: Callable[[], History],
    ) -> Entry:
        """Put an entry to the gate, and return it with any rejection. `state` is None if it is structural."""
        try:
            if state and isinstance(decision.action, Edit):
                decision = decision.model_copy(update={"action": anchored(decision.action, state)})
                entry = entry.model_copy(update={"decision": decision})
            if state and isinstance(decision.action, Map) and not entry.scope:
                decision = decision.model_copy(
                    update={"action": _beside_other_uses(decision.action, standing)}
                )
                entry = entry.model_copy(update={"decision": decision})
            if isinstance(step := decision.action, LeaveOut) and step.origins:
                tables = self.workspace.inputs(standing.steps()).tables
                origins = tuple(relocated(each, tables) for each in step.origins)
                decision = decision.model_copy(
                    update={"action": step.model_copy(update={"origins": origins})}
                )
                entry = entry.model_copy(update={"decision": decision})
            gate.check_author(decision, standing)
            if state:
                gate.check_on_data(decision, state, standing)
            if decision.author == "agent":
                now = state or self.workspace.state(self._with_prepass(before()))
                check_not_taken_back(decision, before(), now)
                decision = as_proposal(decision, now, standing if state else now.standing)
                entry = entry.model_copy(update={"decision": decision})
            if state:
                if (reach := reach_of(decision.action, state)) is not None:
                    entry = entry.model_copy(update={"reach": reach})
            elif not self.workspace.is_known_to_fit(decision):
                self._check_structure(before(), entry, decision)
        except HarmonizerError as error:
            return entry.model_copy(update={"rejection": str(error)})
        return entry

    def _check_structure(self, history: History, entry: Entry, decision: Decision) -> None:
        self.workspace.check_structure(history.plus([entry]), decision)
        if decision.author == "agent":
            before, after = (
                self.workspace.state(self._with_prepass(each)) for each in (history, history.plus([entry]))
            )
            gate.check_new_layout(decision, before, after)


def _beside_other_uses(step: Map, standing: Standing) -> Map:
    """A mapping that only reads its columns otherwise takes them from no other slot, such as the name."""
    rivals = [each.action for each in standing.rivals(step).values() if isinstance(each.action, Map)]
    is_rereading = any(each.slot == step.slot and each.columns == step.columns for each in rivals)
    has_others = any(each.slot != step.slot for each in rivals)
    return step.model_copy(update={"shared": True}) if is_rereading and has_others else step
