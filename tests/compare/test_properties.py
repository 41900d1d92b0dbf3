import json
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.evaluation.compare import compare_tables
from harmonizer.evaluation.compare.assignment import assign

CELLS = st.sampled_from(["", "0", "1", "2", "2.5", "-1e3", "a", "b", "A", "yes", "2020-01-01", "2020-13-45"])
TABLES = st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=8).map(
    lambda rows: pd.DataFrame(rows, columns=["p", "q", "r"])
)


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(1, 5))
def test_the_assignment_is_the_best_of_all(seed, rows, columns):
    scores = np.random.default_rng(seed).integers(0, 6, (rows, columns)).astype(float)
    square = np.pad(scores, [(0, 5 - rows), (0, 5 - columns)])
    best = max(square[range(5), order].sum() for order in permutations(range(5)))
    pairs = assign(scores)
    assert len(set(pairs.values())) == len(pairs)
    assert sum(scores[pair] for pair in pairs.items()) == pytest.approx(best)


@given(TABLES)
def test_any_table_is_perfect_against_its_own_rows_reversed(table):
    assert compare_tables(table, table[::-1]).yield_ == 1


@given(TABLES, TABLES)
def test_any_two_tables_get_scores_from_zero_to_one(truth, prediction):
    result = json.loads(json.dumps(compare_tables(truth, prediction).to_dict(), allow_nan=False))
    assert all(0 <= result[name] <= 1 for name in ("correctness", "completeness", "yield"))
