"""`harmonizer worker` on a real Postgres of its own, which these tests restart."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from agent_support import Hang, ScriptedModel
from ops.support import PATIENCE, python, wait_for, wait_until_ended

from harmonizer.errors import HarmonizerError
from harmonizer.job.manager import JobManager
from harmonizer.job.store import JobStore
from harmonizer.job.worker import Worker
from harmonizer.settings import load_settings

OWN_POSTGRES = f"""
source '{Path(__file__).parents[2]}/.ci/postgres.sh'
echo "$TEST_POSTGRES_URL"
while read -r _; do
    as_postgres "$postgres_bin/pg_ctl" -D "$postgres_dir/data" -l "$postgres_dir/log" \\
        -m immediate -w restart >/dev/null
    echo restarted
done
"""


@pytest.fixture
def shared(monkeypatch, own_state):
    """Sets up the shared queue, and gives a function that crashes and restarts its database."""
    if not list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        pytest.skip("needs Postgres installed")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["bash", "-ec", OWN_POSTGRES], **pipes) as shell:
        if not (url := shell.stdout.readline().strip()):
            pytest.skip("needs a Postgres that .ci/postgres.sh can start")
        monkeypatch.setenv("HARMONIZER_DATABASE_URL", url)
        monkeypatch.setenv("HARMONIZER_QUEUE", "procrastinate")

        def restart():
            print(file=shell.stdin, flush=True)
            assert shell.stdout.readline() == "restarted\n"

        yield restart
        shell.stdin.close()


@pytest.fixture
def start_worker(shared, tmp_path):
    workers = []

    def start(**env):
        log = tmp_path / f"worker{len(workers)}.log"
        with log.open("w") as stream:
            command = ["-m", "harmonizer", "worker", "--heartbeat", tmp_path / "heartbeat"]
            workers.append(python(*command, env={"HARMONIZER_LOG_FORMAT": "json"} | env, stderr=stream))
        wait_for(lambda: "is ready" in log.read_text() or workers[-1].poll() is not None)
        assert workers[-1].poll() is None, log.read_text()
        return workers[-1]

    yield start
    for worker in workers:
        worker.kill()
        worker.wait()


def completions(tmp_path):
    lines = [
        json.loads(line) for log in tmp_path.glob("worker*.log") for line in log.read_text().splitlines()
    ]
    return sorted(line["job_id"] for line in lines if line["message"].endswith("ended: completed"))


def test_workers_finish_each_job_once_through_a_database_restart(
    shared, start_worker, new_job, store, tmp_path
):
    workers = [start_worker(), start_worker()]
    manager, jobs = JobManager(store), [new_job() for _ in range(6)]
    for job in jobs[:5]:
        manager.submit(job.id)
    wait_for(lambda: any(job.row().status == "running" for job in jobs))
    shared()
    manager.submit(jobs[5].id)
    assert [wait_until_ended(job) for job in jobs] == ["completed"] * 6
    manager.shutdown()
    for worker in workers:
        worker.terminate()
    assert [worker.wait(PATIENCE) for worker in workers] == [0, 0]
    # A run that ends just as the database goes records its ending later, without a line in the log.
    assert jobs[5].id in completions(tmp_path)
    assert len(completions(tmp_path)) == len(set(completions(tmp_path)))
    assert (tmp_path / "heartbeat").exists()


def test_another_worker_takes_over_from_one_that_is_stopped_or_killed(
    shared, start_worker, new_job, tmp_path
):
    (tmp_path / "cores.csv").write_text("samp_name,ph\nS1,acid\n")
    with ScriptedModel(first := Hang(), second := Hang()) as model:
        worker = start_worker(HARMONIZER_SHUTDOWN_SECONDS="0", **model.environment("openai"))
        job = new_job(use_agent=True)
        assert first.reached.wait(PATIENCE)
        worker.send_signal(signal.SIGTERM)
        assert worker.wait(PATIENCE) == 0
        assert (job.row().status, job.row().attempts) == ("pending", 0)

        worker = start_worker(**model.environment("openai"))
        assert second.reached.wait(PATIENCE)
        worker.kill()
        worker.wait()
    start_worker()
    assert wait_until_ended(job) == "completed"
    wait_for(lambda: completions(tmp_path) == [job.id])


def test_the_shared_queue_says_what_it_needs(settings):
    with pytest.raises(HarmonizerError, match="needs HARMONIZER_QUEUE=procrastinate"):
        Worker(settings)
    with pytest.raises(HarmonizerError, match="needs a Postgres"):
        JobManager(JobStore(load_settings(queue="procrastinate")))
