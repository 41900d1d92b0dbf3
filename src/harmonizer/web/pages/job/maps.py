"""Places as an SVG map. The outlines are a static file in degrees, which the map scales into view."""

import math
from collections.abc import Sequence
from html import escape

from harmonizer.web.service.map_points import Place
from harmonizer.wording import counted

WIDTH, HEIGHT = 500, 500
MARGIN = 1.3
KM_PER_DEGREE = 111.2
OUTLINE_DEGREES = 1.0
"""In a smaller view the outlines are too coarse: they would put coastal samples in the sea."""
DOT_SPACING = 4
LABELS = 6


def draw_map(places: Sequence[Place], least_degrees: float) -> str:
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
        copies = "".join(f'<use href="/static/countries.svg#land" x="{shift}"/>' for shift in (-360, 0, 360))
        parts.append(f'<g class="land" transform="{projection}">{copies}</g>')
    # Draw one dot for places that would overlap, preferring a stray.
    dots: dict[tuple[int, int], tuple[float, float, Place]] = {}
    for place, longitude in sorted(zip(places, longitudes, strict=True), key=lambda pair: pair[0].stray):
        x, y = left + longitude * scale * squeeze, top - place.latitude * scale
        dots[int(x // DOT_SPACING), int(y // DOT_SPACING)] = x, y, place
    parts += [_dot(*dot) for dot in dots.values()]
    parts += [_label(*dot) for dot in dots.values() if dot[2].stray][:LABELS]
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


def _dot(x: float, y: float, place: Place) -> str:
    others = f" and {place.samples - 1:,} more" if place.samples > 1 else ""
    title = escape(f"{place.sample[:80]}{others}: {place.latitude}, {place.longitude}")
    kind, radius = ("stray", 7) if place.stray else ("", 5)
    return (
        f'<circle class="{kind}" cx="{x:.1f}" cy="{y:.1f}" r="{radius}" data-row="{place.row}">'
        f"<title>{title}</title></circle>"
    )


def _label(x: float, y: float, place: Place) -> str:
    anchor = "end" if x > WIDTH / 2 else "start"
    name = escape(place.sample[:30])
    return f'<text class="stray" x="{x:.1f}" y="{y - 13:.1f}" text-anchor="{anchor}">{name}</text>'


def _scale_bar(pixels_per_km: float) -> str:
    most = WIDTH / 4 / pixels_per_km
    power = 10 ** math.floor(math.log10(most))
    km = max(step * power for step in (1, 2, 5) if step * power <= most)
    text = f"{km:,g} km" if km >= 1 else f"{km * 1000:g} m"
    bar = f'<path class="scale" d="M16 {HEIGHT - 22}v5h{km * pixels_per_km:.1f}v-5"/>'
    return f'{bar}<text x="20" y="{HEIGHT - 24}">{text}</text>'
