"""Questions about what spans cells: required slots without a value, and rows that must differ."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Self

from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.edits import edit_cell
from harmonizer.ledger.state import State
from harmonizer.questions.base import FIRST_ROWS, SAMPLES, Placeholder, Remedy, first_rows
from harmonizer.questions.offers import EACH, GroupOffer, offers, single_values
from harmonizer.questions.places import placed_rows
from harmonizer.recipe import subjects
from harmonizer.recipe.constraints import Gap, duplicates, gaps, repeated_keys
from harmonizer.recipe.forms import ForEach, OneOf, SlotValue, ValueForEach, options_of
from harmonizer.recipe.model import Candidate, merged
from harmonizer.recipe.output import Output, as_text
from harmonizer.recipe.steps import AnyStep, Set
from harmonizer.schema import Slot
from harmonizer.wording import counted

NUMBER, MOST_NUMBERED = "number", 2000
RENAMED = 50
SUGGESTED = 3


class Required(Placeholder):
    kind: str = "required"
    wanted: str = "missing"
    blocking: bool = True

    @property
    def subject(self) -> str:
        return subjects.within(subjects.slot(self.slot or ""), self.output)

    def merged(self, by_output: Mapping[str, Placeholder], state: State) -> Self:
        question, slot = super().merged(by_output, state), state.slots[self.slot or ""]
        if state.is_by_environment(slot.name):
            return question._for_each(by_output, state)
        kinds = [state.outputs[key].interface.label for key in by_output]
        is_all = list(by_output) == state.keys_with(slot.name)
        whose = "the samples without one" + f", among {' and '.join(kinds)}" * (not is_all)
        texts: dict[str, object] = {
            "question": _asking(slot, question.rows, whose),
            "reason": _lacking(question.rows, slot, state),
        }
        return question.model_copy(update=texts | _offered_to_all(by_output))

    def _for_each(self, by_output: Mapping[str, Placeholder], state: State) -> Self:
        slot = state.slots[self.slot or ""]
        form = ValueForEach(
            label="A value for each kind of sample",
            items=tuple(state.outputs[key].interface.label for key in by_output),
            outputs=tuple(by_output),
            suggested=tuple(each.candidates[:SUGGESTED] for each in by_output.values()),
            example="VALUE",
        )
        best = {item: each[0].value for item, each in zip(form.items, form.suggested, strict=True) if each}
        offer = Candidate(value=form.spell(best), reason="The first suggestion for each kind.")
        asking = {
            "question": f"{slot.label!r} is required. What is it for each kind of sample?",
            "reason": _lacking(self.rows, slot, state),
            "forms": (form, SlotValue(label="one value for all"), *null_forms(slot)),
            "candidates": (offer,) if best else (),
            "samples": (),
            "details": tuple(line for each in by_output.values() for line in each.details),
        }
        return self.model_copy(update=asking)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        slot, form = self.slot or "", self.forms[0]
        if isinstance(form, ValueForEach) and ("=" in value or value.startswith("{")):
            keys = dict(zip(form.items, form.outputs, strict=True))
            offered = dict(zip(form.items, form.suggested, strict=True))
            return [
                step
                for item, text in form.read(value).items()
                for step in _steps_of(offered[item], text) or self._fill(state, text, keys[item])
            ]
        if steps := _steps_of(self.candidates, value):
            return steps
        is_for_some = self.outputs and list(self.outputs) != state.keys_with(slot)
        outputs = self.outputs if is_for_some else [self.output]
        return [step for output in outputs for step in self._fill(state, value, output)]

    def _fill(self, state: State, value: str, output: str | None) -> list[AnyStep]:
        slot = self.slot or ""
        columns = [state.column(slot, key) for key in state.keys_with(slot, output)]
        is_unfilled = not state.standing.on(subjects.within(subjects.slot(slot), output))
        is_unfilled &= all(each.empty.all() and not each.mapping for each in columns)
        is_unfilled &= bool(self.outputs) or self.rows == sum(len(each.codes) for each in columns)
        # An edit outranks a value for many rows, so a cell that was emptied by one needs another.
        edits = (
            edit_cell(state, row, slot, value, key)
            for key, column in zip(state.keys_with(slot, output), columns, strict=True)
            for emptied in [(at for at, each in column.overrides.items() if each.op == "edit")]
            for row in (column.rows_with(emptied) & column.empty).nonzero()[0].tolist()
        )
        return [Set(slot=slot, output=output, value=value, only_missing=not is_unfilled), *edits]


def _steps_of(candidates: Sequence[Candidate], value: str) -> Sequence[Set]:
    if not value.startswith(EACH):
        return ()
    if offer := next(
        (each for each in candidates if each.value == value and isinstance(each, GroupOffer)), None
    ):
        return offer.steps
    raise Rejected("That suggestion is no longer made. Look at the question again.")


def _offered_to_all(by_output: Mapping[str, Placeholder]) -> dict[str, object]:
    """The candidates of a question that stands for those of several outputs, if their best ones differ."""
    best = {key: each.candidates[0] for key, each in by_output.items() if each.candidates}
    values = {each.value for each in best.values()}
    if not best or (len(best) == len(by_output) and len(values) == 1 and not min(values).startswith(EACH)):
        return {}
    offer = GroupOffer.joined(next(iter(by_output.values())).slot or "", best)
    others = (each.model_copy(update={"confidence": None}) for each in single_values(list(best.values())))
    return {"candidates": (offer, *dict.fromkeys(others)), "details": offer.lines}


class Duplicates(Placeholder):
    kind: str = "duplicates"
    wanted: str = "not unique"
    blocking: bool = True
    remedies: tuple[Remedy, ...] = ("remap", "show_rows")
    named_rows: dict[str, int] = Field(default_factory=dict, exclude=True)
    """The rows that the form offers to rename."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        if value.strip().casefold() == NUMBER:
            return list(self._numbered(state))
        names = ForEach(items=tuple(self.named_rows)).read(value).items()
        rows = ((self.named_rows[item], name) for item, name in names)
        return [edit_cell(state, row, self.slot or "", name, self.output) for row, name in rows]

    def _numbered(self, state: State) -> Iterator[AnyStep]:
        output = state.outputs[state.key_of(self.output)]
        taken = set(output.column(self.slot or "").texts)
        for name, rows in duplicates(output).items():
            free = (each for number in count(1) if (each := f"{as_text(name)}_{number}") not in taken)
            for row, new in zip(rows, free, strict=False):
                yield edit_cell(state, row, self.slot or "", new, self.output)


def find(state: State, output: Output) -> Iterator[Placeholder]:
    key = next(key for key, each in state.outputs.items() if each is output)
    yield from _duplicates(output, can_rename=key in state.row_outputs)
    for gap in {gap.slot.name: gap for gap in gaps(output)}.values():
        yield required(gap, state, key)


def required(gap: Gap, state: State, key: str) -> Required:
    slot, rows, output = gap.slot, int(gap.rows.sum()), state.outputs[key]
    noun, subject = state.target.row_name, subjects.missing(slot.name)
    noun = f"{output.interface.label} {noun}" if len(state.row_outputs) > 1 else noun
    suggestion = state.proposal(subjects.within(subject, key)) or state.proposal(subject)
    candidates = merged(suggestion.candidates if suggestion else (), offers(state, key, slot.name, gap.rows))
    candidates = tuple(sorted(candidates, key=lambda each: not isinstance(each, GroupOffer)))
    is_all, needs_names = rows == output.row_count, slot.identifier and rows > 1
    remedies: tuple[Remedy, ...] = (
        ("remap", "show_rows") if needs_names else ("fill_by_group", "remap", "show_rows")
    )
    rule = state.target.rule(output.interface, slot)
    remedies += ("sites",) if rule.of_site else ()
    remedies += ("look_up",) if rule.is_elevation and placed_rows(state, key)[gap.rows].any() else ()
    return Required(
        id=subject,
        question=_asking(slot, rows, f"all {noun}s" if is_all else f"the {counted(rows, noun)} without one"),
        remedies=remedies,
        reason=gap.reason or _lacking(rows, slot, state),
        topic=slot.label,
        forms=() if needs_names else (SlotValue(), *null_forms(slot)),
        columns=tuple(source.name for source in output.column(slot.name).sources),
        slot=slot.name,
        rows=rows,
        first_rows=first_rows(gap.rows),
        samples=()
        if is_all
        else tuple(filter(None, map(output.sample_name, first_rows(gap.rows)[:SAMPLES]))),
        candidates=candidates,
        details=next((each.lines for each in candidates if isinstance(each, GroupOffer)), ()),
    )


def null_forms(slot: Slot) -> tuple[OneOf, ...]:
    return (OneOf(label="If it is truly unknown", options=options_of(slot.null_words)),) * bool(
        slot.null_words
    )


def _asking(slot: Slot, rows: int, whose: str) -> str:
    # One value cannot name several rows.
    asked = "Which column, or which together, give it" if slot.identifier and rows > 1 else "What is it"
    return f"{slot.label!r} is required. {asked} for {whose}?"


def _lacking(rows: int, slot: Slot, state: State) -> str:
    noun = state.target.row_name
    return f"{counted(rows, f'{noun} has', f'{noun}s have')} no {slot.name}."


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
        label = f"Number them, as {as_text(next(iter(shared)))}_1"
        numbering = [OneOf(options=options_of({NUMBER: label}))] * (len(rows) <= MOST_NUMBERED)
        yield Duplicates(
            forms=(ForEach(label="Rename some of them", items=tuple(named)), *numbering)
            if can_rename
            else (),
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
