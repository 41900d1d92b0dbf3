"""The match ladder for soil moisture: ever stricter tests, which show where readings go wrong."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from harmonizer.evaluation.compare.agreement import Rows
from harmonizer.evaluation.compare.assignment import assign
from harmonizer.evaluation.compare.cells import BLANK, Cells, Floats
from harmonizer.evaluation.compare.result import Counts, Ladder
from harmonizer.evaluation.compare.rows import align, combined

TIME, SITE, DEPTH, REPLICATE = SOIL_KEY = ("datetime_UTC", "site_id", "depth_m", "replicate")
VARIABLES = ("volumetric_water_content_m3_m3", "gravimetric_water_content_gH2O_gs", "water_potential_kPa")
RELATIVE = 1e-5
LONGEST_SHIFT = 14 * 3600
ANY_SITE = ("variable", "time", "depth")
Table = Mapping[str, Cells]


def is_soil(truth: Sequence[Cells]) -> bool:
    names = {each.name for each in truth}
    return names >= set(SOIL_KEY) and not names.isdisjoint(VARIABLES)


def score_ladder(truth: Table, prediction: Table, rows: Rows) -> Ladder:
    """Score each level. Both tables use the truth's column names, and `rows` are aligned on the whole key."""
    ours, theirs = _readings(truth), _readings(prediction)

    def counts(predicted: pd.DataFrame, *by: str) -> Counts:
        return Counts(len(ours), len(theirs), len(_matched(ours, predicted, by)[0]))

    sites = _match_sites(ours, theirs)
    factors, rescaled = _unit_factors(ours, theirs)
    our_names, their_names = _site_names(truth), _site_names(prediction)
    # A name that was given to another site must not also match as itself.
    renamed = np.array([sites.get(site, ~site) for site in theirs["site"].tolist()], np.int64)
    strict = counts(theirs, *ANY_SITE, "site")
    reconciled = counts(theirs.assign(site=renamed), *ANY_SITE, "site")
    if reconciled.matched <= strict.matched:
        reconciled, sites = strict, {}
    return Ladder(
        distribution=_distribution(ours, theirs),
        any_site=counts(theirs, *ANY_SITE),
        sites_reconciled=reconciled,
        strict=strict,
        null_agreement=_null_agreement(truth, prediction, rows),
        sites={our_names[our]: their_names.get(their, "") for their, our in sites.items() if our != their},
        time_shift_hours=_time_shift(ours, rescaled),
        unit_factors=factors,
    )


def _readings(table: Table) -> pd.DataFrame:
    """Make one row for each value that is not blank. Text in place of a number matches nothing."""
    length = max(map(len, table.values()), default=0)
    time, site, depth = (table.get(name) for name in (TIME, SITE, DEPTH))
    where = pd.DataFrame(
        {
            "time": time.seconds[time.codes] if time else np.full(length, np.nan),
            "site": site.row_tokens if site else np.zeros(length, np.int64),
            "depth": depth.numbers[depth.codes].round(6) if depth else np.full(length, np.nan),
        }
    )
    parts = [
        where.assign(variable=index, value=cells.numbers[cells.codes])[cells.row_tokens != BLANK]
        for index, name in enumerate(VARIABLES)
        if (cells := table.get(name))
    ]
    return pd.concat([where.assign(variable=0, value=0.0)[:0], *parts], ignore_index=True)


def _matched(ours: pd.DataFrame, theirs: pd.DataFrame, by: Sequence[str]) -> Rows:
    """Pair the readings that agree in the fields `by` and nearly in value. Each is used once."""
    groups = np.concatenate(combined([(ours[name].to_numpy(), theirs[name].to_numpy()) for name in by]))
    values = np.concatenate([ours["value"], theirs["value"]])
    order = np.lexsort([values, groups])
    continues = np.zeros(len(order), bool)
    continues[1:] = (np.diff(groups[order]) == 0) & _close(values[order][1:], values[order][:-1])
    runs, is_ours = np.cumsum(~continues), order < len(ours)
    left, right = align((runs[is_ours], runs[~is_ours]))
    left, right = order[is_ours][left], order[~is_ours][right]
    close = _close(values[left], values[right])
    return left[close], right[close] - len(ours)


def _close(one: Floats, other: Floats) -> np.typing.NDArray[np.bool_]:
    return np.isclose(other, one, rtol=RELATIVE, atol=1e-9)


def _match_sites(ours: pd.DataFrame, theirs: pd.DataFrame) -> dict[int, int]:
    """Map each predicted site to the true site with which it shares the most readings."""
    left, right = _matched(ours, theirs, ANY_SITE)
    our_codes, our_sites = pd.factorize(ours["site"].to_numpy()[left])
    their_codes, their_sites = pd.factorize(theirs["site"].to_numpy()[right])
    shared = np.zeros((len(their_sites), len(our_sites)))
    np.add.at(shared, (their_codes, our_codes), 1)
    return {int(their_sites[their]): int(our_sites[our]) for their, our in assign(shared).items()}


def _site_names(table: Table) -> dict[int, str]:
    site = table.get(SITE)
    return dict(zip(site.tokens.tolist(), site.texts, strict=True)) if site else {}


def _values(readings: pd.DataFrame, variable: int) -> Floats:
    return readings["value"][readings["variable"] == variable].dropna().to_numpy()


def _distribution(ours: pd.DataFrame, theirs: pd.DataFrame) -> float:
    sides = [(_values(ours, index), _values(theirs, index)) for index in range(len(VARIABLES))]
    weights = [len(one) + len(other) for one, other in sides]
    return float(np.average([_similarity(*side) for side in sides], weights=weights)) if any(weights) else 1.0


def _similarity(one: Floats, other: Floats) -> float:
    """Return one minus the Kolmogorov-Smirnov distance, taking nearly equal values as equal."""
    if not len(one) or not len(other):
        return 0.0

    def lead(first: Floats, second: Floats) -> float:
        reached = np.searchsorted(second, first + RELATIVE * np.abs(first) + 1e-9, "right") / len(second)
        return float((np.arange(1, len(first) + 1) / len(first) - reached).max())

    one, other = np.sort(one), np.sort(other)
    return 1 - max(lead(one, other), lead(other, one), 0)


def _unit_factors(ours: pd.DataFrame, theirs: pd.DataFrame) -> tuple[dict[str, float], pd.DataFrame]:
    """Find the factors by which columns are off. Return them, and the prediction with them undone."""
    factors, rescaled = {}, theirs.copy()
    if factor := _factor(ours["depth"].dropna().to_numpy(), theirs["depth"].dropna().to_numpy()):
        factors[DEPTH], rescaled["depth"] = factor, (theirs["depth"] / factor).round(6)
    for index, name in enumerate(VARIABLES):
        if factor := _factor(_values(ours, index), _values(theirs, index)):
            factors[name] = factor
            rescaled.loc[rescaled["variable"] == index, "value"] /= factor
    return factors, rescaled


def _factor(ours: Floats, theirs: Floats) -> float | None:
    """Find a power of ten or a change of sign between two sets of values.

    These need no aligned rows. Other factors show when the columns are compared.
    """
    if not ours.any() or not theirs.any():
        return None
    our_middle, their_middle = np.median(ours[ours != 0]), np.median(theirs[theirs != 0])
    if not our_middle or not their_middle:
        return None
    ratio = their_middle / our_middle
    factor = float(np.sign(ratio) * 10.0 ** np.log10(abs(ratio)).round())
    return factor if factor != 1 and _similarity(ours, theirs / factor) >= 0.8 else None


def _time_shift(ours: pd.DataFrame, theirs: pd.DataFrame) -> float | None:
    """Find the hours by which the predicted times are shifted, if undoing that makes most readings match.

    The shift is guessed from when each value first occurs.
    """

    def first_times(readings: pd.DataFrame) -> "pd.Series[float]":
        return readings.groupby([readings["variable"], readings["value"].round(6)])["time"].min()

    shifts = (first_times(theirs) - first_times(ours)).dropna()
    shifts = shifts[(shifts != 0) & (shifts.abs() <= LONGEST_SHIFT)]
    if shifts.empty:
        return None
    shift = float(shifts.mode().iloc[0])
    before = len(_matched(ours, theirs, ANY_SITE)[0])
    after = len(_matched(ours, theirs.assign(time=theirs["time"] - shift), ANY_SITE)[0])
    return shift / 3600 if after > max(before, min(len(ours), len(theirs)) / 2) else None


def _null_agreement(truth: Table, prediction: Table, rows: Rows) -> float:
    if not len(rows[0]):
        return 0.0
    shares = [
        np.mean(
            (truth[name].row_tokens[rows[0]] == BLANK)
            == (prediction[name].row_tokens[rows[1]] == BLANK if name in prediction else True)
        )
        for name in VARIABLES
        if name in truth
    ]
    return float(np.mean(shares))
