"""The table of sites: what the samples of each site share, seen and changed once for all of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from harmonizer.errors import NotFound, Rejected, did_you_mean
from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.steps import Set
from harmonizer.tables import Column, Indices
from harmonizer.web.service.grid import Mark, Row

NAME, SAMPLES = "#site", "#samples"
"""The ids of the two columns that are no slot."""
SHOWN = 3


class SiteColumn(BaseModel):
    id: str
    """The slot, with `@` and an output's key if each kind of sample has its own value."""
    slot: str
    output: str | None
    title: str


class Sites(BaseModel):
    version: int
    by: str
    """The column that names the sites."""
    total: int
    columns: list[SiteColumn]
    rows: list[Row]


@dataclass(frozen=True)
class _Part:
    """One output's column, with its rows sorted by site."""

    column: OutputColumn
    sites: Indices
    order: NDArray[np.intp]
    starts: NDArray[np.intp]

    def rows(self, site: int) -> NDArray[np.intp]:
        return self.order[self.starts[site] : self.starts[site + 1]]


def site_columns(state: State, output: str | None = None) -> list[SiteColumn]:
    """The columns for all samples, or for those of one output."""
    found = []
    for name, slot in state.slots.items():
        keys = [key for key in state.keys_with(name, output) if key in state.sample_outputs]
        if keys and (rule := state.target.rule(state.outputs[keys[0]].interface, slot)).of_site:
            apart = output or (rule.by_environment and len(keys) > 1)
            for key in keys if apart else [None]:
                label = (
                    f"{state.outputs[key].interface.label}: {slot.label}"
                    if key and not output
                    else slot.label
                )
                column = SiteColumn(id=f"{name}@{key}" if key else name, slot=name, output=key, title=label)
                found.append(
                    (rule.by_environment, rule.kind != "coordinates", keys.index(key) if key else 0, column)
                )
    return [each[-1] for each in sorted(found, key=lambda each: each[:-1])]


def site_column(state: State, by: str | None) -> Column:
    if not (by := by or likeliest_site_column(state)):
        raise NotFound("No column is known to name the sites. Say which does.")
    return state.table.column(by)


def page_of_sites(
    state: State,
    by: str | None,
    offset: int,
    limit: int,
    query: str = "",
    problems: bool = False,
    output: str | None = None,
) -> Sites:
    """One page of the sites that have samples. `problems` keeps those that lack a required value."""
    names, columns = site_column(state, by), site_columns(state, output)
    samples = state.allotment.rows[state.key_of(output)] if output else state.allotment.kept
    counts = np.bincount(names.codes[samples], minlength=len(names.values))
    chosen = (counts > 0) & np.array([query.casefold() in text.casefold() for text in names.values], bool)
    if problems:
        lacking = np.zeros(len(counts), bool)
        for part in (each for column in columns for each in _parts(state, names, column.slot, column.output)):
            lacking[part.sites[part.column.in_question | (part.column.empty & part.column.slot.required)]] = (
                True
            )
        chosen &= lacking
    sites = np.flatnonzero(chosen).tolist()
    rows = []
    for site in sites[offset : offset + limit]:
        rows.append(
            row := Row(
                row=site,
                values={NAME: names.values[site] or "(blank)", SAMPLES: f"{counts[site]:,}"},
                marks={},
                sources={},
            )
        )
        for column in columns:
            _fill(row, column.id, _parts(state, names, column.slot, column.output))
    return Sites(version=state.version, by=names.name, total=len(sites), columns=columns, rows=rows)


@remembered
def _parts(state: State, names: Column, slot: str, output: str | None) -> list[_Part]:
    parts = []
    for key in state.keys_with(slot, output):
        sites = names.codes[state.allotment.rows[key]]
        order = np.argsort(sites, kind="stable")
        starts = np.searchsorted(sites[order], np.arange(len(names.values) + 1))
        parts.append(_Part(state.column(slot, key), sites, order, starts))
    return parts


def _fill(row: Row, name: str, parts: list[_Part]) -> None:
    """Put in a site's value or, if its samples differ, some of theirs."""
    texts: dict[str, None] = {}
    marks: set[Mark] = set()
    for column, rows in ((each.column, each.rows(row.row)) for each in parts):
        codes = np.unique(column.codes[rows]).tolist()
        texts |= dict.fromkeys(filter(None, (as_text(column.stated[code]) for code in codes)))
        marks.update(["withheld"] if column.in_question[rows].any() else [])
        marks.update(["missing"] if column.slot.required and column.empty[rows].any() else [])
        if "withheld" in marks and len(rows):
            row.sources.setdefault(name, column.shown_text(int(rows[column.in_question[rows].argmax()])))
    if len(texts) == 1:
        row.values[name] = next(iter(texts))
    elif texts:
        row.sources[name] = f"{len(texts):,} values: {'; '.join(list(texts)[:SHOWN])}"
        marks.add("warning")
    if marks:
        row.marks[name] = min(marks, key=("withheld", "missing", "warning").index)


def site_steps(state: State, by: str | None, values: Mapping[str, Mapping[str, str]]) -> list[Set]:
    """The steps that give sites values, by the site's name and a column's id. They replace what was there."""
    names, columns = (
        site_column(state, by),
        {each.id: each for key in (*state.sample_outputs, None) for each in site_columns(state, key)},
    )
    steps = list(_steps(names, columns, values))
    for step in steps:
        if not has_samples(state, names, step.where[0][1], step.slot, step.output):
            kind = f"{state.outputs[step.output].interface.label} " if step.output else ""
            raise Rejected(f"The site {step.where[0][1]!r} has no {kind}samples.")
    if not steps:
        raise Rejected("Give at least one value.")
    return steps


def _steps(
    names: Column, columns: Mapping[str, SiteColumn], values: Mapping[str, Mapping[str, str]]
) -> Iterator[Set]:
    for site, given in values.items():
        if site not in names.code_of:
            raise NotFound(f"No sample is from {site!r}.{did_you_mean(site, names.values[:5000])}")
        for name, value in given.items():
            if name not in columns:
                raise NotFound(f"The table of sites has no column {name!r}. It has: {', '.join(columns)}.")
            if not value.strip():
                raise Rejected("A site's value cannot be blank. To take one back, undo it in History.")
            column = columns[name]
            yield Set(
                slot=column.slot, output=column.output, value=value.strip(), where=((names.name, site),)
            )


def has_samples(state: State, names: Column, site: str, slot: str, output: str | None) -> bool:
    return any(len(each.rows(names.code_of[site])) for each in _parts(state, names, slot, output))
