import json
import subprocess
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nmdc_support import soil_sheet, written
from ops.support import python, set_ph

from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.job.store import JobStore
from harmonizer.job.transfer import MANIFEST, Row, export_job, import_job
from harmonizer.settings import load_settings


@pytest.fixture
def job(make_job):
    job = make_job(soil_sheet(notes=["é", "=1+1", ""]), context="Kansas", constants=[("ph", "6")])
    set_ph(job, "7")
    return job


@pytest.fixture
def archive(job, tmp_path):
    export_job(job, tmp_path / "job.zip")
    return tmp_path / "job.zip"


def installation(folder, url=None):
    return JobStore(load_settings(jobs_root=folder / "jobs", database_url=url or f"sqlite:///{folder}/db"))


def contents(job):
    return {path.name: path.read_bytes() for path in [*job.write_files(), *job.folder.glob("data/*")]}


def test_a_job_goes_to_postgres_and_back_whole(job, archive, postgres_url, tmp_path):
    export_job(import_job(installation(tmp_path / "there", postgres_url), archive), archive)
    back = import_job(installation(tmp_path / "back"), archive)
    assert Row.model_validate(back.row()) == Row.model_validate(job.row())
    assert back.curation.state().entries == job.curation.state().entries
    ours, theirs = contents(job), contents(back)
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []
    back.curation.undo([back.curation.state().version])
    assert written(back, "ph") == [6] * 3


def test_the_commands_copy_a_job_under_another_id(job, store):
    assert python("-m", "harmonizer", "export", job.id).wait() == 0
    importing = python("-m", "harmonizer", "import", f"{job.id}.zip", "--id", "copy", stdout=subprocess.PIPE)
    assert importing.communicate()[0] == "copy\n"
    assert json.loads(store.open("copy").file("curation_report.json").read_text())["job_id"] == "copy"


def test_a_job_in_use_is_neither_replaced_nor_exported(job, store, archive):
    with pytest.raises(Conflict, match="already a job"):
        import_job(store, archive)
    assert written(job, "ph") == [7] * 3
    job.update(status="running")
    with pytest.raises(Conflict, match="is running"):
        export_job(job, archive)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format=2, job=None), "later release"),
        (lambda manifest: manifest["ledger"].pop(0), "gaps"),
        (lambda manifest: manifest["files"].update({"data/samples.csv": "0"}), "has changed"),
        (lambda manifest: manifest["files"].update({"../outside": "0"}), "no place"),
        (lambda manifest: manifest["job"]["options"]["files"].update(other="../other.csv"), "lacks"),
        (lambda manifest: manifest["job"].update(id="../up"), "cannot be a job id"),
    ],
)
def test_an_altered_export_is_refused_and_leaves_nothing(archive, tmp_path, change, message):
    with ZipFile(archive) as source, ZipFile(tmp_path / "altered.zip", "w") as altered:
        change(manifest := json.loads(source.read(MANIFEST)))
        for name in source.namelist():
            altered.writestr(name, json.dumps(manifest) if name == MANIFEST else source.read(name))
    other = installation(tmp_path / "other")
    with pytest.raises(HarmonizerError, match=message):
        import_job(other, tmp_path / "altered.zip")
    assert not other.recent() and not list((tmp_path / "other").glob("jobs/*"))


def test_a_damaged_export_is_refused_or_whole(job, archive, tmp_path):
    whole, other = archive.read_bytes(), installation(tmp_path / "other")

    @settings(max_examples=100)
    @given(
        st.integers(1, 1500) | st.integers(1, len(whole)), st.binary(min_size=1, max_size=2), st.booleans()
    )
    def check(from_the_end, noise, cut):
        place = len(whole) - from_the_end
        archive.write_bytes(whole[:place] + (b"" if cut else noise + whole[place + len(noise) :]))
        try:
            imported = import_job(other, archive)
        except HarmonizerError:
            assert not (other.settings.jobs_root / job.id).exists()
        else:
            assert (imported.folder / "data/samples.csv").read_bytes() == (
                job.folder / "data/samples.csv"
            ).read_bytes()
            other.delete(job.id)

    check()
