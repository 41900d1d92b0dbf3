"""Newer definition files of the archives."""

import json

import pytest
from archive_support import blocking
from typer.testing import CliRunner

from harmonizer.cli import app
from harmonizer.targets.insdc.definitions import names


@pytest.fixture
def install(tmp_path):
    def install(mandatory, damaged=None):
        plain = {"cardinality": "mandatory", "units": "", "regex": "", "cv": [], "description": "Their prose"}
        country = plain | {"name": "geographic location (country and/or sea)", "cv": ["USA"]}
        for name in names()["checklists"]:
            text = json.dumps({"sample": {"fields": [country, plain | {"name": mandatory}]}})
            (tmp_path / f"{name}.json").write_text("{" if name == damaged else text)
        (tmp_path / "allowed_units.json").write_text(json.dumps({name: {} for name in names()["checklists"]}))
        return CliRunner().invoke(app, ["archives", str(tmp_path)]).exception

    return install


def test_a_newer_checklist_changes_what_is_asked_and_none_of_its_prose_is_kept(install, run, settings):
    assert install("soil type") is None
    assert blocking(run(target="ena")) == ["missing:soil_type"]
    assert "Their prose" not in (settings.jobs_root / ".archives/ena.json").read_text()


@pytest.mark.parametrize(("field", "damaged"), [("phase of the moon", None), ("soil type", "ERC000022")])
def test_files_that_cannot_be_used_are_named_and_install_nothing(install, settings, field, damaged):
    assert (damaged or field) in str(install(field, damaged))
    assert not (settings.jobs_root / ".archives").exists()
