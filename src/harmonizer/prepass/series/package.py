"""Drafting a whole package: each table's chain, their union, and the mappings into the slots."""

from collections.abc import Mapping, Sequence

from harmonizer.prepass.series import names
from harmonizer.prepass.series.auxiliary_tables import with_borrowed_header, with_joined_columns
from harmonizer.prepass.series.chain import draft_chain
from harmonizer.prepass.series.channels import (
    NONE,
    Layout,
    find_layout,
    settle_variables,
    stated_variables,
    variable_options,
)
from harmonizer.prepass.series.choices import YES_OR_NO
from harmonizer.prepass.series.coordinate_columns import coordinate_columns, is_registry
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.filters import draft_instructions
from harmonizer.prepass.series.table_roles import PAYLOAD, settle_roles
from harmonizer.prepass.series.units import Conversions
from harmonizer.prepass.series.variables import Variables
from harmonizer.prepass.series.verdict import EXCLUDE, settle_decision
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import ForEach, OneOf, options_of
from harmonizer.recipe.prepass import JobInputs
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import (
    AnyStep,
    Distinct,
    Drop,
    Exclude,
    Join,
    Lookup,
    Map,
    Number,
    Pivot,
    Scale,
    SkipTable,
    Spacing,
    Stack,
    TableStep,
    UseInterface,
    UseTable,
)
from harmonizer.tables import Table
from harmonizer.wording import counted, listed

SERIES = {"inferred": None, "yes": True, "no": False}
REPEATS = {"keep": "Keep them as replicates", "drop": "Drop those that equal an earlier one"}


def draft_package(
    variables: Variables, given: JobInputs, settled: Sequence[AnyStep], replaying: bool
) -> list[Decision]:
    """Draft the steps and questions for a package.

    A replay gets only the interface: its recipe has the rest.
    """
    draft = SeriesDraft(variables, given, settled)
    draft.add(UseInterface(interface=variables.interface.name), "The target has this one class.")
    if not replaying:
        _draft(draft)
    return [*draft.choices.decisions(), *draft.decisions]


def _draft(draft: SeriesDraft) -> None:
    skipped = {step.table for step in draft.settled if isinstance(step, SkipTable)}
    tables = [with_borrowed_header(draft, table) for table in draft.tables]
    layouts = {table: find_layout(draft, table) for table in tables}
    roles = settle_roles(draft, layouts)
    auxiliaries = [table for table in tables if roles[table] != PAYLOAD and not is_registry(table)]
    payload = {}
    for table in tables:
        if roles[table] == PAYLOAD and table.name not in skipped:
            joined = with_joined_columns(draft, table, layouts[table].channels, auxiliaries)
            payload[joined] = settle_variables(draft, joined, layouts[table])
    decision, why = settle_decision(draft, payload)
    if decision == EXCLUDE:
        # Of the questions so far, only those that could bring the package back still matter.
        draft.choices.keep_only("decision", "role")
        del draft.decisions[1:]
        draft.add(Exclude(reason=why), why)
        return
    payload = {table: layout for table, layout in payload.items() if layout.channels}
    conversions: Conversions = {}
    as_read = {table.name: tuple(table.by_name) for table in draft.tables}
    first = next((step.table for step in draft.settled if isinstance(step, UseTable)), None)
    for at, (table, layout) in enumerate(payload.items(), 1):
        draft_chain(draft, table, layout, auxiliaries, conversions, str(at) if len(payload) > 1 else "")
        first = first or table.name
        kind = UseTable if table.name == first else Stack
        draft.add(
            kind(table=table.name, columns=as_read[table.name]), f"It has readings of {draft.series.subject}."
        )
    used = {step.table for step in draft.in_force() if isinstance(step, TableStep)}
    for table in tables:
        if table.name not in used:
            draft.add(SkipTable(table=table.name), "It adds no readings.")
    _ask_about_other_columns(draft, list(payload) or tables, payload)
    if payload:
        draft_instructions(draft, list(payload))
        _draft_union(draft, payload, conversions)


def _ask_about_other_columns(
    draft: SeriesDraft, tables: Sequence[Table], payload: Mapping[Table, Layout]
) -> None:
    others: dict[str, None] = {}
    keys = {step.on or "" for step in draft.in_force() if isinstance(step, Join)}
    for table in tables:
        read = {name for step in draft.reworks(table.name) for name in step.reads()}
        others |= dict.fromkeys(
            name for name in table.by_name if name not in (*read, *keys, *coordinate_columns(table))
        )
    # The columns that are plainly something else come last, where a long list is cut.
    unused, stated = sorted(others, key=draft.variables.is_other), stated_variables(draft)
    used = {each.column.name: "" for layout in payload.values() for each in layout.channels}
    now = dict.fromkeys(unused, "") | used | {name: variable or NONE for name, variable in stated.items()}
    options = options_of(variable_options(draft.variables))
    draft.choices.ask(
        "columns",
        f"Does another column hold {draft.series.subject}?",
        None,
        f"{counted(len(others), 'column was', 'columns were')} not used: {listed(unused, 30)}.",
        ForEach(label="What a column measures", items=tuple(now), now=tuple(now.values()), options=options),
        certain=not others,
        blocking=not payload,
    )


def _draft_union(draft: SeriesDraft, payload: Mapping[Table, Layout], conversions: Conversions) -> None:
    made = {name for table in payload for name in draft.made(table.name)} | draft.made(None)
    place = tuple(name for name in (names.SITE, names.DEPTH) if name in made)
    label = names.SENSOR if names.SENSOR in made else None
    cases = tuple((unit, each[0], each[1]) for unit, each in conversions.items())
    curves = tuple((unit, each[2], bool(each[3])) for unit, each in conversions.items() if each[2:])
    scale = Scale(column=names.VALUE, into=names.READING, by=names.UNIT, cases=cases, curves=curves)
    draft.add(scale, "Into the units of the schema.")
    if OneOf(options=options_of(REPEATS)).read(draft.choices.answers.get("repeats") or "keep") == "drop":
        compared = (names.TIME, *place, names.VARIABLE, *filter(None, [label]), names.READING)
        draft.add(Distinct(columns=compared), "As answered.")
    apart = (names.SOURCE, names.READING) if names.SOURCE in made else None
    number = Number(
        into=names.NUMBER, by=(*place, names.VARIABLE), label=label, once_per=(names.TIME,), apart=apart
    )
    draft.add(number, "Sensors that share a site and depth are replicates.")
    key = (*place, names.NUMBER)
    draft.add(
        Pivot(by=(*key, names.TIME), names=names.VARIABLE, values=names.READING), "As the schema has it."
    )
    if draft.series.is_series or draft.series.interval:
        _draft_spacing(draft, key)
    _draft_mappings(draft, payload)


def _draft_spacing(draft: SeriesDraft, key: tuple[str, ...]) -> None:
    why = "Inferred for each sensor from the gaps between its readings."
    question = "Are the readings time series, as from a logger, and not campaigns?"
    is_series = draft.choices.pick(
        "series", question, "inferred", why, {"inferred": "Tell from the gaps"} | YES_OR_NO, certain=True
    )
    spacing = Spacing(
        into=names.INTERVAL,
        flag_into=names.IS_SERIES,
        time=names.TIME,
        by=key,
        is_series=SERIES[is_series],
    )
    draft.add(spacing, why)
    for slot, column in ((draft.series.is_series, names.IS_SERIES), (draft.series.interval, names.INTERVAL)):
        if not slot:
            draft.add(Drop(column=column), "The target has no slot for it.")


def _draft_mappings(draft: SeriesDraft, payload: Mapping[Table, Layout]) -> None:
    variables = {each.variable for layout in payload.values() for each in layout.channels}
    for step in draft.settled:
        if isinstance(step, Lookup) and names.VARIABLE in step.into:
            variables |= {row[step.into.index(names.VARIABLE) + 1] for row in step.rows}
    mappings = {
        draft.series.time: names.TIME,
        draft.series.site: names.SITE,
        draft.series.depth: names.DEPTH,
        draft.series.replicate: names.NUMBER,
        draft.series.is_series: names.IS_SERIES,
        draft.series.interval: names.INTERVAL,
    } | {slot: variable for variable, slot in draft.variables.slots.items() if variable in variables}
    for slot, column in mappings.items():
        if slot:
            reading = Reading(unit="m" if slot == draft.series.depth else None)
            draft.add(
                Map(slot=slot, columns=(column,), reading=reading),
                "The steps before made this column for it.",
            )
