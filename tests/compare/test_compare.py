import numpy as np
import pandas as pd
import pytest

from harmonizer.errors import HarmonizerError
from harmonizer.evaluation.compare import compare_tables

ROWS = 500


@pytest.fixture
def truth():
    random = np.random.default_rng(1)
    income = random.normal(30_000, 500, ROWS).round(2)
    income[7] = 9_999_999
    return pd.DataFrame(
        {
            "id": np.arange(1, ROWS + 1),
            "sex": random.choice(["Male", "Female"], ROWS),
            "smokes": random.choice(["Yes", "No"], ROWS),
            "region": random.choice(["North", "South", "East", None], ROWS),
            "children": random.integers(0, 10, ROWS),
            "flag": (random.random(ROWS) < 0.04).astype(int),
            "bmi": random.normal(25, 4, ROWS),
            "height": random.normal(170, 9, ROWS).round(1),
            "income": income,
            "remark": [f"text {number}" for number in random.permutation(ROWS)],
            "seen": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 5, ROWS), "D"),
        }
    )


def shuffled(frame):
    return frame.sample(frac=1, random_state=2)


def wrong_columns(comparison):
    return [column.truth for column in comparison.columns if not column.correct]


RIGHT = {
    "identical": lambda t: t,
    "rows and columns reordered": lambda t: shuffled(t)[t.columns[::-1]],
    "every column renamed": lambda t: shuffled(t).set_axis([f"v{n}" for n in range(t.shape[1])], axis=1),
    "text keys": lambda t: t.assign(id=t.id.astype(str)),
    "float keys": lambda t: t.assign(id=t.id.astype(float)),
    "padded keys": lambda t: t.assign(id=t.id.map("{:05}".format)),
    "rounded to one decimal": lambda t: t.assign(bmi=t.bmi.round(1)),
    "abbreviated": lambda t: t.assign(sex=t.sex.str[0]),
    "coded": lambda t: t.assign(sex=t.sex.map({"Male": 1, "Female": 2})),
    "relabelled": lambda t: t.assign(region=t.region.map({"North": "z1", "South": "z2", "East": "z3"})),
    "yes as true": lambda t: t.assign(smokes=t.smokes == "Yes", flag=t.flag.astype(bool)),
    "times in another zone": lambda t: t.assign(
        seen=t.seen.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")
    ),
    "an extra column": lambda t: t.assign(note="x"),
}


@pytest.mark.parametrize("change", RIGHT)
def test_another_form_of_the_truth_is_perfect(truth, change):
    comparison = compare_tables(truth, RIGHT[change](truth))
    assert (wrong_columns(comparison), comparison.yield_) == ([], 1)


WRONG = {
    "nearly all blank": ("bmi", lambda t: t.bmi.where(t.id <= 5)),
    "labels swapped": ("sex", lambda t: t.sex.map({"Male": "Female", "Female": "Male"})),
    "labels swapped in lower case": ("sex", lambda t: t.sex.map({"Male": "female", "Female": "male"})),
    "abbreviations swapped": ("sex", lambda t: t.sex.map({"Male": "F", "Female": "M"})),
    "yes as zero": ("smokes", lambda t: (t.smokes == "No").astype(int)),
    "categories merged": ("region", lambda t: t.region.map({"North": "a", "South": "a", "East": "b"})),
    "blanks filled": ("region", lambda t: t.region.fillna("West")),
    "counts rescaled": ("children", lambda t: 10 * t.children + 3),
    "counts made fractions": ("children", lambda t: t.children + 0.01),
    "rare flag all zero": ("flag", lambda t: 0),
    "rare flag all blank": ("flag", lambda t: None),
    "flag inverted": ("flag", lambda t: 1 - t.flag),
    "offset beside an outlier": ("income", lambda t: t.income + 100),
    "unrelated distinct strings": ("remark", lambda t: [f"other {n}x" for n in t.id]),
    "factor with one text cell": ("bmi", lambda t: (t.bmi * 100).astype(object).where(t.id > 1, "oops")),
    "rounded too far": ("bmi", lambda t: t.bmi.round()),
    "cut off, not rounded": ("bmi", lambda t: np.floor(t.bmi * 10) / 10),
    "dates moved": ("seen", lambda t: t.seen + pd.Timedelta(days=100)),
    "one cell": ("height", lambda t: t.height.where(t.id != 3, 1.0)),
}


@pytest.mark.parametrize("change", WRONG)
def test_a_wrong_column_loses_marks(truth, change):
    name, values = WRONG[change]
    comparison = compare_tables(truth, shuffled(truth.assign(**{name: values})))
    assert wrong_columns(comparison) == [name]
    assert (comparison.correctness, comparison.completeness) == (0.9, 1)


def test_missing_rows_cost_completeness(truth):
    comparison = compare_tables(truth, truth[:5])
    assert (comparison.completeness, comparison.rows.precision) == (0.01, 1)


def test_duplicated_rows_cost_correctness(truth):
    comparison = compare_tables(truth, pd.concat([truth, truth]))
    assert (comparison.correctness, comparison.completeness) == (0.5, 1)


def test_an_unrelated_column_of_the_same_distribution_is_not_paired(truth):
    other = truth.drop(columns=["bmi", "flag"]).assign(
        x=truth.bmi.to_numpy()[::-1], y=truth.flag.to_numpy()[::-1]
    )
    comparison = compare_tables(truth, other)
    assert (comparison.completeness, comparison.extra_columns) == (0.8, ("x", "y"))


@pytest.mark.parametrize("suffix", ["", "_value"])
def test_columns_under_each_others_names_are_wrong(truth, suffix):
    swapped = truth.rename(columns={"bmi": f"height{suffix}", "height": f"bmi{suffix}"})
    assert wrong_columns(compare_tables(truth, swapped)) == ["bmi", "height"]


def test_content_decides_between_similar_names():
    truth = pd.DataFrame({"id": range(4), "score_a": [1.5, 2.5, 3.5, 4.5], "score_b": [9.5, 7.5, 8.5, 6.5]})
    comparison = compare_tables(truth, truth.set_axis(["id", "score_2", "score_1"], axis=1))
    assert [column.prediction for column in comparison.columns] == ["score_2", "score_1"]


def test_a_lower_bar_still_holds_for_each_category(truth):
    nearly = truth.assign(flag=0, height=truth.height.where(truth.id != 3, 1.0))
    assert wrong_columns(compare_tables(truth, nearly, agreement=0.95)) == ["flag"]


def test_identifiers_and_constants_are_never_relabelled():
    truth = pd.DataFrame(
        {"n": range(6), "plot_id": list("aabbcc"), "land": "Peru", "big": 10**9 + np.arange(6)}
    )
    other = truth.assign(plot_id=list("xxyyzz"), land="Chile", big=truth.big + 1)
    assert wrong_columns(compare_tables(truth, other)) == ["plot_id", "land", "big"]


def test_long_and_padded_keys_stay_apart():
    truth = pd.DataFrame({"id": ["7", "07", "12345678901234567", "12345678901234568"], "x": [1, 2, 3, 4]})
    assert compare_tables(truth, truth.assign(x=[2, 1, 3, 4]), ["id"]).yield_ == 0
    assert compare_tables(truth, truth.assign(x=[1, 2, 4, 3]), ["id"]).yield_ == 0


@pytest.mark.parametrize(
    ("name", "values", "diagnosis"),
    [
        ("bmi", lambda t: t.bmi * 100, "100 times the truth"),
        ("income", lambda t: t.income + 100, "off by +100"),
        ("seen", lambda t: t.seen - pd.Timedelta(hours=7), "off by -7 hours"),
        ("sex", WRONG["labels swapped"][1], "Male as Female"),
    ],
)
def test_a_uniform_fault_is_named(truth, name, values, diagnosis):
    columns = compare_tables(truth, truth.assign(**{name: values})).columns
    assert diagnosis in next(column.diagnosis for column in columns if column.truth == name)


def test_a_composite_key_is_inferred_and_found_under_other_names(truth):
    waves = truth.assign(id=truth.id // 2)
    waves.insert(1, "wave", truth.id % 2)
    comparison = compare_tables(waves, shuffled(waves).rename(columns={"id": "person", "wave": "round"}))
    assert (comparison.key, comparison.yield_) == ({"id": "person", "wave": "round"}, 1)


@pytest.mark.parametrize("change", ["every column renamed", "rounded to one decimal", "relabelled", "coded"])
def test_rows_that_share_a_key_are_a_multiset(truth, change):
    shared = truth.assign(id=truth.id // 10)
    assert compare_tables(shared, shuffled(RIGHT[change](shared)), ["id"]).yield_ == 1


def test_one_wrong_cell_among_shared_keys_is_one_error(truth):
    shared = truth.assign(id=truth.id // 10)
    comparison = compare_tables(
        shared, shuffled(shared.assign(bmi=shared.bmi.where(truth.id != 3, 1.0))), ["id"]
    )
    assert {column.truth: column.wrong for column in comparison.columns if column.wrong} == {"bmi": 1}


def test_a_table_with_no_key_is_aligned_by_content(truth):
    measures = truth[["bmi", "height"]]
    assert compare_tables(measures, shuffled(measures)).yield_ == 1
    assert compare_tables(measures, measures.assign(bmi=measures.bmi.to_numpy()[::-1])).yield_ < 1


def test_no_output_scores_zero(truth):
    for nothing in pd.DataFrame(), truth[:0], truth.drop(columns="id"):
        assert compare_tables(truth, nothing).yield_ == 0


def test_an_unknown_key_is_refused(truth):
    with pytest.raises(HarmonizerError, match="Did you mean 'id'"):
        compare_tables(truth, truth, ["idd"])
