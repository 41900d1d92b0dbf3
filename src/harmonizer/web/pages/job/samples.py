"""The Samples tab: which kind each sample is, the tabs that add to them, and those that are left out."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger import samples
from harmonizer.ledger.samples import GroupKind
from harmonizer.ledger.state import State
from harmonizer.prepass.samples.environments import Environments
from harmonizer.prepass.samples.tabs import tab_interfaces
from harmonizer.questions.assumptions import taking_out
from harmonizer.recipe.steps import AddTab, AnyStep, Divide
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Unsaved
from harmonizer.web.pages.job.leaving import LeftOutList, open_leaving
from harmonizer.web.pages.job.session import SamplesOnly, Session
from harmonizer.web.pages.widgets import (
    Live,
    button,
    div,
    field,
    pager,
    select,
    shortened,
    span,
    table,
    tag,
    text_input,
)
from harmonizer.wording import counted

ONE_KIND, BY_TABLE = "\0one", "\0table"
"""The two ways to group samples that are no column."""
PAGE_SIZE = 50
FEW_GROUPS = 10


class SamplesPanel(SamplesOnly):
    title, key = "Samples", "s"
    is_editor = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("halves fill"):
            with div("card scroll stack"):
                self.kinds = Kinds(session)
            with div("stack scroll"):
                with div("card stack"):
                    with div("row spread"):
                        tag("h2", "", "Controls and other rows to leave out")
                        button("Choose samples…", partial(open_leaving, session))
                    self.none = div("quiet", "No sample is left out.")
                    self.absent = LeftOutList(session)
                self.tabs = Live(div("card stack"))

    async def show(self, review: Review, is_own: bool) -> None:
        state = review.state
        await self.kinds.show(state)
        await self.absent.show(state)
        self.none.set_visibility(not state.allotment.left_out)
        steps = [step for step in state.steps if isinstance(step, AddTab)]
        self.tabs.element.set_visibility(bool(tab_interfaces(state.target)))
        self.tabs.show((steps, state.allotment), partial(self._draw_tabs, steps, state))

    def _draw_tabs(self, steps: list[AddTab], state: State) -> None:
        labels = {each.name: each.label for each in tab_interfaces(state.target)}
        sizes = {each.interface.name: each.table.row_count for each in state.allotment.tabs.values()}
        chosen = {"interface": "", "having": ""}

        async def apply(step: AnyStep) -> None:
            await self.session.decide(partial(self.session.bench.apply, [step], self.session.version))

        async def add() -> None:
            if chosen["interface"]:
                await apply(
                    AddTab(interface=chosen["interface"], having=tuple(filter(None, [chosen["having"]])))
                )
            else:
                self.session.frame.say("Choose the tab to add.", "bad")

        tag("h2", "", "Sequencing and facility tabs")
        div("quiet", "They say more about the samples, and are linked to them by name.")
        for step in steps:
            label = labels.get(step.interface, step.interface)
            with div("row tight"):
                span("strong", label, title=step.describe())
                span("quiet", counted(sizes.get(step.interface, 0), "sample"))
                if step.assumption:
                    button(
                        "Confirm",
                        partial(apply, step.model_copy(update={"assumption": ""})),
                        "btn warn",
                        aria_label=f"Confirm {label}",
                    )
                button(
                    "Remove", partial(apply, taking_out(step)), "btn plain push", aria_label=f"Remove {label}"
                )
        columns = {"": "For all samples"} | {name: f"For those with {name}" for name in state.table.by_name}
        with div("row tight"):
            select({"": "Add a tab…"} | labels, "", partial(chosen.__setitem__, "interface"), "Tab")
            select(columns, "", partial(chosen.__setitem__, "having"), "Samples on the tab")
            button("Add", add, aria_label="Add the tab")


class Kinds:
    """The groups of samples, each with its interface. Changes wait until they are used together."""

    def __init__(self, session: Session) -> None:
        self.session, self.by, self.offset, self.seen = session, ONE_KIND, 0, 0
        self.groups: list[GroupKind] = []
        self.given: dict[str, str] = {}
        tag("h2", "", "Kinds of sample")
        self.summary = div("quiet")
        self.query = ""
        with div("row tight"):
            self.chooser = Live(div())
            with div("row tight") as self.finder:
                text_input("", self._search, "Search the groups", "Search the groups", "search")
                self.all_found = Live(div())
        with Unsaved("the kinds of sample").classes("stack tight") as self.holder:
            self.rows = Live(div())
            self.pages = Live(div())
        with div("row"):
            self.use = button("", self._save, "btn primary")
            self.cancel = button("Cancel", self._cancel, "btn plain")

    async def show(self, state: State) -> None:
        self.state = state
        sizes = (
            f"{each.interface.label}: {each.table.row_count:,}" for each in state.allotment.samples.values()
        )
        self.summary.text = " · ".join(sizes)
        self.division = next((step for step in state.steps if isinstance(step, Divide)), None)
        if not self.holder.entered or self.by not in (ONE_KIND, BY_TABLE, *state.table.by_name):
            self.seen, self.holder.entered = state.version, None
            await self._load(self.division.column or BY_TABLE if self.division else ONE_KIND, suggest=False)

    async def _load(self, by: str, suggest: bool) -> None:
        state, self.by, self.offset = self.state, by, 0
        column = None if by in (ONE_KIND, BY_TABLE) else by
        self.groups = [] if by == ONE_KIND else await run_in_threadpool(samples.group_kinds, state, column)
        kind_of = Environments(state.target).kind_of
        guesses = await run_in_threadpool(
            lambda: [suggest and kind_of(each.text) for each in self.groups[:2000]]
        )
        self.given = {each.text: each.interface for each in self.groups} or {ONE_KIND: state.interface.name}
        self.given |= {each.text: guess for each, guess in zip(self.groups, guesses, strict=False) if guess}
        ways = {ONE_KIND: "All are of one kind"} | (
            {BY_TABLE: "By file or sheet"} if state.shaped.stacked[1:] or by == BY_TABLE else {}
        )
        ways |= {name: f"By {name}" for name in state.table.by_name}
        self.chooser.show((ways, by), partial(select, ways, by, self._regroup, "Divide the samples"))
        self._go(0)

    async def _regroup(self, by: str) -> None:
        self.holder.entered = "another grouping"
        await self._load(by, suggest=True)

    def _go(self, offset: int) -> None:
        is_long = len(self.groups) > FEW_GROUPS
        found = [each for each in self.groups if not is_long or self.query.casefold() in each.text.casefold()]
        self.offset, shown = offset, found[offset : offset + PAGE_SIZE]
        kinds = {"": f"Make all {len(found):,}…"} | {
            each.name: each.label for each in samples.sample_interfaces(self.state.target)
        }
        self.finder.set_visibility(is_long)
        self.all_found.show(
            found, partial(select, kinds, "", partial(self._set_all, found), "Kind of all that are found")
        )
        self.rows.show((shown, dict(self.given), self.by), partial(self._draw, shown))
        self.pages.show((offset, len(found)), partial(pager, offset, PAGE_SIZE, len(found), self._go))
        self._offer()

    def _offer(self) -> None:
        is_open = "assumption:environments" in (self.session.review.questions if self.session.review else ())
        self.use.text = "Use these kinds" if self.holder.entered or not is_open else "Confirm these kinds"
        self.use.props["disabled"] = not (self.holder.entered or is_open)
        self.cancel.set_visibility(bool(self.holder.entered))

    def _draw(self, groups: list[GroupKind]) -> None:
        labels = {each.name: each.label for each in samples.sample_interfaces(self.state.target)}
        labels |= {name: self.state.target.schema.interfaces[name].label for name in self.given.values()}
        if self.by == ONE_KIND:
            with field("Kind of sample"):
                select(labels, self.given[ONE_KIND], partial(self._set, ONE_KIND), "Kind of sample")
            return
        with table("Group", "Samples", "Kind"):
            for group in groups:
                name = group.text or "(blank)"
                with tag("tr"):
                    tag("td", "strong", shortened(name, 80))
                    with tag("td"):
                        div("", f"{group.rows:,}")
                        div("quiet", shortened(", ".join(group.examples), 50))
                    with tag("td"):
                        select(
                            labels, self.given[group.text], partial(self._set, group.text), f"Kind of {name}"
                        )

    def _set(self, text: str, interface: str) -> None:
        self.given[text], self.holder.entered = interface, "changed kinds"
        self._go(self.offset)

    def _set_all(self, groups: list[GroupKind], interface: str) -> None:
        if interface and groups:
            self.given |= {each.text: interface for each in groups}
            self._set(groups[0].text, interface)

    def _search(self, query: str) -> None:
        self.query = query
        self._go(0)

    async def _cancel(self) -> None:
        self.holder.entered = None
        await self.show(self.state)

    async def _save(self) -> None:
        column = None if self.by == BY_TABLE else self.by
        # Groups whose samples are all left out keep their kind, for when they come back.
        earlier = dict(self.division.groups) if self.division and self.division.column == column else {}
        steps: list[AnyStep] = (
            samples.one_interface(self.state, self.given[ONE_KIND])
            if ONE_KIND in self.given
            else [Divide(column=column, groups=tuple((earlier | self.given).items()))]
        )
        entered, self.holder.entered = self.holder.entered, None
        before = self.by, dict(self.given)
        if not await self.session.decide(
            partial(self.session.bench.apply, steps, self.session.past_own(self.seen))
        ):
            await self._load(before[0], suggest=False)
            self.given, self.holder.entered, self.seen = self.given | before[1], entered, self.session.version
            self._go(0)
