"""Judge one pair of columns, and say what went wrong."""

from collections.abc import Sequence

import numpy as np

from harmonizer.evaluation.compare.agreement import Pair, Rows
from harmonizer.evaluation.compare.cells import BLANK, Cells, Floats, Mask
from harmonizer.evaluation.compare.labels import coinciding, is_categorical
from harmonizer.evaluation.compare.result import CategoryPair, ColumnResult

EXAMPLES = 3
UNIFORM = 0.9
"""The share of cells that one factor or offset must explain."""


def judge(pair: Pair, rows: Rows, key: Sequence[Cells]) -> ColumnResult:
    truth, prediction = pair.truth, pair.prediction
    if not len(rows[0]):
        return ColumnResult(truth.name, prediction.name, correct=not len(truth))
    agrees = pair.agrees(rows)
    should_be_blank, is_blank = truth.row_tokens[rows[0]] == BLANK, prediction.row_tokens[rows[1]] == BLANK
    ours, theirs = pair.numbers(rows)
    errors = np.abs(theirs - ours)[~np.isnan(theirs - ours)]
    categories = _categories(pair, rows)
    # Each category must agree on its own, or a rare one could be lost unnoticed.
    strata = truth.codes[rows[0]] if is_categorical(truth) else should_be_blank.astype(np.int64)
    correct = bool((np.bincount(strata, agrees) >= pair.tolerance.agreement * np.bincount(strata)).all())
    return ColumnResult(
        truth=truth.name,
        prediction=prediction.name,
        correct=correct,
        agreement=float(agrees.mean()),
        wrong=int((~agrees & ~should_be_blank & ~is_blank).sum()),
        missing=int((is_blank & ~should_be_blank).sum()),
        invented=int((should_be_blank & ~is_blank).sum()),
        mean_error=float(errors.mean()) if len(errors) else None,
        max_error=float(errors.max()) if len(errors) else None,
        rounding=pair.rounding,
        diagnosis="" if correct else _diagnosis(pair, rows, categories),
        examples=_examples(pair, rows, agrees, key),
        categories=categories,
    )


def _categories(pair: Pair, rows: Rows) -> tuple[CategoryPair, ...]:
    truth, prediction = pair.truth, pair.prediction
    if not (is_categorical(truth) and is_categorical(prediction)):
        return ()
    found = [
        CategoryPair(
            truth.texts[our],
            prediction.texts[their],
            count,
            bool(truth.tokens[our] == pair.predicted_tokens[their]),
        )
        for (our, their), count in coinciding(truth.codes[rows[0]], prediction.codes[rows[1]]).items()
    ]
    return tuple(sorted(found, key=lambda each: (-each.rows, each.truth)))


def _diagnosis(pair: Pair, rows: Rows, categories: Sequence[CategoryPair]) -> str:
    truth, prediction = pair.truth, pair.prediction
    ours, theirs = pair.numbers(rows)
    if offset := _uniform(theirs - ours):
        return f"The values are off by {offset:+g}."
    if (factor := _uniform(theirs[ours != 0] / ours[ours != 0])) not in (None, 0, 1):
        return f"The values are {factor:g} times the truth."
    if shift := _uniform(prediction.seconds[prediction.codes[rows[1]]] - truth.seconds[truth.codes[rows[0]]]):
        return f"The times are off by {shift / 3600:+g} hours."
    refused = [each for each in categories if not each.accepted and each.truth and each.prediction]
    if len(refused) > 1:
        shown = ", ".join(f"{each.truth} as {each.prediction}" for each in refused[:4])
        return f"Labels are swapped or mean something else: {shown}."
    if prediction.distinct <= 1 < truth.distinct:
        return "The column holds just one value." if prediction.distinct else "The column is blank."
    return ""


def _uniform(values: Floats) -> float | None:
    values = values[np.isfinite(values)]
    if len(values) < 2:
        return None
    middle = float(np.median(values))
    return float(f"{middle:.5g}") if np.isclose(values, middle, rtol=1e-3, atol=0).mean() >= UNIFORM else None


def _examples(pair: Pair, rows: Rows, agrees: Mask, key: Sequence[Cells]) -> tuple[dict[str, str], ...]:
    return tuple(
        {
            "row": ", ".join(each.text(our) for each in key) or f"row {our + 1}",
            "truth": pair.truth.text(our),
            "prediction": pair.prediction.text(their),
        }
        for our, their in zip(rows[0][~agrees][:EXAMPLES], rows[1][~agrees][:EXAMPLES], strict=True)
    )
