"""Match a prediction's labels to the truth's categories that they rename."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from harmonizer.evaluation.compare.cells import BLANK, Cells, Integers

MOST_CATEGORIES = 100
MOST_CODES = 20
"""A column with more distinct numbers than this is a quantity, not a set of categories."""
IDENTIFIER_WORDS = {"id", "identifier", "uuid", "guid"}
YES, NO = {"yes", "y", "true", "t", "1"}, {"no", "n", "false", "f", "0"}


def is_categorical(cells: Cells) -> bool:
    if cells.distinct > MOST_CATEGORIES or not np.isnan(cells.seconds).all():
        return False
    return len(cells.finite) <= MOST_CODES and cells.decimals == 0


def relabelling(
    truth: Cells, prediction: Cells, truth_codes: Integers, predicted_codes: Integers
) -> dict[int, int]:
    """Map the prediction's codes to the truth's codes that they stand for. The rows are aligned.

    Labels with a clear meaning are paired by it. The rest are paired by the rows that they cover.
    """
    if truth.words & IDENTIFIER_WORDS or not (is_categorical(truth) and is_categorical(prediction)):
        return {}
    ours, theirs = _labels(truth, prediction), _labels(prediction, truth)
    if not ours or not theirs:
        return {}
    meant = _by_meaning(ours, theirs)
    # Labels that do not repeat are identifiers or free text, and a lone label could be paired with anything.
    if 2 <= truth.distinct <= (truth.row_tokens != BLANK).sum() / 2:
        for our, their in coinciding(truth_codes, predicted_codes):
            is_free = our in ours and their in theirs and their not in meant and our not in meant.values()
            if is_free and _without_numbers(ours[our]) != _without_numbers(theirs[their]):
                meant[their] = our
    return meant


def coinciding(truth_codes: Integers, predicted_codes: Integers) -> dict[tuple[int, int], int]:
    """Find the pairs of codes that each cover most of the other's rows, and count those rows."""
    if not len(truth_codes):
        return {}
    height, width = truth_codes.max() + 1, predicted_codes.max() + 1
    table = np.bincount(truth_codes * width + predicted_codes, minlength=height * width).reshape(
        height, width
    )
    mutual = (2 * table > table.sum(0)) & (2 * table > table.sum(1, keepdims=True))
    return {(int(our), int(their)): int(table[our, their]) for our, their in np.argwhere(mutual)}


def _labels(cells: Cells, other: Cells) -> dict[int, str]:
    """Return the labels that the other column does not use, by code."""
    taken = {BLANK, *other.tokens.tolist()}
    return {
        code: _fold(cells.texts[code]) if np.isnan(number) else str(int(number))
        for code, (token, number) in enumerate(zip(cells.tokens.tolist(), cells.numbers, strict=True))
        if token not in taken
    }


def _by_meaning(ours: dict[int, str], theirs: dict[int, str]) -> dict[int, int]:
    our_answers, their_answers = _yes_no_codes(ours), _yes_no_codes(theirs)
    if our_answers and their_answers:
        return {their: our_answers[yes] for yes, their in their_answers.items() if yes in our_answers}
    same = _one_to_one([(their, our) for our in ours for their in theirs if ours[our] == theirs[their]])
    alike = _one_to_one(
        [
            (their, our)
            for our in ours.keys() - same.values()
            for their in theirs.keys() - same.keys()
            if _resembles(ours[our], theirs[their])
        ]
    )
    # One resemblance may be chance.
    return same | alike if len(same | alike) > 1 else same


def _yes_no_codes(labels: dict[int, str]) -> dict[bool, int]:
    """Return the codes of yes and no, if the labels mean those. Beside a 2, a 1 is not a yes."""
    found = {label in YES: code for code, label in labels.items() if label in YES | NO}
    return found if len(found) == len(labels) or (len(found) == 2 and "2" not in labels.values()) else {}


def _one_to_one(pairs: list[tuple[int, int]]) -> dict[int, int]:
    left, right = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    return {one: other for one, other in pairs if left[one] == right[other] == 1}


def _resembles(one: str, other: str) -> bool:
    """
    >>> _resembles("m", "male"), _resembles("male", "sex male"), _resembles("male", "female")
    (True, True, False)
    """
    short, long = sorted((one, other), key=len)
    if not any(map(str.isalpha, short)):
        return False
    return (short.isalpha() and long.startswith(short)) or f" {short} " in f" {long} "


@lru_cache(4096)
def _fold(text: str) -> str:
    return re.sub(r"[\s_]+", " ", text.casefold())


def _without_numbers(label: str) -> str:
    """Mask a label's numbers. Labels that differ only there, as `5 kg` and `50 kg`, are not synonyms."""
    return re.sub(r"-?\d[\d.]*", "#", label)
