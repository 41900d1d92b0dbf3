"""A dialog that maps columns to a slot, with a preview of what that would do."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from harmonizer.errors import HarmonizerError
from harmonizer.questions.base import sample_values
from harmonizer.questions.together import columns_for
from harmonizer.recipe.forms import FreeText, OneOf
from harmonizer.recipe.model import Candidate
from harmonizer.report.columns import Example
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Picker, Unsaved, unsaved_in
from harmonizer.web.pages.job.answer_forms import picker_options
from harmonizer.web.pages.job.controls import output_choice
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, chips, div, field, select, shortened, span, tag
from harmonizer.web.service import options
from harmonizer.web.service.mappings import Trial
from harmonizer.web.service.options import Option
from harmonizer.wording import counted, quoted

CANDIDATES = 4


async def open_mapping(
    session: Session, columns: Sequence[str], slot: str = "", output: str | None = None
) -> None:
    review = session.review
    assert review is not None
    fates = await run_in_threadpool(lambda: review.columns)
    candidates = next((fate.candidates for fate in fates if fate.header in columns), ())
    await MappingDialog(session, review, columns, slot, candidates[:CANDIDATES], output).try_out()


def draw_examples(examples: Sequence[Example]) -> None:
    with div("examples"):
        for each in examples:
            span("clip", shortened(each.before, 80), title=shortened(each.before))
            span("quiet", "→")
            span(
                "clip written" if each.after else "clip withheld", shortened(each.after or "not written", 80)
            )


class MappingDialog:
    def __init__(
        self,
        session: Session,
        review: Review,
        columns: Sequence[str],
        slot: str,
        candidates: Sequence[Candidate],
        output: str | None,
    ) -> None:
        self.session, self.review, self.state = session, review, review.state
        self.columns, self.slot, self.candidates = list(columns), slot, candidates
        self.reading: dict[str, Any] = {}
        self.output = output
        self.seen, self.first = self.state.version, (list(columns), slot, dict(self.reading), output)
        self.boxes: dict[str, Picker] = {}
        table = self.state.table
        known = [
            Option(value=each.name, detail=shortened(", ".join(sample_values(each)), 90))
            for each in table.columns
        ]
        self.dialog = JobDialog(session, "Map columns to a slot", self._refresh, "wide tall")
        with self.dialog.body:
            with div("halves") as self.searches:
                with div("stack tight"):
                    span("field-name", "From the sheet")
                    Picker(
                        "Column", self._add, options=known, placeholder="Add a column", autofocus=not columns
                    )
                    self.sources = Live(div("stack tight"))
                with div("stack tight"):
                    span("field-name", "Into the slot")
                    source, hint = session.api("slots"), "Search the slots"
                    Picker("Slot", self._set_slot, source=source, placeholder=hint, autofocus=bool(columns))
                    self.target = Live(div("stack tight"))
            output_choice(self.state, output, self._set_output)
            self.settings = Live(div("row"))
            self.preview = Live(div("stack tight grow"))
            with Unsaved("the mapping").classes("row") as self.changes:
                self.save = button("Map", self._save, "btn primary")
                self.drop = button("Leave out", self._leave_out)

    async def _refresh(self) -> None:
        assert self.session.review is not None
        self.review, self.state = self.session.review, self.session.review.state
        self.columns = [each for each in self.columns if each in self.state.table.by_name]
        await self.try_out()

    async def try_out(self) -> None:
        asked = list(self.columns), self.slot, dict(self.reading), self.output
        trial, error, settings = None, "", {}
        if self.columns and self.slot:
            try:
                trial = await run_in_threadpool(self.session.bench.try_mapping, *asked)
                settings = await run_in_threadpool(options.settings_of, self.state, trial.step)
            except HarmonizerError as refusal:
                error = str(refusal)
        if asked != (self.columns, self.slot, self.reading, self.output):
            return
        self.sources.show(asked[:2], self._draw_sources)
        self.target.show(self.slot, self._draw_slot)
        if trial or not self.reading:
            unsaved, boxes = unsaved_in(self.settings.element), self.boxes
            self.settings.show(
                (asked[:2], self.output, list(settings)), partial(self._draw_settings, settings, trial)
            )
            self.session.say_unsaved("" if self.boxes is boxes else unsaved)
        self.changes.entered = trial.step.describe() if trial and asked != self.first else None
        self.preview.show((trial, error), partial(_draw_preview, trial, error))
        self.save.props["disabled"], self.drop.props["disabled"] = trial is None, not self.columns

    def _draw_sources(self) -> None:
        for name in self.columns:
            with div("row spread nowrap"):
                span("strong clip", name)
                button("Remove", partial(self._remove, name), "text-button", aria_label=f"Remove {name}")
            chips(sample_values(self.state.table.column(name), 4))
        with div("chips"):
            for name in columns_for(self.review.placeholders, self.slot):
                if name not in self.columns:
                    button(
                        f"+ {shortened(name, 50)}", partial(self._add, name), "chip", aria_label=f"Add {name}"
                    )

    def _draw_slot(self) -> None:
        slots = self.state.slots
        if self.slot in slots:
            with div("row baseline"):
                span("strong", slots[self.slot].label)
                tag("code", "quiet", self.slot)
            div("quiet", shortened(slots[self.slot].description, 160))
        with div("chips"):
            for each in self.candidates:
                if each.value in slots and each.value != self.slot:
                    button(
                        slots[each.value].label,
                        partial(self._set_slot, each.value),
                        "chip",
                        title=each.reason,
                    )

    def _draw_settings(self, settings: dict[str, OneOf | FreeText], trial: Trial | None) -> None:
        self.boxes = {}
        for name, form in settings.items():
            label = form.label
            value = getattr(trial.step.reading, name) if trial else None
            shown = {"": "Not stated"} | {each.value: each.label or each.value for each in form.options}
            with field(label):
                if isinstance(form, OneOf):
                    select(shown, value, partial(self._set, name), label)
                else:
                    hint = str(value or "Not stated")
                    self.boxes[name] = Picker(
                        label,
                        partial(self._set, name),
                        options=picker_options(form),
                        placeholder=hint,
                        action="Set",
                    )

    async def _add(self, column: str) -> None:
        await self._choose(list(dict.fromkeys([*self.columns, column])), self.slot)

    async def _remove(self, column: str) -> None:
        await self._choose([each for each in self.columns if each != column], self.slot)

    async def _set_slot(self, slot: str) -> None:
        await self._choose(self.columns, slot)

    async def _set_output(self, output: str) -> None:
        self._take_typed()
        self.output = output or None
        await self.try_out()

    async def _choose(self, columns: list[str], slot: str) -> None:
        if (columns, slot) != (self.columns, self.slot):
            self._take_typed()
            if stated := [
                f"{value} ({name.replace('_', ' ')})" for name, value in self.reading.items() if value
            ]:
                self.session.say_unsaved(f"{', '.join(stated)}. Set it again if it still holds")
            self.columns, self.slot, self.reading = columns, slot, {}
            await self.try_out()

    async def _set(self, setting: str, value: str) -> None:
        self._take_typed()
        self.reading[setting] = value or None
        await self.try_out()

    def _take_typed(self) -> None:
        """Put what is typed in the settings' boxes into the reading. An emptied box takes its value back."""
        for name, box in self.boxes.items():
            if box.entered:
                self.reading[name] = box.entered
            elif box.entered is not None:
                self.reading.pop(name, None)
            box.entered = None

    async def _save(self) -> None:
        if unchosen := unsaved_in(self.searches):
            self.session.say_unsaved(f"{unchosen}. Choose it from the list, or clear the box")
            return
        self._take_typed()
        await self._decide(self.slot)

    async def _leave_out(self) -> None:
        await self._decide(None)

    async def _decide(self, slot: str | None) -> None:
        change = partial(
            self.session.bench.map_columns, self.columns, slot, self.reading, self.seen, self.output
        )
        if await self.session.decide(change):
            self.dialog.close()
        else:
            await self.try_out()
        # Any conflict has now been shown, so a second try may overwrite.
        self.seen = self.session.version


def _draw_preview(trial: Trial | None, error: str) -> None:
    if error:
        div("notice bad", error)
    if trial is None:
        return
    withheld = f", {trial.withheld:,} withheld" if trial.withheld else ""
    span("field-name", f"Preview: {counted(trial.written, 'value')} written{withheld}")
    draw_examples(trial.examples)
    if trial.problem:
        div("quiet", shortened(trial.problem))
    if trial.empties:
        div("notice", f"This takes the column away from {quoted(trial.empties)}.")
    if trial.replaces:
        div("notice", f"This takes the slot from {quoted(trial.replaces)}. To combine them, add that column.")
