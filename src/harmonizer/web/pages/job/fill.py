"""A dialog that gives a slot a value: for all samples, or for each site or other group."""

from collections.abc import Callable, Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.state import State
from harmonizer.questions.together import columns_for
from harmonizer.recipe.model import Candidate, merged
from harmonizer.recipe.steps import Set
from harmonizer.web.pages.components import Picker
from harmonizer.web.pages.job.controls import value_control, value_picker
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, modal, select, shortened, span, tag
from harmonizer.web.service import options
from harmonizer.web.service.options import Control, Group
from harmonizer.web.service.workbench import Change
from harmonizer.wording import counted


def choose_slot_to_fill(session: Session) -> None:
    async def chosen(slot: str) -> None:
        dialog.close()
        await open_fill(session, slot)

    dialog, body = modal("Give a slot a value", "tall")
    with body:
        div("quiet", "For what you know about the samples, but the sheet does not say.")
        Picker("Slot", chosen, source=session.api("slots"), placeholder="Search the slots", autofocus=True)


async def open_fill(
    session: Session, slot: str, candidates: Sequence[Candidate] = (), by_group: bool = False
) -> None:
    assert session.review is not None
    state = session.review.state
    control = await run_in_threadpool(options.control, state, slot)
    columns = await run_in_threadpool(options.grouping_columns, state)
    dividing = await run_in_threadpool(options.dividing_column, state, slot, candidates)
    guesses = dividing, session.grouped_by, *columns_for(session.review.placeholders, slot), *columns
    by = next((each for each in guesses if each in columns), None) if by_group else None
    await FillDialog(session, state, control, candidates).open(columns, by or "")


class FillDialog:
    def __init__(
        self, session: Session, state: State, control: Control, candidates: Sequence[Candidate]
    ) -> None:
        self.session, self.control, self.candidates = session, control, candidates
        self.seen, self.by = state.version, ""
        self.is_mapped = bool(state.column(control.slot).sources)
        self.values: dict[str, Live] = {}

    async def open(self, columns: list[str], by: str) -> None:
        with self.session.frame.client.content:
            self.dialog, body = modal(self.control.title, "wide tall")
        with body:
            with div("row"):
                choices = {"": "The same for all samples"} | {
                    name: f"One value for each {name}" for name in columns
                }
                select(choices, by, self._group_by, "Group by")
                if self.is_mapped:
                    span("quiet", "Only samples that have no value are filled.")
                self.accept = Live(div("push"))
                button("Done", self.dialog.close, "btn primary")
            self.rows = Live(div("stack tight"))
        await self._group_by(by)

    async def _groups(self) -> list[Group]:
        assert self.session.review is not None
        load = partial(options.groups, self.session.review.state, self.control.slot, self.by)
        return await self.session.frame.attempt(load) or []

    async def _group_by(self, by: str) -> None:
        self.by = by
        if by:
            self.rows.show(by, partial(self._draw_groups, await self._groups()))
        else:
            self._show_values([])
            self.rows.show(by, partial(value_control, self.session, self.control, partial(self._fill, None)))

    def _draw_groups(self, groups: list[Group]) -> None:
        self.values = {}
        for group in groups:
            name = group.text or "(blank)"
            with div("group-row"):
                with div("shrink"):
                    tag("div", "strong clip", name, title=shortened(name))
                    div("quiet", counted(group.rows, "row"))
                first = merged(group.candidates, self.candidates)
                value_picker(
                    self.session, self.control, partial(self._fill, group.text), f"Value for {name}", first
                )
                self.values[group.text] = Live(div("shrink"))
        self._show_values(groups)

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

        suggested = {
            each.text: each.candidates[0].value for each in groups if each.missing and each.candidates
        }
        self.accept.show(suggested, partial(self._draw_accept, suggested))
        for group in groups:
            if group.text in self.values:
                self.values[group.text].show(group, partial(draw, group))

    async def _fill(self, text: str | None, value: str) -> None:
        where = None if text is None else {self.by: text}
        await self._decide(partial(self.session.bench.fill, self.control.slot, value, where, self.is_mapped))

    def _draw_accept(self, suggested: dict[str, str]) -> None:
        steps = [
            Set(slot=self.control.slot, value=value, where=((self.by, text),), only_missing=self.is_mapped)
            for text, value in suggested.items()
        ]
        if len(steps) > 1:
            accept = partial(self._decide, partial(self.session.bench.apply, steps))
            button(f"Use all {len(steps)} suggestions", accept, "btn keyed", key="a")

    async def _decide(self, operation: Callable[[int], Change]) -> None:
        is_done = await self.session.decide(partial(operation, self.seen))
        self.session.grouped_by = self.by or self.session.grouped_by
        self.seen = self.session.version
        if self.by:
            self._show_values(await self._groups())
        elif is_done:
            self.dialog.close()
