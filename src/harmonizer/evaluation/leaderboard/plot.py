"""Lay out the points of a plot. The page draws them as SVG."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harmonizer.evaluation.leaderboard.aggregate import Pool

LEFT, RIGHT, TOP, BOTTOM = 44, 500, 16, 236


@dataclass(frozen=True)
class Point:
    mark: str
    pool: Pool
    x: float
    y: float
    low: float
    high: float


@dataclass(frozen=True)
class Plot:
    title: str
    points: list[Point]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    unknown: list[str]
    """The marks of the entrants that cannot be plotted."""


def plot(title: str, rows: Sequence[tuple[str, Pool]], field: str, label: Callable[[float], str]) -> Plot:
    known = [(mark, pool, value) for mark, pool in rows if (value := pool.mean(field)) is not None]
    step = _round_step(max((value for _, _, value in known), default=0) / 4)

    def across(value: float) -> float:
        return round(LEFT + 14 + (RIGHT - LEFT - 14) * value / (4 * step), 1)

    def up(score: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * score, 1)

    points = []
    for mark, pool, value in known:
        low, high = pool.interval or (pool.score, pool.score)
        points.append(Point(mark, pool, across(value), up(pool.score), up(low), up(high)))
    return Plot(
        title,
        points,
        x_ticks=[(across(step * tick), label(step * tick)) for tick in range(5)],
        y_ticks=[(up(tick / 4), f"{tick / 4:g}") for tick in range(5)],
        unknown=[mark for mark, pool in rows if pool.mean(field) is None],
    )


def _round_step(least: float) -> float:
    """
    >>> _round_step(0.13), _round_step(70), _round_step(0)
    (0.2, 100.0, 0.01)
    """
    if least <= 0:
        return 0.01
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
