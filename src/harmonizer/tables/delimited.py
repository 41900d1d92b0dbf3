"""Split delimited text into a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from harmonizer.coded import Numerals, distinct, is_worth_packing
from harmonizer.errors import UnreadableInput
from harmonizer.limits import Limits, load_limits
from harmonizer.tables.cells import is_quantity
from harmonizer.tables.grid import Grid
from harmonizer.tables.model import Note
from harmonizer.tables.origins import Indices

LARGE = 500_000
"""Texts with more characters are parsed with Arrow, whose speed then repays its import time."""
_HEAD = 500_000
_LONG_LINE = 2000
_MAX_ODD_ROWS = 5000
# How much each delimiter is favoured: commas are common within cells, and tabs are not.
_DELIMITERS = {"\t": 0.3, ";": 0.03, ",": 0.02, "|": 0.0}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)


def split(text: str, name: str, delimiter: str | None = None) -> Grid:
    """Parse delimited text. The grid's rows are numbered as a spreadsheet program numbers them."""
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() - 1 :], delimiter or declared[1]
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(delimiter or "", delimiter) or _detect(text)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise UnreadableInput(f"{delimiter!r} cannot be a delimiter. Give one character, such as ';'.")
    if '="' in text:  # ="007" is how exports keep a spreadsheet from dropping the zeros.
        edge = f"[^{re.escape(delimiter)}\n]"
        text = re.sub(rf'(?<!{edge})=(?="[\w.+-]+"(?!{edge}))', "", text)
    if delimiter == " ":
        text = re.sub(r"(?m)^ +| +$", "", text)
    text = text if text.endswith("\n") else text + "\n"
    limits = load_limits()
    _check_lines(text, name, delimiter, limits)
    grid = _split_large(text, delimiter) if len(text) > LARGE else None
    is_regular = (
        grid is not None and grid.height == text.count("\n") and '"' not in _last_line(text, delimiter)
    )
    notes = [] if is_regular or '"' not in text else _check_quotes(text, name, delimiter)
    grid = grid or Grid.from_rows(_bounded(_reader(text, delimiter), name, limits))
    points = frozenset(range(grid.width) if delimiter == "," else ())
    return replace(grid, file=name, notes=tuple(notes), point_columns=points)


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _last_line(text: str, delimiter: str) -> str:
    """Return the last line without its well-quoted cells.

    An open quote there does not change the number of rows, so it needs its own check.
    """
    return re.sub(rf'"(?:[^"]|"")*"(?=[{re.escape(delimiter)}\n])', "", text[text.rfind("\n", 0, -1) + 1 :])


def _check_lines(text: str, name: str, delimiter: str, limits: Limits) -> None:
    """Refuse what is plainly too large, before parsing makes it many times larger."""
    start, width = 0, 1
    while start < len(text):
        end = text.rfind("\n", start, start + _LONG_LINE)
        if end < 0:
            end = text.index("\n", start)
            if delimiter != " " and text.find('"', start, end) < 0:
                width = max(width, text.count(delimiter, start, end) + 1)
        start = end + 1
    # With quotes, a line need not be a row.
    limits.check_shape(name, 1 if '"' in text else text.count("\n"), width)


def _bounded(rows: Iterator[list[str]], name: str, limits: Limits) -> Iterator[list[str]]:
    width = 0
    for height, row in enumerate(rows, start=1):
        width = max(width, len(row))
        limits.check_shape(name, height, width)
        yield row


def _detect(text: str) -> str:
    lines = [line for line in text[:_HEAD].split("\n", 5000)[:5000] if line.strip()]
    sample = "\n".join(([line for line in lines if not line.startswith("#")] or lines)[:100])
    scores = {delimiter: _score(sample, delimiter) for delimiter in _DELIMITERS if delimiter in sample}
    best = max(scores, key=scores.__getitem__, default=",")
    return " " if scores.get(best, 0) < 0.8 and _is_space_aligned(sample) else best


def _score(sample: str, delimiter: str) -> float:
    rows = list(_reader(sample, delimiter))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, agreeing = widths.most_common(1)[0]
    cells = [cell for row in rows[:3] + rows[-10:] for cell in row[:50]]
    unsplit = sum(bool(re.search(r'[\t;,|"]', cell)) and not is_quantity(cell) for cell in cells)
    regularity = (widths.total() + agreeing / 2) / len(rows)
    return (
        regularity
        + _DELIMITERS[delimiter] * widths.total() / len(rows)
        + min(width, 10) / 50
        - unsplit / len(cells) / 2
    )


def _is_space_aligned(sample: str) -> bool:
    """Whether spaces separate the columns.

    This requires regular columns with numbers, because spaces also separate the words in a list of names.
    """
    rows = [[cell for cell in row if cell] for row in _reader(sample, " ")]
    widths = Counter(map(len, rows[1:]))
    if not widths:
        return False
    width, agreeing = widths.most_common(1)[0]
    has_values = any(map(is_quantity, rows[-1])) or '" "' in sample
    return (
        width > 2
        and agreeing >= 0.8 * widths.total()
        and has_values
        and max(map(len, rows[:-1])) >= width - 1
    )


def _check_quotes(text: str, name: str, delimiter: str) -> list[Note]:
    """Raise for a quote that is never closed, and return notes on quotes that look wrong."""
    reader = _reader(text, delimiter, strict=True)
    notes: dict[str, Note] = {}
    while True:
        line = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return list(notes.values())
        except csv.Error as error:
            if reader.line_num > line or "end of data" in str(error):
                raise UnreadableInput(
                    f'{name} has a quote (") on line {line} that is not closed, so what follows would be '
                    "read as one cell. Close or remove it."
                ) from error
            message = f"{name}: line {line} has text after a closing quote. The quotes were removed."
            notes.setdefault("stray", Note("stray-quote", message))
            continue
        if reader.line_num > line and any(_holds_rows(cell, len(row), delimiter) for cell in row):
            message = (
                f"{name}: a quoted cell runs from line {line} to {reader.line_num} and looks like "
                "several rows. If it is, remove the quotes."
            )
            notes.setdefault("rows", Note("quoted-rows", message, uncertain=True))


def _holds_rows(cell: str, width: int, delimiter: str) -> bool:
    return "\n" in cell and width > 1 and cell.count(delimiter) == cell.count("\n") * (width - 1)


def _split_large(text: str, delimiter: str) -> Grid | None:
    """Parse the rows of the usual width with Arrow, then insert the others. None if Arrow cannot."""
    if delimiter == " " or not delimiter.isascii() or f'{delimiter} "' in text:
        return None
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    width = Counter(map(len, islice(filter(None, _reader(text[:_HEAD], delimiter)), 500))).most_common(1)
    names = [str(at) for at in range(width[0][0] if width else 1)]
    odd: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = next(_reader(row.text, delimiter), [])
        return "skip" if len(odd) < _MAX_ODD_ROWS and row.actual_columns < 2 * len(names) + 50 else "error"

    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(text.encode()),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 21),
            arrow_csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
        )
    except pa.ArrowException:
        return None
    height = table.num_rows + len(odd)
    regular = np.delete(np.arange(height), list(odd)) if odd else slice(None)
    values, codes = [], np.zeros((len(names), height), np.int32)
    for at, column in enumerate(table.columns):
        texts, codes[at, regular] = _encode(column)
        values.append(texts)
    counts = np.full(height, len(names), np.int32)
    counts[list(odd)] = [len(row) for row in odd.values()]
    grid = Grid(values, codes, counts)
    return grid.with_rows(dict(odd)) if odd else grid


def _encode(column: Any) -> tuple[Sequence[str], Indices]:
    from pyarrow import compute

    texts = compute.utf8_trim_whitespace(column).combine_chunks()
    sample = texts[:: len(texts) // 300 + 1].to_pylist()
    if 2 * len(set(sample)) > len(sample) and is_worth_packing(len(texts), sample):
        packed, codes = distinct(Numerals.joined([Numerals.of([""]), Numerals.of_arrow(texts)]))
        return packed, codes[1:]
    encoded = texts.dictionary_encode()
    values: list[str] = encoded.dictionary.to_pylist()
    # Arrow's own conversion to NumPy imports pandas.
    codes = np.frombuffer(encoded.indices.buffers()[1] or b"", np.int32, len(encoded)) + 1
    if "" not in values:
        return ["", *values], codes
    blank = values.index("") + 1
    del values[blank - 1]
    return ["", *values], np.where(codes == blank, 0, codes - (codes > blank)).astype(np.int32)
