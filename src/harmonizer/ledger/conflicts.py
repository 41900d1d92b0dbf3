"""Whether a decision clashes with one that its author has not seen."""

from functools import cached_property

import numpy as np

from harmonizer.errors import Conflict
from harmonizer.ledger.entries import History, Standing
from harmonizer.ledger.state import State
from harmonizer.recipe.decisions import Action, Decision
from harmonizer.recipe.output import Mask
from harmonizer.recipe.steps import Edit, Map, Replace, Set, SlotStep


class Unseen:
    """The decisions of a history that came into force after the version `seen`."""

    def __init__(self, history: History, seen: int) -> None:
        self.history, self.seen = history, max(seen, 0)

    @cached_property
    def decisions(self) -> dict[int, Decision]:
        """By entry number. Some may be out of force again."""
        entries = self.history.entries
        later = entries[self.seen :]
        if any(entry.undoes for entry in later):  # An undo can bring back an earlier decision.
            known = dict(Standing(History(entries[: self.seen], self.history.archive).current).items())
            later = tuple(entry for entry in entries if entry.number not in known)
        return {each.number: each.decision for each in later if each.decision and not each.scope}

    def check(self, action: Action, standing: Standing, state: State | None) -> None:
        """Raise if the action would replace one of them, or give one of their cells another outcome.

        `state` is None if the action is structural.
        """
        rivals = standing.rivals(action)
        for number, rival in rivals.items():
            if number in self.decisions and rival.action != action:
                raise _conflict(rival.action)
        if state is None or any(_is_same(action, each.action) for each in rivals.values()):
            return
        # A mapping that is replaced takes its values with it, perhaps out of another slot.
        touching = [action, *(each.action for each in rivals.values() if isinstance(each.action, Map))]
        for number, decision in self.decisions.items():
            theirs = decision.action
            if (
                number in standing
                and isinstance(theirs, SlotStep)
                and any(isinstance(mine, SlotStep) and _clash(mine, theirs, state) for mine in touching)
                and not self._only_confirms(theirs, state)
            ):
                raise _conflict(theirs)

    def _only_confirms(self, step: SlotStep, state: State) -> bool:
        """Whether a step repeats the last one on its subject that was seen."""
        attempts = reversed(state.attempts(max(step.claims())))
        last = next((each for each in attempts if each.number <= self.seen and not each.rejection), None)
        return bool(
            last
            and last.decision
            and last.number not in self.decisions
            and _is_same(step, last.decision.action)
        )


def _is_same(one: Action, other: Action) -> bool:
    aside = {"assumption", "decided_for"}
    return one.op == other.op and one.model_dump(exclude=aside) == other.model_dump(exclude=aside)


def _clash(one: SlotStep, other: SlotStep, state: State) -> bool:
    if one.slot != other.slot:
        return False
    for key in state.filled_by(one).keys() & state.filled_by(other).keys():
        engine = state.engines[key]
        if one.op != "map" and other.op != "map" and engine.answer(one)[0] == engine.answer(other)[0]:
            continue
        if (_cells(one, state, key) & _cells(other, state, key)).any():
            return True
    return False


def _cells(step: SlotStep, state: State, key: str) -> Mask:
    """The rows of an output in which a step decides its slot, or would but for a narrower step."""
    engine, column = state.engines[key], state.column(step.slot, key)
    rows = np.zeros(engine.table.row_count, bool)
    match step:
        case Map():
            rows = ~engine.mapped(step).empty
        case Replace():  # With its mapping gone, it may have meant any row.
            rows = engine.rows_saying(column.mapping, step.source) if column.mapping else ~rows
        case Edit():
            rows[engine.rows_edited(step)] = True
        case Set(only_missing=False):
            rows = engine.rows_where(step.where)
        case Set():
            yielding = (
                index
                for index, each in column.overrides.items()
                if isinstance(each, Set) and each.only_missing and len(each.where) <= len(step.where)
            )
            rows = engine.rows_where(step.where) & (column.empty | column.rows_with(yielding))
    return rows


def _conflict(theirs: Action) -> Conflict:
    return Conflict(f"Someone else decided this in the meantime: {theirs.describe()}. Look again first.")
