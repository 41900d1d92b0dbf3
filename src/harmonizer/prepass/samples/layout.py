"""Which table holds the samples, and how the others attach to it."""

from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.reshape import header_overlap, join, shape, stack
from harmonizer.recipe.steps import AnyStep, Join, Stack, Structural, UseTable
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, parse_number

SAME_LAYOUT = 0.8
"""The share of headers that tables must have in common to be stacked."""
SHARED_KEYS = 0.5
"""The share of a table's keys that must be found among the samples."""
REPEATED_KEYS = 0.1
"""The share of a key column's rows that may repeat a key, as re-run samples do."""


def propose_main(tables: Sequence[Table]) -> Decision:
    """Propose the main table: the reader's first, unless that only describes groups of another's rows."""
    main = tables[0]
    for other in tables[1:]:
        if other.row_count > main.row_count and not _best_join(main, other) and _describes(main, other):
            main = other
    step = UseTable(table=main.name, columns=tuple(main.by_name))
    return _decision(step, f"{main.name} has {main.row_count} rows and {len(main.columns)} columns.")


def propose_attachments(tables: Sequence[Table], settled: Sequence[AnyStep]) -> list[Decision]:
    """Stack tables of the same layout, then join those that share a key. The rest become questions."""
    shaped = shape(tables, settled)
    table, rest, decisions = shaped.table, [], []
    for other in shaped.unused:
        if header_overlap(table.by_name, other.by_name) < SAME_LAYOUT:
            rest.append(other)
        elif stacked := _stacked(table, other):
            table = stacked
            step = Stack(table=other.name, columns=tuple(other.by_name))
            decisions.append(_decision(step, f"{other.name} has the same columns, and other samples."))
    for other in rest:
        if joining := _best_join(table, other):
            table = join(table, other, joining.on, joining.other_on)
            decisions.append(_decision(joining, f"{joining.other_on!r} holds the values of {joining.on!r}."))
    return decisions


def _stacked(table: Table, other: Table) -> Table | None:
    """Stack two tables. None if they clash, or if `other` repeats samples and so is a copy or version."""
    shared = [
        (column, other.by_name[column.name]) for column in table.columns if column.name in other.by_name
    ]
    keyed = [(ours, theirs) for ours, theirs in shared if _is_key(ours) and not _is_numeric(ours)] or shared
    if all(_keys(ours) & _keys(theirs) for ours, theirs in keyed):
        return None
    try:
        return stack(table, other)
    except Rejected:
        return None


def _describes(table: Table, other: Table) -> bool:
    step = _best_join(other, table)
    return step is not None and not _is_key(other.column(step.on or ""))


def _best_join(table: Table, other: Table) -> Join | None:
    ours = {column: _keys(column) for column in table.columns}
    scored = []
    for key in filter(_is_key, other.columns):
        keys, numeric = _keys(key), _is_numeric(key)
        for column, values in ours.items():
            same_name = _folded(column.name) == _folded(key.name)
            shared = len(keys & values)
            # Any two tables can count 1, 2, 3: numbers are a key only under the same header.
            if shared and shared >= SHARED_KEYS * min(len(keys), len(values)) and (same_name or not numeric):
                scored.append(((not numeric, shared, same_name), column, key))
    if not scored:
        return None
    (is_text, _, same_name), column, key = max(scored, key=lambda each: each[0])
    certain = is_text and (same_name or _is_key(column))
    assumption = (
        f"Rows of {other.name} belong to the samples whose {column.name!r} equals their {key.name!r}."
    )
    return Join(
        table=other.name,
        columns=tuple(other.by_name),
        on=column.name,
        other_on=key.name,
        assumption="" if certain else assumption,
    )


def _keys(column: Column) -> set[str]:
    return {text for text in column.values if text and not is_missing(text)}


def _is_key(column: Column) -> bool:
    return len(column.values) >= (1 - REPEATED_KEYS) * len(column) and any(column.values)


def _is_numeric(column: Column) -> bool:
    return all(parse_number(text, ".") is not None for text in column.values[:50] if text)


def _folded(header: str) -> str:
    return "".join(filter(str.isalnum, header)).casefold()


def _decision(step: Structural, evidence: str) -> Decision:
    return Decision(
        action=step, author="prepass", evidence=(Evidence(source="sheet", quote_or_paraphrase=evidence),)
    )
