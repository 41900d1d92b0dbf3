"""Stretches of a series that a failing sensor would make. They are only pointed out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from harmonizer.values.bulk import Floats

FLAT_READINGS, FLAT_SECONDS = 24, 3 * 86400
SPIKE = 20
"""How many times the series' large steps a lone reading must stand out."""
JUMP = 50
"""A hundredfold, less the change that the soil may have made meanwhile."""
MOST = 20
FEWEST = 5
"""Fewer readings show no pattern to break."""


@dataclass(frozen=True)
class Stretch:
    what: str
    start: float
    end: float
    """In seconds since 1970, both included."""


def doubtful_stretches(seconds: Floats, values: Floats, may_cross_zero: bool = False) -> list[Stretch]:
    """Find flat lines, spikes and jumps in readings that are in order of time.

    >>> hours, level = np.arange(200.0) * 3600, 0.2 + np.arange(200) / 1000
    >>> level[20], level[50:150] = 0.9, 0.25
    >>> [(each.what, each.start / 3600, each.end / 3600) for each in doubtful_stretches(hours, level)]
    [('A spike', 20.0, 20.0), ('A flat line', 50.0, 149.0)]
    >>> [each.what for each in doubtful_stretches(hours / 4, level)]
    ['A spike', 'A flat line']
    """
    spans = [*_flat(seconds, values), *_spikes(values), *(() if may_cross_zero else _jumps(values))]
    found = (Stretch(what, float(seconds[first]), float(seconds[last])) for what, first, last in spans)
    return sorted(found, key=lambda each: each.start)[:MOST] if len(values) >= FEWEST else []


def _flat(seconds: Floats, values: Floats) -> Iterator[tuple[str, int, int]]:
    firsts = np.flatnonzero(np.diff(values, prepend=np.nan) != 0)
    lasts = np.r_[firsts[1:], len(values)] - 1
    # Deep soil stays the same for days, but a sensor that otherwise moves at most readings does not.
    is_lively = 2 * np.count_nonzero(lasts == firsts) > len(firsts)
    is_many = lasts - firsts + 1 >= FLAT_READINGS
    firsts, lasts = firsts[is_many], lasts[is_many]
    is_flat = is_lively | (seconds[lasts] - seconds[firsts] >= FLAT_SECONDS)
    return (("A flat line", *each) for each in zip(firsts[is_flat][:MOST], lasts[is_flat], strict=False))


def _spikes(values: Floats) -> Iterator[tuple[str, int, int]]:
    steps = np.diff(values)
    if len(moving := np.abs(steps[steps != 0])) > 8:
        out = np.minimum(np.abs(steps[:-1]), np.abs(steps[1:]))
        # After rain a reading stays high, so a spike must come back.
        is_back = np.abs(steps[:-1] + steps[1:]) < out / 4
        for at in np.flatnonzero(is_back & (out > SPIKE * np.quantile(moving, 0.75)))[:MOST]:
            yield "A spike", at + 1, at + 1


def _jumps(values: Floats) -> Iterator[tuple[str, int, int]]:
    """Where the unit seems to change. The shorter side of each jump is the doubtful one."""
    sizes = np.abs(values)
    low, high = np.minimum(sizes[:-1], sizes[1:]), np.maximum(sizes[:-1], sizes[1:])
    edges = [0, *(np.flatnonzero((low > 0) & (high > JUMP * low))[:MOST] + 1).tolist(), len(values)]
    parts = list(pairwise(edges))
    odd = min(parts[::2], parts[1::2], key=lambda each: sum(end - start for start, end in each))
    return (("A hundredfold jump", start, end - 1) for start, end in odd if end - start > 1)
