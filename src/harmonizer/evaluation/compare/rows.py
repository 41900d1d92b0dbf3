"""Align the rows of two tables on a key, with rows that share one taken as a multiset."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from harmonizer.evaluation.compare.agreement import Pair, Rows
from harmonizer.evaluation.compare.cells import Integers

Tokens = tuple[Integers, Integers]
"""A token for each row of the truth, and for each of the prediction."""


def combined(parts: Sequence[Tokens]) -> Tokens:
    """Merge several tokens per row into one, numbered from 0. Rows that are equal in every part share it."""
    split = len(parts[0][0])
    groups = np.zeros(split + len(parts[0][1]), np.int64)
    for part in parts:
        codes, distinct = pd.factorize(np.concatenate(part), use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0].astype(np.int64)
    return groups[:split], groups[split:]


def align(tokens: Tokens) -> Rows:
    """Pair rows with equal tokens, in order: first with first, second with second, and so on."""
    turns = _occurrence_numbers(tokens[0]), _occurrence_numbers(tokens[1])
    ours, theirs = combined([tokens, turns])
    partner = np.full(len(ours) + len(theirs), -1)
    partner[theirs] = np.arange(len(theirs))
    found = np.flatnonzero(partner[ours] >= 0)
    return found, partner[ours[found]]


def overlap(tokens: Tokens) -> float:
    """Return the share of the shorter column that the other also holds, in any order."""
    ours, theirs = combined([tokens])
    size = len(ours) + len(theirs)
    shared = np.minimum(np.bincount(ours, minlength=size), np.bincount(theirs, minlength=size)).sum()
    return float(shared / max(min(len(ours), len(theirs)), 1))


def has_duplicates(keys: Tokens) -> bool:
    return any(len(pd.unique(side)) < len(side) for side in keys)


def align_by_content(keys: Tokens, pairs: Sequence[Pair]) -> Rows:
    """Align rows by key. Among rows that share a key, pair those that agree in most columns."""
    scored = [(overlap(combined([keys, tokens := pair.row_tokens()])), tokens) for pair in pairs]
    columns = [tokens for share, tokens in sorted(scored, key=lambda each: -each[0]) if share]
    # In order of size, so that nearly equal numbers meet when all else is equal.
    ours = np.lexsort([*(pair.truth.numbers[pair.truth.codes] for pair in pairs[::-1]), keys[0]])
    theirs = np.lexsort([*(pair.prediction.numbers[pair.prediction.codes] for pair in pairs[::-1]), keys[1]])
    found = [(ours[:0], theirs[:0])]
    for count in range(len(columns), -1, -1):
        if len(ours) and len(theirs):
            left, right = align(
                combined([(one[ours], other[theirs]) for one, other in (keys, *columns[:count])])
            )
            found.append((ours[left], theirs[right]))
            ours, theirs = np.delete(ours, left), np.delete(theirs, right)
    truth_rows, predicted_rows = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(truth_rows)
    return truth_rows[order], predicted_rows[order]


def _occurrence_numbers(tokens: Integers) -> Integers:
    return pd.Series(tokens).groupby(tokens, sort=False).cumcount().to_numpy().astype(np.int64)
