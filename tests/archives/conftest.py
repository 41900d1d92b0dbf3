import pytest
from archive_support import SHEET

import harmonizer


@pytest.fixture
def run(tmp_path):
    def run(text=SHEET, target="ncbi", name="samples.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return harmonizer.run(tmp_path / name, target=target, agent=False, **options)

    return run
