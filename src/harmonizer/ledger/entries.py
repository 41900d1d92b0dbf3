"""Ledger entries, and which of them are in force."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from pydantic import Field

from harmonizer.database import now
from harmonizer.recipe.decisions import RANK, Action, Decision, Refusal
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.steps import AnyStep, Structural


class Entry(Frozen):
    """A decision that the gate accepted or rejected, or the undoing of earlier entries."""

    number: int
    time: datetime = Field(default_factory=now)
    actor: str = ""
    """The person or model behind the author, where known."""
    decision: Decision | None = None
    rejection: str = ""
    undoes: tuple[int, ...] = ()
    scope: str = ""
    """The pre-pass's entries hold only for the tables and interface that they were made for."""


class Standing:
    """The decisions in force. Each replaces the earlier ones on its subjects, unless they outrank it."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._decisions: dict[int, Decision] = {}
        self._positions: dict[int, tuple[int, int]] = {}
        self._holders: dict[str, set[int]] = defaultdict(set)
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        decision = entry.decision
        if decision is None or entry.rejection or self.outranking(decision):
            return
        rivals = self.rivals(decision.action)
        place = 1, len(self._positions)
        if isinstance(decision.action, Structural):
            # These come first and build on each other, so one takes the place of the step that it replaces.
            place = min([(0, len(self._positions)), *(self._positions[number] for number in rivals)])
        for number in rivals:
            for subject in self._decisions.pop(number).action.holds():
                self._holders[subject].discard(number)
        self._decisions[entry.number], self._positions[entry.number] = decision, place
        for subject in decision.action.holds():
            self._holders[subject].add(entry.number)

    def rivals(self, action: Action) -> dict[int, Decision]:
        """The decisions that an action would replace, by entry number."""
        numbers = {number for subject in action.claims() for number in self._holders.get(subject, ())}
        return {number: self._decisions[number] for number in sorted(numbers)}

    def outranking(self, decision: Decision) -> Decision | None:
        rivals = self.rivals(decision.action).values()
        return next((rival for rival in rivals if RANK[rival.author] > RANK[decision.author]), None)

    def holding(self, subject: str) -> list[Decision]:
        """The decisions in force about a subject. Only a column can have several."""
        return [self._decisions[number] for number in sorted(self._holders.get(subject, ()))]

    def on(self, subject: str) -> Decision | None:
        return next(iter(self.holding(subject)), None)

    def items(self) -> list[tuple[int, Decision]]:
        return sorted(self._decisions.items(), key=lambda item: self._positions[item[0]])

    def steps(self) -> list[AnyStep]:
        return [decision.action for _, decision in self.items() if not isinstance(decision.action, Refusal)]


def not_undone(entries: Sequence[Entry]) -> list[Entry]:
    """Undoing an undo brings its entries back."""
    undone: set[int] = set()
    kept = []
    for entry in reversed(entries):
        if entry.number not in undone:
            undone.update(entry.undoes)
            kept.append(entry)
    return kept[::-1]


def current(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that count now, in the order of folding: the pre-pass's, then everyone else's."""
    kept, scope = not_undone(entries), scope_of(entries)
    return [entry for entry in kept if entry.scope == scope] + [entry for entry in kept if not entry.scope]


def settled_structure(entries: Sequence[Entry]) -> Standing:
    """The structural decisions of everyone but the pre-pass, which works within them."""
    return Standing(structural(entry for entry in not_undone(entries) if not entry.scope))


def scope_of(entries: Sequence[Entry]) -> str:
    """Names the settled structure by its entries, so an undo returns to the scope that was before."""
    return "after " + (",".join(str(number) for number, _ in settled_structure(entries).items()) or "0")


def structural(entries: Iterable[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry.decision and isinstance(entry.decision.action, Structural))
