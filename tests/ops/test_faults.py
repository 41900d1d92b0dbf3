"""A missing folder, text that cannot be stored and a database that is down all get a clear message."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from fastapi.testclient import TestClient
from nmdc_support import soil_sheet
from ops.support import python
from web_support import Jobs, running_server

from harmonizer.errors import Conflict
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation


@pytest.fixture
def api(settings):
    installation = Installation(settings)
    with TestClient(create_api(installation), base_url="http://localhost") as client:
        yield client
    installation.manager.shutdown()


def command(*arguments):
    """The exit status, and what was said on standard error."""
    process = python("-m", "harmonizer", *arguments, stderr=subprocess.PIPE)
    message = process.communicate()[1]
    assert "Traceback" not in message
    return process.returncode, message


@pytest.mark.parametrize("is_in_memory", [True, False])
def test_a_job_without_its_folder_says_so_and_can_be_deleted(api, new_job, is_in_memory):
    run_job(job := new_job())
    path = f"/api/jobs/{job.id}"
    if is_in_memory:
        assert api.get(f"{path}/files").is_success
    shutil.rmtree(job.folder)
    for name in ("files.zip", "files/harmonized.csv"):
        response = api.get(f"{path}/{name}")
        assert (response.status_code, "folder is missing" in response.json()["detail"]) == (409, True)
    assert not job.folder.exists()
    assert api.delete(path).status_code == 204


def test_the_command_line_and_a_run_name_the_missing_folder(new_job, settings):
    shutil.rmtree((job := new_job()).folder)
    status, message = command("export", job.id)
    assert (status, "folder is missing" in message) == (2, True)
    run_job(JobStore(settings).open(job.id))
    assert (job.row().status, "folder is missing" in job.row().error) == ("failed", True)


def test_a_lost_upload_does_not_pass_for_a_package_without_data(new_job, settings):
    job = new_job(target="soil-moisture", interface=None)
    (job.folder / "data/cores.csv").unlink()
    with pytest.raises(Conflict, match=r"cores\.csv is missing"):
        JobStore(settings).open(job.id).review()


def test_no_text_field_takes_a_nul(each_database, api):
    path, files = Jobs(api).start(soil_sheet(), use_agent="false"), {"files": ("a.csv", soil_sheet())}
    refused = [
        *(
            api.post("/api/jobs", files=files, data={field: "ph=a\0b"})
            for field in ("context", "target", "interface", "timezone", "sheet", "map", "set", "recipe_job")
        ),
        api.post(f"{path}/steps", json={"steps": [{"op": "set", "slot": "store_cond", "value": "a\0b"}]}),
    ]
    assert {(each.status_code, "NUL" in each.json()["detail"]) for each in refused} == {(400, True)}
    assert refused[0].json()["detail"].startswith("The context ")
    assert api.get("/api/jobs/a%00b").status_code == 404
    assert api.get("/api/jobs").json()["total"] == 1


def test_bytes_that_are_no_text_are_refused_on_the_command_line(tmp_path):
    (tmp_path / "cores.csv").write_text(soil_sheet())
    status, message = command("run", "cores.csv", "--no-agent", "--context", "Caf\udce9")
    assert (status, "The context " in message) == (2, True)


def test_a_file_whose_name_is_not_utf8_is_read(store, tmp_path):
    (path := tmp_path / "caf\udce9.csv").write_text(soil_sheet())
    job = store.create(JobRequest([path], use_agent=False))
    assert (job.row().source_filename, job.review().summary.rows) == ("caf\ufffd.csv", 3)


@contextmanager
def broken_database(path):
    """Make each query on the jobs fail with the class of error that a lost connection raises."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("ALTER TABLE jobs RENAME TO away")
        yield
        connection.execute("ALTER TABLE away RENAME TO jobs")


def test_a_database_that_is_down_is_named_everywhere(tmp_path):
    with running_server(tmp_path) as server:
        path = server.jobs.start(soil_sheet(), use_agent="false")
        with broken_database(tmp_path / "harmonizer.db"):
            for address in ("/", server.page_of(path), "/api/jobs", path, "/metrics"):
                response = server.client.get(address)
                assert (response.status_code, "The database does not answer" in response.text) == (503, True)
            status, message = command("export", path.rpartition("/")[2])
            assert (status, "The database does not answer" in message) == (2, True)
        assert server.client.get(server.page_of(path)).is_success
        assert "Traceback" not in server.log.read_text()


CYCLES_LEFT = """
import contextlib, weakref
from harmonizer.cli import main

with contextlib.suppress(SystemExit):
    main()

class Page:
    def __init__(self):
        self.elements = [[self] for _ in range(2000)]

seen, still_open = weakref.WeakSet(), []
for _ in range(600):
    still_open = [*still_open[-60:], Page()]
    seen.add(still_open[-1])
print(len(seen))
"""


@pytest.mark.parametrize("server", ["web", "worker"])
def test_a_server_frees_cycles_that_lived_for_a_while(server):
    process = python("-c", CYCLES_LEFT, server, "--help", stdout=subprocess.PIPE)
    assert int(process.communicate()[0].split()[-1]) < 200
