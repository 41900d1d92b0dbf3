"""The series of a job as self-contained SVG: a panel for each site and variable, a line for each depth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import sorted_runs
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import OutputColumn
from harmonizer.recipe.rules import Role
from harmonizer.report.stretches import FEWEST, Stretch, doubtful_stretches
from harmonizer.tables import Indices
from harmonizer.wording import printable

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 900, 190, 66, 110, 28, 26
BUCKETS = 240
"""The number of time buckets in a line. Each shows its least and greatest reading, so no spike is lost."""
MOST_PANELS, MOST_LINES, FEW_READINGS = 12, 16, 40
COLOURS = ("#d55e00", "#e69f00", "#009e73", "#56b4e9", "#0072b2", "#7b4ea3", "#cc79a7", "#444444")
INK, FAINT = "#1d2a27", "#d5dbd8"

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Line:
    depth: float | None
    rows: Indices
    """Its rows in the output."""
    stretches: Sequence[Stretch]


def has_readings(state: State) -> bool:
    return bool(state.target.slots_in_role(state.interface, "reading"))


def _column(state: State, role: Role) -> OutputColumn:
    return state.output.column(state.target.slots_in_role(state.interface, role)[0])


def series_plot(state: State) -> str:
    """Draw the readings as SVG that is safe to embed in a page. Blank if the job has no readings in time."""
    if not has_readings(state) or not state.output.complete.any():
        return ""
    panels, more = [], len(_panels(state)[MOST_PANELS:])
    for at, (title, column, every) in enumerate(_panels(state)[:MOST_PANELS]):
        lines = every[: MOST_LINES * (10 if len(every[0].rows) <= FEW_READINGS else 1)]
        panels.append(
            _panel(title, lines, [_points(state, column, each.rows) for each in lines], at * HEIGHT)
        )
    height = len(panels) * HEIGHT + 24 * bool(more)
    if more:
        panels.append(_text(LEFT, height - 8, f"{more:,} more panels are not drawn."))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="100%" role="img" '
        'aria-label="Readings by site and depth" font-family="system-ui, sans-serif" font-size="12">'
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>{"".join(panels)}</svg>'
    )


def doubts_of(state: State) -> Iterator[tuple[OutputColumn, int, Stretch]]:
    """Each doubtful stretch, drawn or not, with its column and one of its series' rows."""
    for _, column, lines in _panels(state):
        yield from ((column, int(line.rows[0]), each) for line in lines for each in line.stretches)


@remembered
def _panels(state: State) -> list[tuple[str, OutputColumn, list[Line]]]:
    """Each panel's title, column and lines. Many sites with few readings each share one panel."""
    site, panels = _column(state, "site"), []
    for column in map(state.output.column, state.target.slots_in_role(state.interface, "reading")):
        rows = np.flatnonzero(state.output.complete & column.written).astype(np.int32)
        label = f"{column.slot.label} ({column.slot.unit.replace('Cel', '°C')})"
        by_site = _split(rows, site.codes[rows])
        if len(by_site) > 4 and max(map(len, by_site)) <= FEW_READINGS:
            panels.append((f"{len(by_site):,} sites: {label}", column, _lines(state, rows, column, True)))
            continue
        for own in by_site:
            lines = _lines(state, own, column, len(own) <= FEW_READINGS)
            panels.append((f"{site.value(int(own[0]))}: {label}", column, lines))
    return panels


def _split(rows: Indices, keys: NDArray[np.integer]) -> list[Indices]:
    order, is_new = sorted_runs(keys)
    return np.split(rows[order], np.flatnonzero(is_new))[1:]


def _lines(state: State, rows: Indices, column: OutputColumn, is_survey: bool) -> list[Line]:
    depth, replicate = _column(state, "depth"), _column(state, "replicate")
    lines = []
    for own in _split(
        rows, depth.codes[rows].astype(np.int64) * len(replicate.values) + replicate.codes[rows]
    ):
        metres, is_celsius = depth.value(int(own[0])), column.slot.unit == "Cel"
        is_short = is_survey or len(own) < FEWEST
        stretches = () if is_short else doubtful_stretches(*_points(state, column, own), is_celsius)
        lines.append(Line(metres if isinstance(metres, int | float) else None, own, stretches))
    return lines


def _points(state: State, column: OutputColumn, rows: Indices) -> tuple[Floats, Floats]:
    """The times of some rows, in seconds and in order, and their readings."""
    time = _column(state, "time")
    seconds = time.instants.take(time.codes.take(rows)).view(np.int64)
    order, _ = sorted_runs(seconds)
    return seconds.take(order).astype(float), column.numbers.take(column.codes.take(rows.take(order)))


def _panel(title: str, lines: Sequence[Line], points: Sequence[tuple[Floats, Floats]], top: int) -> str:
    start, end = min(seconds.min() for seconds, _ in points), max(seconds.max() for seconds, _ in points)
    low, high = min(values.min() for _, values in points), max(values.max() for _, values in points)
    right, bottom = WIDTH - RIGHT, HEIGHT - BOTTOM
    depths = sorted({each.depth for each in lines}, key=lambda depth: (depth is None, depth))
    colours = {depth: COLOURS[at * len(COLOURS) // len(depths)] for at, depth in enumerate(depths)}
    parts = [_text(LEFT, 18, title[:110], 'font-weight="600"')]
    for share in (0, 0.5, 1) if high > low else (0.5,):
        y = bottom - share * (bottom - TOP)
        parts.append(f'<path d="M{LEFT} {y}H{right}" stroke="{FAINT}"/>')
        parts.append(
            _text(LEFT - 6, y + 4, f"{float(f'{low + share * (high - low):.3g}'):g}", 'text-anchor="end"')
        )
    for share, anchor in ((0, "start"), (0.5, "middle"), (1, "end")) if end > start else ((0.5, "middle"),):
        instant = str(np.datetime64(int(start + share * (end - start)), "s"))
        label = instant[:10] if end - start > 5 * 86400 else f"{instant[:10]} {instant[11:16]} UTC"
        parts.append(_text(LEFT + share * (right - LEFT), bottom + 17, label, f'text-anchor="{anchor}"'))
    for each in (stretch for line in lines for stretch in line.stretches):
        left, last = LEFT + _share(np.array([each.start, each.end]), start, end) * (right - LEFT)
        parts.append(
            f'<rect x="{left - 2:.1f}" y="{TOP}" width="{last - left + 4:.1f}" height="{bottom - TOP}" '
            f'fill="#e69f00" opacity=".25"><title>{each.what}</title></rect>'
        )
    for line, (seconds, values) in zip(lines, points, strict=True):
        xs = LEFT + _share(seconds, start, end) * (right - LEFT)
        ys = bottom - _share(values, low, high) * (bottom - TOP)
        path, width = _path(xs, ys)
        parts.append(
            f'<path d="{path}" fill="none" stroke="{colours[line.depth]}" stroke-width="{width}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
    for at, depth in enumerate(depths[:9]):
        y = TOP + 6 + 15 * at
        parts.append(f'<path d="M{right + 10} {y}h14" stroke="{colours[depth]}" stroke-width="3"/>')
        parts.append(_text(right + 29, y + 4, "no depth" if depth is None else f"{depth:g} m"))
    return f'<g transform="translate(0 {top})">{"".join(parts)}</g>'


def _share(numbers: Floats, low: float, high: float) -> Floats:
    return (numbers - low) / (high - low) if high > low else np.full(len(numbers), 0.5)


def _path(xs: Floats, ys: Floats) -> tuple[str, float]:
    """An SVG path and its stroke width: dots for a few readings, else a line that breaks at gaps."""
    gaps = np.diff(xs)
    if len(xs) < 8 or not (usual := float(np.median(gaps[:: len(gaps) // 5000 + 1]))):
        dots = dict.fromkeys(zip(xs.round().tolist(), ys.round().tolist(), strict=True))
        return "".join(f"M{x:g} {y:g}h0" for x, y in list(dots)[:2000]), 5
    width = (WIDTH - LEFT - RIGHT) / BUCKETS
    starts = np.flatnonzero(np.diff(np.floor(xs / width), prepend=-1))
    breaks = np.r_[True, gaps[starts[1:] - 1] > max(2.5 * usual, width)]
    extremes = np.minimum.reduceat(ys, starts), np.maximum.reduceat(ys, starts)
    points = zip(breaks.tolist(), xs[starts].tolist(), *(each.tolist() for each in extremes), strict=True)
    return "".join(f"{'M' if new else 'L'}{x:.1f} {a:.1f}V{b:.1f}" for new, x, a, b in points), 1.4


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{INK}" {attributes}>{escape(printable(text))}</text>'
