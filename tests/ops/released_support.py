"""Look at a job through the public API only, so that one release can record it and the next compare."""

import csv
from contextlib import contextmanager

from fastapi.testclient import TestClient

from harmonizer.api import Result
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

WITHHELD_FIELDS = ("row", "slot", "column", "cell", "value")


@contextmanager
def serving(settings):
    """The REST API in this process, and the store behind it."""
    installation = Installation(settings)
    try:
        with TestClient(create_api(installation), base_url="http://localhost") as client:
            yield client, installation.store
    finally:
        installation.manager.shutdown()


def send(client, job, route, method="POST", **body):
    """Make a decision, and return the number of its first ledger entry."""
    response = client.request(method, f"/api/jobs/{job.id}/{route}", json=body)
    assert response.is_success, f"{job.id}: {route} {body}: {response.text}"
    return response.json()["entries"][0]


def read_csv(job, name):
    with Result(job).file(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def data_of(job):
    """The rows, and for soil moisture the coordinates of each site."""
    data = {"rows": Result(job).rows()}
    if job.row().target == "soil-moisture":
        fields = ("site_id", "latitude", "longitude", "qc_flag")
        data["locations"] = [[row[field] for field in fields] for row in read_csv(job, "locations.csv")]
    return data


def withheld_of(job):
    return [{field: row[field] for field in WITHHELD_FIELDS} for row in read_csv(job, "withheld.csv")]


def questions_of(job):
    """Whether each open question blocks, by its id."""
    return {each["id"]: each["blocking"] for each in Result(job).placeholders}
