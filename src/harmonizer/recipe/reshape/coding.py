"""Working on the codes of columns, so that no step handles texts row by row."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import distinct, groups
from harmonizer.errors import Rejected
from harmonizer.tables import Column, Indices, Note, Source, Table
from harmonizer.tables.origins import taken

Keys = NDArray[np.signedinteger]


def keys_of(parts: Sequence[tuple[NDArray[np.integer], int]]) -> Keys:
    """Combine several columns' codes, each given with its count, into one sort key per row."""
    kind = np.int32 if math.prod(count for _, count in parts) < 2**31 else np.int64
    keys: Keys = np.zeros(len(parts[0][0]), kind)
    size = 1
    for codes, count in parts:
        if size * count >= 2**62:
            known, keys = np.unique(keys, return_inverse=True)
            size = len(known)
        if count > 1:
            keys *= count
            keys += codes
            size *= count
    return keys


def coded(columns: Sequence[Column]) -> list[tuple[NDArray[np.integer], int]]:
    return [(column.codes, len(column.values)) for column in columns]


def combinations(columns: Sequence[Column]) -> tuple[list[tuple[str, ...]], Indices]:
    """The distinct combinations of the columns' texts, and each row's."""
    if len(columns) == 1:
        return [(text,) for text in columns[0].values], columns[0].codes
    codes, first_rows = groups(keys_of(coded(columns)))
    parts = [[column.values[code] for code in column.codes[first_rows].tolist()] for column in columns]
    return list(zip(*parts, strict=True)), codes


def derived(name: str, texts: Sequence[str], codes: Indices, origin: Column | None = None) -> Column:
    """A column whose rows hold `texts[codes]`, traced to the cells of `origin`."""
    values, places = distinct(texts)
    if len(values) < len(texts):
        codes = taken(places, codes)
    if origin is None:
        return Column(name, values, codes, np.zeros(len(codes), np.int32), (Source("", "", 1),))
    return Column(name, values, codes, origin.lines, origin.sources, origin.source_codes)


def extended(table: Table, *columns: Column, notes: Sequence[Note] = ()) -> Table:
    for column in columns:
        if column.name in table.by_name:
            raise Rejected(f"{table.name} already has a column {column.name!r}. Choose another name.")
    return replace(table, columns=table.columns + columns, notes=(*table.notes, *notes))
