from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from nmdc_support import soil_sheet, written
from sqlalchemy import text

from harmonizer.database import connect
from harmonizer.database.accounts import Base  # From here, so that it has the accounts' tables too.
from harmonizer.errors import Conflict, HarmonizerError, NotFound
from harmonizer.job.manager import JobManager
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

pytestmark = pytest.mark.usefixtures("each_database")


@pytest.fixture
def request_(tmp_path):
    (tmp_path / "cores.csv").write_text(soil_sheet())
    return JobRequest([tmp_path / "cores.csv"], use_agent=False)


def test_migrations_make_the_tables_of_the_models(store):
    with store.database() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_a_job_opens_whole_from_its_row_and_folder(make_job, settings):
    job = make_job(soil_sheet(), constants=[("ph", "7")])
    job.file("mapped_output.json").unlink()
    assert written(JobStore(settings).open(job.id), "ph") == [7] * 3


@pytest.fixture
def manager(store):
    manager = JobManager(store)
    yield manager
    manager.shutdown()


def test_the_pool_runs_every_job(store, request_, manager):
    jobs = [store.create(request_) for _ in range(4)]
    for future in [manager.submit(job.id) for job in jobs]:
        future.result()
    assert [job.row().status for job in jobs] == ["completed"] * 4
    assert jobs[0].row().summary["rows"] == 3


def test_an_interrupted_job_is_taken_up_without_repeating_its_decisions(store, request_, manager):
    job = store.create(request_)
    version = job.curation.state().version
    job.update(status="running")
    for future in manager.recover():
        future.result()
    assert job.row().status == "completed"
    assert job.curation.state().version == version


def test_a_job_runs_once_however_many_take_it(store, request_):
    job, stages = store.create(request_), []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: run_job(job, stages.append), range(3)))
    assert stages.count("Writing files") == 1


def test_a_cancelled_job_stops_and_can_be_retried(store, request_, manager):
    job = store.create(request_)
    run_job(job, lambda _stage: manager.cancel(job.id))
    assert job.row().status == "cancelled"
    assert not (job.folder / "mapped_output.json").exists()
    with pytest.raises(Conflict):
        manager.cancel(job.id)
    manager.retry(job.id).result()
    assert job.row().status == "completed"


def test_a_job_that_cannot_go_on_fails_with_the_cause(store, settings, request_):
    job = store.create(request_)
    (job.folder / "data/cores.csv").unlink()
    run_job(JobStore(settings).open(job.id))
    assert job.row().status == "failed"
    assert "cores.csv" in job.row().error


def test_deleting_a_job_removes_its_ledger_and_folder(make_job, store):
    job = make_job(soil_sheet())
    store.delete(job.id)
    assert not job.folder.exists()
    with pytest.raises(NotFound):
        store.open(job.id)
    with store.database() as session:
        assert session.scalar(text("SELECT count(*) FROM ledger_entries")) == 0


def test_an_id_in_use_harms_no_job(make_job, store, request_):
    job = make_job(soil_sheet())
    with pytest.raises(Conflict):
        store.create(JobRequest(request_.inputs, job_id=job.id))
    with pytest.raises(HarmonizerError, match="cannot be a job id"):
        store.create(JobRequest(request_.inputs, job_id="../up"))
    assert written(job, "samp_name") == ["S1", "S2", "S3"]


def test_an_env_file_gives_settings_but_not_the_database(monkeypatch):
    monkeypatch.delenv("HARMONIZER_DATABASE_URL")
    Path(".env").write_text("HARMONIZER_WORKERS=5\nHARMONIZER_DATABASE_URL=postgresql://db/harmonizer\n")
    settings = load_settings()
    assert (settings.workers, settings.database_url) == (5, "sqlite:///harmonizer.db")


def test_a_bad_database_url_is_named():
    with pytest.raises(HarmonizerError, match="HARMONIZER_DATABASE_URL"):
        connect("not a url")
