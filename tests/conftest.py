"""Fixtures for all tests. Each test gets its own jobs folder and database, and no key or network."""

import os
import uuid

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from sqlalchemy import NullPool, create_engine

from harmonizer.job import pool
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")

PRIVATE_PREFIXES = ("ANTHROPIC_", "CLAUDE", "CBORG_", "OPENAI_", "HARMONIZER_", "ESSDIVE_", "HF_TOKEN")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    shared = tmp_path_factory.mktemp("shared")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(PRIVATE_PREFIXES)]:
            patch.delenv(name)
        patch.setenv("HARMONIZER_CACHE_DIR", str(shared / "cache"))
        patch.setenv("HARMONIZER_ONTOLOGY_DIR", str(shared / "ontologies"))
        yield


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    # Leaving the checkout also leaves its .env behind.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HARMONIZER_JOBS_ROOT", str(tmp_path / "jobs"))
    monkeypatch.setenv("HARMONIZER_DATABASE_URL", f"sqlite:///{tmp_path / 'harmonizer.db'}")


@pytest.fixture
def postgres_url():
    """An empty database on the server that TEST_POSTGRES_URL names."""
    if "TEST_POSTGRES_URL" not in os.environ:
        pytest.skip("needs Postgres: set TEST_POSTGRES_URL, or source .ci/postgres.sh")
    server = create_engine(os.environ["TEST_POSTGRES_URL"], isolation_level="AUTOCOMMIT", poolclass=NullPool)
    name = f"test_{uuid.uuid4().hex}"
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield server.url.set(database=name).render_as_string(hide_password=False)
    with server.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def each_database(request, monkeypatch, own_state):
    if request.param == "postgres":
        monkeypatch.setenv("HARMONIZER_DATABASE_URL", request.getfixturevalue("postgres_url"))


@pytest.fixture
def jobs_in_threads(monkeypatch):
    """For tests of routes: an app in this process starts no child for its jobs, which costs seconds."""
    run_queued = pool.run_queued
    monkeypatch.setattr(pool.JobProcess, "start", lambda _self: None)
    monkeypatch.setattr(pool, "run_queued", lambda open_job, job_id, _process: run_queued(open_job, job_id))


@pytest.fixture
def settings():
    return load_settings()


@pytest.fixture
def store(settings):
    return JobStore(settings)


@pytest.fixture
def make_job(store, tmp_path):
    """Run a job, without the agent, on the text of a CSV file or on several texts by file name."""

    def make(text, **request):
        folder = tmp_path / "uploads"
        folder.mkdir(exist_ok=True)
        texts = {"samples.csv": text} if isinstance(text, str) else text
        for name, content in texts.items():
            (folder / name).write_text(content, encoding="utf-8")
        job = store.create(JobRequest([folder / name for name in texts], **{"use_agent": False} | request))
        run_job(job)
        assert job.row().status == "completed", job.row().error
        return job

    return make
