"""Pair the prediction's columns with the truth's, by name and content."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.fuzz import token_sort_ratio

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.evaluation.compare.agreement import Pair, Rows, Tolerance
from harmonizer.evaluation.compare.assignment import assign
from harmonizer.evaluation.compare.cells import BLANK, Cells, name_words
from harmonizer.evaluation.compare.rows import Tokens, combined, has_duplicates, overlap

Columns = Sequence[Cells]
Key = dict[Cells, Cells | None]

SAMPLE_ROWS = 2000
LONGEST_KEY = 4
ENOUGH_NAME, ENOUGH_CONTENT, ENOUGH_OF_BOTH = 0.8, 0.7, 1.0


def pair_columns(
    truth: Columns, prediction: Columns, content: Callable[[Cells, Cells], float]
) -> dict[Cells, Cells]:
    """Pair columns by name first, then by content.

    Columns whose contents were swapped are thus paired by name, and scored as wrong.
    """
    pairs: dict[Cells, Cells] = {}
    for spelling in (str, lambda name: "".join(name_words(name)) or name):
        named = {spelling(each.name): each for each in prediction if each not in pairs.values()}
        for each in truth:
            if each not in pairs and spelling(each.name) in named:
                pairs[each] = named.pop(spelling(each.name))
    ours = [each for each in truth if each not in pairs]
    theirs = [each for each in prediction if each not in pairs.values()]
    scores, namesakes = np.zeros((len(ours), len(theirs))), np.zeros((len(ours), len(theirs)), bool)
    for row, column in np.ndindex(scores.shape):
        our, their = ours[row], theirs[column]
        namesakes[row, column] = bool(our.words) and our.words <= their.words
        name: float = token_sort_ratio(" ".join(our.words), " ".join(their.words)) / 100
        name, shared = max(name, ENOUGH_NAME if namesakes[row, column] else 0.0), content(our, their)
        if name >= ENOUGH_NAME or shared >= ENOUGH_CONTENT or name + shared >= ENOUGH_OF_BOTH:
            scores[row, column] = name + 3 * shared
    scores[~namesakes & namesakes.any(0) & namesakes.any(1, keepdims=True)] = 0
    return pairs | {ours[row]: theirs[column] for row, column in assign(scores).items()}


def pair_on_rows(
    truth: Columns, prediction: Columns, rows: Rows, tolerance: Tolerance, shared_keys: Tokens | None = None
) -> list[Pair]:
    """Pair columns by aligned rows. With `shared_keys`, rows of one key may still be out of order."""
    random = np.random.default_rng(0)
    chosen = random.permutation(len(rows[0]))[:SAMPLE_ROWS]
    sample = rows[0][chosen], rows[1][chosen]
    by_chance = sample[0], np.roll(sample[1], 1)

    def content(our: Cells, their: Cells) -> float:
        """Measure agreement beyond chance, so that two columns are not paired for being mostly blank."""
        if not len(chosen):
            return 0.0
        pair = Pair(our, their, sample, tolerance)
        agreement = float(pair.agrees(sample).mean())
        if agreement == 1:
            return 1.0
        chance = float(pair.agrees(by_chance).mean())
        beyond = max(agreement - chance, 0) / (1 - chance) if chance < 1 else 0.0
        return max(beyond, overlap(combined([shared_keys, pair.row_tokens()]))) if shared_keys else beyond

    return [Pair(*columns, rows, tolerance) for columns in pair_columns(truth, prediction, content).items()]


def named_key(names: Sequence[str], truth: Columns, prediction: Columns) -> Key:
    by_name = {each.name: each for each in truth}
    for name in names:
        if name not in by_name:
            raise NotFound(f"The truth has no column {name!r} to use as a key.{did_you_mean(name, by_name)}")
    return _with_partners([by_name[name] for name in dict.fromkeys(names)], truth, prediction)


def inferred_key(truth: Columns, prediction: Columns) -> Key:
    """Choose a key: the first column or an id if unique, or else leading columns of both tables."""
    exact = [each for each in truth if each.decimals == 0]
    for each in exact:
        is_unique = each.distinct == len(each)
        if is_unique and (each is truth[0] or "id" in each.words):
            return _with_partners([each], truth, prediction)
    key: Key = {}
    for our, their in _with_partners(exact[:LONGEST_KEY], truth, prediction).items():
        if their is not None and _shared_values(our, their) > 0.5:
            key[our] = their
            if not has_duplicates(combined([(each.row_tokens, each.row_tokens) for each in key])):
                break
    return key


def _with_partners(key: Columns, truth: Columns, prediction: Columns) -> Key:
    taken = {each.name for each in truth if each not in key}
    pairs = pair_columns(key, [each for each in prediction if each.name not in taken], _shared_values)
    return {each: pairs.get(each) for each in key}


def _shared_values(our: Cells, their: Cells) -> float:
    if not np.isin(their.tokens[their.tokens != BLANK], our.tokens).any():
        return 0.0
    return overlap((our.row_tokens, their.row_tokens))
