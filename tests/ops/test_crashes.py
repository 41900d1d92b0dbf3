"""Real kills and a real full disk."""

import json
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest
from agent_support import Call, Hang, ScriptedModel
from agent_support.sheets import FROM_SHEET, SHEET, SOIL
from nmdc_support import soil_sheet, written
from ops.support import PATIENCE, python, wait_until_ended
from sqlalchemy.exc import OperationalError

from harmonizer.destination import RECORD, Destination
from harmonizer.errors import Unavailable
from harmonizer.job import lease, manager
from harmonizer.job.folders import INCOMPLETE, SCRATCH, scratch_folder
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import CRASH_COST, LAST_STAGE, MAX_ATTEMPTS, run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

KILLED_AT = """
import os, pkgutil, signal, sys
from pathlib import Path
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

owner, _, name = sys.argv[1].rpartition(".")
setattr(pkgutil.resolve_name(owner), name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
run_job(JobStore(load_settings()).create(JobRequest([Path("cores.csv")], interface="soil", job_id="killed")))
"""


def killed_at(function, tmp_path, sheet=None, env=None):
    (tmp_path / "cores.csv").write_text(sheet or soil_sheet())
    return python("-c", KILLED_AT, function, env=env)


@pytest.mark.parametrize("function", ["harmonizer.job.runner.fetch_packages", "harmonizer.job.job.sync"])
def test_a_killed_job_finishes_as_if_it_had_not_been(function, new_job, store, sweeping, tmp_path):
    assert killed_at(function, tmp_path).wait() == -signal.SIGKILL
    job, undisturbed = store.open("killed"), new_job()
    assert job.row().status == "running"
    assert len(sweeping.recover()) == 2
    assert (wait_until_ended(job), wait_until_ended(undisturbed)) == ("completed", "completed")
    for name in ("mapped_output.json", "recipe.json"):
        assert (job.folder / name).read_bytes() == (undisturbed.folder / name).read_bytes()
    assert job.curation.state().version == undisturbed.curation.state().version


def test_a_killed_upload_leaves_nothing_and_other_folders_stay(new_job, settings, sweeping, tmp_path):
    assert killed_at("harmonizer.job.store.sync_tree", tmp_path).wait() == -signal.SIGKILL
    dead_process = (settings.jobs_root / "killed" / INCOMPLETE).read_text()
    accepted = new_job(job_id="accepted")
    (accepted.folder / INCOMPLETE).write_text(dead_process)
    (settings.jobs_root / "of_another_database").mkdir()
    (settings.jobs_root / "being_made").mkdir()
    (settings.jobs_root / "being_made" / INCOMPLETE).write_text(lease.this_process())
    sweeping.recover()
    left = sorted(path.name for path in settings.jobs_root.iterdir())
    assert left == ["accepted", "being_made", "of_another_database"]


def test_a_job_that_keeps_crashing_fails_and_stops_no_other(new_job, sweeping, tmp_path, monkeypatch):
    crash = "import os, sys\n"
    crash += "sys.addaudithook(lambda kind, on: kind == 'open' and '/poison/' in str(on[0]) and os._exit(9))"
    (tmp_path / "sitecustomize.py").write_text(crash)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    poison, bystander = new_job(job_id="poison"), new_job()
    for job in (poison, bystander):
        job.update(status="running", attempts=MAX_ATTEMPTS - CRASH_COST - 1, lease_until=None)
    sweeping.recover()
    assert (wait_until_ended(poison), wait_until_ended(bystander)) == ("failed", "completed")
    assert "too little memory" in poison.row().error
    (tmp_path / "sitecustomize.py").unlink()
    sweeping.retry(poison.id).result()
    assert poison.row().status == "completed"


def test_what_the_agent_was_paid_for_is_not_asked_again(store, sweeping, tmp_path, monkeypatch):
    answer = {"placeholder": "missing:env_medium", "value": SOIL, "evidence": FROM_SHEET}
    with ScriptedModel(Call("record_decisions", decisions=[answer]), hang := Hang()) as model:
        process = killed_at("harmonizer.job.job.sync", tmp_path, SHEET, model.environment("openai"))
        assert hang.reached.wait(PATIENCE)
        process.kill()
        process.wait()
        for name, value in model.environment("openai").items():
            monkeypatch.setenv(name, value)
        job = store.open("killed")
        sweeping.recover()
        assert wait_until_ended(job) == "completed"
        first, _, *after_the_kill = [json.dumps(request.body["messages"]) for request in model.requests]
        assert "missing:env_medium" in first
        assert after_the_kill and not any("missing:env_medium" in text for text in after_the_kill)
        assert written(job, "env_medium") == [SOIL] * 3

        job.update(status="pending", stage=LAST_STAGE)
        run_job(job)
        assert (job.row().status, len(model.requests)) == ("completed", 2 + len(after_the_kill))


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and a context in which nothing can be written there."""
    disk = tmp_path / "disk"
    disk.mkdir()

    @contextmanager
    def filled():
        with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
            while ballast.write(bytes(4096)):
                pass
        yield
        (disk / "ballast").unlink()

    @contextmanager
    def limited():
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    is_mounted = False
    with suppress(FileNotFoundError):
        mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], capture_output=True)
        is_mounted = mount.returncode == 0
    yield disk, filled if is_mounted else limited
    if is_mounted:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_job_finishes_once_a_full_disk_is_freed(each_database, small_disk, tmp_path, monkeypatch):
    monkeypatch.setattr(manager, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(lease, "RESERVED_SECONDS", 0.2)
    disk, full = small_disk
    url = load_settings().database_url.replace(str(tmp_path), str(disk))
    store = JobStore(load_settings(jobs_root=disk / "jobs", database_url=url))
    (tmp_path / "cores.csv").write_text(soil_sheet())
    request = JobRequest([tmp_path / "cores.csv"], use_agent=False, constants=[("ph", "7")])
    job, filling = store.create(request), full()

    with suppress(Unavailable):  # With SQLite on that disk, not even the reason can be stored.
        run_job(job, lambda stage: stage == LAST_STAGE and filling.__enter__())
    try:
        row = job.row()
        with pytest.raises(Unavailable, match="The disk is full"):
            store.create(request)
    finally:
        filling.__exit__(None, None, None)
    assert row.status == "running" if url.startswith("sqlite") else "The disk is full" in row.error
    assert [path.name for path in (disk / "jobs").iterdir()] == [job.id]
    assert not (job.folder / "mapped_output.json").exists()

    restarted = manager.JobManager(store)
    restarted.recover()
    assert wait_until_ended(job) == "completed"
    restarted.shutdown()
    assert job.row().error is None
    assert [
        row["ph"] for row in json.loads((job.folder / "mapped_output.json").read_text())["soil_data"]
    ] == [7] * 3


def test_a_job_can_be_deleted_on_a_full_disk(each_database, small_disk, tmp_path):
    disk, full = small_disk
    url = load_settings().database_url.replace(str(tmp_path), str(disk))
    store = JobStore(load_settings(jobs_root=disk / "jobs", database_url=url))
    (tmp_path / "cores.csv").write_text(soil_sheet())
    doomed, other = (store.create(JobRequest([tmp_path / "cores.csv"], use_agent=False)) for _ in range(2))
    run_job(doomed)
    if url.startswith("sqlite") and not disk.is_mount():
        # Under a limit on the size of files, no deletion makes room for the database.
        with full(), pytest.raises(OperationalError):
            store.delete(doomed.id)
        store.delete(doomed.id)
    else:
        with full():
            store.delete(doomed.id)
    assert [row.id for row in store.recent()] == [other.id]
    assert list((disk / "jobs").iterdir()) == [other.folder]


def test_the_scratch_files_of_a_killed_job_go_even_if_it_never_runs_again(store, sweeping, new_job, tmp_path):
    assert killed_at("harmonizer.job.job.sync", tmp_path).wait() == -signal.SIGKILL
    killed = store.open("killed")
    killed.update(status="cancelled")
    assert list((killed.folder / SCRATCH).rglob("*.json"))
    busy = new_job()
    busy.update(status="cancelled")
    with scratch_folder(busy.folder, busy.token()) as in_use:
        sweeping.recover()
        assert in_use.is_dir()
    assert not list((killed.folder / SCRATCH).rglob("*.json"))


KILLED_WRITER = """
import os, signal
from pathlib import Path
from harmonizer.destination import Destination
from harmonizer.files import atomic_path

with Destination(Path("out"), "test").staging() as scratch, atomic_path(Path("out/big.csv")) as path:
    (scratch / "half.csv").write_text("a,")
    path.write_text("a,")
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_next_writer_removes_what_a_killed_one_left_and_nothing_else(tmp_path):
    assert python("-c", KILLED_WRITER).wait() == -signal.SIGKILL
    out = tmp_path / "out"
    assert list(out.rglob("half.csv"))
    (out / ".harmonizer-notes").mkdir()
    with Destination(out, "first").staging() as first, Destination(out, "second").staging():
        (first / "whole.csv").write_text("a,b\n")
    assert sorted(path.name for path in out.iterdir()) == [RECORD, ".harmonizer-notes", "whole.csv"]
