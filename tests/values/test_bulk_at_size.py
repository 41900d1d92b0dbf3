"""Arrow's paths for long columns give what the plain ones give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.report.arrow_files import _number_cells
from harmonizer.values import bulk


@given(st.lists(st.text("0123456789.-+e_ x٣", max_size=5) | st.floats().map(repr), min_size=1))
def test_numbers_and_distinct_texts(texts):
    numbers, (values, codes) = bulk.floats(texts), bulk.distinct(texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "MANY", 1)
        patch.setattr(bulk, "_BLOCK", 3)
        np.testing.assert_array_equal(bulk.floats(texts), numbers)
        assert (bulk.distinct(texts)[0], bulk.distinct(texts)[1].tolist()) == (values, codes.tolist())


@given(st.lists(st.none() | st.integers(-(10**12), 10**12) | st.floats(-1e14, 1e14), min_size=1))
def test_numbers_are_written_alike(values):
    codes = np.arange(len(values), dtype=np.int32)
    assert _number_cells(OutputColumn(None, values, codes), codes).to_pylist() == list(map(as_text, values))


def test_texts_with_one_hash_stay_apart(monkeypatch):
    class Colliding(str):
        def __hash__(self):
            return 1

    monkeypatch.setattr(bulk, "MANY", 1)
    values, codes = bulk.distinct(list(map(Colliding, "abab")))
    assert (values, codes.tolist()) == (["a", "b"], [0, 1, 0, 1])


@given(st.lists(st.integers(0, 5) | st.integers(-(2**62), 2**62)))
def test_groups_are_numbered_in_order_of_appearance(keys):
    known = list(dict.fromkeys(keys))
    codes, first_rows = bulk.groups(np.array(keys, np.int64))
    assert codes.tolist() == list(map(known.index, keys))
    assert first_rows.tolist() == list(map(keys.index, known))
