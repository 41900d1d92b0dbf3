"""Pool runs by model, cluster and task."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import TypeVar

import numpy as np

from harmonizer.evaluation.experiment.records import Record
from harmonizer.evaluation.tasks.base import Score

Key = TypeVar("Key", bound=Hashable)
Scored = tuple[Record, Score]

DRAWS = 10_000


def grouped(runs: Iterable[Scored], key: Callable[[Record], Key]) -> dict[Key, list[Scored]]:
    groups: dict[Key, list[Scored]] = defaultdict(list)
    for run in runs:
        groups[key(run[0])].append(run)
    return groups


def bootstrap(units: Sequence[Sequence[float]]) -> tuple[float, float] | None:
    """Return a 95% percentile interval for the mean of all values, drawing whole units. None for one unit.

    >>> bootstrap([[1.0, 1.0], [0.0, 0.0]]), bootstrap([[1.0, 0.0]])
    ((0.0, 1.0), None)
    """
    if len(units) < 2:
        return None
    sums, sizes = np.array([sum(each) for each in units]), np.array([len(each) for each in units])
    drawn = np.random.default_rng(0).integers(len(units), size=(DRAWS, len(units)))
    low, high = np.quantile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [0.025, 0.975])
    return float(low), float(high)


@dataclass
class Pool:
    """Runs of one entrant. Each task weighs the same, however often it was run."""

    runs: list[Scored]

    @property
    def first(self) -> Record:
        return self.runs[0][0]

    @cached_property
    def tasks(self) -> dict[tuple[str, str], float]:
        by_task = grouped(self.runs, lambda record: (record.cluster, record.task))
        return {task: fmean(score.score for _, score in runs) for task, runs in by_task.items()}

    @property
    def score(self) -> float:
        return fmean(self.tasks.values())

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """Bootstrap the score over clusters, because the tasks of a cluster are alike.

        With one cluster it draws tasks, and with one task, repeats.
        """
        clusters = defaultdict(list)
        for (cluster, _), score in self.tasks.items():
            clusters[cluster].append(score)
        return (
            bootstrap(list(clusters.values()))
            or bootstrap([[score] for score in self.tasks.values()])
            or bootstrap([[score.score] for _, score in self.runs])
        )

    @cached_property
    def figures(self) -> dict[str, float]:
        """Pool the shares over all runs, and add up the counts."""
        parts: dict[str, list[tuple[float, float]]] = defaultdict(list)
        counts: Counter[str] = Counter()
        for _, score in self.runs:
            counts.update(score.counts)
            for name, share in score.shares.items():
                parts[name].append(share)
        totals = {name: np.sum(shares, axis=0) for name, shares in parts.items()}
        return {name: float(part / whole) for name, (part, whole) in totals.items() if whole} | dict(counts)

    @property
    def failed(self) -> int:
        return sum(record.state != "completed" for record, _ in self.runs)

    def mean(self, field: str) -> float | None:
        """Return a field's mean per run. None if any run lacks it, since a mean of the rest would mislead."""
        values = [getattr(record, field) for record, _ in self.runs]
        return None if None in values else fmean(values)


def pools(runs: Iterable[Scored], within: Callable[[Record], str] = lambda _record: "") -> list[Pool]:
    return [
        Pool(each) for each in grouped(runs, lambda one: (one.kind, one.entrant.id, within(one))).values()
    ]
