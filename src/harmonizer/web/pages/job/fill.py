"""A dialog that gives a slot a value: for all samples, or for each site or other group."""

from collections.abc import Mapping, Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.groups import grouping_columns
from harmonizer.questions.offers import divided_by, single_values
from harmonizer.questions.together import columns_for
from harmonizer.recipe.model import Candidate, merged
from harmonizer.recipe.steps import Set
from harmonizer.web.pages.components import Picker, Unsaved, unsaved_in
from harmonizer.web.pages.job.controls import output_choice, value_control, value_picker
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, modal, select, shortened, tag
from harmonizer.web.service import options
from harmonizer.web.service.options import Control, Group
from harmonizer.wording import counted

SCOPES = {"missing": "Only samples that have no value", "all": "Also replace what the sheet says"}


def choose_slot_to_fill(session: Session) -> None:
    async def chosen(slot: str) -> None:
        dialog.close()
        await open_fill(session, slot)

    dialog, body = modal("Give a slot a value", "tall")
    with body:
        div("quiet", "For what you know about the samples, but the sheet does not say.")
        Picker("Slot", chosen, source=session.api("slots"), placeholder="Search the slots", autofocus=True)


async def open_fill(
    session: Session,
    slot: str,
    candidates: Sequence[Candidate] = (),
    by_group: bool = False,
    output: str | None = None,
) -> None:
    assert session.review is not None
    state = session.review.state
    control = await run_in_threadpool(options.control, state, slot, output)
    columns = await run_in_threadpool(grouping_columns, state.table)
    guesses = (
        divided_by(candidates),
        session.grouped_by,
        *columns_for(session.review.placeholders, slot),
        *columns,
    )
    by = next((each for each in guesses if each in columns), None) if by_group else None
    await FillDialog(session, control, single_values(candidates)).open(columns, by or "")


async def open_change(session: Session, steps: Sequence[Set]) -> None:
    """Open the dialog on values that one slot was given, to change them in the same rows."""
    assert session.review is not None
    state, step = session.review.state, steps[0]
    control = await run_in_threadpool(options.control, state, step.slot, step.output)
    by = step.where[0][0] if len(steps) > 1 and len(step.where) == 1 else ""
    if step.where:
        columns = [by] if by else []
    else:
        columns = await run_in_threadpool(grouping_columns, state.table)
    await FillDialog(session, control, changing=step).open(columns, by)


class FillDialog:
    def __init__(
        self,
        session: Session,
        control: Control,
        candidates: Sequence[Candidate] = (),
        changing: Set | None = None,
    ) -> None:
        self.session, self.control, self.candidates, self.changing = session, control, candidates, changing
        self.by, self.is_mapped, self.replaces = "", False, False
        self.values: dict[str, Live] = {}
        self.boxes: dict[str | None, Unsaved] = {}
        """By a group's text, or None for the one value of all."""
        self.opened, self.tried = session.version, dict[str | None, int]()
        """The version when the dialog was opened, and after the last try for each group."""

    async def open(self, columns: list[str], by: str) -> None:
        assert self.session.review is not None
        state = self.session.review.state
        slot, output = self.control.slot, self.control.output
        filled = (state.column(slot, key) for key in state.keys_with(slot, output))
        self.replaces = not self.changing and all(
            each.mapping and not each.overrides and not each.empty.any() for each in filled
        )
        self.dialog = JobDialog(self.session, self.control.title, self._refresh, "wide tall")
        rows = self.changing.rows_in_words() if self.changing else "all samples"
        choices = {"": f"The same for {rows}"} | {name: f"One value for each {name}" for name in columns}
        with self.dialog.body:
            with div("row"):
                select(choices, by, self._group_by, "Group by")
                if not self.changing:
                    output_choice(state, self.control.output, self._set_output, self.control.slot)
                with div() as self.only_missing:
                    select(SCOPES, "all" if self.replaces else "missing", self._set_scope, "Samples to fill")
                self.accept = Live(div("push"))
                button("Done", self._finish, "btn primary")
            self.now = div("quiet")
            if state.target.rule(
                state.engine_with(self.control.slot).interface, state.slots[self.control.slot]
            ).of_site:
                with div():
                    button("For many sites, use the table of sites", self._open_sites, "text-button")
            self.rows = Live(div("stack tight"))
        await self._group_by(by)

    async def _group_by(self, by: str) -> None:
        self.by = by
        await self._refresh()

    async def _set_output(self, output: str) -> None:
        assert self.session.review is not None
        self.control = await run_in_threadpool(
            options.control, self.session.review.state, self.control.slot, output or None
        )
        await self._refresh()

    async def _open_sites(self) -> None:
        await self.dialog.leave()
        await self.session.open_tab("sites", self.control.slot, None, self.control.output)

    async def _set_scope(self, scope: str) -> None:
        self.replaces = scope == "all"
        await self._refresh()

    async def _refresh(self) -> None:
        """Show the job as it stands. The boxes are drawn again only for other groups."""
        assert self.session.review is not None
        state, slot, by = self.session.review.state, self.control.slot, self.by
        load = partial(options.groups, state, slot, by, self.control.output)
        groups = await self.session.frame.attempt(load) or [] if by else []
        if by != self.by or state is not self.session.review.state:
            return
        self.is_mapped = any(
            state.column(slot, key).sources
            for key in state.keys_with(slot, self.control.output)
            if key in state.outputs
        )
        step = self._step(None, "")
        self.only_missing.set_visibility(self.is_mapped and bool(by or not self.changing))
        now = None if by else state.standing.on(min(step.claims()))
        self.now.text = shortened(f"Now: {now.action.describe()}") if now else ""
        self.now.set_visibility(bool(now))
        unsaved, boxes = unsaved_in(self.rows.element), self.boxes
        draw = partial(self._draw_groups, groups) if by else self._draw_one
        self.rows.show((by, self.control.output, [each.text for each in groups]), draw)
        self.session.say_unsaved("" if self.boxes is boxes else unsaved)
        self._show_values(groups)

    def _draw_one(self) -> None:
        box = value_control(self.session, self.control, partial(self._fill, None))
        self.values, self.boxes = {}, {None: box} if box else {}

    def _draw_groups(self, groups: list[Group]) -> None:
        self.values, self.boxes = {}, {}
        for group in groups:
            name = group.text or "(blank)"
            with div("group-row"):
                with div("shrink"):
                    tag("div", "strong clip", name, title=shortened(name))
                    div("quiet", counted(group.rows, "row"))
                first = merged(group.candidates, self.candidates)
                self.boxes[group.text] = value_picker(
                    self.session, self.control, partial(self._fill, group.text), f"Value for {name}", first
                )
                self.values[group.text] = Live(div("shrink"))

    def _show_values(self, groups: list[Group]) -> None:
        def draw(group: Group) -> None:
            if not group.missing:
                div("written clip", f"✓ {group.value or 'Several values'}", title=group.value)
            elif group.candidates:
                best = group.candidates[0]
                button(
                    f"Use {best.value}",
                    partial(self._fill, group.text, best.value),
                    "btn clip",
                    title=best.reason,
                )
            if 0 < group.missing < group.rows:
                div("quiet", f"{group.missing:,} of {group.rows:,} have no value")

        suggested: dict[str | None, str] = {
            each.text: each.candidates[0].value for each in groups if each.missing and each.candidates
        }
        self.accept.show(suggested, partial(self._draw_accept, suggested))
        for group in groups:
            if group.text in self.values:
                self.values[group.text].show(group, partial(draw, group))

    def _step(self, text: str | None, value: str) -> Set:
        """The step that gives a value to one group or, for None, to all the rows that the dialog is for."""
        only_missing = self.is_mapped and not self.replaces
        step = self.changing or Set(
            slot=self.control.slot, output=self.control.output, value="", only_missing=only_missing
        )
        if text is None:
            return Set(
                slot=step.slot,
                output=step.output,
                value=value,
                where=step.where,
                only_missing=step.only_missing,
            )
        return Set(
            slot=step.slot,
            output=step.output,
            value=value,
            where=((self.by, text),),
            only_missing=only_missing,
        )

    async def _fill(self, text: str | None, value: str) -> bool:
        is_saved = await self._decide({text: value})
        if is_saved and text is None:
            self.dialog.close()
        elif not is_saved and (box := self.boxes.get(text)) and box.entered is None:
            box.entered = value
        return is_saved

    async def _finish(self) -> None:
        """Save what is typed. The dialog stays open at the first value that is refused."""
        for text, box in list(self.boxes.items()):
            if value := box.entered:
                box.entered = None
                if not await self._fill(text, value):
                    return
        await self.dialog.leave()

    def _draw_accept(self, suggested: dict[str | None, str]) -> None:
        if len(suggested) > 1:
            accept = partial(self._decide, suggested)
            button(f"Use all {len(suggested)} suggestions", accept, "btn keyed", key="a")

    async def _decide(self, values: Mapping[str | None, str]) -> bool:
        session, steps = self.session, [self._step(text, value) for text, value in values.items()]
        # Each group has its own version, so saving one does not count as having seen a change to another.
        seen = min(self.tried.get(text, self.opened) for text in values)
        change = await session.decide(lambda: session.bench.apply(steps, session.past_own(seen)))
        session.grouped_by = self.by or session.grouped_by
        self.tried.update(dict.fromkeys(values, session.version))
        return change is not None
