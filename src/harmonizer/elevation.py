"""Ask an elevation service that speaks Open Topo Data's API. The coordinates leave the machine."""

import time
from collections.abc import Sequence

import httpx2
from pydantic import BaseModel, FiniteFloat, ValidationError

from harmonizer.errors import HarmonizerError, Unavailable
from harmonizer.settings import Settings, is_loopback
from harmonizer.version import VERSION

AT_A_TIME = 100
PAUSE_SECONDS = 1.1
"""The public service takes a hundred points in a request, and one request a second."""
SETTING = "HARMONIZER_ELEVATION_URL"


class _Height(BaseModel):
    elevation: FiniteFloat | None


class _Answer(BaseModel):
    results: list[_Height]


def elevations(points: Sequence[tuple[float, float]], settings: Settings) -> list[float | None]:
    """The metres above sea level at each latitude and longitude, or None where the service has none."""
    host, found = settings.elevation_url.host or "", list[float | None]()
    if settings.offline and not is_loopback(host):
        raise HarmonizerError(
            f"HARMONIZER_OFFLINE is set, so {host} was not asked. Unset it, or give the elevations."
        )
    headers = {"User-Agent": f"harmonizer/{VERSION}"}
    with httpx2.Client(timeout=30, headers=headers, trust_env=not is_loopback(host)) as client:
        for start in range(0, len(points), AT_A_TIME):
            time.sleep(PAUSE_SECONDS if start else 0)
            found += _ask(client, str(settings.elevation_url), host, points[start : start + AT_A_TIME])
    return found


def _ask(
    client: httpx2.Client, url: str, host: str, points: Sequence[tuple[float, float]]
) -> list[float | None]:
    try:
        response = client.post(
            url, json={"locations": "|".join(f"{north:f},{east:f}" for north, east in points)}
        )
    except httpx2.HTTPError as error:
        raise Unavailable(
            f"{host} was not reached ({type(error).__name__}). Try again, or check {SETTING}."
        ) from error
    if not response.is_success:
        fix = (
            "Try again later"
            if response.status_code == 429 or response.is_server_error
            else f"Check {SETTING}"
        )
        raise Unavailable(f"{host} answered HTTP {response.status_code}. {fix}.")
    try:
        results = _Answer.model_validate_json(response.content).results
    except ValidationError:
        results = []
    if len(results) != len(points):
        raise HarmonizerError(f"The answer of {host} is not an elevation for each point. Check {SETTING}.")
    return [each.elevation for each in results]
