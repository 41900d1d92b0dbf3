import numpy as np
import pandas as pd
import pytest

from harmonizer.evaluation.compare import compare_tables
from harmonizer.evaluation.compare.formats import as_text

WATER = "volumetric_water_content_m3_m3"


@pytest.fixture
def truth():
    times = pd.date_range("2021-06-01", periods=50, freq="h", tz="UTC")
    index = pd.MultiIndex.from_product(
        [times, ["A", "B"], [0.1, 0.3]], names=["datetime_UTC", "site_id", "depth_m"]
    )
    water = np.random.default_rng(0).uniform(0.1, 0.4, len(index)).round(4)
    return index.to_frame(index=False).assign(replicate=None, **{WATER: water}, water_potential_kPa=None)


def levels(truth, prediction):
    return list(compare_tables(truth, prediction).ladder.levels.values())


def test_the_same_readings_reach_the_top(truth):
    nearly = truth.assign(**{WATER: truth[WATER] * (1 + 1e-7)}).sample(frac=1, random_state=0)
    ladder = compare_tables(truth, nearly).ladder
    assert list(ladder.levels.values()) == [1, 1, 1, 1]
    assert (ladder.null_agreement, ladder.time_shift_hours, ladder.unit_factors) == (1, None, {})


@pytest.mark.parametrize("names", [{"A": "north", "B": "south"}, {"A": "B", "B": "A"}])
def test_other_site_names_fail_only_the_strict_level(truth, names):
    comparison = compare_tables(truth, truth.assign(site_id=truth.site_id.map(names)))
    assert list(comparison.ladder.levels.values()) == [1, 1, 1, 0]
    assert comparison.ladder.sites == names
    assert comparison.yield_ < 1


def test_merged_sites_cannot_be_reconciled(truth):
    assert levels(truth, truth.assign(site_id="A")) == [1, 1, 0.5, 0.5]


def test_duplicate_readings_count_once(truth):
    assert levels(truth, pd.concat([truth, truth]))[3] == pytest.approx(2 / 3)


def test_a_time_shift_and_unit_factors_are_named_together(truth):
    wrong = truth.assign(
        datetime_UTC=truth.datetime_UTC - pd.Timedelta(hours=6.5),
        depth_m=truth.depth_m * 100,
        **{WATER: truth[WATER] * 100},
    )
    comparison = compare_tables(truth, wrong)
    assert comparison.ladder.time_shift_hours == -6.5
    assert comparison.ladder.unit_factors == {"depth_m": 100, WATER: 100}
    assert "off by -6.5 hours" in as_text(comparison)


def test_shuffled_values_keep_only_their_distribution_and_are_no_shift(truth):
    wrong = truth.assign(**{WATER: np.random.default_rng(1).permutation(truth[WATER])})
    ladder = compare_tables(truth, wrong).ladder
    assert (ladder.distribution, ladder.time_shift_hours) == (1, None)
    assert ladder.any_site.f1 < 0.1


def test_times_still_count_where_depths_are_blank(truth):
    surface = truth.assign(depth_m=None)
    assert levels(surface, surface) == [1, 1, 1, 1]
    assert levels(surface, surface.assign(datetime_UTC=truth.datetime_UTC + pd.Timedelta(days=9))) == [
        1,
        0,
        0,
        0,
    ]


def test_no_readings_reach_no_level(truth):
    assert levels(truth, truth[:0]) == levels(truth, pd.DataFrame()) == [0, 0, 0, 0]
