"""Grouping and sorting millions of rows by a whole number."""

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.int32]


def groups(keys: NDArray[np.integer]) -> tuple[Places, Places]:
    """Each row's group, numbered in order of appearance, and each group's first row.

    >>> [each.tolist() for each in groups(np.array([7, 3, 7, 5]))]
    [[0, 1, 0, 2], [0, 1, 3]]
    """
    rows, count = np.arange(len(keys), dtype=np.int32), int(keys.max(initial=0)) + 1
    if keys.min(initial=0) >= 0 and count <= len(keys) // 4:
        by_key = np.full(count, len(keys), np.int32)
        np.minimum.at(by_key, keys, rows)
        first_rows = np.sort(by_key[by_key < len(keys)])
        by_key[keys[first_rows]] = rows[: len(first_rows)]
        return by_key[keys], first_rows
    order, is_new = sorted_runs(keys)
    if not len(repeats := np.flatnonzero(~is_new)):
        return rows, rows
    again, run_starts = order[repeats], np.maximum.accumulate((repeats - 1) * is_new[repeats - 1])
    is_first = np.ones(len(keys), bool)
    is_first[again] = False
    codes = np.cumsum(is_first, dtype=np.int32)
    codes -= 1
    codes[again] = codes[order[run_starts]]
    return codes, rows[is_first]


def sorted_runs(keys: NDArray[np.integer]) -> tuple[Places, NDArray[np.bool_]]:
    """The rows in order of key and then of row, and which of them have another key than the one before.

    >>> [each.tolist() for each in sorted_runs(np.array([7, -3, 7]))]
    [[1, 0, 2], [True, True, False]]
    """
    low, bits = int(keys.min(initial=0)), len(keys).bit_length()
    if (keys[1:] >= keys[:-1]).all():
        order, in_order = np.arange(len(keys), dtype=np.int32), keys
    elif (int(keys.max(initial=0)) - low).bit_length() + bits < 64:
        # Sorting numbers is many times quicker than sorting their places, so each carries its row.
        in_order = np.subtract(keys, low, dtype=np.int64)
        in_order <<= bits
        in_order |= np.arange(len(keys), dtype=np.int32)
        in_order.sort()
        order = in_order.astype(np.int32) & (2**bits - 1)
        in_order >>= bits
    else:
        order = np.argsort(keys, kind="stable").astype(np.int32)
        in_order = keys[order]
    is_new = np.ones(len(keys), bool)
    is_new[1:] = in_order[1:] != in_order[:-1]
    return order, is_new


def pairs(codes: Places, count: int, kinds: Places) -> tuple[Places, Places, Places]:
    """Each row's pair of code and kind, and each pair's code and kind. Quick if most codes have one kind.

    >>> [each.tolist() for each in pairs(np.array([0, 1, 0]), 2, np.array([5, 5, 6]))]
    [[2, 1, 0], [0, 1, 0], [6, 5, 5]]
    """
    kind_of, own = np.zeros(count, np.int32), np.arange(count, dtype=np.int32)
    kind_of[codes] = kinds
    if not len(others := np.flatnonzero(kind_of[codes] != kinds)):
        return codes, own, kind_of
    further, firsts = groups(kinds[others].astype(np.int64) * count + codes[others])
    rows, examples = codes.copy(), others[firsts]
    rows[others] = count + further
    return rows, np.append(own, codes[examples]), np.append(kind_of, kinds[examples])
