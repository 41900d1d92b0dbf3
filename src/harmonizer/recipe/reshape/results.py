"""From a laboratory's row for each result to a row for each sample."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.limits import load_limits
from harmonizer.recipe.problems import Unread
from harmonizer.recipe.reshape.qualifying import flagged
from harmonizer.recipe.reshape.repeats import merged_rows
from harmonizer.recipe.steps import Results
from harmonizer.tables import Column, Indices, Table, distinct_rows
from harmonizer.tables.origins import Origins
from harmonizer.values import format_number, is_missing, parse_number, parse_unit
from harmonizer.values.scaling import scale_between
from harmonizer.values.unreadable import Unreadable

MOST_ANALYTES = 1000
OF_THE_SAMPLE = 0.8
"""The share of samples whose rows must agree in a column, for it to describe the sample and not a result."""

Groups = Sequence[Sequence[int]]


def spread_results(step: Results, table: Table) -> Table:
    names, samples = table.column(step.names), _samples(list(map(table.column, step.by)))
    if len(names.values) > MOST_ANALYTES:
        raise Rejected(f"{step.names!r} would give {len(names.values):,} columns. Choose another.")
    results: dict[str, list[list[int]]] = {
        name: [[] for _ in samples] for name in dict.fromkeys(names.texts())
    }
    for at, rows in enumerate(samples):
        for row in rows:
            results[names.text(row)][at].append(row)
    others = [each for each in table.columns if each.name not in (step.names, step.values, step.units)]
    own = [each for each in others if each.name != step.flags and _describes(each, samples)]
    asides = [each for each in others if each not in own]
    load_limits().check_shape(f"{table.name}, spread,", len(samples), len(results) * (len(asides) + 1))
    columns, moved = [merged_rows(each, samples) for each in own], dict[str, Origins]()
    for name, groups in results.items():
        own_rows = np.array([row for group in groups for row in group], np.int32)
        header = name or f"No {step.names}"
        header += f" ({step.values})" * any(each.name == header for each in own)
        within = _renumbered(groups)
        columns.append(replace(merged_rows(_results(step, table, own_rows), within, step.mean), name=header))
        for aside in (each.take(own_rows) for each in asides):
            if any(aside.values):
                columns.append(
                    replace(merged_rows(aside, within), name=f"{aside.name} of {header}", is_aside=True)
                )
        for turn in range(max(map(len, groups))):
            lines = np.array([group[turn] if turn < len(group) else -1 for group in groups], np.int32)
            label = f"{header} ({turn + 1})" if turn else header
            moved |= {
                f"{earlier} {label}".strip(): each.take(lines) for earlier, each in table.origins.items()
            }
    return replace(table, columns=tuple(columns), moved=moved)


def _samples(keys: Sequence[Column]) -> Groups:
    """The rows of each sample, in the order of the table. A row with no key is a sample of its own."""
    parts, codes = distinct_rows(keys)
    is_blank = [not any(key) for key in zip(*parts, strict=True)]
    found = defaultdict(list)
    for row, code in enumerate(codes.tolist()):
        found[-1 - row if is_blank[code] else code].append(row)
    return list(found.values())


def _describes(column: Column, samples: Groups) -> bool:
    codes, blank = column.codes.tolist(), column.code_of.get("")
    several = [rows for rows in samples if len(rows) > 1]
    agreeing = sum(len({codes[row] for row in rows} - {blank}) < 2 for rows in several)
    return agreeing >= OF_THE_SAMPLE * len(several)


def _renumbered(groups: Groups) -> Groups:
    ends = np.cumsum(list(map(len, groups))).tolist()
    return [range(end - len(group), end) for group, end in zip(groups, ends, strict=True)]


def _results(step: Results, table: Table, rows: Indices) -> Column:
    """One analyte's results, each with its flag applied, and in the commonest unit where that is exact."""
    column = table.column(step.values).take(rows)
    units, flags = (
        table.column(name).take(rows).texts() if name else [""] * len(rows)
        for name in (step.units, step.flags)
    )
    texts = column.texts()
    stated = Counter(unit for text, unit in zip(texts, units, strict=True) if not is_missing(text))
    usual = max(stated, key=lambda unit: (not is_missing(unit), stated[unit]), default="")
    cells = zip(texts, units, flags, strict=True)
    mark = column.decimal_mark
    read = Column.from_texts(
        "", (flagged(_in_unit(text, unit, usual, mark), flag, usual, mark) for text, unit, flag in cells)
    )
    unit = column.unit if is_missing(usual) else usual
    return replace(column, values=read.values, codes=read.codes, unit=unit, definition="")


def _in_unit(text: str, unit: str, usual: str, decimal_mark: str) -> str:
    if unit == usual or is_missing(text) or is_missing(usual):
        return text
    if is_missing(unit):
        message = f"{text!r} has no unit, while the other results are in {usual}."
        return Unread(text, "no unit", Unreadable("no-unit", message, "Give the value with its unit."))
    source, target, number = parse_unit(unit), parse_unit(usual), parse_number(text, decimal_mark or None)
    if source and target and number is not None and (scale := scale_between(source, target)):
        return format_number(scale(number)).replace(".", decimal_mark or ".")
    return f"{text} {unit}"
