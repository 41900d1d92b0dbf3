"""Compare two columns cell by cell."""

from dataclasses import dataclass

import numpy as np

from harmonizer.evaluation.compare.cells import Cells, Floats, Integers, Mask, number_tokens
from harmonizer.evaluation.compare.labels import relabelling

Rows = tuple[Integers, Integers]
"""Aligned rows of the truth and of the prediction."""


@dataclass(frozen=True)
class Tolerance:
    relative: float
    rounding: float
    """The largest rounding error that is forgiven, as a share of the truth's interquartile range."""
    agreement: float
    """The share of a column, and of each of its categories, that must agree."""


class Pair:
    """A column of the truth and one of the prediction."""

    def __init__(self, truth: Cells, prediction: Cells, rows: Rows, tolerance: Tolerance) -> None:
        self.truth, self.prediction, self.tolerance = truth, prediction, tolerance
        self.places = _rounding_places(truth, prediction, tolerance)
        self.rounding = 0.0 if self.places is None else 10.0**-self.places / 2
        self.relabelled = relabelling(truth, prediction, truth.codes[rows[0]], prediction.codes[rows[1]])
        self.predicted_tokens = prediction.tokens.copy() if self.relabelled else prediction.tokens
        for their, our in self.relabelled.items():
            self.predicted_tokens[their] = truth.tokens[our]

    def numbers(self, rows: Rows) -> tuple[Floats, Floats]:
        truth, prediction = self.truth, self.prediction
        return truth.numbers[truth.codes[rows[0]]], prediction.numbers[prediction.codes[rows[1]]]

    def agrees(self, rows: Rows) -> Mask:
        same: Mask = self.truth.row_tokens[rows[0]] == self.predicted_tokens[self.prediction.codes[rows[1]]]
        if len(self.truth.finite) and len(self.prediction.finite):
            ours, theirs = self.numbers(rows)
            # Whole numbers are counts, codes or identifiers, however large.
            relative = 0 if self.truth.decimals == self.prediction.decimals == 0 else self.tolerance.relative
            same |= np.abs(ours - theirs) <= np.maximum(relative * np.abs(ours), self.rounding * (1 + 1e-9))
        return same

    def row_tokens(self) -> tuple[Integers, Integers]:
        """Return a token for each row of both tables. Cells that agree almost always get the same one."""
        ours, theirs = self.truth.tokens.copy(), self.predicted_tokens.copy()
        if self.places is not None:
            for tokens, cells in (ours, self.truth), (theirs, self.prediction):
                tokens[~np.isnan(cells.numbers)] = number_tokens(cells.finite.round(self.places))
        return ours[self.truth.codes], theirs[self.prediction.codes]


def _rounding_places(truth: Cells, prediction: Cells, tolerance: Tolerance) -> int | None:
    """Return the decimals to which one column rounds the other, if the rounding is within tolerance.

    A truth of whole numbers must match exactly.
    """
    ours, theirs = truth.decimals, prediction.decimals
    if ours == theirs or ours == 0 or not len(prediction.finite):
        return None
    places = min(each for each in (ours, theirs) if each is not None)
    return places if 10.0**-places / 2 <= tolerance.rounding * truth.spread else None
