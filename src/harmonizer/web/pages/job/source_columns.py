"""The table of a series' source columns, in which one or several are given another property."""

from functools import partial

from harmonizer.ledger.state import State
from harmonizer.prepass.series.channels import variable_options
from harmonizer.prepass.series.own import PROPERTIES, Property
from harmonizer.prepass.series.prepass import SeriesPrepass
from harmonizer.prepass.series.units import CALIBRATION, unit_options
from harmonizer.web.pages.components import Picker
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, checkbox, div, shortened, span, table, tag
from harmonizer.web.service.options import Option
from harmonizer.web.service.source_columns import BY_ROW, SourceColumn, describing
from harmonizer.wording import counted, listed

SHOWN = 100
EXAMPLES = {
    "unit": CALIBRATION,
    "site": "North meadow",
    "depth": "10 cm or 0-15 cm",
    "zone": "America/Denver or UTC+5:30",
}


class ColumnTable:
    def __init__(self, session: Session) -> None:
        self.session, self.ticked, self.with_unused = session, set[tuple[str, str]](), False
        self.columns: list[SourceColumn] = []
        self.query = ""
        self.may_edit = "edit" in session.status.rights
        self.actions, self.rows = (
            Live(div("row tight")),
            Live(div("sheet", tabindex=0, role="region", aria_label="Source columns")),
        )

    def show(self, columns: list[SourceColumn], query: str) -> None:
        self.columns, self.query = columns, query
        self.with_unused |= not any(each.variable for each in columns)
        self.ticked &= set(map(_key, self._listed()))
        self.rows.show((self._listed(), self.with_unused), self._draw_rows)
        self._show_actions()

    def _listed(self) -> list[SourceColumn]:
        wanted = (each for each in self.columns if each.variable or self.with_unused)
        return [each for each in wanted if self.query in f"{each.table} {each.name} {each.site}".casefold()]

    def _draw_rows(self) -> None:
        listed_now, before = self._listed(), None
        with table("Column", *(each.capitalize() for each in PROPERTIES), classes="columns-of-readings"):
            for each in listed_now[:SHOWN]:
                if each.table != before:
                    before, own = each.table, [_key(one) for one in listed_now if one.table == each.table]
                    with tag("tr"), tag("td", colspan=len(PROPERTIES) + 1), div("row tight"):
                        checkbox(
                            each.table,
                            self.ticked >= set(own),
                            partial(self._tick, own, True),
                            "check strong",
                        )
                        span("quiet", each.first_time)
                with tag("tr"):
                    with tag("td"):
                        checkbox(
                            shortened(each.name, 120),
                            _key(each) in self.ticked,
                            partial(self._tick, [_key(each)], False),
                        )
                    for kind in PROPERTIES:
                        with tag("td"):
                            self._draw_cell(each, kind)
        if listed_now[SHOWN:]:
            div("quiet", f"And {len(listed_now) - SHOWN:,} more. Search for a file, a column or a site.")

    def _draw_cell(self, column: SourceColumn, kind: Property) -> None:
        if column.variable or kind == "variable":
            text = shortened(getattr(column, kind) or ("not used" if kind == "variable" else "unknown"), 24)
            label = f"{kind.capitalize()} of {column.name} in {column.table}: {text}"
            change = partial(self._ask, [_key(column)], kind)
            button(text, change, "text-button", aria_label=label, disabled=not self.may_edit)

    def _tick(self, keys: list[tuple[str, str]], is_table: bool, is_ticked: bool) -> None:
        self.ticked = self.ticked | set(keys) if is_ticked else self.ticked - set(keys)
        if is_table:
            self.rows.show(object(), self._draw_rows)
        self._show_actions()

    def _show_unused(self, is_wanted: bool) -> None:
        self.with_unused = is_wanted
        self.show(self.columns, self.query)

    def _show_actions(self) -> None:
        def draw() -> None:
            if self.ticked and self.may_edit:
                span("strong", f"For the {len(self.ticked):,} ticked:")
                for kind in PROPERTIES:
                    button(f"{kind.capitalize()}…", partial(self._ask, sorted(self.ticked), kind))
            elif unused:
                checkbox(
                    f"Also list the {counted(unused, 'column')} not used", self.with_unused, self._show_unused
                )

        unused = sum(not each.variable for each in self.columns)
        self.actions.show((sorted(self.ticked), unused), draw)

    def _ask(self, keys: list[tuple[str, str]], kind: Property) -> None:
        session, seen = self.session, self.session.version
        assert session.review is not None

        async def answer(value: str) -> None:
            nonlocal seen
            bench = session.bench
            if await session.decide(
                lambda: bench.apply(describing(bench.review().state, keys, kind, value), seen)
            ):
                self.ticked = set()
                self.rows.show(object(), self._draw_rows)
                self._show_actions()
                dialog.close()
            seen = session.version

        async def keep_as_typed() -> None:
            """The choices do not depend on other decisions."""

        dialog = JobDialog(session, f"Change the {kind}", keep_as_typed)
        offered = self._options(session.review.state, keys, kind)
        with dialog.body:
            tag(
                "p",
                "",
                f"Of {listed([name for _, name in keys])}, in {listed(sorted({each for each, _ in keys}))}.",
            )
            with div("row tight"):
                for value, label in list(offered.items())[:12]:
                    button(shortened(label or value, 60), partial(answer, value))
            if kind in EXAMPLES:
                others = [Option(value=value, label=label) for value, label in offered.items()]
                Picker(
                    f"Another {kind}",
                    answer,
                    options=others,
                    placeholder=f"Such as {EXAMPLES[kind]}",
                    action="Use",
                )

    def _options(self, state: State, keys: list[tuple[str, str]], kind: Property) -> dict[str, str]:
        assert isinstance(state.target.prepass, SeriesPrepass)
        variables = state.target.prepass.variables
        if kind == "variable":
            return variable_options(variables)
        if kind == "unit":
            measured = {each.variable for each in self.columns if _key(each) in keys} & variables.slots.keys()
            return {
                unit: label
                for each in sorted(measured)
                for unit, label in unit_options(variables, each).items()
            }
        used = (getattr(each, kind) for each in self.columns)
        return dict.fromkeys(
            (
                each
                for each in (*used, {"depth": "unknown", "zone": "UTC"}.get(kind))
                if each and each != BY_ROW
            ),
            "",
        )


def _key(column: SourceColumn) -> tuple[str, str]:
    return column.table, column.name
