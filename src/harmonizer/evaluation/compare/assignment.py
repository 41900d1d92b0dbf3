"""Find the best one-to-one pairing. SciPy can, but importing it takes longer than a comparison."""

import numpy as np

from harmonizer.evaluation.compare.cells import Floats


def assign(scores: Floats) -> dict[int, int]:
    """Pair rows with columns for the greatest total score. A score of zero or less never pairs.

    >>> assign(np.array([[0.9, 0.8], [0.7, 0.0], [0.0, 0.0]]))
    {0: 1, 1: 0}
    """
    rows, columns = scores.shape
    if rows > columns:
        return dict(sorted((row, column) for column, row in assign(scores.T).items()))
    # The Hungarian method by shortest augmenting paths. The last column is where each path starts.
    cost = -np.maximum(scores, 0)
    row_price, column_price = np.zeros(rows), np.zeros(columns + 1)
    owner = np.full(columns + 1, -1)
    for row in range(rows):
        column, owner[columns] = columns, row
        slack, before = np.full(columns, np.inf), np.zeros(columns, int)
        visited = np.zeros(columns + 1, bool)
        while owner[column] >= 0:
            visited[column] = True
            free = ~visited[:-1]
            reduced = cost[owner[column]] - row_price[owner[column]] - column_price[:-1]
            closer = free & (reduced < slack)
            slack[closer], before[closer] = reduced[closer], column
            column = int(np.where(free, slack, np.inf).argmin())
            step = slack[column]
            row_price[owner[visited]] += step
            column_price[visited] -= step
            slack[free] -= step
        while column != columns:
            owner[column], column = owner[before[column]], before[column]
    pairs = ((int(row), column) for column, row in enumerate(owner[:-1]) if row >= 0)
    return {row: column for row, column in sorted(pairs) if scores[row, column] > 0}
