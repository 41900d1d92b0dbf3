"""The rows as JSON and CSV. Each distinct value is formatted once, and rows are joined in blocks."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from json.encoder import encode_basestring
from pathlib import Path

import numpy as np

from harmonizer.recipe.output import Output, as_text
from harmonizer.schema import Value
from harmonizer.tables import Indices

Coded = tuple[Sequence[str], Indices]
"""Distinct texts, and the index of each row's."""

BLOCK_ROWS = 50_000
FORMULA = re.compile(r"[=@\t\r]|[-+](?!$|[\d.]+(?:[eE][-+]?\d+)?(?:$|[ ,;][^=(|!@]*$))")
"""How a cell starts if a spreadsheet program would run it. `-80`, `-5 mV` and `-27.4 -44.7` call nothing."""
NEEDS_CARE = re.compile(r'[",\r\n]|\0[=@\t+]|\0-(?![\d.]+(?: -?[\d.]+)?\0)')


def write_rows_json(output: Output, path: Path) -> None:
    columns: list[Coded] = []
    for name, column in output.columns.items():
        key = f", {json.dumps(name)}: "
        columns.append(
            (["" if value is None else key + _json(value) for value in column.values], column.codes)
        )
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(f"{{{json.dumps(output.interface.data_key)}: [")
        for number, block in enumerate(_blocks(columns, output.row_count, "")):
            stream.write(("," if number else "") + ",".join([f"\n  {{{row[2:]}}}" for row in block]))
        stream.write("\n]}\n")


def write_rows_csv(output: Output, path: Path) -> None:
    columns = [(list(map(as_text, column.values)), column.codes) for column in output.columns.values()]
    _write_csv(path, list(output.columns), columns, output.row_count)


def write_unmapped_csv(output: Output, path: Path) -> None:
    """Keyed by sample name where there is one, and always by the row's number in the output."""
    headers, columns = ["row"], [_row_numbers(output.row_count)]
    identifier = output.interface.identifier
    if identifier and (names := output.columns.get(identifier.name)):
        headers.insert(0, identifier.name)
        columns.insert(0, (list(map(as_text, names.values)), names.codes))
    keys = [
        f"{header} (key)" if header in {each.name for each in output.unmapped} else header
        for header in headers
    ]
    columns += [(column.values, column.codes) for column in output.unmapped]
    _write_csv(path, keys + [column.name for column in output.unmapped], columns, output.row_count)


def write_withheld_csv(output: Output, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write("sample,row,slot,column,cell,value,code,reason\n")
        for slot, column in output.columns.items():
            place = csv_line([slot, " + ".join(source.name for source in column.sources)])
            for problem, rows in column.problem_rows():
                if column.value(int(rows[0])) is not None:
                    continue
                why = csv_line([problem.code, problem.message])
                for row in rows.tolist():
                    sample = csv_cell(output.sample_name(row))
                    source = csv_line(
                        [" + ".join(map(str, column.source_cells(row))), column.source_text(row)]
                    )
                    stream.write(f"{sample},{row + 1},{place},{source},{why}\n")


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


def _write_csv(path: Path, headers: Sequence[str], columns: Sequence[Coded], rows: int) -> None:
    escaped = [(_csv_cells(texts), codes) for texts, codes in columns]
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(csv_line(headers) + "\n")
        for block in _blocks(escaped, rows, ","):
            # Readers skip an empty line, which would shift every later row.
            stream.write("\n".join([row or '""' for row in block]) + "\n")


def _csv_cells(texts: Sequence[str]) -> Sequence[str]:
    """One search of the whole column spares most columns a check of each value."""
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
