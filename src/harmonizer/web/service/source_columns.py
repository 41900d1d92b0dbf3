"""Each source column of a job of readings, with what it is taken to be, and the steps that change that."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.series import names
from harmonizer.prepass.series.assessment import SeriesAssessment, placed
from harmonizer.prepass.series.choices import Choices
from harmonizer.prepass.series.locations import FORMER
from harmonizer.prepass.series.own import Property, own_choice
from harmonizer.prepass.series.time_formats import sample
from harmonizer.questions.choices import choose
from harmonizer.recipe.reshape import Applied
from harmonizer.recipe.steps import AnyStep, Choose, Constant, Lookup, Rework, Timestamp, Unpivot
from harmonizer.tables import Table
from harmonizer.values import format_number, parse_number
from harmonizer.values.zones import zone_in_words

BY_ROW = "by row"
OF_FILES: tuple[Property, ...] = ("site", "zone")
"""What a logger's columns usually share, so that one which is added later takes it from the others."""


class SourceColumn(BaseModel):
    table: str
    name: str
    """Its header or, in a long table, the name of a variable."""
    variable: str = ""
    """Blank if it is not used."""
    unit: str = ""
    site: str = ""
    depth: str = ""
    zone: str = ""
    first_time: str = ""
    """That of the table's first row as the file has it, and in UTC."""


@remembered
def source_columns(state: State) -> list[SourceColumn]:
    """They are read from the steps in force, so they also hold for a replayed recipe."""
    found = [each for name in state.shaped.stacked for each in _of_table(name, state.shaped.chains[name])]
    unused = (each for each in state.inputs.tables if each.name not in state.shaped.stacked and not found)
    return found + [column for table in unused for column in _others(table.name, table, ())]


def describing(state: State, columns: Sequence[tuple[str, str]], kind: Property, value: str) -> list[AnyStep]:
    """The steps that give some columns, each named with its table, a property."""
    known = {(each.table, each.name): each for each in source_columns(state)}
    if not columns or not value.strip():
        raise Rejected(f"Choose at least one column, and give its {kind}.")
    for table, name in columns:
        if (table, name) not in known:
            raise NotFound(f"{table} has no column of readings {name!r}.")
        if kind != "variable" and not known[table, name].variable:
            raise Rejected(f"{name!r} of {table} is not used. Say first what it measures.")
    steps = [own_choice(kind, table, name, value.strip()) for table, name in columns]
    if kind == "variable":
        steps += [
            own_choice(each, table, name, shared)
            for table, name in columns
            for each in OF_FILES
            if not known[table, name].variable and (shared := given_to_file(state, table, each))
        ]
    if kind == "site":
        steps += _with_position(state, columns, value.strip())
    return choose(state, *steps)


def given_to_file(state: State, table: str, kind: Property) -> str | None:
    """What a curator gave every column of readings in a table, if they all got the same."""
    answers = Choices(state.steps).answers
    used = (each.name for each in source_columns(state) if each.table == table and each.variable)
    given = {answers.get(own_choice(kind, table, name, "").subject) for name in used}
    return given.pop() if len(given) == 1 else None


def _with_position(state: State, columns: Sequence[tuple[str, str]], name: str) -> list[Choose]:
    """The steps that keep the coordinates of a site if these columns are all of it, and the name is new."""
    sites = {(each.table, each.name): each.site for each in source_columns(state) if each.variable}
    old, *others = {sites[each] for each in columns}
    is_whole = {key for key, site in sites.items() if site == old} == set(columns)
    located = state.assessment.locations if isinstance(state.assessment, SeriesAssessment) else ()
    points = {each.site: each.point.degrees for each in located}
    if others or not is_whole or name in points or not (degrees := points.get(old)):
        return []
    former = Choose(
        subject=f"{FORMER}:{name}", value="{}, {}".format(*degrees), topic=f"the former place of {name}"
    )
    return [former, *[placed(old, None)] * (f"coordinates:{old}" in Choices(state.steps).answers)]


def _of_table(name: str, chain: Sequence[Applied]) -> Iterator[SourceColumn]:
    steps = [each.step for each in chain if isinstance(each.step, Rework)]
    lookup = next((each for each in steps if isinstance(each, Lookup) and names.VARIABLE in each.into), None)
    wide = next((each.before for each in chain if isinstance(each.step, Unpivot)), None)
    clock = next((each for each in chain if isinstance(each.step, Timestamp)), None)
    shared = {made: BY_ROW for each in steps for made in each.makes()}
    shared |= {each.into: each.value for each in steps if isinstance(each, Constant)}
    if names.SITE in (wide.by_name if wide else ()) and wide and len(wide.column(names.SITE).values) == 1:
        shared[names.SITE] = wide.column(names.SITE).values[0]
    for header, *cells in lookup.rows if lookup else ():
        own = shared | dict(zip(lookup.into if lookup else (), cells, strict=True))
        metres = parse_number(depth := own.get(names.DEPTH, ""))
        yield SourceColumn(
            table=name,
            name=header,
            variable=own[names.VARIABLE],
            unit=own.get(names.UNIT, ""),
            site=own.get(names.SITE, ""),
            depth=depth if metres is None else f"{format_number(round(metres * 100, 4))} cm",
            **_times(clock, header, own.get(names.SITE, "")),
        )
    if wide and not (lookup and lookup.column == names.NAME):
        yield from _others(name, wide, [read for each in steps for read in (*each.reads(), *each.makes())])


def _times(clock: Applied | None, header: str, site: str) -> dict[str, str]:
    if not (clock and isinstance(step := clock.step, Timestamp) and clock.after.row_count):
        return {}
    key = site if step.zone_by == names.SITE else header
    rows = clock.after.column(step.zone_by).rows_with([key]) if step.zone_by else None
    row = int(rows.argmax()) if rows is not None else 0
    written = " ".join(clock.after.column(each).text(row) for each in step.columns)
    zone = BY_ROW if step.zone_by and key == BY_ROW else dict(step.zones).get(key, step.zone)
    return {
        "zone": zone_in_words(zone),
        "first_time": f"{written} is {clock.after.column(step.into).text(row)}",
    }


def _others(name: str, table: Table, used: Sequence[str]) -> Iterator[SourceColumn]:
    for each in table.columns:
        if each.name not in used and any(parse_number(text) is not None for text in sample(each.values[:20])):
            yield SourceColumn(table=name, name=each.name)
