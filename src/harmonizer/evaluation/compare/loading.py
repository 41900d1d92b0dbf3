"""Read a table with no clean-up, so that its faults count in the score."""

import io
import os
from pathlib import Path

import pandas as pd

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.evaluation.compare.cells import Cells, parse_cells

TableSource = str | os.PathLike[str] | pd.DataFrame


def load_columns(source: TableSource) -> list[Cells]:
    """Read a file's or a frame's columns. An empty file has none."""
    frame = source if isinstance(source, pd.DataFrame) else _read(Path(source))
    columns: dict[str, Cells] = {}
    for position, header in enumerate(frame.columns):
        name = "" if pd.isna(header) else str(header).strip()
        if not name or name in columns:
            name = f"{name} (column {position + 1})".strip()
        columns[name] = parse_cells(name, frame.iloc[:, position])
    return list(columns.values())


def _read(path: Path) -> pd.DataFrame:
    if not path.is_file():
        raise NotFound(f"There is no file {str(path)!r}.")
    suffix = path.suffix.lower()
    try:
        if suffix == ".parquet":
            return pd.read_parquet(path)
        if suffix in (".xlsx", ".xls", ".ods"):
            grid = pd.read_excel(path, engine="calamine", header=None, dtype=str, keep_default_na=False)
        else:
            grid = _read_text(path.read_bytes(), path.name)
    except pd.errors.EmptyDataError:
        return pd.DataFrame()
    except Exception as error:  # Each reader has errors of its own.
        raise UnreadableInput(
            f"Cannot read {path} ({str(error).strip()}). Give CSV, Parquet or Excel with one header row."
        ) from error
    return grid.iloc[1:].set_axis(list(grid.iloc[0]), axis="columns") if len(grid) else grid


def _read_text(content: bytes, name: str) -> pd.DataFrame:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        from harmonizer.tables.decoding import decode

        text = decode(content, name)[0]
    header = text[:100_000].lstrip("\r\n").partition("\n")[0]
    delimiter = max(",\t;", key="".join(header.split('"')[::2]).count)
    return pd.read_csv(io.StringIO(text), sep=delimiter, header=None, dtype=str, na_filter=False)
