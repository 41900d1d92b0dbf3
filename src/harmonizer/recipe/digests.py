"""Hashes of rows, by which a replay recognises them in another file."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from harmonizer.memo import remembered
from harmonizer.tables import Table


def text_digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) if text else 0


@remembered
def row_digests(table: Table, headers: tuple[str, ...]) -> NDArray[np.uint64]:
    """Hash each row's texts under some headers. It is a sum, so their order and blank cells do not count."""
    digests = np.zeros(table.row_count, np.uint64)
    for column in map(table.column, headers):
        digests += np.array(list(map(text_digest, column.values)), np.uint64)[column.codes]
    return digests


def line_digest(table: Table, line: int) -> str:
    """Hash the row on a line, as `row_digests` does all rows."""
    rows = np.flatnonzero(table.columns[0].lines == line).tolist()
    return f"{sum(text_digest(each.text(rows[0])) for each in table.columns) % 2**64:016x}" if rows else ""
