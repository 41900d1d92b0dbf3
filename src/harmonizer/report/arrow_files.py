"""Write millions of rows as CSV and Parquet, through Arrow: every slot, and only the complete rows."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.report.data_files import BLOCK_ROWS, csv_cell, csv_line

if TYPE_CHECKING:
    import pyarrow as pa


def write_full_csv(output: Output, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.compute as pc

    columns = [output.column(slot) for slot in output.interface.slots]
    texts = [pa.array(_cells(column), pa.string()) for column in columns]
    texts[-1] = pc.binary_join_element_wise(texts[-1], "\n", "")
    rows = np.flatnonzero(output.complete)
    with path.open("wb") as stream:
        stream.write(f"{csv_line(output.interface.slots)}\n".encode())
        for start in range(0, len(rows), 4 * BLOCK_ROWS):
            block = rows[start : start + 4 * BLOCK_ROWS]
            cells = (each.take(column.codes[block]) for each, column in zip(texts, columns, strict=True))
            lines = pc.binary_join_element_wise(*cells, ",")
            # The lines already lie end to end in one buffer.
            stream.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])


def _cells(column: OutputColumn) -> Any:
    if column.slot.type == "datetime":
        return [value or "" for value in column.values]
    if column.slot.type == "float" and not column.slot.multivalued and not column.slot.null_words:
        return _number_cells(column.values)
    texts = list(map(as_text, column.values))
    return list(map(csv_cell, texts)) if column.slot.type == "string" else texts


def _number_cells(values: Sequence[Any]) -> pa.Array:
    """Arrow writes the same digits as Python, except where either takes to an exponent."""
    import pyarrow as pa
    import pyarrow.compute as pc

    numbers = pa.array(np.array(values, float), from_pandas=True)
    sizes = np.abs(numbers.to_numpy(False))
    is_odd = (sizes < 1e-4) | (sizes >= 1e9)
    odd = pa.array([as_text(values[at]) for at in np.flatnonzero(is_odd).tolist()], pa.string())
    return pc.replace_with_mask(numbers.cast(pa.string()).fill_null(""), pa.array(is_odd), odd)


def write_parquet(output: Output, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = [output.column(slot) for slot in output.interface.slots]
    typed = [_typed(column) for column in columns]
    schema = pa.schema([(column.slot.name, each.type) for column, each in zip(columns, typed, strict=True)])
    rows = np.flatnonzero(output.complete)
    with pq.ParquetWriter(
        path, schema, use_dictionary=[each.name for each in schema if each.type != typed[0].type]
    ) as writer:
        for start in range(0, len(rows), 20 * BLOCK_ROWS):
            block = rows[start : start + 20 * BLOCK_ROWS]
            cells = [each.take(column.codes[block]) for each, column in zip(typed, columns, strict=True)]
            writer.write_table(pa.Table.from_arrays(cells, schema=schema))


def _typed(column: OutputColumn) -> pa.Array:
    import pyarrow as pa

    if column.slot.multivalued:
        return pa.array([as_text(value) or None for value in column.values], pa.string())
    kind = {"float": pa.float64(), "integer": pa.int64(), "boolean": pa.bool_()}.get(
        column.slot.type, pa.string()
    )
    values = pa.array(column.values, kind)
    is_utc = column.slot.type == "datetime" and all(str(each)[-1] == "Z" for each in column.values if each)
    return values.cast(pa.timestamp("ms", "UTC")) if is_utc else values
