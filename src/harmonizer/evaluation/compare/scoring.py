"""Compare two tables: align their rows, pair their columns, and score the result."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from harmonizer.errors import HarmonizerError, UnreadableInput
from harmonizer.evaluation.compare.agreement import Tolerance
from harmonizer.evaluation.compare.ladder import SOIL_KEY, is_soil, score_ladder
from harmonizer.evaluation.compare.loading import TableSource, load_columns
from harmonizer.evaluation.compare.pairing import Key, inferred_key, named_key, pair_on_rows
from harmonizer.evaluation.compare.result import ColumnResult, Comparison, Counts
from harmonizer.evaluation.compare.rows import Tokens, align, align_by_content, combined, has_duplicates
from harmonizer.evaluation.compare.verdicts import judge


def compare_tables(
    truth: TableSource,
    prediction: TableSource,
    key: Sequence[str] = (),
    *,
    tolerance: float = 1e-6,
    rounding: float = 0.05,
    agreement: float = 1.0,
) -> Comparison:
    """Compare two files or data frames. `key` names columns of the truth; by default it is inferred.

    Numbers agree within the relative `tolerance`, or where one rounds the other by at most `rounding`
    times the truth's interquartile range. A column is correct when the share `agreement` of each of
    its categories agrees.

    >>> import pandas as pd
    >>> truth = pd.DataFrame({"id": [1, 2], "sex": ["Male", "Female"]})
    >>> compare_tables(truth, pd.DataFrame({"ID": ["2", "1"], "gender": ["F", "M"]})).yield_
    1.0
    >>> compare_tables(truth, pd.DataFrame({"id": [1, 2], "sex": ["Female", "Male"]})).yield_
    0.0
    """
    limits = Tolerance(tolerance, rounding, agreement)
    if not (0 <= tolerance <= 1 and 0 <= rounding <= 1 and 0 < agreement <= 1):
        raise HarmonizerError(
            "Tolerance and rounding must be from 0 to 1, and agreement above 0 and up to 1."
        )
    ours, theirs = load_columns(truth), load_columns(prediction)
    if not ours:
        raise UnreadableInput("The truth is empty. Give a table with a header row.")
    names = [key] if isinstance(key, str) else key or (SOIL_KEY if is_soil(ours) else ())
    keyed = named_key(names, ours, theirs) if names else inferred_key(ours, theirs)
    lengths = len(ours[0]), len(theirs[0]) if theirs else 0
    keys = _key_tokens(keyed, *lengths)
    our_rest = [each for each in ours if each not in keyed]
    their_rest = [each for each in theirs if each not in keyed.values()]

    rows, is_ambiguous = align(keys), has_duplicates(keys)
    pairs = pair_on_rows(our_rest, their_rest, rows, limits, keys if is_ambiguous else None)
    # Aligning rows that share a key needs paired columns, and pairing columns needs aligned rows.
    for _ in range(2 if is_ambiguous else 0):
        rows = align_by_content(keys, pairs)
        pairs = pair_on_rows(our_rest, their_rest, rows, limits)

    results = {pair.truth: judge(pair, rows, list(keyed)) for pair in pairs}
    partners = {our.name: their for our, their in keyed.items() if their is not None}
    partners |= {pair.truth.name: pair.prediction for pair in pairs}
    return Comparison(
        key={our.name: None if their is None else their.name for our, their in keyed.items()},
        rows=Counts(*lengths, len(rows[0])),
        columns=tuple(results.get(each, ColumnResult(each.name)) for each in our_rest),
        extra_columns=tuple(each.name for each in theirs if each not in partners.values()),
        tolerance=asdict(limits),
        ladder=score_ladder({each.name: each for each in ours}, partners, rows) if is_soil(ours) else None,
    )


def _key_tokens(key: Key, truth_rows: int, predicted_rows: int) -> Tokens:
    """Make a key token for each row. A key column that the prediction lacks is blank.

    With no key, all rows get the same token.
    """
    blank = np.zeros(truth_rows, np.int64), np.zeros(predicted_rows, np.int64)
    parts = [(our.row_tokens, blank[1] if their is None else their.row_tokens) for our, their in key.items()]
    return combined(parts or [blank])
