"""Reading cells that were copied from a spreadsheet into the table of sites, as a file's would be read."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import BaseModel

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.prepass.matching import propose_mappings
from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import as_text
from harmonizer.recipe.reshape.keys import comparable
from harmonizer.recipe.steps import Map
from harmonizer.tables import Column, Table
from harmonizer.values import infer_decimal_mark
from harmonizer.web.service.sites import SiteColumn, has_samples, site_column, site_columns
from harmonizer.wording import listed

LONGEST = 400_000
"""The most characters of one paste, which is some 7,000 sites."""


class Pasted(BaseModel):
    """What a paste would change."""

    columns: dict[str, str]
    """For each pasted column, the id of the column that it goes to; blank for none."""
    values: dict[str, dict[str, str]]
    """By site, and then by the id of a column."""
    unknown: list[str]
    """The pasted sites that no sample is from."""
    problems: list[str]
    """Cells that will not convert, and so are not in `values`."""
    assumptions: list[str]


def read_paste(
    state: State,
    by: str | None,
    text: str,
    chosen: Mapping[str, str] | None = None,
    output: str | None = None,
) -> Pasted:
    """`chosen` says which column a pasted one goes to, where its header does not."""
    names, columns = site_column(state, by), {each.id: each for each in site_columns(state, output)}
    table = _table(text, names)
    key = max(table.columns, key=lambda each: len(_sites(each, names)))
    sites = _sites(key, names)
    if not sites:
        raise Rejected(
            f"No cell names a site as {names.name!r} does. Copy the sites' names with their values."
        )
    goes_to = _guessed(table, state, list(columns.values()))
    # The name of a site completes a country and a region, but on its own it is only the key.
    if list(goes_to.values()).count(goes_to[key.name]) == 1:
        goes_to[key.name] = ""
    goes_to |= {name: each for name, each in (chosen or {}).items() if name in goes_to}
    unknown = [each for each in key.values if each and each not in sites]
    pasted = Pasted(columns=goes_to, values={}, unknown=unknown, problems=[], assumptions=[])
    for target in (each for each in columns.values() if each.id in goes_to.values()):
        headers = [name for name, each in goes_to.items() if each == target.id]
        _convert(table, headers, target, [sites.get(each) for each in key.texts()], names, state, pasted)
    return pasted


def _table(text: str, names: Column) -> Table:
    if len(text) > LONGEST:
        raise Rejected(f"That is more than {LONGEST:,} characters. Paste it in parts.")
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","))
    except csv.Error as error:
        raise Rejected(
            f"That is not a block of cells ({error}). Copy it from the spreadsheet again."
        ) from error
    rows = [[cell.strip() for cell in row] for row in rows if any(map(str.strip, row))]
    if (width := max(map(len, rows), default=0)) < 2:
        raise Rejected("Paste at least two columns: the sites' names, and their values.")
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    has_header = not _sites(Column.from_texts("", rows[0]), names)
    headers = rows.pop(0) if has_header and rows[1:] else [""] * width
    headers = [
        each if headers.count(each) == 1 and each else f"{each or 'Column'} {at}"
        for at, each in enumerate(headers, 1)
    ]
    table = Table.from_columns(dict(zip(headers, zip(*rows, strict=True), strict=True)))
    mark = infer_decimal_mark(cell for row in rows for cell in row) or ""
    return replace(table, columns=tuple(replace(each, decimal_mark=mark) for each in table.columns))


def _sites(column: Column, names: Column) -> dict[str, str]:
    """The site that each of a column's texts names: as it is written, or else in just one other spelling."""
    ours, theirs = comparable(column, names)
    spellings: dict[object, list[str]] = {}
    for site, meaning in theirs.items():
        spellings.setdefault(meaning, []).append(site)
    alike = {text: spellings[each][0] for text, each in ours.items() if len(spellings.get(each, ())) == 1}
    return alike | {text: text for text in column.values if text and text in names.code_of}


def _guessed(table: Table, state: State, columns: Sequence[SiteColumn]) -> dict[str, str]:
    steps = (each.action for each in propose_mappings(table, state.target, "", state.interface.name))
    slots = [each.slot for each in columns]
    ids = {each.slot: each.id for each in columns if slots.count(each.slot) == 1}
    found = {name: ids.get(step.slot, "") for step in steps if isinstance(step, Map) for name in step.columns}
    titles = {each.title: each.id for each in columns}
    return {name: titles.get(name) or found.get(name, "") for name in table.by_name}


def _convert(
    table: Table,
    headers: Sequence[str],
    target: SiteColumn,
    sites: Sequence[str | None],
    names: Column,
    state: State,
    pasted: Pasted,
) -> None:
    interface = state.engine_with(target.slot, target.output).interface
    try:
        step = plan_mapping(table, headers, interface.slot(target.slot), interface, state.target)
    except Rejected as error:
        pasted.problems.append(str(error))
        return
    pasted.assumptions += filter(None, [step.assumption])
    column, found = Engine(table, interface, state.target).mapped(step), dict[str, set[str]]()
    for row, site in enumerate(sites):
        if site is None or not has_samples(state, names, site, target.slot, target.output):
            continue
        if (value := column.value(row)) is not None:
            found.setdefault(site, set()).add(as_text(value))
        elif (problem := column.problem(row)) and problem.severity == "error":
            pasted.problems.append(f"{site}: {problem.message} {problem.fix}".strip())
    for site, values in found.items():
        if len(values) == 1:
            pasted.values.setdefault(site, {})[target.id] = values.pop()
        else:
            pasted.problems.append(f"{site} is given {listed(sorted(values))} as {target.title}.")
