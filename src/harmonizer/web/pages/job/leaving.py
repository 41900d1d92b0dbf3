"""Leaving samples out, and bringing them back."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger import samples
from harmonizer.ledger.samples import LeftOut
from harmonizer.ledger.state import State
from harmonizer.recipe.steps import LeaveOut
from harmonizer.web.pages.components import Unsaved
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import (
    Live,
    button,
    checkbox,
    div,
    field,
    select,
    shortened,
    span,
    tag,
    text_input,
)
from harmonizer.wording import counted

OFFERED = 40
LISTED = 40
BY_NAME = ""


async def open_leaving(session: Session, rows: Sequence[int] = ()) -> None:
    """`rows` are the samples that were chosen on the page, as rows of the shaped table."""
    await LeavingDialog(session, rows).refresh()


class LeavingDialog:
    def __init__(self, session: Session, rows: Sequence[int]) -> None:
        assert session.review is not None
        self.session, self.state = session, session.review.state
        self.column, self.query, self.reason = BY_NAME, "", ""
        self.ticked: dict[int | str, None] = dict.fromkeys(rows)
        """Rows of `state`, or texts of the column."""
        self.found: list[int | str] = []
        self.dialog = JobDialog(session, "Leave samples out", self.refresh, "wide tall")
        columns = {BY_NAME: "By name"} | {name: f"All with some {name}" for name in self.state.table.by_name}
        with self.dialog.body:
            with div("row"):
                select(columns, BY_NAME, self._choose, "Choose samples")
                text_input("", self._search, "Search the samples", "Search", "search")
            with Unsaved("samples to leave out").classes("stack tight") as self.holder:
                self.offers = Live(div("row tight"))
            with div("row bottom-aligned"):
                with field("Reason (required)"):
                    text_input(
                        "",
                        partial(setattr, self, "reason"),
                        "Reason",
                        "Such as control",
                    ).classes("wide")
                self.action = button("", self._leave_out, "btn primary")
            self.absent = LeftOutList(session)

    async def refresh(self) -> None:
        assert self.session.review is not None
        if not self.ticked:  # Ticked rows are those of the state in which they were ticked.
            self.state = self.session.review.state
            self.column = self.column if self.column in self.state.table.by_name else BY_NAME
        offers = await run_in_threadpool(self._offers)
        self.offers.show((offers, self.column), partial(self._draw_offers, offers))
        self._count()
        await self.absent.show(self.session.review.state)

    def _offers(self) -> dict[int | str, str]:
        """The label of each sample or text that is ticked, or that the search finds."""
        kept, query = self.state.allotment.kept.tolist(), self.query.casefold()
        labels: dict[int | str, str]
        if self.column == BY_NAME:
            names = samples.row_names(self.state)
            counts = Counter(names)
            labels = {
                row: name + f" (row {row + 1})" * (counts[name] > 1)
                for row, name in enumerate(names)
                if kept[row]
            }
        else:
            texts = Counter(
                text
                for text, is_kept in zip(self.state.table.column(self.column).texts(), kept, strict=True)
                if is_kept
            )
            labels = {text: f"{text or '(blank)'} ({count:,})" for text, count in texts.items()}
        found = [each for each, label in labels.items() if query in label.casefold()]
        self.found = found
        return {
            each: labels[each] for each in (*list(self.ticked)[:OFFERED], *found[:OFFERED]) if each in labels
        }

    def _draw_offers(self, offers: dict[int | str, str]) -> None:
        if self.query and len(self.found) > 1:
            button(f"Tick all {len(self.found):,}", self._tick_all, "btn plain")
        if len(self.found) > OFFERED:
            span("quiet", f"The first {OFFERED} of {len(self.found):,}. Search for the others.")
        for each, label in offers.items():
            checkbox(shortened(label, 50), each in self.ticked, partial(self._tick, each), "check boxed")
        if not offers:
            span("quiet", "Nothing matches.")

    def _tick(self, chosen: int | str, is_on: bool) -> None:
        self.ticked.pop(chosen, None)
        self.ticked.update({chosen: None} if is_on else {})
        self.holder.entered = counted(len(self.ticked), "tick") if self.ticked else None
        self._count()

    async def _tick_all(self) -> None:
        for each in self.found:
            self.ticked[each] = None
        self.offers.show(None, lambda: None)
        await self.refresh()

    def _count(self) -> None:
        rows = len(self.ticked)
        if self.column != BY_NAME:
            chosen = self.state.table.column(self.column).rows_with(map(str, self.ticked))
            rows = int((chosen & self.state.allotment.kept).sum())
        self.action.text, self.action.props["disabled"] = f"Leave out {counted(rows, 'sample')}", not rows

    async def _choose(self, column: str) -> None:
        self.column, self.ticked, self.holder.entered = column, {}, None
        await self.refresh()

    async def _search(self, query: str) -> None:
        self.query = query
        await self.refresh()

    async def _leave_out(self) -> None:
        def step() -> LeaveOut:
            if self.column == BY_NAME:
                return samples.leave_out_rows(self.state, list(map(int, self.ticked)), self.reason)
            return samples.leave_out(self.state, list(map(str, self.ticked)), self.column, self.reason)

        if await _decide(self.session, step):
            self.dialog.close()


class LeftOutList:
    """The samples that are left out, by reason."""

    def __init__(self, session: Session) -> None:
        self.session, self.view = session, Live(div("stack"))
        self.in_full: set[str] = set()

    async def show(self, state: State) -> None:
        found = await run_in_threadpool(samples.left_out, state)
        self.view.show((found, state.shaped, set(self.in_full)), partial(self._draw, found, state))

    def _draw(self, found: list[LeftOut], state: State) -> None:
        async def bring_back(members: Sequence[LeftOut]) -> None:
            await _decide(
                self.session, partial(samples.leave_out_rows, state, [each.row for each in members], None)
            )

        async def show_all(reason: str) -> None:
            self.in_full.add(reason)
            await self.show(state)

        for reason in dict.fromkeys(each.reason for each in found):
            members = [each for each in found if each.reason == reason]
            shown = members[: 25 * LISTED if reason in self.in_full else LISTED]
            with div("stack tight"):
                with div("row tight"):
                    tag("h3", "", shortened(f"Left out: {reason}", 80))
                    if any(each.assumed for each in members):
                        span("pill warn", "to be confirmed")
                    button(
                        f"Bring back all {len(members):,}" if members[1:] else "Bring it back",
                        partial(bring_back, members),
                        "text-button",
                    )
                with div("chips"):
                    for each in shown:
                        label = f"Bring back {each.sample}"
                        button(
                            f"{shortened(each.sample, 40)} ↩",
                            partial(bring_back, [each]),
                            "chip",
                            aria_label=label,
                            title=label,
                        )
                    if len(shown) < len(members):
                        button(
                            f"and {len(members) - len(shown):,} more",
                            partial(show_all, reason),
                            "text-button",
                        )


async def _decide(session: Session, step: Callable[[], LeaveOut]) -> bool:
    seen = session.version
    return await session.decide(lambda: session.bench.apply([step()], seen)) is not None
