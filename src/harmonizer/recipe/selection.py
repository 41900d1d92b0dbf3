"""The steps that leave out, or bring back, some rows of the shaped table."""

from collections.abc import Iterable, Sequence

import numpy as np

from harmonizer.recipe.digests import line_digest
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import LeaveOut, Origin


def leaving_out(shaped: Shaped, rows: Sequence[int], names: Iterable[str], reason: str | None) -> LeaveOut:
    """Leave rows out or, with no reason, bring them back.

    The step names them by the first column of `names` that picks just them, so that it replays on any file.
    """
    table, fate = shaped.table, {"back": True} if reason is None else {"reason": reason}
    for column in map(table.column, names):
        texts = tuple(dict.fromkeys(map(column.text, rows)))
        if all(texts) and np.count_nonzero(column.rows_with(texts)) == len(set(rows)):
            return LeaveOut.model_validate({"column": column.name, "values": texts, **fate})
    sources = {each.label: each for each in shaped.sources.values()}
    places = (next(each.of_row(row) for each in table.origins.values() if each.lines[row]) for row in rows)
    origins = [
        Origin(table=name, line=line, digest=line_digest(sources[name], line)) for (name, _), line in places
    ]
    return LeaveOut.model_validate({"origins": origins, **fate})
