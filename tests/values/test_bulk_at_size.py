"""Arrow's paths for long columns give what the plain ones give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.recipe.output import as_text
from harmonizer.report.arrow_files import _number_cells
from harmonizer.values import bulk


@given(st.lists(st.text("0123456789.-+e_ x٣", max_size=5) | st.floats().map(repr), min_size=1))
def test_numbers_and_distinct_texts(texts):
    numbers, (values, codes) = bulk.floats(texts), bulk.distinct(texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "MANY", 1)
        np.testing.assert_array_equal(bulk.floats(texts), numbers)
        assert (bulk.distinct(texts)[0], bulk.distinct(texts)[1].tolist()) == (values, codes.tolist())


@given(st.lists(st.none() | st.integers(-(10**12), 10**12) | st.floats(-1e14, 1e14), min_size=1))
def test_numbers_are_written_alike(values):
    assert _number_cells(values).to_pylist() == list(map(as_text, values))
