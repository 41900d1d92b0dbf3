import socket
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from nmdc_support import soil_sheet
from starlette.websockets import WebSocketDisconnect

from harmonizer.job.request import JobRequest
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

UPLOAD = {"files": ("a.csv", soil_sheet())}


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "other.example:8080", ""])
def test_a_foreign_host_is_refused(api, host):
    response = api.get("/api/jobs", headers={"Host": host})
    assert (response.status_code, "HARMONIZER_ALLOWED_HOSTS" in response.text) == (400, True)


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]:8080", "Lab.example:443"])
def test_loopback_and_listed_hosts_are_served(settings, host):
    app = create_api(Installation(settings.model_copy(update={"allowed_hosts": "a.example, lab.example"})))
    assert TestClient(app).get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_cross_site_write_is_refused(api, headers):
    assert api.post("/api/jobs", files=UPLOAD, headers=headers).status_code == 403
    assert api.get("/api/jobs").json()["total"] == 0


def test_the_apps_own_pages_may_write_and_other_sites_may_link(api):
    assert api.post("/api/jobs", files=UPLOAD, headers={"Origin": "http://localhost"}).status_code == 201
    assert api.get("/api/jobs", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_another_site_cannot_open_a_socket(api):
    with (
        pytest.raises(WebSocketDisconnect) as refusal,
        api.websocket_connect("ws://localhost/_nicegui_ws/", headers={"Origin": "https://other.example"}),
    ):
        pass
    assert refusal.value.code == 1008


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/new", 200),
        ("/admin", 200),
        ("/schema?target=soil-moisture", 200),
        ("/schema/nmdc/ph", 200),
        ("/schema?target=ena", 200),
        ("/schema/ncbi/read_file", 200),
        ("/?offset=-1&status=odd", 200),
        ("/new?draft=..", 404),
        ("/schema/nmdc/nothing", 404),
        ("/job/nothing", 404),
        ("/nothing", 404),
        ("/api/nothing", 404),
    ],
)
def test_pages_answer_with_a_true_status(server, path, status):
    assert server.client.get(path).status_code == status


def test_the_server_says_where_it_is_and_finishes_what_an_earlier_one_accepted(store, start_server, tmp_path):
    (tmp_path / "a.csv").write_text(soil_sheet())
    job = store.create(JobRequest([tmp_path / "a.csv"]))
    server = start_server()
    server.jobs.finish(job.id)
    assert server.url in server.log.read_text()


def test_a_port_in_use_gets_one_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "harmonizer", "web", "--port", str(taken.getsockname()[1])]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert result.stderr.startswith("Error: Cannot listen") and result.stderr.count("\n") == 1
