import pytest
from nmdc_support import soil_sheet

from harmonizer.job import lease, manager
from harmonizer.job.request import JobRequest


@pytest.fixture
def new_job(store, tmp_path):
    """Make a pending job."""
    (tmp_path / "cores.csv").write_text(soil_sheet())
    return lambda **request: store.create(
        JobRequest([tmp_path / "cores.csv"], **{"use_agent": False, "interface": "soil"} | request)
    )


@pytest.fixture
def sweeping(store, monkeypatch):
    """A manager that is in a hurry."""
    monkeypatch.setattr(manager, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(lease, "RESERVED_SECONDS", 0.2)
    hurried = manager.JobManager(store)
    yield hurried
    hurried.shutdown()
