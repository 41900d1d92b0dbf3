"""The Tables tab: the part that each table plays, and how they join."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.state import State
from harmonizer.questions.assumptions import taking_out
from harmonizer.questions.joins import outcome_of, with_pairs
from harmonizer.recipe.steps import AnyStep, Join, SkipTable, UseTable
from harmonizer.report.review import Review
from harmonizer.web.pages.job import name_parts, table_steps
from harmonizer.web.pages.job.files import open_files
from harmonizer.web.pages.job.session import SamplesOnly, Session
from harmonizer.web.pages.job.step_dialog import draw_glimpse
from harmonizer.web.pages.widgets import Live, button, div, pager, select, shortened, span, tag
from harmonizer.web.service import tables
from harmonizer.web.service.tables import TableInfo, Tables
from harmonizer.wording import counted

PAGE_SIZE = 20
PAIRED_AT_ONCE = 30
ROLES = {
    "samples": ("Holds the samples", "good"),
    "stacked": ("More samples", "good"),
    "joined": ("Adds columns", "good"),
    "skipped": ("Left out", ""),
    "unused": ("Not used", "warn"),
}


class TablesPanel(SamplesOnly):
    title, key = "Tables", "t"
    is_editor = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.offset = 0
        self.cards: dict[str, Live] = {}
        with div("row"):
            span("quiet", "Each table is prepared, then added to the samples as further rows or columns.")
            button("How the files are read…", partial(open_files, session), "btn push")
        with div("scroll stack"):
            self.list = Live(div("stack unshrunk"))
            self.pages = Live(div())
            self.result = Live(div("card stack tight unshrunk"))

    @property
    def state(self) -> State:
        assert self.session.review is not None
        return self.session.review.state

    async def show(self, review: Review, is_own: bool) -> None:
        found = await run_in_threadpool(tables.describe_tables, review.state)
        shown = found.tables[self.offset : self.offset + PAGE_SIZE] or found.tables[:PAGE_SIZE]
        self.list.show([each.name for each in shown], partial(self._make_cards, shown))
        for each in shown:
            self.cards[each.name].show(each, partial(self._draw_table, each))
        self.pages.show(
            (self.offset, len(found.tables)),
            partial(pager, self.offset, PAGE_SIZE, len(found.tables), self._go),
        )
        self.result.show((found.steps, found.samples), partial(self._draw_result, found))

    async def _go(self, offset: int) -> None:
        self.offset = offset
        if self.session.review:
            await self.show(self.session.review, True)

    async def _apply(self, step: AnyStep) -> None:
        await self.session.decide(partial(self.session.bench.apply, [step], self.session.version))

    def _make_cards(self, shown: list[TableInfo]) -> None:
        self.cards = {
            each.name: Live(tag("section", "card stack tight", aria_label=each.label)) for each in shown
        }

    def _draw_table(self, info: TableInfo) -> None:
        session, name = self.session, info.name
        with div("row tight"):
            tag("h2", "clip", info.label)
            span(f"pill {ROLES[info.role][1]}", ROLES[info.role][0])
            span(
                "quiet",
                f"{counted(info.glimpse.row_count, 'row')}, {counted(info.glimpse.column_count, 'column')}",
            )
        for step in (
            *info.steps,
            *([info.attachment] if info.attachment and info.role in ("stacked", "joined") else []),
        ):
            self._draw_step(step)
        draw_glimpse(info.glimpse, rows=3)
        if isinstance(info.attachment, Join):
            self._draw_leftovers(info, info.attachment)
        headers, kinds = tuple(tables.source_of(self.state, name).by_name), {step.op for step in info.steps}
        with div("row tight"):
            if info.role != "samples":
                button("It holds the samples", partial(self._apply, UseTable(table=name, columns=headers)))
            if info.role not in ("samples", "stacked"):
                button("Add as more samples…", partial(table_steps.open_stack, session, name))
            if info.role not in ("samples", "joined"):
                button("Join it…", partial(table_steps.open_join, session, name))
            if info.role == "unused":
                button("Do without it", partial(self._apply, SkipTable(table=name, columns=headers)))
            if "fill_down" not in kinds:
                button("Fill blocks down…", partial(table_steps.open_fill_down, session, name))
            if not kinds & {"qualify", "results"}:
                button("Its results have flags…", partial(table_steps.open_flags, session, name))
            if "results" not in kinds:
                button("It has a row for each result…", partial(table_steps.open_results, session, name))

    def _draw_step(self, step: AnyStep) -> None:
        text = step.describe()
        with div("row tight nowrap step"):
            span("grow wraps", shortened(text, 400))
            if step.assumption:
                confirmed = step.model_copy(update={"assumption": ""})
                button(
                    "Confirm",
                    partial(self._apply, confirmed),
                    "btn warn",
                    title=step.assumption,
                    aria_label=f"Confirm: {text}",
                )
            if edit := table_steps.editor_for(step):
                button("Change…", partial(edit, self.session), aria_label=f"Change: {text}")
            button(
                "Remove", partial(self._apply, taking_out(step)), "btn plain", aria_label=f"Remove: {text}"
            )

    def _draw_leftovers(self, info: TableInfo, step: Join) -> None:
        def pair(ours: str, theirs: str) -> Join:
            applied = tables.applied_join(self.state.shaped, info.name)
            assert applied is not None
            found = outcome_of(applied, self.state).matches
            return with_pairs(step, {ours: theirs}, found.keys, found.other_keys)

        async def choose(ours: str, theirs: str) -> None:
            bench, seen = self.session.bench, self.session.version
            await self.session.decide(lambda: bench.apply([pair(ours, theirs)], seen))

        for ours, theirs in step.pairs[:PAIRED_AT_ONCE]:
            rest = step.model_copy(update={"pairs": tuple(each for each in step.pairs if each[0] != ours)})
            with div("row tight"):
                span("quiet", shortened(f"Paired by hand: {' | '.join(ours)} with {' | '.join(theirs)}"))
                button(
                    "Unpair",
                    partial(self._apply, rest),
                    "text-button",
                    aria_label=f"Unpair {' | '.join(ours)}",
                )
        if info.unmatched:
            div("field-name", "The samples with these keys take nothing from it")
            with div("each"):
                for text, partners in info.partners.items():
                    span("clip", text, title=text)
                    if partners:
                        select(
                            {"": "Pair it with…"} | {each: each for each in partners},
                            "",
                            partial(choose, text),
                            f"Pair {text} with",
                        )
                    else:
                        span("quiet", "No key is left to pair it with")
        elif info.unused and not step.spare_rows:
            div("quiet", shortened(f"No sample has these keys: {', '.join(info.unused)}."))

    def _draw_result(self, found: Tables) -> None:
        with div("row tight"):
            tag("h2", "", "The samples, as they come out")
            span(
                "quiet",
                f"{counted(found.samples.row_count, 'row')}, {counted(found.samples.column_count, 'column')}",
            )
        for step in found.steps:
            self._draw_step(step)
        draw_glimpse(found.samples)
        with div("row"):
            button("Take a depth, date or site from the names…", partial(name_parts.open_split, self.session))
