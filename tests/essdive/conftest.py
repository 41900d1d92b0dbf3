import pytest
from essdive_support import Archive


@pytest.fixture(autouse=True)
def archive(monkeypatch, tmp_path):
    """Used by every test here, so that none can reach the real service."""
    with Archive() as archive:
        for name, value in archive.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("HARMONIZER_CACHE_DIR", str(tmp_path / "cache"))
        yield archive
