"""The Columns tab: where each source column went."""

from collections.abc import Mapping
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.handover import About
from harmonizer.recipe.steps import Set
from harmonizer.report.columns import ColumnFate
from harmonizer.report.review import Review
from harmonizer.schema import Slot
from harmonizer.web.pages.job.companion import open_companion
from harmonizer.web.pages.job.files import open_files
from harmonizer.web.pages.job.fill import choose_slot_to_fill, open_change
from harmonizer.web.pages.job.handover import ask_for_comment
from harmonizer.web.pages.job.mapping import draw_examples, open_mapping
from harmonizer.web.pages.job.phrases import AUTHORS
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import (
    Live,
    button,
    confidence,
    div,
    pager,
    select,
    shortened,
    span,
    table,
    tag,
    text_input,
)
from harmonizer.wording import has_words

PAGE_SIZE = 100
CONSTANTS = 20
"""How many values of one slot are listed, where each site or group has its own."""
FATES = {
    "question": ("Open question", "warn"),
    "unmatched": ("Fits no slot", ""),
    "dropped": ("Left out", ""),
}


class ColumnsPanel(Panel):
    title, key = "Columns", "c"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.query, self.offset = "", 0
        self.rows: dict[str, Live] = {}
        with div("row"):
            text_input("", self._search, "Search columns", "Search", "search", data_key="/")
            self.interface = Live(div("row tight edits", "Interface"))
            button("Give a slot a value…", partial(choose_slot_to_fill, session), "btn push edits")
            self.companion = button(
                "Describe what has no slot…", partial(open_companion, session), "btn edits"
            )
            button("How the files are read…", partial(open_files, session), "btn edits")
        with div("card flush scroll"):
            headings = "Column", "Slot", "Before and after", "Decided by", ""
            self.body = Live(table(*headings, classes="columns"))
            self.constants = Live(div())
        self.pages = Live(div())

    async def show(self, review: Review, is_own: bool) -> None:
        self.companion.set_visibility("companion.zip" in review.state.target.exports)
        slots = review.state.slots
        fates = [
            fate
            for fate in await run_in_threadpool(lambda: review.columns)
            if has_words(_searched(fate, slots), self.query)
        ]
        self.offset = self.offset if self.offset < len(fates) else 0
        shown = fates[self.offset : self.offset + PAGE_SIZE]
        self.interface.show(tuple(review.state.row_engines), partial(self._draw_interfaces, review))
        self.body.show([fate.header for fate in shown], partial(self._make_rows, shown))
        for fate in shown:
            self.rows[fate.header].show(
                (fate, tuple(review.state.row_engines)), partial(self._draw_row, fate, slots)
            )
        constants = [step for step in review.state.standing.steps() if isinstance(step, Set)]
        self.constants.show(constants, partial(self._draw_constants, constants, slots))
        self.pages.show(
            (self.offset, len(fates)), partial(pager, self.offset, PAGE_SIZE, len(fates), self._go)
        )

    def _draw_interfaces(self, review: Review) -> None:
        session, state = self.session, review.state
        names = {each.name: each.label for each in state.target.schema.interfaces.values()}

        async def change(name: str) -> None:
            await session.decide(partial(session.bench.use_interface, name, session.version))

        if len(kinds := state.allotment.samples) > 1:
            span("strong", ", ".join(each.interface.label for each in kinds.values()))
        else:
            select(names, state.interface.name, change, "Interface")
        if len(names) > 1 and state.target.prepass.has_samples:
            button("Several kinds of sample…", partial(session.open_tab, "samples"))

    def _label(self, key: str) -> str:
        assert self.session.review is not None
        return self.session.review.state.outputs[key].interface.label

    def _make_rows(self, fates: list[ColumnFate]) -> None:
        self.rows = {fate.header: Live(tag("tr")) for fate in fates}

    def _draw_row(self, fate: ColumnFate, slots: Mapping[str, Slot]) -> None:
        slot = fate.slot if fate.fate == "mapped" else None
        tag("td", "strong", shortened(fate.header, 80))
        with tag("td"):
            if slot:
                div("", slots[slot].label)
                tag("code", "quiet", ", ".join((slot, *fate.other_slots)))
                for key, own in fate.by_output.items():
                    text = f"{self._label(key)}: {slots[own].label if own else 'no slot'}"
                    button(
                        text,
                        partial(self._change, fate, key),
                        "text-button block",
                        disabled=not self.session.may_edit,
                        aria_label=f"Change {fate.header} in {self._label(key)}",
                    )
            else:
                text, tone = FATES.get(fate.fate, (fate.fate, ""))
                span(f"pill {tone}", text)
        with tag("td"):
            if fate.examples:
                draw_examples(fate.examples[:2])
            else:
                div("quiet clip", shortened(", ".join(fate.samples), 120))
        with tag("td", title=shortened(" ".join(each.quote_or_paraphrase for each in fate.evidence), 600)):
            with div("row tight nowrap"):
                if fate.author:
                    span("", AUTHORS.get(fate.author, fate.author))
                if slot and fate.author != "curator":
                    confidence(fate.confidence)
            show = partial(self.session.open_tab, "data", slot)
            if fate.withheld > fate.kept:
                button(f"{fate.withheld - fate.kept:,} withheld", show, "text-button")
            if fate.kept:
                button(f"{fate.kept:,} kept in unmapped.csv", show, "text-button")
        with tag("td", "end"):
            action = "Change" if slot else "Map"
            button(action, partial(self._change, fate), "btn edits", aria_label=f"{action} {fate.header}")
            comment = partial(ask_for_comment, self.session, About(column=fate.header))
            button("Comment", comment, "btn plain", aria_label=f"Comment on {fate.header}")

    def _draw_constants(self, constants: list[Set], slots: Mapping[str, Slot]) -> None:
        if not constants:
            return
        alike: dict[object, list[Set]] = {}
        for step in constants:
            alike.setdefault((step.slot, step.output, step.source_columns()), []).append(step)
        with table("Not from a column", "Slot", "Value", "", "", classes="columns"):
            for steps in alike.values():
                for step in steps[:CONSTANTS]:
                    self._draw_constant(step, slots[step.slot])
                if more := len(steps[CONSTANTS:]):
                    with tag("tr"), tag("td", colspan=5):
                        button(
                            f"and {more:,} more like these",
                            partial(self._see_all, steps),
                            "text-button",
                            disabled=not self.session.may_edit,
                        )

    def _draw_constant(self, step: Set, slot: Slot) -> None:
        group = " and ".join(f"{column} is {text!r}" for column, text in step.where)
        rows = shortened(group, 80) or ("Rows without one" if step.only_missing else "All rows")
        with tag("tr"):
            tag("td", "quiet", rows + (f", of {self._label(step.output)}" if step.output else ""))
            tag("td", "", slot.label)
            tag("td", "written", shortened(step.value, 120), colspan=2)
            with tag("td", "end"):
                button(
                    "Change",
                    partial(open_change, self.session, [step]),
                    "btn edits",
                    aria_label=f"Change {step.slot}",
                )

    async def _see_all(self, steps: list[Set]) -> None:
        assert self.session.review is not None
        state, step = self.session.review.state, steps[0]
        if state.target.rule(state.engine_with(step.slot).interface, state.slots[step.slot]).of_site:
            self.session.sites_by = step.where[0][0]
            await self.session.open_tab("sites", step.slot, None, step.output)
        else:
            await open_change(self.session, steps)

    async def _change(self, fate: ColumnFate, output: str | None = None) -> None:
        assert self.session.review is not None
        state = self.session.review.state
        output = output or next((key for key, slot in fate.by_output.items() if slot), None)
        slot = fate.by_output[output] if output else fate.slot
        keys = state.keys_with(slot or "", output) if fate.fate == "mapped" else []
        mappings = (state.column(slot or "", key).mapping for key in keys)
        columns = next(
            (each.columns for each in mappings if each and fate.header in each.columns), (fate.header,)
        )
        await open_mapping(self.session, columns, slot or "", output)

    async def _search(self, query: str) -> None:
        self.query = query
        await self._go(0)

    async def _go(self, offset: int) -> None:
        self.offset = offset
        if self.session.review:
            await self.show(self.session.review, True)


def _searched(fate: ColumnFate, slots: Mapping[str, Slot]) -> str:
    slot = slots.get(fate.slot or "")
    return f"{fate.header} {slot.name} {slot.label}".casefold() if slot else fate.header.casefold()
