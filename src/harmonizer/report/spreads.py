"""How the values of each measured slot are spread, as a small plot with its outliers."""

from dataclasses import dataclass
from html import escape

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.doubts.amounts import amounts_in, unit_written
from harmonizer.recipe.output import Output, OutputColumn
from harmonizer.values.bulk import Floats

WIDTH, HEIGHT, BINS = 240, 44, 40
FEWEST = 6
"""With fewer values, none is called an outlier."""
FENCE = 3
"""An outlier lies this many times the middle half's width beyond that half."""
MOST_PLOTS, NAMED = 90, 4


@dataclass(frozen=True)
class Spread:
    title: str
    unit: str
    count: int
    low: float
    high: float
    outliers: int
    named: list[tuple[str, float]]
    """The samples and values of the farthest outliers."""
    svg: str


@remembered
def spreads_of(state: State) -> list[Spread]:
    found: list[Spread] = []
    for output in state.sample_outputs.values() if state.target.prepass.has_samples else ():
        for column in output.columns.values():
            rule = state.target.rule(output.interface, column.slot)
            if rule.kind in ("number", "quantity", "interval") and column.sources and column.written.any():
                title = column.slot.label + f" ({output.interface.label})" * (len(state.sample_outputs) > 1)
                found += filter(None, [_spread(title, output, column, rule.unit)])
    return sorted(found, key=lambda each: not each.outliers)[:MOST_PLOTS]


def _spread(title: str, output: Output, column: OutputColumn, own_unit: str) -> Spread | None:
    unit = unit_written(column, own_unit)
    numbers = (
        amounts_in(column, own_unit, unit)
        if unit
        else np.array([_number(each) for each in column.values])[column.codes]
    )
    rows = np.flatnonzero(np.isfinite(numbers))
    if not len(values := numbers[rows]):
        return None
    first, third = np.quantile(values, (0.25, 0.75))
    beyond = np.maximum(first - values, values - third) - FENCE * (third - first)
    is_odd = (beyond > 0) & (len(values) >= FEWEST and third > first)
    farthest = np.flatnonzero(is_odd)[np.argsort(-beyond[is_odd])[:NAMED]].tolist()
    named = [
        (output.sample_name(int(rows[at])) or f"row {rows[at] + 1}", float(values[at])) for at in farthest
    ]
    low, high = float(values.min()), float(values.max())
    return Spread(
        title, unit, len(values), low, high, int(is_odd.sum()), named, _svg(title, values, values[is_odd])
    )


def _number(value: object) -> float:
    return float(value) if isinstance(value, int | float) else np.nan


def _svg(title: str, values: Floats, odd: Floats) -> str:
    low, span = values.min() / 2, values.max() / 2 - values.min() / 2  # Halved, so that it cannot overflow.

    def bins(numbers: Floats) -> Floats:
        shares = (numbers / 2 - low) / span if span else np.full(len(numbers), 0.5)
        return np.bincount(np.minimum(shares * BINS, BINS - 1).astype(int), minlength=BINS).astype(float)

    counts, step = bins(values), WIDTH / BINS
    bars = "".join(
        f"M{(at + 0.5) * step:g} {HEIGHT}v-{3 + (HEIGHT - 12) * counts[at] / counts.max():.0f}"
        for at in np.flatnonzero(counts)
    )
    dots = "".join(f'<circle cx="{(at + 0.5) * step:g}" cy="4" r="3"/>' for at in np.flatnonzero(bins(odd)))
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="The spread of {escape(title)}">'
        f'<path d="{bars}"/>{dots}</svg>'
    )
