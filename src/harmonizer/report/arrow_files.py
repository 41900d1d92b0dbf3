"""Write millions of rows as CSV and Parquet, through Arrow: every slot, and only the complete rows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.report.data_files import BLOCK_ROWS, csv_cell, csv_line
from harmonizer.tables import Indices

if TYPE_CHECKING:
    import pyarrow as pa


def write_full_csv(output: Output, path: Path) -> None:
    import pyarrow.compute as pc

    columns = [output.column(slot) for slot in output.interface.slots]
    cells_of = list(map(_cells, columns))
    rows, ends = np.flatnonzero(output.complete), "," * (len(columns) - 1) + "\n"
    with path.open("wb") as stream:
        stream.write(f"{csv_line(output.interface.slots)}\n".encode())
        for start in range(0, len(rows), BLOCK_ROWS):
            block = rows[start : start + BLOCK_ROWS]
            # A block mostly has one site and depth, which are then joined once, and not for each row.
            parts: list[pa.Array | str] = [""]
            for cells, column, end in zip(cells_of, columns, ends, strict=True):
                codes = column.codes[block]
                if column is columns[0] or (codes != codes[0]).any():
                    parts += [cells(codes), end]
                else:
                    parts[-1] += cells(codes[:1])[0].as_py() + end
            lines = pc.binary_join_element_wise(*parts[1:], "")
            # The lines already lie end to end in one buffer.
            stream.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])


def _cells(column: OutputColumn) -> Callable[[Indices], pa.Array]:
    """A function from codes to CSV cells. Readings are formatted block by block, to spare memory."""
    import pyarrow as pa

    if _is_float(column) and len(column.values) > BLOCK_ROWS:
        return partial(_number_cells, column)
    texts = list(map(csv_cell, column.texts)) if column.slot.type == "string" else column.texts
    return partial(pa.Array.take, pa.array(texts, pa.string()))


def _is_float(column: OutputColumn) -> bool:
    return column.slot.type == "float" and not column.slot.multivalued


def _number_cells(column: OutputColumn, codes: Indices) -> pa.Array:
    """Arrow writes the same digits as Python, except where either takes to an exponent."""
    import pyarrow as pa
    import pyarrow.compute as pc

    numbers = column.numbers[codes]
    is_odd = (np.abs(numbers) < 1e-4) | (np.abs(numbers) >= 1e9)
    odd = pa.array([as_text(column.values[code]) for code in codes[is_odd].tolist()], pa.string())
    texts = pa.array(numbers, from_pandas=True).cast(pa.string()).fill_null("")
    return pc.replace_with_mask(texts, pa.array(is_odd), odd) if len(odd) else texts


def write_parquet(output: Output, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = [output.column(slot) for slot in output.interface.slots]
    typed = [_typed(column) for column in columns]
    schema = pa.schema([(column.slot.name, each.type) for column, each in zip(columns, typed, strict=True)])
    rows = np.flatnonzero(output.complete)
    repetitive = [column.slot.name for column in columns if len(column.values) <= BLOCK_ROWS]
    with pq.ParquetWriter(path, schema, use_dictionary=repetitive) as writer:
        for start in range(0, len(rows), 5 * BLOCK_ROWS):
            block = rows[start : start + 5 * BLOCK_ROWS]
            cells = [each.take(column.codes[block]) for each, column in zip(typed, columns, strict=True)]
            writer.write_table(pa.Table.from_arrays(cells, schema=schema))


def _typed(column: OutputColumn) -> pa.Array:
    import pyarrow as pa
    import pyarrow.compute as pc

    if column.slot.multivalued:
        return pa.array([as_text(value) or None for value in column.values], pa.string())
    if _is_float(column):
        return pa.array(column.numbers, from_pandas=True)
    kind = {"integer": pa.int64(), "boolean": pa.bool_()}.get(column.slot.type, pa.string())
    values = pa.array(list(column.values), kind)
    is_utc = column.slot.type == "datetime" and pc.all(pc.ends_with(values, "Z"), min_count=0).as_py()
    return values.cast(pa.timestamp("ms", "UTC")) if is_utc else values
