"""What follows from the finished readings: the table of their sites, the last questions, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.prepass.planning import plan_mapping
from harmonizer.prepass.series import names
from harmonizer.prepass.series.choices import Choices
from harmonizer.prepass.series.locations import Location, Locator
from harmonizer.prepass.series.package import REPEATS
from harmonizer.prepass.series.prose import prose_of
from harmonizer.prepass.series.variables import Variables
from harmonizer.prepass.series.verdict import EXCLUDE, FLAG, INCLUDE
from harmonizer.recipe.output import OutputColumn
from harmonizer.recipe.prepass import Assessment, Companion, RunResult
from harmonizer.recipe.reshape.series import REPEATED_READINGS
from harmonizer.recipe.steps import AnyStep, Choose, Exclude, Lookup, Map, Replace, Stack, TableStep, UseTable
from harmonizer.recipe.target import Target
from harmonizer.tables import Cell, Column, Source, Table
from harmonizer.values import is_missing
from harmonizer.wording import listed

SITES, SITE_ID, POSITION = "sites", "site_id", "lat_lon"
"""The key of the sites' output, and its slots."""
UNDER_REVIEW = ("decision", "role", "treatment", "variable", "header", "join")
"""While a question of these kinds is open, it is unclear what belongs in the dataset."""


@dataclass(frozen=True, eq=False)
class SeriesAssessment(Assessment):
    locations: Sequence[Location] = ()
    """Where each row of the sites' table came from."""


def assess(variables: Variables, target: Target, result: RunResult) -> SeriesAssessment:
    choices, column = Choices(result.steps), result.output.column(variables.series.site)
    written = np.flatnonzero(np.bincount(column.codes[result.output.complete], minlength=len(column.values)))
    sites = list(dict.fromkeys(str(column.values[code]) for code in written.tolist()))
    locations = Locator(result, column, sites, choices).locate()
    for note in result.output.table.notes:
        if note.code == REPEATED_READINGS:
            choices.pick("repeats", "What should become of repeated readings?", "keep", note.message, REPEATS)
    _ask_about_unread_columns(variables, result, choices)
    _ask_about_unread_labels(result, choices)
    companions = {SITES: _sites(locations, column, target, result)}
    return SeriesAssessment(companions, choices.decisions(), _verdict(result), locations)


def _sites(
    locations: Sequence[Location], named: OutputColumn, target: Target, result: RunResult
) -> Companion:
    points = [each.point for each in locations]
    columns = (
        _column("site", [each.site for each in locations], [None] * len(points)),
        _column("latitude", [each.latitude for each in points], [each.cells[0] for each in points]),
        _column("longitude", [each.longitude for each in points], [each.cells[1] for each in points]),
        _column("country", [each.country for each in points], [None] * len(points)),
    )
    table, interface, axes = (
        Table("the sites", "", columns),
        target.companions[SITES],
        ("latitude", "longitude"),
    )
    prose = "\n".join(prose_of(result.given).sentences)
    position = plan_mapping(table, axes, interface.slot(POSITION), interface, target, prose, axes)

    def edit(row: int, slot: str, value: str | None) -> list[AnyStep]:
        site = locations[row].site
        if slot == POSITION:
            return [placed(site, value)]
        rows = np.flatnonzero(named.rows_with(at for at, each in enumerate(named.values) if each == site))
        texts = {
            named.source_text(int(rows[at])) for at in np.unique(named.codes[rows], return_index=True)[1]
        }
        if value is None or "" in texts:
            raise Rejected("This site's name comes from the readings. Change it, or leave them out, there.")
        renames = [Replace(slot=named.slot.name, source=text, value=value) for text in sorted(texts)]
        answers = Choices(result.steps).answers
        if (answer := answers.get(f"coordinates:{site}")) and f"coordinates:{value}" not in answers:
            return [*renames, placed(value, answer), placed(site, None)]
        return list(renames)

    return Companion(table, named.slot.name, (Map(slot=SITE_ID, columns=("site",)), position), edit)


def placed(site: str, position: str | None) -> Choose:
    return Choose(subject=f"coordinates:{site}", value=position, topic=f"coordinates ({site})")


def _column(name: str, texts: Sequence[str], cells: Sequence[Cell | None]) -> Column:
    """Build a column in which each row has its own source cell."""
    plain = Column.from_texts(name, texts)
    sources = tuple(
        Source(each.file, each.sheet, each.column) if each else plain.sources[0] for each in cells
    )
    lines = np.array([each.row if each else 0 for each in cells], np.int32)
    return Column(name, plain.values, plain.codes, lines, sources, np.arange(len(cells), dtype=np.int32))


def _verdict(result: RunResult) -> str:
    if any(isinstance(step, Exclude) for step in result.steps):
        return EXCLUDE
    choices = [step for step in result.steps if isinstance(step, Choose)]
    doubts = (step.subject.partition(":")[0] for step in choices if step.assumption and step.blocking)
    is_flagged = any(step.subject == "decision" and (step.value or "").upper() == FLAG for step in choices)
    is_unclear = any(kind in UNDER_REVIEW for kind in doubts) or not result.output.complete.any()
    return FLAG if is_unclear or is_flagged else INCLUDE


def _ask_about_unread_columns(variables: Variables, result: RunResult, choices: Choices) -> None:
    """Ask about columns of readings that are new since the replayed recipe was made."""
    known = {name for step in result.steps if isinstance(step, TableStep) for name in step.columns}
    stacked = [step for step in result.steps if isinstance(step, UseTable | Stack) and step.columns]
    tables = [result.shaped.sources[step.table] for step in stacked if step.table in result.shaped.sources]
    unknown = [each for table in tables for each in table.columns if each.name not in known]
    if new := list(dict.fromkeys(each.name for each in unknown if variables.named_in(each.name, each.unit))):
        why = f"The recipe does not know {listed(new)}. To take them in, run without it."
        choices.ask("new-columns", f"Leave the new columns of {variables.subject} out?", "yes", why)


def _ask_about_unread_labels(result: RunResult, choices: Choices) -> None:
    """Ask about sample names that the replayed recipe has no depth for."""
    new = [
        text
        for chain in result.shaped.chains.values()
        for each in chain
        if isinstance(each.step, Lookup) and each.step.into == (names.DEPTH,)
        for text in sorted(
            set(each.before.column(each.step.column).values) - {row[0] for row in each.step.rows}
        )
        if not is_missing(text)
    ]
    if new:
        why = f"The recipe has no depth for {listed(new)}. To read one, run without it."
        choices.ask("new-labels", "Leave the depth of these readings empty?", "yes", why)
