"""Questions about written values that something speaks against: one for each cause in a slot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from pydantic import Field

from harmonizer.ledger.edits import edit_steps
from harmonizer.ledger.state import State
from harmonizer.prepass.doubts import Doubt
from harmonizer.questions.base import FIRST_ROWS, SAMPLES, Placeholder
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import ForEach, SlotValue
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import Output, as_text
from harmonizer.recipe.steps import AnyStep, Confirm, Replace, Set
from harmonizer.wording import counted, quoted

SHOWN = 20


class Doubted(Placeholder):
    kind: str = "doubt"
    wanted: str = "check"
    confirms: bool = True
    for_curator: bool = Field(True, exclude=True)
    key: str = Field(exclude=True)
    """Of the output that has the rows."""
    subjects: dict[str, str] = Field(exclude=True)
    """Of each doubt, by the name that the form gives it."""

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [
            Confirm(subject=each.subject, about=f"Accept {each.slot} although {each.message.rstrip('.')}")
            for each in self._doubts(state).values()
        ]

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        doubts, form = self._doubts(state), self.forms[0]
        values = form.read(value) if isinstance(form, ForEach) else dict.fromkeys(doubts, value)
        return [step for name, text in values.items() for step in self._mend(state, doubts[name], text)]

    def _doubts(self, state: State) -> dict[str, Doubt]:
        by_subject = {each.subject: each for each in state.doubts[self.key]}
        return {name: by_subject[subject] for name, subject in self.subjects.items()}

    def _mend(self, state: State, doubt: Doubt, value: str) -> Sequence[AnyStep]:
        """Change the step or the source text behind the value, unless other rows depend on that too."""
        column, row = doubt.column, int(doubt.rows[0])
        code = int(column.codes[row])
        if column.counts[code] == len(doubt.rows) and self.key in state.row_outputs:
            step = column.overrides.get(code)
            if isinstance(step, Set | Replace) and (step.output or len(state.sample_outputs) == 1):
                return [step.model_copy(update={"value": value, "assumption": ""})]
            if step is None:
                output = self.key if len(state.sample_outputs) > 1 else None
                return [Replace(slot=doubt.slot, output=output, source=column.source_text(row), value=value)]
        return [
            step
            for row in doubt.rows.tolist()
            for step in edit_steps(state, row, doubt.slot, value, self.key)
        ]


def find(state: State, output: Output) -> Iterator[Placeholder]:
    key = next(key for key, each in state.outputs.items() if each is output)
    alike = defaultdict(list)
    for doubt in state.doubts[key]:
        alike[doubt.slot, doubt.code].append(doubt)
    for doubts in alike.values():
        yield _question(doubts, key, output, state)


def _question(doubts: Sequence[Doubt], key: str, output: Output, state: State) -> Doubted:
    first, column = doubts[0], doubts[0].column
    rows = np.sort(np.concatenate([each.rows for each in doubts]))
    named = {_name(each, output): each for each in doubts}
    headers, label = tuple(source.name for source in column.sources), column.slot.label
    question = Doubted(
        id=subjects.doubt(first.code, first.slot, [key, *(each.subject for each in doubts)]),
        question=f"Is the {label} of {next(iter(named))} right?",
        reason=first.message,
        topic=label,
        blocking=first.blocking,
        no_value="Yes, it is right",
        forms=(SlotValue(),),
        remedies=("show_rows",),
        columns=headers,
        slot=first.slot,
        rows=len(rows),
        first_rows=tuple(rows[:FIRST_ROWS].tolist()),
        samples=tuple(dict.fromkeys(as_text(column.value(row)) for row in rows[:SAMPLES].tolist())),
        key=key,
        subjects={name: each.subject for name, each in named.items()},
    )
    about: dict[str, object]
    if first.of_mapping:
        role = state.target.rule(output.interface, column.slot).role
        is_from_source = bool(headers) and key in state.row_outputs and not role
        about = {
            "question": f"Is {quoted(headers, ' + ')} the {label}, and read in the right way?"
            if is_from_source
            else f"Is the {label} of these {counted(len(rows), 'row')} right?",
            "forms": (),
            "remedies": ("remap", "drop_columns", "show_rows") if is_from_source else ("show_rows",),
        }
    elif len(doubts) > 1:
        about = {
            "question": f"Are these {counted(len(doubts), 'value')} of {label} right?",
            "reason": f"{next(iter(named))}: {_told(first)}",
            "details": tuple(f"{name}: {_told(each)}" for name, each in named.items())[1:SHOWN],
            "no_value": "Yes, they are right",
            "forms": (
                ForEach(
                    label="Correct some of them", items=tuple(named), example=next(iter(first.likely), "")
                ),
            ),
        }
    else:
        about = {
            "candidates": tuple(Candidate(value=value, reason=why) for value, why in first.likely.items())
        }
    return question.model_copy(update=about)


def _name(doubt: Doubt, output: Output) -> str:
    row = int(doubt.rows[0])
    name = output.sample_name(row)
    more = f" and {len(doubt.rows) - 1:,} more" if len(doubt.rows) > 1 else ""
    return (f"{name} (row {row + 1})" if name else f"row {row + 1}") + more


def _told(doubt: Doubt) -> str:
    return " ".join([doubt.message, *(f"Perhaps {value}." for value in list(doubt.likely)[:1])])
