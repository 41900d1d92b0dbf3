"""Questions about values that a recipe, or a later change, carried to rows that they were not decided for."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from pydantic import Field

from harmonizer.ledger.reach import widened
from harmonizer.ledger.state import State
from harmonizer.questions.base import SAMPLES, Assumption, Placeholder, Remedy, first_rows
from harmonizer.recipe import subjects
from harmonizer.recipe.decided_rows import undecided_rows
from harmonizer.recipe.output import Mask
from harmonizer.recipe.steps import AnyStep, Map, Set
from harmonizer.wording import counted

SHOWN = 20


class Carried(Assumption):
    topic: str = "values from the recipe"
    no_value: str = "Yes, they hold here too"
    remedies: tuple[Remedy, ...] = ("history",)
    for_curator: bool = Field(True, exclude=True)
    carried: tuple[Set | Map, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        # Of two groups that overlap, the order decides. So the groups that follow are given again too.
        steps: list[AnyStep] = []
        slots: set[str] = set()
        for step in state.steps:
            if isinstance(step, Set | Map) and step in self.carried:
                slots.update([step.slot] if isinstance(step, Set) and step.where else [])
                steps.append(step.model_copy(update={"decided_for": None}))
            elif isinstance(step, Set) and step.where and step.slot in slots:
                engines = (engine for engine, _ in state.filled_by(step).values())
                steps += [step] if any(each.rows_where(step.where).any() for each in engines) else []
        return steps


def find(state: State) -> Iterator[Placeholder]:
    yield from _from_recipe(state)
    if found := widened(state):
        told = (
            f"{step.describe()} (given for {before:,}, now in {now:,})"
            for step, (before, now) in found.items()
        )
        yield Carried(
            id=subjects.assumption(["widened"]),
            topic="values given earlier",
            question=f"{counted(len(found), 'value reaches', 'values reach')} more samples now. Is that so?",
            reason="A later change has widened what was said of some samples. "
            "Undo that change, or change the values that do not hold; then confirm the rest.",
            details=tuple(islice(told, SHOWN)),
            rows=max(now for _, now in found.values()),
            carried=tuple(found),
        )


def _from_recipe(state: State) -> Iterator[Placeholder]:
    counts: dict[Set | Map, int] = {}
    rows: dict[str, Mask] = {}
    for step in state.replayed_values:
        if step.assumption:  # It has a question of its own.
            continue
        outputs = state.filled_by(step)
        for key, undecided in zip(outputs, undecided_rows(step, list(outputs.values())), strict=True):
            if undecided.any():
                counts[step] = counts.get(step, 0) + int(undecided.sum())
                rows[key] = np.logical_or(rows.get(key, False), undecided)
    if not counts:
        return
    key, noun = next(iter(rows)), state.target.row_name
    is_recorded = all(step.decided_for and step.decided_for.together for step in counts)
    reason = (
        f"These {noun}s are not the ones that the recipe was made on, or have changed since."
        if is_recorded
        else f"The recipe does not record which {noun}s they were decided for."
    )
    yield Carried(
        id=subjects.assumption(["carried"]),
        question=f"The recipe states {counted(len(counts), 'value')} that the files do not. "
        f"{'Does it' if len(counts) == 1 else 'Do they'} hold here too?",
        reason=f"{reason} Change any value that does not hold, then confirm the rest.",
        details=tuple(f"{_stated(step)} ({counted(count, noun)})" for step, count in counts.items()),
        rows=sum(int(each.sum()) for each in rows.values()),
        samples=tuple(filter(None, map(state.outputs[key].sample_name, first_rows(rows[key])[:SAMPLES]))),
        carried=tuple(counts),
    )


def _stated(step: Set | Map) -> str:
    return step.describe() + (f", {step.reading.describe()}" if isinstance(step, Map) else "")
