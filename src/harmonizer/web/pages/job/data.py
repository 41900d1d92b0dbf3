"""The Data tab: the output as a grid, and the story of the cell in focus."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.handover import About
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Grid, unsaved_in
from harmonizer.web.pages.job.controls import value_picker
from harmonizer.web.pages.job.handover import ask_for_comment
from harmonizer.web.pages.job.phrases import author, draw_evidence
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, select, shortened, span, tag
from harmonizer.web.service import grid, options
from harmonizer.web.service.grid import CellStory
from harmonizer.web.service.options import Control
from harmonizer.wording import counted

ALL_PROBLEMS = "*"
MARKS = {
    "withheld": "Withheld",
    "missing": "Missing",
    "warning": "Written, with a doubt",
    "edited": "Changed",
}


class DataPanel(Panel):
    title, key = "Data", "d"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.filter = self.key_shown = ""
        self.counts: dict[str, int] = {}
        self.cell: tuple[int, str] | None = None
        self.ticked: list[int] = []
        with div("row"):
            self.outputs, self.filters = Live(div()), Live(div())
            with div("legend"):
                for mark, text in MARKS.items():
                    span(f"key cell-{mark}", text)
        with div("split reverse"):
            self.grid = Grid(self._focus, self._edit, session.say_unsaved)
            self.grid.props["locked"] = not session.may_edit
            if session.may_edit and session.review and session.review.state.target.prepass.has_samples:
                self.grid.allow_selection(partial(setattr, self, "ticked"))
            with div("card inspector scroll stack"):
                self.story = Live(div("stack"))
                self.editor = Live(div("stack tight edits"))

    async def show(self, review: Review, is_own: bool) -> None:
        outputs = review.state.outputs
        self.key_shown = self.key_shown if self.key_shown in outputs else review.state.key
        output = outputs[self.key_shown]
        labels = {
            key: f"{each.interface.label} ({counted(int(each.complete.sum()), 'row')})"
            for key, each in outputs.items()
        }
        self.outputs.element.set_visibility(len(outputs) > 1)
        self.outputs.show(
            (labels, self.key_shown), partial(select, labels, self.key_shown, self._show_output, "Output")
        )
        self.counts = await run_in_threadpool(grid.problem_counts, output)
        slots = [output.interface.slots[name] for name in await run_in_threadpool(grid.shown_slots, output)]
        if self.filter not in (ALL_PROBLEMS, *output.interface.slots):
            self.filter = ""
        columns = [{"slot": each.name, "title": each.label, "pinned": each.identifier} for each in slots]
        self.grid.props.update(columns=columns, version=review.state.version)
        self._set_filter(self.filter)
        await self._show_cell()

    def chosen_rows(self) -> list[int]:
        assert self.session.review is not None
        rows = self.session.review.state.allotment.rows[self.key_shown]
        return [int(rows[row]) for row in self.ticked or (self.cell or ())[:1] if row < len(rows)]

    async def _show_output(self, key: str) -> None:
        if key != self.key_shown and self.session.review:
            self.key_shown, self.filter, self.cell = key, "", None
            await self.show(self.session.review, True)

    async def point_at(self, slot: str, row: int | None = None, output: str | None = None) -> None:
        assert self.session.review is not None
        await self._show_output(self.session.review.state.key_of(output, slot))
        self._set_filter(slot if row is None and slot in self.counts else "")
        self.grid.point_at(slot, row or 0)

    def _set_filter(self, chosen: str) -> None:
        assert self.session.review is not None
        self.filter, slots = chosen, self.session.review.state.slots
        slot = None if chosen == ALL_PROBLEMS else chosen
        self.grid.props["source"] = self.session.api(
            "rows", problems=chosen and "true", slot=slot, output=self.key_shown
        )
        choices = {
            "": "All rows",
            ALL_PROBLEMS: f"Rows with problems ({counted(sum(self.counts.values()), 'cell')})",
        }
        for name in dict.fromkeys(filter(None, (*self.counts, slot))):
            choices[name] = f"Problems in {slots[name].label} ({self.counts.get(name, 0):,})"
        self.filters.show(
            (choices, chosen), partial(select, choices, chosen, self._set_filter, "Rows to show")
        )

    async def _focus(self, row: int, slot: str) -> None:
        if self.cell != (row, slot):
            self.session.say_unsaved(unsaved_in(self.editor.element))
        self.cell = row, slot
        await self._show_cell()

    async def _edit(self, row: int, slot: str, value: str | None, seen: int) -> None:
        session, key = self.session, self.key_shown
        await session.decide(lambda: session.bench.edit_cell(row, slot, value, session.past_own(seen), key))

    async def _show_cell(self) -> None:
        assert self.session.review is not None
        cell, state = self.cell, self.session.review.state
        output = state.outputs.get(self.key_shown)
        if (
            cell is None
            or output is None
            or cell[0] >= output.row_count
            or cell[1] not in output.interface.slots
        ):
            hint = "Choose a cell to see where it came from, or to comment on it."
            hint += " Type, or press Enter, to change it." * self.session.may_edit
            self.story.show(None, partial(div, "quiet", hint))
            self.editor.element.set_visibility(False)
            return
        story = await run_in_threadpool(grid.cell_story, state, *cell, self.key_shown)
        control = await run_in_threadpool(options.control, state, cell[1], self.key_shown)
        if cell == self.cell:
            self.story.show(story, partial(self._draw_story, story, control))
            self.editor.show((cell, control.members), partial(self._draw_editor, story, control))
            self.editor.element.set_visibility(True)

    def _draw_story(self, story: CellStory, control: Control) -> None:
        with div():
            div("quiet clip", f"{control.title} · {story.sample or f'row {story.row + 1}'}")
            tag("h3", "" if story.value else "quiet", shortened(story.value or "No value"))
        if control.caution:
            div("hint withheld", control.caution)
        if story.problem:
            div("notice", shortened(story.problem))
        for candidate in story.candidates[:3]:
            accept = partial(self._edit, story.row, story.slot, candidate.value, self.session.version)
            button(f"Use {shortened(candidate.value, 60)}", accept, "btn clip edits", title=candidate.reason)
        about = About(output=self.key_shown, slot=story.slot, row=story.row, sample=story.sample)
        with div("row"):
            button("Comment on this cell…", partial(ask_for_comment, self.session, about))
        for source in story.sources:
            with div():
                div("field-name", f"From {shortened(source.column, 60)}")
                div("", shortened(source.text) or "(blank)")
                div("quiet", source.cell or "")
        for record in story.decisions:
            with div():
                div("field-name", author(record))
                div("", shortened(record["description"]))
                draw_evidence(record)

    def _draw_editor(self, story: CellStory, control: Control) -> None:
        """Draw a search box for a cell that takes a list's member or a term.

        Free text is typed in the grid.
        """
        seen = self.session.version

        async def edit(value: str) -> None:
            nonlocal seen
            await self._edit(story.row, story.slot, value, seen)
            seen = self.session.version

        if control.is_term or control.members:
            div("field-name", "Change this cell")
            value_picker(self.session, control, edit)
