"""Past a limit the refusal names the setting, leaves no job, and needs little memory."""

import io
import os
import socket
import subprocess
import sys
import zipfile

import pytest
from fastapi.testclient import TestClient
from nmdc_support import soil_sheet
from web_support import PATIENCE, running_server

from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

MB = 2**20


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(rows):
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def api_with(settings, monkeypatch):
    def make(setting, value):
        monkeypatch.setenv(f"HARMONIZER_{setting}", str(value))
        installation = Installation(settings)
        monkeypatch.setattr(installation.manager, "submit", lambda _: None)
        return TestClient(create_api(installation), base_url="http://localhost")

    return make


@pytest.mark.parametrize(
    ("setting", "value", "files"),
    [
        ("MAX_UPLOAD_MB", 0.01, lambda n: {"a.csv": soil_sheet(30 * n)}),
        ("MAX_UNPACKED_MB", 0.01, lambda n: {"a.zip": zipped({"a.csv": soil_sheet(30 * n)})}),
        ("MAX_FILES", 1, lambda n: {"a.zip": zipped({f"{each}.csv": soil_sheet() for each in range(n)})}),
        ("MAX_FILES", 1, lambda n: {f"{each}.zip": zipped({"a.csv": soil_sheet()}) for each in range(n)}),
        ("MAX_ROWS", 6, lambda n: {"a.csv": soil_sheet(4 + n)}),
        (
            "MAX_ROWS",
            6,
            lambda n: {"a.xlsx": workbook([["sample", "ph"], *[[f"S{r}", 7] for r in range(4 + n)]])},
        ),
        ("MAX_ROWS", 6, lambda n: {"a.csv": soil_sheet(2), "b.csv": soil_sheet(4 + n)}),
        ("MAX_COLUMNS", 14, lambda n: {"a.csv": soil_sheet(**{f"x{c}": ["1"] for c in range(n)})}),
        ("MAX_CELLS", 52, lambda n: {"a.csv": soil_sheet(2 + n)}),
        ("MAX_CELL_LENGTH", 100, lambda n: {"a.csv": soil_sheet(notes=["x" * (99 + n)])}),
    ],
)
def test_an_upload_is_taken_up_to_a_limit_and_refused_past_it(api_with, settings, setting, value, files):
    api = api_with(setting, value)
    past, within = (
        api.post("/api/jobs", files=[("files", each) for each in files(n).items()]) for n in (2, 1)
    )
    assert (past.status_code, f"HARMONIZER_{setting}" in past.text) == (413, True), past.text
    assert within.status_code == 201, within.text
    assert [path.name for path in settings.jobs_root.iterdir()] == [within.json()["id"]]


def test_the_files_of_a_draft_count_together(api_with):
    api, sheet = api_with("MAX_UPLOAD_MB", 0.01), {"files": ("a.csv", soil_sheet(30))}
    draft = api.post("/api/drafts", files=sheet).json()["id"]
    assert api.post(f"/api/drafts/{draft}/files", files=sheet).status_code == 413


def test_a_request_that_is_held_in_memory_has_a_smaller_limit(api_with):
    response = api_with("MAX_UPLOAD_MB", 100).post("/api/jobs/a/answers", content=b" " * (33 * MB))
    assert (response.status_code, "larger than" in response.text) == (413, True)


def test_only_so_many_jobs_may_wait(api_with):
    api = api_with("MAX_QUEUED_JOBS", 1)
    first, second = (api.post("/api/jobs", files={"files": ("a.csv", soil_sheet())}) for _ in range(2))
    assert (second.status_code, "HARMONIZER_MAX_QUEUED_JOBS" in second.text) == (429, True)
    api.post(f"{first.headers['location']}/cancel")
    assert api.post("/api/jobs", files={"files": ("a.csv", soil_sheet())}).status_code == 201
    assert api.post(f"{first.headers['location']}/retry").status_code == 429


def test_an_endless_upload_is_refused_while_it_streams(tmp_path):
    """Neither body ever ends, so only a server that counts as it goes can answer."""
    head = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n' + b"a" * (2 * MB)
    chunked = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(head), head)
    declared = b"Content-Length: 99999999999\r\n\r\n"
    with running_server(tmp_path, HARMONIZER_MAX_UPLOAD_MB="1") as server:
        for path, rest in [
            (b"/api/jobs", chunked),
            (b"/api/drafts", declared),
            (b"/_nicegui/client/a/upload/1", declared),
        ]:
            with socket.create_connection(("127.0.0.1", server.client.base_url.port), PATIENCE) as wire:
                kind = b"Content-Type: multipart/form-data; boundary=x\r\n"
                wire.sendall(b"POST %s HTTP/1.1\r\nHost: localhost\r\n%s%s" % (path, kind, rest))
                assert wire.recv(100).startswith(b"HTTP/1.1 413")
        assert server.client.get("/api/jobs").json()["total"] == 0
    assert "Traceback" not in server.log.read_text()


def write_bomb(path):
    """It declares 6 x 4 GB, as one does that holds nothing but zeros."""
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(6):
            archive.writestr(f"{number}.csv", "0")
            archive.infolist()[-1].file_size = 4000 * MB


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
@pytest.mark.parametrize(
    ("name", "write", "words"),
    [
        ("bomb.zip", write_bomb, "MAX_UNPACKED_MB"),
        ("wide.csv", lambda path: path.write_text("a,b\n1,2\n" + "1," * 30_000_000), "MAX_COLUMNS"),
        ("tall.csv", lambda path: path.write_text("a,b\n1,2\n" + "\n" * 50_000_000 + "3,4"), "MAX_ROWS"),
        ("long.csv", lambda path: path.write_text("a,b\n1,2\n3," + "x" * 20_000_000), "MAX_CELL_LENGTH"),
        (
            "vast.csv",
            lambda path: path.write_text("a,b\n" + "," * 19_000 + "x\n" + "1,2\n" * 20_000),
            "MAX_CELLS",
        ),
    ],
)
def test_a_refusal_fits_under_a_memory_cap(tmp_path, name, write, words):
    write(tmp_path / name)
    capped = (
        "import resource; from harmonizer.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_AS, ({1024 * MB},) * 2);"
        "resource.setrlimit(resource.RLIMIT_CPU, (30, 30)); main()"
    )
    command = [sys.executable, "-c", capped, "run", name, "--no-agent"]
    # NumPy reserves address space for each core.
    result = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
    assert (result.returncode, words in result.stderr, result.stderr.count("\n")) == (2, True, 1), (
        result.stderr
    )
