"""A job's encodings: asked about, stated, and kept."""

import chardet
import pytest
from typer.testing import CliRunner

import harmonizer
from harmonizer.api import Result, run
from harmonizer.cli import app
from harmonizer.job.store import JobStore
from harmonizer.job.transfer import export_job, import_job
from harmonizer.recipe.steps import Read
from harmonizer.web.pages.reading import ENCODINGS
from harmonizer.web.service.previews import preview

NAMES = ["Łódź", "Białowieża", "Świnoujście"]


@pytest.fixture
def polish(tmp_path):
    path = tmp_path / "cores.csv"
    path.write_text("Sample name,pH\n" + "".join(f"{name},6.1\n" for name in NAMES), encoding="cp1250")
    return path


def names(result):
    return [row["samp_name"] for row in result.rows()]


def encoding_questions(result):
    return [each for each in result.placeholders if each["id"].startswith("note:encoding")]


def change_chardet(monkeypatch):
    monkeypatch.setattr(chardet, "detect", lambda *_, **__: {"encoding": "cp1251"})


def test_an_unusual_encoding_blocks_and_shows_a_word(polish):
    (question,) = encoding_questions(harmonizer.run(polish, interface="soil", agent=False))
    assert question["blocking"]
    assert "'Łódź'" in question["reason"]


def test_a_later_chardet_changes_neither_a_job_nor_its_export(polish, settings, tmp_path, monkeypatch):
    first = harmonizer.run(polish, interface="soil", agent=False)
    first.file("curation_report.json").unlink()
    change_chardet(monkeypatch)
    store = JobStore(settings)
    export_job(store.open(first.job_id), tmp_path / "job.zip")
    for job in (store.open(first.job_id), import_job(store, tmp_path / "job.zip", "copy")):
        assert names(Result(job)) == NAMES
        assert encoding_questions(Result(job)) == encoding_questions(first)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_job_that_kept_no_encodings_still_reads_its_unicode_file(encoding, make_job, settings):
    job = make_job(text := "Sample name,pH\nRío,6.1\n", interface="soil")
    (job.folder / "data/samples.csv").write_text(text, encoding=encoding)
    job.update(options=job.row().options.replace(encodings=None))
    assert names(Result(JobStore(settings).open(job.id))) == ["Río"]


def test_a_confirmed_encoding_holds_when_the_recipe_is_replayed(polish, monkeypatch):
    first = harmonizer.run(polish, interface="soil", agent=False)
    first.answer(encoding_questions(first)[0]["id"])
    change_chardet(monkeypatch)
    again = harmonizer.run(polish, recipe=first.file("recipe.json"), agent=False)
    assert (names(again), encoding_questions(again)) == (NAMES, [])


def test_the_flag_states_the_encoding_and_leaves_a_readme_a_document(polish, store, tmp_path, monkeypatch):
    (readme := tmp_path / "README.md").write_text("Cores from Łódź,\nkept cold,\n", encoding="cp1250")
    change_chardet(monkeypatch)
    flags = ["--encoding", "cp1250", "--interface", "soil", "--no-agent"]
    assert CliRunner().invoke(app, ["run", str(polish), str(readme), *flags]).exit_code == 0
    job = store.open(store.recent()[0].id)
    assert (names(Result(job)), encoding_questions(Result(job))) == (NAMES, [])
    assert "Łódź" in job.curation.read().documents["README.md"]


def test_an_unknown_encoding_is_refused(polish):
    result = CliRunner().invoke(app, ["run", str(polish), "--encoding", "klingon"])
    assert "'klingon' is not an encoding" in str(result.exception)


@pytest.mark.parametrize("encoding", [each for each in ENCODINGS if each])
def test_each_encoding_on_the_page_can_be_read(encoding, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,pH\nA,6\n", encoding=encoding.split()[-1])
    assert preview("a.csv", path, [Read(encoding=encoding)]).headers == ["id", "pH"]


def test_python_can_state_an_encoding(tmp_path):
    (tmp_path / "a.csv").write_text("Sample name,pH\nRío,6.1\n", encoding="utf-16-le")
    assert names(run(tmp_path / "a.csv", encoding="utf-16-le", agent=False)) == ["Río"]
