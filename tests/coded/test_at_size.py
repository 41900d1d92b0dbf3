"""The paths for long columns give what the plain ones give."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer import coded
from harmonizer.coded import Numerals
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.report.arrow_files import _number_cells
from harmonizer.values import bulk


@given(st.lists(st.text("0123456789.-+e_ x٣", max_size=5) | st.floats().map(repr), min_size=1))
def test_numbers_and_distinct_texts(texts):
    numbers, (values, codes) = bulk.floats(texts), coded.distinct(texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "MANY", 1)
        patch.setattr(bulk, "_BLOCK", 3)
        patch.setattr(coded.texts, "_HASHED", 1)
        np.testing.assert_array_equal(bulk.floats(texts), numbers)
        assert (coded.distinct(texts)[0], coded.distinct(texts)[1].tolist()) == (values, codes.tolist())


@given(st.lists(st.none() | st.integers(-(10**12), 10**12) | st.floats(-1e14, 1e14), min_size=1))
def test_numbers_are_written_alike(values):
    codes = np.arange(len(values), dtype=np.int32)
    assert _number_cells(OutputColumn(None, values, codes), codes).to_pylist() == list(map(as_text, values))


def test_texts_with_one_hash_stay_apart(monkeypatch):
    class Colliding(str):
        def __hash__(self):
            return 1

    monkeypatch.setattr(coded.texts, "_HASHED", 1)
    values, codes = coded.distinct(list(map(Colliding, "abab")))
    assert (values, codes.tolist()) == (["a", "b"], [0, 1, 0, 1])


@given(
    st.lists(st.integers(0, 5) | st.integers(-(2**62), 2**62))
    | st.lists(st.integers(-9, 40))
    | st.lists(st.integers(0, 1), min_size=9)
)
def test_groups_are_numbered_in_order_of_appearance(keys):
    known = list(dict.fromkeys(keys))
    codes, first_rows = coded.groups(np.array(keys, np.int64))
    assert codes.tolist() == list(map(known.index, keys))
    assert first_rows.tolist() == list(map(keys.index, known))


DECIMALS = st.from_regex(r"-?[0-9]{1,17}(\.[0-9]{1,20})?", fullmatch=True) | st.from_regex(
    r"-?[01]\.?[05]{0,3}", fullmatch=True
)
TEXTS = st.lists(DECIMALS | st.text("019.-+e ,x٣\n", max_size=4))


@given(TEXTS, TEXTS)
def test_packed_texts_are_the_texts_as_written(first, second):
    texts, packed = first + second, Numerals.joined([Numerals.of(first), Numerals.of(second)])
    assert list(packed) == texts
    np.testing.assert_array_equal(bulk.floats(packed), bulk.floats(texts))
    assert list(coded.distinct(packed)[0]) == list(dict.fromkeys(texts))
    assert coded.places_of(packed, second) == [at for at, text in enumerate(texts) if text in second]


def test_long_decimals_keep_every_digit():
    random = np.random.default_rng(1)
    digits, places = (
        random.integers(-(10**16), 10**16, 5000) // 10 ** random.integers(0, 4, 5000),
        random.integers(0, 20, 5000),
    )
    texts = [f"{Decimal(int(each)).scaleb(-int(at)):f}" for each, at in zip(digits, places, strict=True)]
    packed = Numerals.of(texts)
    assert list(packed) == texts and len(packed.others) < len(texts) / 2
    assert bulk.floats(packed).tolist() == list(map(float, texts))


def test_packed_numbers_are_rounded_as_python_rounds():
    random = np.random.default_rng(1)
    halves = (random.integers(10**11, 10**12, 5000) + 0.5) / 10.0 ** random.integers(0, 17, 5000)
    powers = 10.0 ** np.arange(-6, 14)
    numbers = np.concatenate(
        [
            halves,
            -halves * 1.1,
            random.uniform(0, 60, 5000).round(3) * 0.01,
            powers,
            np.nextafter(powers, 0),
            [0, -0.0, np.inf],
        ]
    )
    assert list(Numerals.rounded(numbers, 12)) == [f"{each:.12g}" for each in numbers.tolist()]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2))))
def test_each_row_has_its_own_pair(rows):
    codes, kinds = np.array(rows, np.int32).reshape(-1, 2).T
    pair, code_of, kind_of = coded.pairs(codes, 5, kinds)
    assert list(zip(code_of[pair], kind_of[pair], strict=True)) == rows
    assert len(set(pair.tolist())) == len(set(rows))
