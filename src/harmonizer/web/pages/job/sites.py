"""The Sites tab: what the samples of a site share, edited once for all of them."""

from functools import partial

import numpy as np
from starlette.concurrency import run_in_threadpool

from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Grid, Unsaved, unsaved_in
from harmonizer.web.pages.job.controls import output_choice, value_picker
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.name_parts import open_split
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import (
    Live,
    button,
    checkbox,
    div,
    empty,
    select,
    shortened,
    span,
    table,
    tag,
    text_input,
)
from harmonizer.web.service import options, sites
from harmonizer.web.service.change import Change
from harmonizer.web.service.pasted_sites import LONGEST, Pasted, read_paste
from harmonizer.web.service.sites import NAME, SAMPLES, SiteColumn
from harmonizer.wording import counted, listed

SHOWN = 5
MARKS = {"missing": "Missing", "withheld": "Withheld", "warning": "Differs"}


def sites_by(session: Session, state: State) -> str | None:
    """The column that names the sites on this person's pages."""
    return session.sites_by if session.sites_by in state.table.by_name else likeliest_site_column(state)


class SitesPanel(Panel):
    title, key = "Sites", "i"
    is_editor = True

    @staticmethod
    def applies(state: State) -> bool:
        return state.target.prepass.has_samples and bool(sites.site_columns(state))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.by: str | None = None
        self.output: str | None = None
        self.query, self.problems = "", False
        self.cell: tuple[str, str] | None = None
        """The name of the site in focus, and the id of the column."""
        with div("row"):
            self.chooser = Live(div("row tight", "Sites are named by"))
            with div("row grow") as self.tools:
                self.kinds = Live(div())
                text_input(
                    "", partial(self._filter, "query"), "Search the sites", "Search", "search", data_key="/"
                )
                checkbox("Only incomplete", False, partial(self._filter, "problems"))
                with div("legend"):
                    for mark, text in MARKS.items():
                        span(f"key cell-{mark}", text)
                button("Paste from a spreadsheet…", self._paste, "btn push")
        with empty(
            "Which column names the sites?", "Choose it above. The site may also be a part of the names."
        ) as self.unknown:
            button("Take the site from the names…", partial(open_split, session, into="Site"))
        with div("split reverse") as self.layout:
            self.grid = Grid(self._focus, self._edit, session.say_unsaved)
            self.grid.allow_paste(self._paste, LONGEST)
            self.inspector = Live(div("card inspector scroll stack"))

    @property
    def state(self) -> State:
        assert self.session.review is not None
        return self.session.review.state

    async def show(self, review: Review, is_own: bool) -> None:
        state = review.state
        # Once it is in use, the column stays, whatever is decided next.
        self.by = self.session.sites_by = await run_in_threadpool(sites_by, self.session, state)
        choices = {"": "Choose a column…"} | {name: name for name in state.table.by_name}
        self.chooser.show(
            (choices, self.by), partial(select, choices, self.by, self._choose, "Sites are named by")
        )
        self.output = self.output if self.output in state.sample_outputs else None
        self.kinds.show(
            tuple(state.sample_outputs), partial(output_choice, state, self.output, self._choose_kind)
        )
        for element, is_shown in ((self.unknown, not self.by), (self.layout, self.by), (self.tools, self.by)):
            element.set_visibility(bool(is_shown))
        columns = [
            {"slot": NAME, "title": self.by or "", "pinned": True},
            {"slot": SAMPLES, "title": "samples"},
        ]
        columns += [{"slot": each.id, "title": each.title} for each in sites.site_columns(state, self.output)]
        self.grid.props.update(columns=columns, version=state.version)
        self._point_grid()
        await self._show_cell()

    def chosen_rows(self) -> list[int]:
        if not (self.by and self.cell):
            return []
        rows = self.state.table.column(self.by).rows_with([self.cell[0]]) & self.state.allotment.kept
        return list(np.flatnonzero(rows).tolist())

    async def point_at(self, slot: str, row: int | None = None, output: str | None = None) -> None:
        columns = (each for each in sites.site_columns(self.state, self.output) if each.slot == slot)
        if self.by and (
            column := next(
                (each for each in columns if output in (None, each.output) or not each.output), None
            )
        ):
            self.grid.point_at(column.id, 0)

    def _point_grid(self) -> None:
        if self.by:
            self.grid.props["source"] = self.session.api(
                "sites", by=self.by, q=self.query, output=self.output, problems=self.problems and "true"
            )

    def _filter(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._point_grid()

    async def _choose(self, by: str) -> None:
        self.session.sites_by, self.cell = by, None
        if self.session.review:
            await self.show(self.session.review, True)

    async def _choose_kind(self, output: str) -> None:
        self.output = output or None
        await self._choose(self.by or "")

    async def _focus(self, site: int, column: str) -> None:
        names = self.state.table.column(self.by or "").values
        if site < len(names) and self.cell != (names[site], column):
            self.session.say_unsaved(unsaved_in(self.inspector.element))
            self.cell = names[site], column
            await self._show_cell()

    async def _edit(self, site: int, column: str, value: str | None, seen: int) -> None:
        state, by = self.state, self.by or ""
        if state.is_laid_out_since(seen):
            self.session.say_unsaved(f"{value}. The rows were laid out anew, so look again first")
        else:
            await self._set(state.table.column(by).values[site], column, seen, value or "")

    async def _set(self, site: str, column: str, seen: int, value: str) -> None:
        session, state = self.session, self.state
        await session.decide(
            lambda: session.bench.apply(
                sites.site_steps(state, self.by, {site: {column: value}}), session.past_own(seen)
            )
        )

    async def _show_cell(self) -> None:
        state, cell = self.state, self.cell
        column = next(
            (each for each in sites.site_columns(state, self.output) if cell and each.id == cell[1]), None
        )
        if cell is None or column is None:
            hint = (
                "Choose a cell and type, or paste a block of cells. A value goes to all samples of its site."
            )
            self.inspector.show(None, partial(div, "quiet", hint))
            return
        control = await run_in_threadpool(options.control, state, column.slot, column.output)
        self.inspector.show(cell, partial(self._draw_cell, cell[0], column, control))

    def _draw_cell(self, site: str, column: SiteColumn, control: options.Control) -> None:
        seen = self.session.version
        with div():
            div("quiet clip", column.title)
            tag("h3", "", shortened(site or "(blank)"))
        kinds = [
            each.interface.label
            for key, each in self.state.sample_outputs.items()
            if column.output in (None, key)
        ]
        div("field-name", f"Give all its {' and '.join(kinds)} samples")
        value_picker(self.session, control, partial(self._set, site, column.id, seen))
        div("hint", control.caution or control.rule)

    async def _paste(self, text: str = "") -> None:
        if self.by:
            await PasteDialog(self.session, self.by, self.output, text).read()


class PasteDialog:
    def __init__(self, session: Session, by: str, output: str | None, text: str) -> None:
        self.session, self.by, self.text, self.seen = session, by, text, session.version
        self.output = output
        self.chosen: dict[str, str] = {}
        self.pasted: Pasted | None = None
        self.dialog = JobDialog(session, "Paste sites", self.read, "wide tall")
        hint = "Paste the sites' names with their latitude, longitude, elevation or place, and the headers."
        with self.dialog.body, Unsaved("the paste").classes("stack") as self.holder:
            text_input(text, self._take, "Pasted cells", hint, "textarea", LONGEST, rows=5, autofocus=True)
            self.preview = Live(div("stack tight"))
            with div("row"):
                self.save = button("Use these", self._save, "btn primary", disabled=True)

    async def _take(self, text: str) -> None:
        if text != self.text:
            self.text = text
            await self.read()

    async def _send(self, header: str, column: str) -> None:
        self.chosen[header] = column
        await self.read()

    async def read(self) -> None:
        assert self.session.review is not None
        asked, state, pasted, error = (self.text, dict(self.chosen)), self.session.review.state, None, ""
        try:
            pasted = (
                await run_in_threadpool(read_paste, state, self.by, *asked, self.output)
                if self.text.strip()
                else None
            )
        except HarmonizerError as refusal:
            error = str(refusal)
        if asked == (self.text, self.chosen):
            self.pasted, self.holder.entered = pasted, "pasted cells" if self.text.strip() else None
            self.preview.show(
                (pasted, error),
                partial(self._draw, pasted, state) if pasted else partial(div, "notice", error),
            )
            count = len(pasted.values) if pasted else 0
            self.save.text, self.save.props["disabled"] = f"Use these for {counted(count, 'site')}", not count

    def _draw(self, pasted: Pasted, state: State) -> None:
        titles = {each.id: each.title for each in sites.site_columns(state, self.output)}
        with div("each"):
            for header, column in pasted.columns.items():
                span("clip", header)
                select({"": "Not used"} | titles, column, partial(self._send, header), f"Use {header} for")
        for text in pasted.assumptions:
            div("notice", f"{text} If not, say so in its header.")
        if pasted.unknown:
            div("notice", f"No sample is from {listed(pasted.unknown)}.")
        if problems := pasted.problems:
            more = [f"and {len(problems) - SHOWN:,} more"] * (len(problems) > SHOWN)
            div(
                "notice bad lines",
                "\n".join(["These are not used:", *map(shortened, problems[:SHOWN]), *more]),
            )
        used = list(dict.fromkeys(filter(None, pasted.columns.values())))
        with table(self.by, *(titles[each] for each in used)):
            for site, values in list(pasted.values.items())[:SHOWN]:
                with tag("tr"):
                    for text in (site, *(values.get(each, "") for each in used)):
                        tag("td", "", shortened(text, 60))

    async def _save(self) -> None:
        def apply() -> Change:
            state = self.session.bench.review().state
            values = read_paste(state, self.by, self.text, self.chosen, self.output).values
            if not self.pasted or values != self.pasted.values:
                raise Conflict("The paste has changed since it was shown. Look again first.")
            return self.session.bench.apply(sites.site_steps(state, self.by, values), self.seen)

        if await self.session.decide(apply):
            self.dialog.close()
        self.seen = self.session.version
