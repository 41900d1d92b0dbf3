"""A stand-in for an elevation service, on which the terrain rises ten metres with each degree north."""

from contextlib import contextmanager
from types import SimpleNamespace

from loopback_support import serving


@contextmanager
def elevation_service(fault=None):
    asked = []

    def answer(_request, body):
        asked.append(body)
        latitudes = (float(point.partition(",")[0]) for point in body["locations"].split("|"))
        return fault or (200, {"status": "OK", "results": [{"elevation": 10 * each} for each in latitudes]})

    with serving(answer) as url:
        yield SimpleNamespace(url=f"{url}/v1/terrain", asked=asked)
