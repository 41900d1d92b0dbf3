import shutil
from pathlib import Path

import pytest


@pytest.fixture
def birds(tmp_path):
    """A copy that a test may change."""
    shutil.copytree(Path(__file__).with_name("parts"), tmp_path / "schemas/parts")
    return Path(shutil.copy(Path(__file__).with_name("birds.yaml"), tmp_path / "schemas"))
