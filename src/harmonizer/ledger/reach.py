"""Which samples a stated value was given for, so that it does not spread to others in silence."""

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.recipe.decided_rows import rows_covered
from harmonizer.recipe.decisions import Action
from harmonizer.recipe.steps import Set


def reach_of(step: Action, state: State) -> dict[str, int] | None:
    """By output, the rows that a value for gaps, or for one environment, is for. None for any other step."""
    if not isinstance(step, Set) or not state.target.prepass.has_samples:
        return None
    if not step.only_missing and not state.is_by_environment(step.slot):
        return None
    filled = state.filled_by(step).items()
    return {key: int(np.count_nonzero(rows_covered(step, *each))) for key, each in filled}


def widened(state: State) -> dict[Set, tuple[int, int]]:
    """The values that now reach more samples than they were given for, with both counts."""
    found = {}
    layout = max((entry.number for entry in state.entries if entry.scope or entry.undoes), default=0)
    for number, decision in state.standing.items():
        step, before = decision.action, state.entries[number - 1].reach
        if before is None or not isinstance(step, Set) or not (step.only_missing or number < layout):
            continue
        now = reach_of(step, state) or {}
        is_regrouped = len(now) > 1 and state.is_by_environment(step.slot) and now.keys() - before.keys()
        if is_regrouped or sum(now.values()) > sum(before.values()):
            found[step] = sum(before.values()), sum(now.values())
    return found
