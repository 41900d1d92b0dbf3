"""A job's tables: the part that each plays, how they join, and what a further step would make of them."""

from typing import Literal

from pydantic import BaseModel

from harmonizer.ledger.state import State
from harmonizer.prepass.samples.drafting import replaced
from harmonizer.questions.joins import outcome_of, partners, unmatched_keys
from harmonizer.recipe.decisions import is_structural
from harmonizer.recipe.problems import as_written
from harmonizer.recipe.reshape import Applied, Shaped, shape
from harmonizer.recipe.reshape.joining import joining
from harmonizer.recipe.reshape.keys import key_text
from harmonizer.recipe.steps import AnyStep, Join, Rework, Split, Stack, Step, TableStep
from harmonizer.tables import Table
from harmonizer.wording import counted

Role = Literal["samples", "stacked", "joined", "skipped", "unused"]
ROLES: dict[str, Role] = {"table": "samples", "stack": "stacked", "join": "joined", "skip": "skipped"}
PAIRED = 30
ROWS, COLUMNS, KEYS, CELL_LENGTH = 6, 60, 200, 60


class Glimpse(BaseModel):
    """The first rows and columns of a table."""

    row_count: int
    column_count: int
    headers: list[str]
    rows: list[list[str]]
    remark: str = ""


class TableInfo(BaseModel):
    name: str
    """As the steps call it."""
    label: str
    """As its file is named."""
    role: Role
    attachment: Step | None
    """The step that gives it that role."""
    steps: list[Step]
    """Its own steps, which come first."""
    glimpse: Glimpse
    unmatched: list[str] = []
    """The first of the samples' keys that take nothing from it."""
    partners: dict[str, list[str]] = {}
    """For the first of those, its keys that are most like them."""
    unused: list[str] = []
    """The first of its keys that no sample has."""


class Tables(BaseModel):
    version: int
    tables: list[TableInfo]
    steps: list[Step]
    """The steps that rework the samples, once the tables are stacked."""
    samples: Glimpse


def describe_tables(state: State) -> Tables:
    called = {table: name for name, table in state.shaped.sources.items()}
    order = list(ROLES.values())
    found = [_info(called.get(each, each.name), each, state) for each in state.inputs.tables]
    return Tables(
        version=state.version,
        tables=sorted(found, key=lambda each: order.index(each.role) if each.role in order else len(order)),
        steps=[step for step in state.steps if isinstance(step, Rework) and step.table is None],
        samples=glimpse(state.table),
    )


def _info(name: str, source: Table, state: State) -> TableInfo:
    attachment = next(
        (step for step in state.steps if isinstance(step, TableStep) and step.table == name), None
    )
    info = TableInfo(
        name=name,
        label=source.name,
        role=ROLES[attachment.op] if attachment else "unused",
        attachment=attachment,
        steps=[step for step in state.steps if isinstance(step, Rework) and step.table == name],
        glimpse=glimpse(prepared(state, name)),
    )
    if (
        (applied := applied_join(state.shaped, name))
        and isinstance(applied.step, Join)
        and applied.step.key_pairs
    ):
        unmatched = unmatched_keys(applied, state)[:KEYS]
        info.unmatched = list(map(key_text, unmatched))
        found = outcome_of(applied, state)
        info.partners = {
            key_text(key): list(map(key_text, partners(key, found))) for key in unmatched[:PAIRED]
        }
        info.unused = list(map(key_text, outcome_of(applied, state).matches.unused[:KEYS]))
        info.glimpse.remark = _how_joined(applied, state.shaped)
    return info


def source_of(state: State, name: str) -> Table:
    return state.shaped.sources.get(name) or next(each for each in state.inputs.tables if each.name == name)


def prepared(state: State, name: str) -> Table:
    """A table after its own steps, whether or not it is in use."""
    return state.shaped.prepared(name) if name in state.shaped.sources else source_of(state, name)


def applied_join(shaped: Shaped, name: str) -> Applied | None:
    chains = (each for chain in shaped.chains.values() for each in chain)
    return next((each for each in chains if isinstance(each.step, Join) and each.step.table == name), None)


def try_step(state: State, step: AnyStep) -> Glimpse:
    """What a reshaping step would make. It raises if the step does not fit, and changes nothing."""
    if isinstance(step, Rework) and step.table:
        others = [each for each in state.steps if isinstance(each, Rework) and each.table == step.table]
        own = [each.model_copy(update={"table": None}) for each in replaced(others, [step])]
        return glimpse(shape([source_of(state, step.table)], own).table)
    shaped = shape(state.inputs.tables, replaced(list(filter(is_structural, state.steps)), [step]))
    table = shaped.table
    if isinstance(step, Split):
        taken = table.row_count - int(table.column(step.into).rows_with([""]).sum())
        remark = f"{taken:,} of {counted(table.row_count, 'row')} have that part."
        return glimpse(table, (step.column, step.into), remark)
    if isinstance(step, Join) and (applied := applied_join(shaped, step.table)):
        added = tuple(applied.after.by_name)[len(applied.before.columns) :]
        return glimpse(applied.after, (*step.reads(), *added), _how_joined(applied, shaped))
    return glimpse(table, remark=f"That makes {counted(table.row_count, 'row')}." * isinstance(step, Stack))


def _how_joined(applied: Applied, shaped: Shaped) -> str:
    step, rows = applied.step, applied.before.row_count
    if not isinstance(step, Join) or not step.key_pairs:
        return ""
    found = joining(applied.before, shaped.prepared(step.table), step)
    joined = sum(bool(found.taken[code]) for code in found.matches.codes.tolist() if code >= 0)
    repeated = f" {counted(len(found.repeated), 'key has', 'keys have')} several rows that disagree."
    unused = f" {counted(len(found.matches.unused), 'key')} of it went unused."
    return (
        f"{joined:,} of {counted(rows, 'row')} take values from it."
        + repeated * bool(found.repeated)
        + unused * bool(found.matches.unused)
    )


def glimpse(table: Table, headers: tuple[str, ...] = (), remark: str = "") -> Glimpse:
    columns = (list(map(table.column, dict.fromkeys(headers))) or table.columns)[:COLUMNS]
    return Glimpse(
        row_count=table.row_count,
        column_count=len(table.columns),
        headers=[each.name for each in columns],
        rows=[
            [as_written(each.text(row))[:CELL_LENGTH] for each in columns]
            for row in range(min(table.row_count, ROWS))
        ],
        remark=remark,
    )
