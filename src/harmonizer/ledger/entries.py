"""Ledger entries, and which of them are in force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic import Field

from harmonizer.database import now
from harmonizer.recipe.decisions import RANK, Action, Decision, is_structural
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.steps import AnyStep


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
    """Set on the pre-pass's entries, which hold only for the tables and interface that this names."""
    archive: str = ""
    """The further archive that its author was working on. Blank for the job's own target."""
    reach: dict[str, int] | None = None
    """For a value that may not hold for further samples, how many it was given for, by output."""


class Standing:
    """The decisions in force. Each replaces the earlier ones on its subjects, unless they outrank it."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._structure: dict[int, Decision] = {}
        self._others: dict[int, Decision] = {}
        self._places: dict[int, int] = {}
        self._holders: dict[str, tuple[int, ...]] = {}
        for entry in entries:
            self.add(entry)

    def __contains__(self, number: int) -> bool:
        return number in self._others or number in self._structure

    def copy(self) -> Standing:
        twin = Standing()
        vars(twin).update({name: dict(each) for name, each in vars(self).items()})
        return twin

    def add(self, entry: Entry) -> None:
        if (decision := entry.decision) is None or entry.rejection:
            return
        rivals = self.rivals(decision.action)
        if any(RANK[rival.author] > RANK[decision.author] for rival in rivals.values()):
            return
        for number, rival in rivals.items():
            del (self._structure if number in self._structure else self._others)[number]
            for subject in rival.action.holds():
                self._holders[subject] = tuple(each for each in self._holders[subject] if each != number)
        if is_structural(decision.action):
            # Structural steps build on each other, so a new one keeps the position of the one it replaces.
            # Of those that leave rows out or bring them back, it is the latest that counts.
            earlier = () if decision.action.op == "leave_out" else rivals
            places = (self._places[number] for number in earlier if number in self._places)
            self._structure[entry.number], self._places[entry.number] = (
                decision,
                min(places, default=len(self._places)),
            )
        else:
            self._others[entry.number] = decision
        for subject in decision.action.holds():
            self._holders[subject] = (*self._holders.get(subject, ()), entry.number)

    def rivals(self, action: Action) -> dict[int, Decision]:
        """The decisions that an action would replace, by entry number."""
        numbers = {number for subject in action.claims() for number in self._holders.get(subject, ())}
        return {number: self._structure.get(number) or self._others[number] for number in sorted(numbers)}

    def outranking(self, decision: Decision) -> Decision | None:
        rivals = self.rivals(decision.action).values()
        return next((rival for rival in rivals if RANK[rival.author] > RANK[decision.author]), None)

    def holding(self, subject: str) -> list[Decision]:
        """The decisions in force about a subject. Only a column can have several."""
        return [
            self._structure.get(each) or self._others[each] for each in sorted(self._holders.get(subject, ()))
        ]

    def on(self, subject: str) -> Decision | None:
        return next(iter(self.holding(subject)), None)

    def items(self) -> list[tuple[int, Decision]]:
        return [
            *sorted(self._structure.items(), key=lambda item: self._places[item[0]]),
            *self._others.items(),
        ]

    def steps(self) -> list[AnyStep]:
        return [decision.action for _, decision in self.items() if decision.action.op != "refuse"]


@dataclass(frozen=True, eq=False)
class History:
    """A ledger's entries, and what can be derived from them without reading the files."""

    entries: tuple[Entry, ...] = ()
    archive: str = ""
    """The further archive that it is read for. Each has a pre-pass of its own, and shares all else."""

    def plus(self, added: Sequence[Entry]) -> History:
        """A history with more entries. It keeps the cached results that they cannot change."""
        if not added:
            return self
        longer = History((*self.entries, *added), self.archive)
        if all(map(leaves_layout, added)):
            known = vars(self)
            vars(longer).update(
                {name: known[name] for name in ("settled", "scope", "has_prepass") if name in known}
            )
        return longer

    def since(self, earlier: History) -> Sequence[Entry] | None:
        """The entries that were added to an earlier history; None if this one does not continue it."""
        count = len(earlier.entries)
        is_continued = 0 < count <= len(self.entries) and self.entries[count - 1] is earlier.entries[-1]
        return self.entries[count:] if is_continued else None

    @cached_property
    def settled(self) -> Standing:
        """The structural decisions of everyone but the pre-pass, which works within them."""
        return Standing(structural(entry for entry in not_undone(self.entries) if not entry.scope))

    @cached_property
    def scope(self) -> str:
        """Names the settled structure by its entry numbers, so an undo returns to the earlier scope."""
        numbers = ",".join(str(number) for number, _ in self.settled.items()) or "0"
        return f"after {numbers}" + f" for {self.archive}" * bool(self.archive)

    @cached_property
    def has_prepass(self) -> bool:
        return any(entry.scope == self.scope for entry in self.entries)

    @property
    def is_replay(self) -> bool:
        return any(decision.author == "recipe" for _, decision in self.settled.items())

    @cached_property
    def current(self) -> list[Entry]:
        """The entries that count now, in the order of folding: the pre-pass's, then everyone else's.

        A step of the pre-pass that someone undid stays undone when a later pre-pass makes it again.
        """
        kept = not_undone(self.entries)
        undone = (self.entries[number - 1] for entry in kept for number in entry.undoes)
        unwanted = [each.decision.action for each in undone if each.scope and each.decision]
        own = [
            each
            for each in kept
            if each.scope == self.scope and each.decision and each.decision.action not in unwanted
        ]
        return own + [entry for entry in kept if not entry.scope]


def leaves_layout(entry: Entry) -> bool:
    """Whether an entry leaves the tables and the interface unchanged."""
    return bool(
        entry.decision and not entry.scope and (entry.rejection or not is_structural(entry.decision.action))
    )


def not_undone(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that have not been undone. Undoing an undo brings its entries back."""
    undone: set[int] = set()
    kept = []
    for entry in reversed(entries):
        if entry.number not in undone:
            undone.update(entry.undoes)
            kept.append(entry)
    return kept[::-1]


def structural(entries: Iterable[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry.decision and is_structural(entry.decision.action))


def describe_entry(entries: Sequence[Entry], number: int) -> str:
    """An entry in words. An undo is named by the decision that it takes back, or brings back."""
    entry, undos = entries[number - 1], 0
    while entry.decision is None and entry.undoes:
        entry, undos = entries[entry.undoes[0] - 1], undos + 1
    verb = "" if not undos else "Undo: " if undos % 2 else "Redo: "
    return verb + (entry.decision.action.describe() if entry.decision else "nothing")
