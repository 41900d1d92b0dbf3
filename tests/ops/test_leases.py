"""A job has one run at a time, and a run that has lost it writes nothing more."""

import asyncio
import json
import logging
import threading
import time

import pytest
from mcp import Client, StdioServerParameters
from nmdc_support import written
from ops.support import elsewhere, set_ph, wait_for

from harmonizer.database.fence import Superseded, fenced
from harmonizer.job import runner
from harmonizer.job.agent import tool_server
from harmonizer.job.folders import scratch_folder
from harmonizer.job.job import Job
from harmonizer.job.lease import Lease, claim, hand_back, unclaimed_jobs
from harmonizer.job.logs import Formatter
from harmonizer.job.manager import JobManager
from harmonizer.job.runner import is_running, run_if_free, run_job


def test_a_lease_lasts_while_it_is_renewed_and_no_longer(each_database, new_job, monkeypatch):
    kept, dropped = new_job(), new_job()
    lease = claim(kept.database, kept.id, 3)
    monkeypatch.setattr(Lease, "_keep", lambda _lease: None)
    assert claim(dropped.database, dropped.id, 3.2)
    assert claim(dropped.database, dropped.id, 3) is None
    wait_for(lambda: not is_running(dropped))
    assert unclaimed_jobs(kept.database) == [dropped.id]
    lease.release("completed")
    assert not is_running(kept)


def test_a_slow_worker_cannot_write_over_its_successor(each_database, new_job, monkeypatch):
    slow = new_job()
    successor = Job(slow.id, slow.settings, slow.database)
    monkeypatch.setattr(Lease, "_keep", lambda _lease: None)
    monkeypatch.setattr(runner, "_run_in_subprocess", runner.run_stages)
    refused = []

    def stall(stage):
        if stage == runner.LAST_STAGE:
            elsewhere(lambda: successor.update(lease_until=0))
            elsewhere(set_ph, successor, "7")
            elsewhere(run_job, successor)
            (slow.folder / "harmonized.csv").unlink()
            for write in (lambda: set_ph(slow, "5"), lambda: slow.update(error="Late"), slow.write_files):
                with pytest.raises(Superseded):
                    write()
                refused.append(write)

    run_job(slow, stall)
    assert len(refused) == 3
    assert not (slow.folder / "harmonized.csv").exists()
    assert (slow.row().status, slow.row().error) == ("completed", None)
    assert written(successor, "ph") == [7] * 3


def test_a_writer_that_stalls_after_its_check_blocks_nobody_and_moves_nothing(tmp_path):
    with scratch_folder(tmp_path, 1) as stalled:
        (stalled / "rows").write_text("old")
        with scratch_folder(tmp_path, 2) as scratch:
            (scratch / "rows").write_text("new")
            (scratch / "rows").replace(tmp_path / "rows")
        with pytest.raises(FileNotFoundError):
            (stalled / "rows").replace(tmp_path / "rows")
    assert (tmp_path / "rows").read_text() == "new"


def test_the_tools_of_a_run_that_is_over_record_nothing(new_job):
    job = new_job()
    version = job.curation.state().version
    with fenced(claim(job.database, job.id, 30).fence):
        server = tool_server(job, "model")

    async def refuse_twice():
        command, *arguments = server.command
        async with Client(StdioServerParameters(command=command, args=arguments, env=server.env)) as client:
            await client.call_tool("leave_placeholder", {"column": "elev", "reason": "In time."})
            hand_back(job.database, job.id)
            return await client.call_tool("leave_placeholder", {"column": "depth", "reason": "Too late."})

    assert "This run of the job is over" in asyncio.run(refuse_twice()).content[0].text
    assert [entry.decision.action.reason for entry in job.curation.state().entries[version:]] == ["In time."]


def test_a_job_that_a_command_runs_is_left_to_it(each_database, new_job, sweeping):
    job, taken = new_job(), []
    run_job(job, lambda _stage: taken.extend(elsewhere(sweeping.recover)))
    assert (job.row().status, taken) == ("completed", [])


def test_a_command_waits_for_a_job_that_another_took_first(new_job):
    job = new_job()
    lease = claim(job.database, job.id, 30)
    assert not run_if_free(job)
    threading.Timer(0.5, lease.release, ["completed"]).start()
    run_job(job)
    assert job.row().status == "completed"


def test_shutdown_hands_back_a_job_that_does_not_finish_in_time(each_database, new_job, store, monkeypatch):
    def endless_agent(job, _enter):
        while not job.should_stop():
            time.sleep(0.02)

    store.settings.shutdown_seconds, store.settings.workers = 0.1, 1
    manager, jobs = JobManager(store), [new_job(), new_job()]
    with monkeypatch.context() as patch:
        patch.setattr(runner, "run_agent", endless_agent)
        manager.recover()
        wait_for(lambda: is_running(jobs[0]))
        manager.shutdown()
    assert [(job.row().status, job.row().attempts) for job in jobs] == [("pending", 0)] * 2
    assert run_if_free(jobs[0]) and jobs[0].row().status == "completed"


def test_what_is_logged_during_a_run_names_its_job(new_job, caplog, monkeypatch):
    job = new_job()
    caplog.handler.setFormatter(Formatter(as_json=True))
    caplog.set_level(logging.INFO, "harmonizer")
    # The sweep of an earlier test's server may still be running.
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: record.name != "harmonizer.job.pool"])
    run_job(job, lambda _stage: logging.getLogger("a.library").warning("two\nlines"))
    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert {line["job_id"] for line in lines} == {job.id}
    assert {"two\nlines", "Attempt 1 ended: completed"} <= {line["message"] for line in lines}
