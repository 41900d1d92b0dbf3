"""Drafting a whole package: each table's chain, their union, and the mappings into the nine slots."""

from collections.abc import Mapping, Sequence

from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.series import Given
from harmonizer.recipe.steps import (
    AnyStep,
    Distinct,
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
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.choices import one_of
from harmonizer.targets.soil_moisture.draft.chain import Conversions, draft_chain
from harmonizer.targets.soil_moisture.draft.channels import Layout, find_layout, settle_variables
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.draft.filters import draft_instructions
from harmonizer.targets.soil_moisture.draft.roles import PAYLOAD, settle_role
from harmonizer.targets.soil_moisture.draft.sides import with_borrowed_header, with_joined_columns
from harmonizer.targets.soil_moisture.draft.verdict import EXCLUDE, settle_decision
from harmonizer.targets.soil_moisture.headers import is_something_else
from harmonizer.targets.soil_moisture.places import coordinate_columns, is_registry
from harmonizer.wording import counted, listed

SERIES = {"inferred": None, "yes": True, "no": False}


def draft_package(given: Given, settled: Sequence[AnyStep], replaying: bool) -> list[Decision]:
    """A replayed recipe brings all its own steps, so the pre-pass then drafts none."""
    draft = Draft(given, settled)
    draft.add(UseInterface(interface=names.INTERFACE), "The target has this one class.")
    if not replaying:
        _draft(draft)
    return [*draft.choices.asked.values(), *draft.decisions]


def _draft(draft: Draft) -> None:
    skipped = {step.table for step in draft.settled if isinstance(step, SkipTable)}
    tables = [with_borrowed_header(draft, table) for table in draft.tables]
    layouts = {table: find_layout(draft, table) for table in tables}
    roles = {table: settle_role(draft, table, layouts) for table in tables}
    sides = [table for table in tables if roles[table] != PAYLOAD and not is_registry(table)]
    payload = {}
    for table in tables:
        if roles[table] == PAYLOAD and table.name not in skipped:
            joined = with_joined_columns(draft, table, layouts[table].channels, sides)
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
    for table, layout in payload.items():
        conversions |= draft_chain(draft, table, layout, sides)
        first = first or table.name
        kind = UseTable if table.name == first else Stack
        draft.add(kind(table=table.name, columns=as_read[table.name]), "It has readings of soil water.")
    used = {step.table for step in draft.in_force() if isinstance(step, TableStep)}
    for table in tables:
        if table.name not in used:
            draft.add(SkipTable(table=table.name), "It adds no readings.")
    _ask_about_other_columns(draft, list(payload) or tables, payload)
    if payload:
        draft_instructions(draft, list(payload))
        _draft_union(draft, payload, conversions)


def _ask_about_other_columns(draft: Draft, tables: Sequence[Table], payload: Mapping[Table, Layout]) -> None:
    others: dict[str, None] = {}
    for table in tables:
        read = {name for step in draft.reworks(table.name) for name in step.reads()}
        read |= {step.on or "" for step in draft.in_force() if isinstance(step, Join)}
        others |= dict.fromkeys(
            name for name in table.by_name if name not in (*read, *coordinate_columns(table))
        )
    # The columns that are plainly something else come last, where a long list is cut.
    shown = listed(sorted(others, key=is_something_else), 30)
    draft.choices.ask(
        "columns",
        "Does another column hold soil water? Give COLUMN=volumetric, gravimetric, potential or none; "
        "separate several with ';'.",
        None,
        f"{counted(len(others), 'column was', 'columns were')} not used: {shown}.",
        certain=not others,
        blocking=not payload,
    )


def _draft_union(draft: Draft, payload: Mapping[Table, Layout], conversions: Conversions) -> None:
    made = {name for table in payload for name in draft.made(table.name)} | draft.made(None)
    place = tuple(name for name in (names.SITE, names.DEPTH) if name in made)
    label = names.SENSOR if names.SENSOR in made else None
    cases = tuple((unit, *conversion) for unit, conversion in conversions.items())
    scale = Scale(column=names.VALUE, into=names.READING, by=names.UNIT, cases=cases)
    draft.add(scale, "Into the units of the schema.")
    if one_of(draft.choices.answers.get("repeats") or "keep", ("keep", "drop")) == "drop":
        compared = (names.TIME, *place, names.VARIABLE, *filter(None, [label]), names.READING)
        draft.add(Distinct(columns=compared), "As answered.")
    number = Number(into=names.NUMBER, by=(*place, names.VARIABLE), label=label, once_per=(names.TIME,))
    draft.add(number, "Sensors that share a site and depth are replicates.")
    key = (*place, names.NUMBER)
    draft.add(
        Pivot(by=(*key, names.TIME), names=names.VARIABLE, values=names.READING), "As the schema has it."
    )
    why = "Inferred for each sensor from the gaps between its readings."
    question = "Are the readings time series, as from a logger, and not campaigns?"
    is_series = draft.choices.ask("series", question, "inferred", why, certain=True, options=list(SERIES))
    spacing = Spacing(
        into=names.INTERVAL,
        flag_into=names.IS_SERIES,
        time=names.TIME,
        by=key,
        is_series=SERIES[one_of(is_series, SERIES)],
    )
    draft.add(spacing, why)

    variables = {each.variable for layout in payload.values() for each in layout.channels}
    for step in draft.settled:
        if isinstance(step, Lookup) and names.VARIABLE in step.into:
            variables |= {row[step.into.index(names.VARIABLE) + 1] for row in step.rows}
    mappings = {
        names.DATETIME: names.TIME,
        names.SITE_ID: names.SITE,
        names.DEPTH_M: names.DEPTH,
        names.REPLICATE: names.NUMBER,
        names.IS_TIMESERIES: names.IS_SERIES,
        names.INTERVAL_MIN: names.INTERVAL,
    } | {slot: variable for variable, slot in names.VARIABLES.items() if variable in variables}
    for slot, column in mappings.items():
        reading = Reading(unit="m" if slot == names.DEPTH_M else None)
        draft.add(
            Map(slot=slot, columns=(column,), reading=reading), "The steps before made this column for it."
        )
