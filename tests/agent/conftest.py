import pytest
from agent_support.sheets import CONTEXT, SHEET

from harmonizer.agent.sandbox import sandbox_problem
from harmonizer.job.agent import agent_fault
from harmonizer.job.runner import run_job


@pytest.fixture
def job(make_job):
    return make_job(SHEET, context=CONTEXT, interface="soil")


@pytest.fixture
def run_with(monkeypatch):
    """Run a job again, with the agent pointed at a scripted model. Returns what it says of the agent."""

    def run(job, model, provider, /, **settings):
        named = {f"HARMONIZER_{name.upper()}": str(value) for name, value in settings.items()}
        with monkeypatch.context() as patch:
            for name, value in (model.environment(provider) | named).items():
                patch.setenv(name, value)
            job.set_options(use_agent=True)
            job.update(status="pending")
            run_job(job)
        assert job.row().error == agent_fault(job)
        return job.row().options.agent

    return run


@pytest.fixture
def sandbox():
    if problem := sandbox_problem():
        pytest.skip(problem)
