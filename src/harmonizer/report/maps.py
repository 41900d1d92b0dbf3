"""Places as an SVG map. The outlines are a static file in degrees, which the map scales into view."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from harmonizer.report.map_points import Place
from harmonizer.wording import counted

WIDTH, HEIGHT = 500, 500
MARGIN = 1.3
KM_PER_DEGREE = 111.2
OUTLINE_DEGREES = 1.0
"""In a smaller view the outlines are too coarse: they would put coastal samples in the sea."""
DOT_SPACING = 4
LABELS = 40
LETTER_WIDTH, LINE_HEIGHT = 6.5, 14


def draw_map(
    numbered: Mapping[int, Place], least_degrees: float, outlines: str = "/static/countries.svg"
) -> str:
    """Each dot has its place's number as `data-place`. `outlines` is blank if the page itself holds them."""
    places = list(numbered.values())
    longitudes = _unwrapped([each.longitude for each in places])
    latitudes = [each.latitude for each in places]
    middle_x, middle_y = (min(longitudes) + max(longitudes)) / 2, (min(latitudes) + max(latitudes)) / 2
    squeeze = max(math.cos(math.radians(middle_y)), 0.3)
    across = (max(longitudes) - min(longitudes)) * squeeze * HEIGHT / WIDTH
    degrees = max(least_degrees, MARGIN * across, MARGIN * (max(latitudes) - min(latitudes)))
    scale = HEIGHT / degrees
    left, top = WIDTH / 2 - middle_x * scale * squeeze, HEIGHT / 2 + middle_y * scale
    parts = []
    if degrees >= OUTLINE_DEGREES:
        projection = f"matrix({scale * squeeze} 0 0 {scale} {left} {top})"
        copies = "".join(f'<use href="{outlines}#land" x="{shift}"/>' for shift in (-360, 0, 360))
        parts.append(f'<g class="land" transform="{projection}">{copies}</g>')
    # Draw one dot for places that would overlap, preferring a stray.
    dots: dict[tuple[int, int], tuple[float, float, int, Place]] = {}
    for (number, place), longitude in sorted(
        zip(numbered.items(), longitudes, strict=True), key=lambda pair: pair[0][1].stray
    ):
        x, y = left + longitude * scale * squeeze, top - place.latitude * scale
        dots[int(x // DOT_SPACING), int(y // DOT_SPACING)] = x, y, number, place
    parts += [_dot(*dot) for dot in dots.values()]
    parts += _labels([(x, y, place) for x, y, _, place in reversed(dots.values())])
    if degrees < 60:
        parts.append(_scale_bar(scale / KM_PER_DEGREE))
    kind = "sea" if degrees >= OUTLINE_DEGREES else ""
    label, body = f"A map of {counted(len(places), 'place')}", "".join(parts)
    return f'<svg class="{kind}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">{body}</svg>'


def _unwrapped(longitudes: list[float]) -> list[float]:
    """Shift longitudes so that samples on both sides of the date line are drawn together.

    >>> _unwrapped([179, -179]), _unwrapped([-96, 96])
    ([179, 181], [-96, 96])
    """
    shifted = [each % 360 for each in longitudes]
    return shifted if max(shifted) - min(shifted) < (max(longitudes) - min(longitudes)) / 2 else longitudes


def _dot(x: float, y: float, number: int, place: Place) -> str:
    others = f" and {place.samples - 1:,} more" if place.samples > 1 else ""
    site = f"{place.site[:80]}, " if place.site else ""
    title = escape(f"{site}{place.sample[:80]}{others}: {place.latitude}, {place.longitude}")
    kind, radius = ("stray", 7) if place.stray else ("", 5)
    return (
        f'<circle class="{kind}" cx="{x:.1f}" cy="{y:.1f}" r="{radius}" data-place="{number}">'
        f"<title>{title}</title></circle>"
    )


def _labels(dots: Sequence[tuple[float, float, Place]]) -> list[str]:
    """Name each site once, strays first, wherever the name covers no other."""
    labels, named = list[str](), set[str]()
    boxes: list[tuple[float, float, float]] = []
    for x, y, place in sorted(dots, key=lambda dot: not dot[2].stray):
        name = (place.sample if place.stray else place.site or place.sample)[:30]
        width = LETTER_WIDTH * len(name)
        start = x - width if x > WIDTH / 2 else x
        is_free = all(
            abs(y - top) > LINE_HEIGHT or start > end or start + width < begin for begin, end, top in boxes
        )
        if name not in named and is_free and len(labels) < LABELS:
            named.add(name)
            boxes.append((start, start + width, y))
            kind, anchor = "stray" if place.stray else "name", "end" if x > WIDTH / 2 else "start"
            where = f'x="{x:.1f}" y="{y - 11:.1f}" text-anchor="{anchor}"'
            labels.append(f'<text class="{kind}" {where}>{escape(name)}</text>')
    return labels


def _scale_bar(pixels_per_km: float) -> str:
    most = WIDTH / 4 / pixels_per_km
    power = 10 ** math.floor(math.log10(most))
    km = max(step * power for step in (1, 2, 5) if step * power <= most)
    text = f"{km:,g} km" if km >= 1 else f"{km * 1000:g} m"
    bar = f'<path class="scale" d="M16 {HEIGHT - 22}v5h{km * pixels_per_km:.1f}v-5"/>'
    return f'{bar}<text x="20" y="{HEIGHT - 24}">{text}</text>'
