"""Questions about what spans cells: required slots without a value, and rows that must differ."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.ledger.edits import edit_cell
from harmonizer.ledger.state import State
from harmonizer.questions.base import FIRST_ROWS, SAMPLES, Placeholder, Remedy, first_rows
from harmonizer.recipe import subjects
from harmonizer.recipe.constraints import Gap, duplicates, gaps, repeated_keys
from harmonizer.recipe.forms import ForEach, SlotValue
from harmonizer.recipe.output import Output, as_text
from harmonizer.recipe.steps import AnyStep, Set
from harmonizer.wording import counted

RENAMED = 50


class Required(Placeholder):
    kind: str = "required"
    wanted: str = "missing"
    blocking: bool = True

    @property
    def subject(self) -> str:
        return subjects.within(subjects.slot(self.slot or ""), self.output)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        slot = self.slot or ""
        columns = [state.column(slot, key) for key in state.keys_with(slot, self.output)]
        is_unfilled = not state.standing.on(self.subject) and self.rows == sum(
            len(each.codes) for each in columns
        )
        is_unfilled &= not any(each.mapping for each in columns)
        return [Set(slot=slot, output=self.output, value=value, only_missing=not is_unfilled)]


class Duplicates(Placeholder):
    kind: str = "duplicates"
    wanted: str = "not unique"
    blocking: bool = True
    remedies: tuple[Remedy, ...] = ("remap", "show_rows")
    named_rows: dict[str, int] = Field(default_factory=dict, exclude=True)
    """The rows that the form offers to rename."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        names = ForEach(items=tuple(self.named_rows)).read(value).items()
        rows = ((self.named_rows[item], name) for item, name in names)
        return [edit_cell(state, row, self.slot or "", name) for row, name in rows]


def find(state: State, output: Output) -> Iterator[Placeholder]:
    yield from _duplicates(output, can_rename=len(state.row_outputs) == 1 and output is state.output)
    for gap in {gap.slot.name: gap for gap in gaps(output)}.values():
        yield _required(gap, state, output)


def _required(gap: Gap, state: State, output: Output) -> Required:
    slot, rows, noun = gap.slot, int(gap.rows.sum()), state.target.row_name
    suggestion, is_all = state.proposal(subjects.missing(slot.name)), rows == output.row_count
    whose = f"all {noun}s" if is_all else f"the {counted(rows, noun)} without one"
    whose = whose if len(state.row_outputs) == 1 else f"the {noun}s without one"
    needs_names = slot.identifier and rows > 1  # One value cannot name several rows.
    asked = "Which column, or which together, give it" if needs_names else "What is it"
    return Required(
        id=subjects.missing(slot.name),
        question=f"{slot.label!r} is required. {asked} for {whose}?",
        remedies=("remap", "show_rows") if needs_names else ("fill_by_group", "remap", "show_rows"),
        reason=gap.reason or f"{counted(rows, f'{noun} has', f'{noun}s have')} no {slot.name}.",
        topic=slot.label,
        forms=() if needs_names else (SlotValue(),),
        columns=tuple(source.name for source in output.column(slot.name).sources),
        slot=slot.name,
        rows=rows,
        first_rows=first_rows(gap.rows),
        samples=()
        if is_all
        else tuple(filter(None, map(output.sample_name, first_rows(gap.rows)[:SAMPLES]))),
        candidates=suggestion.candidates if suggestion else (),
    )


def _duplicates(output: Output, can_rename: bool) -> Iterator[Duplicates]:
    for key, repeated in repeated_keys(output):
        yield Duplicates(
            id=subjects.duplicates("+".join(key)),
            question=f"No two rows may share {' and '.join(key)}, but {len(repeated):,} do.",
            reason="Map other columns, or correct or leave out the rows.",
            topic=output.interface.slot(key[0]).label,
            slot=key[0],
            rows=len(repeated),
            first_rows=tuple(repeated[:FIRST_ROWS]),
        )
    shared, slot = duplicates(output), output.interface.identifier
    if shared and slot:
        rows = sorted(row for group in shared.values() for row in group)
        named = {f"{output.sample_name(row)} (row {row + 1})": row for row in rows[:RENAMED]}
        yield Duplicates(
            forms=(ForEach(label="Rename some of them", items=tuple(named)),) if can_rename else (),
            named_rows=named,
            id=subjects.duplicates(slot.name),
            question=f"Each sample needs its own {slot.label}, "
            f"but {counted(len(rows), 'sample')} share {counted(len(shared), 'name')}.",
            reason="Map another column or several together, or rename the samples.",
            topic=slot.label,
            columns=tuple(source.name for source in output.column(slot.name).sources),
            slot=slot.name,
            rows=len(rows),
            first_rows=tuple(rows[:FIRST_ROWS]),
            samples=tuple(map(as_text, list(shared)[:SAMPLES])),
        )
