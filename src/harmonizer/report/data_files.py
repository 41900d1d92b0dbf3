"""The rows as JSON and CSV. Each distinct value is formatted once, and rows are joined in blocks."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from json.encoder import encode_basestring
from pathlib import Path

import numpy as np

from harmonizer.ledger.accessions import accessions_of
from harmonizer.ledger.samples import left_out
from harmonizer.ledger.state import State
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.problems import NOT_STORABLE, as_written
from harmonizer.report.changes import Change, changes_of
from harmonizer.report.withheld_readings import WithheldReadings, withheld_readings
from harmonizer.schema import Value
from harmonizer.tables import Column, Indices
from harmonizer.values import is_missing

Coded = tuple[Sequence[str], Indices]
"""Distinct texts, and the index of each row's."""

UNSTORED = (NOT_STORABLE, "wrong-unit")
"""The problems of sound values that their slot cannot store."""
BLOCK_ROWS = 50_000
FORMULA = re.compile(r"[=@\t\r]|[-+](?!$|[\d.]+(?:[eE][-+]?\d+)?(?:$|[ ,;][^=(|!@]*$))")
"""Matches a cell that a spreadsheet would run as a formula. `-80`, `-5 mV` and `-27.4 -44.7` are safe."""
NEEDS_CARE = re.compile(r'[",\r\n]|\0[=@\t+]|\0-(?![\d.]+(?: -?[\d.]+)?\0)')


def write_rows_json(outputs: Mapping[str, Output], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        for position, (key, output) in enumerate(outputs.items()):
            columns: list[Coded] = []
            for name, column in output.columns.items():
                start = f", {json.dumps(name)}: "
                columns.append(
                    (["" if value is None else start + _json(value) for value in column.stated], column.codes)
                )
            stream.write(f"{', ' if position else '{'}{json.dumps(key)}: [")
            for number, block in enumerate(_blocks(columns, output.row_count, "")):
                stream.write(("," if number else "") + ",".join([f"\n  {{{row[2:]}}}" for row in block]))
            stream.write("\n]")
        stream.write("}\n")


def write_rows_csv(output: Output, path: Path) -> None:
    columns = [(list(map(as_text, column.stated)), column.codes) for column in output.columns.values()]
    _write_csv(path, list(output.columns), [(columns, output.row_count)])


def write_unmapped_csv(state: State, path: Path) -> None:
    """Write the columns that are left over, keyed by sample name and row number. Outputs are stacked."""
    outputs, columns_of = state.sample_outputs, left_over(state)
    headers = list(dict.fromkeys(column.name for each in columns_of.values() for column in each))
    first = next(iter(outputs.values()))
    name = slot.name if (slot := first.interface.identifier) and slot.name in first.columns else None
    keys, parts = [*filter(None, [name]), "row", *["output"] * (len(outputs) > 1)], []
    for key, output in outputs.items():
        zeros = np.zeros(output.row_count, np.int32)
        names = output.columns.get(name or "")
        columns: list[Coded] = (
            [(list(map(as_text, names.values)), names.codes) if names else ([""], zeros)] if name else []
        )
        columns += [_row_numbers(output.row_count), *[([key], zeros)] * (len(outputs) > 1)]
        unmapped = {column.name: (column.values, column.codes) for column in columns_of[key]}
        parts.append(
            ([*columns, *(unmapped.get(header, ([""], zeros)) for header in headers)], output.row_count)
        )
    _write_csv(path, [*(f"{key} (key)" if key in headers else key for key in keys), *headers], parts)


def write_left_out_csv(state: State, path: Path) -> None:
    """Write the rows that are left out, each with its reason and all its columns."""
    found = left_out(state)
    table = state.table.take(np.array([each.row for each in found], np.int32))
    own, headers = np.arange(len(found), dtype=np.int32), list(table.by_name)
    columns: list[Coded] = [([each.sample for each in found], own), ([each.reason for each in found], own)]
    columns += [(list(map(as_written, each.values)), each.codes) for each in table.columns]
    keys = (f"{key} (key)" if key in headers else key for key in ("sample", "reason"))
    _write_csv(path, [*keys, *headers], [(columns, len(found))])


def write_accessions_csv(state: State, path: Path) -> None:
    rows = [
        ("sample", "biosample", "runs", "bioproject"),
        *(each.cells for each in accessions_of(state).values()),
    ]
    path.write_bytes("".join(f"{csv_line(row)}\n" for row in rows).encode())


def left_over(state: State, codes: Collection[str] = UNSTORED) -> dict[str, list[Column]]:
    """By output of samples, the columns that fill no slot, or have a value with one of these problems."""
    tabs = [state.row_outputs[key] for key in state.allotment.tabs]
    on_tabs = {name for each in tabs for name in _stored(each, codes)}
    # A sample that is on no tab keeps what such a column says about it.
    elsewhere = state.allotment.kept.copy()
    for key in state.allotment.tabs:
        elsewhere[state.allotment.rows[key]] = False
    rows = np.flatnonzero(elsewhere).astype(np.int32)
    whole = {name for name in on_tabs if all(map(is_missing, state.table.column(name).take(rows).values))}
    found = {}
    for key, output in state.sample_outputs.items():
        stored = _stored(output, codes) | whole
        found[key] = [column for column in output.table.columns if column.name not in stored]
    if len(found) > 1:  # A column of one environment is not left over for being blank in another.
        unmapped = {column.name for column in state.unmapped}
        found = {
            key: [each for each in own if each.name in unmapped or any(each.values)]
            for key, own in found.items()
        }
    return found


def _stored(output: Output, codes: Collection[str]) -> set[str]:
    """The columns whose values go to a slot, and stay behind for no fault of the archive's."""
    used, lost = set[str](), set[str]()
    for column in output.columns.values():
        problems = column.problems.items()
        is_lossy = any(each.code in codes and column.counts[at] for at, each in problems)
        (lost if is_lossy else used).update(source.name for source in column.sources)
    return used - lost


def write_changes_csv(state: State, path: Path) -> None:
    of_cells = ["sample", "row", "cell", "old", "new"]

    def lines(change: Change) -> tuple[list[Coded], int]:
        cells, confidence = change.cells(), "" if change.confidence is None else f"{change.confidence:.2f}"
        own, zeros = np.arange(len(cells), dtype=np.int32), np.zeros(len(cells), np.int32)
        said = change.decision.author, change.actor, change.origin, confidence, " ".join(change.evidence)
        return [
            *(([text], zeros) for text in (change.key, change.column.slot.name)),
            *(([str(each[name]) for each in cells], own) for name in of_cells),
            *(([text], zeros) for text in said),
        ], len(cells)

    headers = ["output", "slot", *of_cells, "author", "actor", "origin", "confidence", "evidence"]
    _write_csv(path, headers, map(lines, changes_of(state)))


def write_withheld_csv(state: State, path: Path) -> None:
    """Where the rows are shared out among outputs, a last column names the one that `row` counts in."""
    outputs = state.outputs
    is_named = len({each.table.name for each in outputs.values()}) < len(outputs)
    headers = ["sample", "row", "slot", "column", "cell", "value", "code", "reason", *["output"] * is_named]
    parts = (
        ([*columns, *[([key], np.zeros(rows, np.int32))] * is_named], rows)
        for key, output in outputs.items()
        for columns, rows in (_withheld(output, each) for each in output.columns.values())
    )
    _write_csv(path, headers, chain(parts, map(_of_readings, withheld_readings(state))))


def _of_readings(withheld: WithheldReadings) -> tuple[list[Coded], int]:
    column, rows, zeros = withheld.column, withheld.rows, np.zeros(len(withheld.rows), np.int32)
    used, codes = np.unique(column.codes[rows], return_inverse=True)
    return [
        *[([""], zeros)] * 3,
        ([withheld.header], zeros),
        (column.addresses(rows), np.arange(len(rows), dtype=np.int32)),
        ([column.values[code] for code in used.tolist()], codes.astype(np.int32)),
        ([withheld.code], zeros),
        ([withheld.reason], zeros),
    ], len(rows)


def _withheld(output: Output, column: OutputColumn) -> tuple[list[Coded], int]:
    """The lines for one slot, with the rows of each problem together."""
    found = np.flatnonzero(column.rows_with(filter(column.is_withheld, column.problems)))
    rows = found[np.argsort(column.codes[found], kind="stable")].astype(np.int32)
    indices, firsts, inverse = np.unique(column.codes[rows], return_index=True, return_inverse=True)
    codes = inverse.astype(np.int32)
    problems = [column.problems[index] for index in indices.tolist()]
    own, zeros = np.arange(len(rows), dtype=np.int32), np.zeros(len(rows), np.int32)
    places = zip(*(source.addresses(rows) for source in column.sources), strict=True)
    # Rows that one decision withheld can differ in their source texts.
    is_alike = column.overrides.keys().isdisjoint(indices.tolist())
    texts = list(map(column.shown_text, (rows[firsts] if is_alike else rows).tolist()))
    return [
        (output.sample_names(rows), own),
        (list(map(str, (rows + 1).tolist())), own),
        ([column.slot.name], zeros),
        ([" + ".join(source.name for source in column.sources)], zeros),
        ([" + ".join(filter(None, each)) for each in places], own) if column.sources else ([""], zeros),
        (texts, codes if is_alike else own),
        ([problem.code for problem in problems], codes),
        ([problem.message for problem in problems], codes),
    ], len(rows)


def csv_cell(text: str) -> str:
    """
    >>> csv_cell("=1+1"), csv_cell("-80"), csv_cell('5" core, top')
    ("'=1+1", '-80', '"5"" core, top"')
    """
    if FORMULA.match(text):
        text = f"'{text}"
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def csv_line(texts: Iterable[str]) -> str:
    return ",".join(map(csv_cell, texts))


def _write_csv(path: Path, headers: Sequence[str], parts: Iterable[tuple[Sequence[Coded], int]]) -> None:
    """Write a CSV file from parts, each of which is a list of columns and their number of rows."""
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(csv_line(headers) + "\n")
        for columns, rows in parts:
            for block in _blocks([(_csv_cells(texts), codes) for texts, codes in columns], rows, ","):
                # Readers skip an empty line, which would shift every later row.
                stream.write("\n".join([row or '""' for row in block]) + "\n")


def _csv_cells(texts: Sequence[str]) -> Sequence[str]:
    """Escape texts for CSV. One search of the whole column spares most columns a check of each value."""
    return list(map(csv_cell, texts)) if NEEDS_CARE.search("\0" + "\0".join(texts) + "\0") else texts


def _blocks(columns: Sequence[Coded], rows: int, separator: str) -> Iterator[Iterable[str]]:
    lookups = [(np.array(texts, dtype=object), codes) for texts, codes in columns]
    for start in range(0, rows, BLOCK_ROWS):
        cells = [texts[codes[start : start + BLOCK_ROWS]].tolist() for texts, codes in lookups]
        yield map(separator.join, zip(*cells, strict=True)) if cells else [""] * min(BLOCK_ROWS, rows - start)


def _row_numbers(rows: int) -> Coded:
    return list(map(str, range(1, rows + 1))), np.arange(rows, dtype=np.int32)


def _json(value: Value) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    return repr(value) if type(value) in (float, int) else json.dumps(value, ensure_ascii=False)
