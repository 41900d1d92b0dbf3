import io
import json
import zipfile

import pytest
from essdive_support import Archive
from nmdc_support import official_errors, soil_sheet

from harmonizer.job.request import JobRequest

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def test_an_upload_becomes_valid_rows(api, jobs):
    job = jobs.start(soil_sheet(), context="Prairie cores", target="nmdc")
    status = api.get(job).json()
    assert (status["context"], status["summary"]["ready"]) == ("Prairie cores", True)
    rows = api.get(f"{job}/files/mapped_output.json").json()
    assert official_errors(rows) == []
    assert len(rows["soil_data"]) == 3


def test_every_listed_file_downloads_and_is_in_the_zip(api, jobs):
    job = jobs.start(soil_sheet())
    names = [each["name"] for each in api.get(f"{job}/files").json() if not each["unavailable"]]
    assert {"submission.xlsx", "mapping.sssom.tsv"} <= set(names)
    bundle = zipfile.ZipFile(io.BytesIO(api.get(f"{job}/files.zip").content))
    for name in names:
        assert api.get(f"{job}/files/{name}").content == bundle.read(name)


@pytest.mark.parametrize("name", ["samples.csv", ".written.json", "..%2F..%2Fharmonizer.db"])
def test_only_exports_can_be_downloaded(api, jobs, name):
    assert api.get(f"{jobs.start(soil_sheet())}/files/{name}").status_code == 404


@pytest.mark.parametrize(
    ("name", "content", "fields", "says"),
    [
        ("empty.csv", b"", {}, "empty"),
        ("header.csv", b"sample,ph\n", {}, "header.csv"),
        ("binary.csv", bytes(range(256)) * 20, {}, "binary.csv"),
        ("corrupt.xlsx", b"PK\x03\x04" + b"\0" * 100, {}, "corrupt.xlsx"),
        ("locked.xlsx", OLE + b"\0" * 600 + "EncryptedPackage".encode("utf-16-le"), {}, "password"),
        ("a.csv", soil_sheet(), {"map": "elev=elevv"}, "Did you mean 'elev'"),
        ("a.csv", soil_sheet(), {"map": "elev"}, "COLUMN=SLOT"),
        ("a.csv", soil_sheet(), {"set": "ph=99"}, "99"),
        ("a.csv", soil_sheet(), {"target": "../schema.yaml"}, "There is no target"),
        ("a.csv", soil_sheet(), {"sheet": "Cores"}, "no sheet"),
        ("a.csv", soil_sheet(), {"reads": "{"}, "read steps"),
        ("a.csv", soil_sheet(), {"max_iterations": "51"}, "1 to 50"),
        ("a.csv", soil_sheet(), {"max_iterations": "many"}, "max_iterations"),
        ("a.csv", soil_sheet(), {"recipe_job": "nothing"}, "no job"),
        ("a" * 300 + ".csv", soil_sheet(), {}, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_message_and_leaves_nothing(api, installation, name, content, fields, says):
    drafts = set(installation.drafts_folder.glob("*"))
    response = api.post("/api/jobs", files={"files": (name, content)}, data=fields)
    assert response.status_code in (400, 422)
    assert says in response.json()["detail"]
    assert api.get("/api/jobs").json()["total"] == 0
    assert not list(installation.settings.jobs_root.glob("*"))
    assert set(installation.drafts_folder.glob("*")) == drafts


def test_a_request_with_nothing_to_read_is_refused(api):
    response = api.post("/api/jobs", data={"context": "x"})
    assert (response.status_code, "Add a file" in response.json()["detail"]) == (400, True)


def test_an_uploads_name_cannot_leave_its_folder(api, jobs, settings):
    job = api.get(jobs.start(soil_sheet(), name="../../cores.csv")).json()
    assert (settings.jobs_root / job["id"] / "data" / "cores.csv").read_text() == soil_sheet()


def test_uploads_that_share_a_name_are_both_kept(api, jobs):
    sheets = soil_sheet(samp_name=["A", "B"]), soil_sheet(samp_name=["C", "D"])
    response = api.post("/api/jobs", files=[("files", ("cores.csv", text)) for text in sheets])
    assert sorted(jobs.written(jobs.finish(response.json()["id"]), "samp_name")) == ["A", "B", "C", "D"]


@pytest.mark.parametrize("path", ["/api", "/api/typo", "/api/jobs/nothing", "/api/jobs/nothing/rows"])
def test_unknown_paths_are_404_in_json(api, path):
    response = api.get(path)
    assert (response.status_code, "There is no" in response.json()["detail"]) == (404, True)


def test_a_waiting_job_can_be_cancelled_retried_and_deleted(api, jobs, installation, tmp_path):
    (tmp_path / "a.csv").write_text(soil_sheet())
    waiting = installation.store.create(JobRequest([tmp_path / "a.csv"]))
    job = f"/api/jobs/{waiting.id}"
    assert api.get(f"{job}/files/mapped_output.json").status_code == 409
    assert api.post(f"{job}/cancel").json()["status"] == "cancelled"
    assert api.post(f"{job}/cancel").status_code == 409
    assert api.post(f"{job}/retry").status_code == 202
    jobs.finish(waiting.id)
    assert api.delete(job).status_code == 204
    assert (api.get(job).status_code, waiting.folder.exists()) == (404, False)


def test_the_list_searches_filters_and_pages(api, jobs):
    jobs.start(soil_sheet(), name="100%_done.csv")
    jobs.start(soil_sheet(without=["elev"]), name="marsh.csv", context="Tidal Creek")

    def names(**query):
        return [job["source_filename"] for job in api.get("/api/jobs", params=query).json()["jobs"]]

    assert names() == ["marsh.csv", "100%_done.csv"]
    assert names(q="tidal marsh") == names(status="open") == names(limit=1) == ["marsh.csv"]
    assert names(q="%") == names(status="ready") == names(offset=1) == ["100%_done.csv"]
    assert names(status="failed") == []


def test_a_draft_shows_how_it_is_read_and_takes_corrections(api, jobs):
    text = "a,b\n" + "samp_name,ph\nS1,6.5\nS2,7\n"
    draft = api.post("/api/drafts", files=[("files", ("a.csv", text)), ("files", ("b.csv", ""))]).json()["id"]
    reads = [{"file": "a.csv", "header_row": 2}]
    good, bad = api.post(f"/api/drafts/{draft}/preview", json=reads).json()
    assert (good["headers"], good["row_count"], good["rows"][0]) == (["samp_name", "ph"], 2, ["a", "b"])
    assert "empty" in bad["error"]
    api.delete(f"/api/drafts/{draft}/files/b.csv")
    response = api.post("/api/jobs", data={"draft": draft, "reads": json.dumps(reads), "interface": "soil"})
    assert jobs.written(jobs.finish(response.json()["id"]), "ph") == [6.5, 7]


def test_a_recipe_is_reused_from_a_job_or_a_file(api, jobs):
    first = jobs.start(soil_sheet(zq=["6.1"]), map="zq=ph")
    again = jobs.start(soil_sheet(zq=["7.2"]), recipe_job=api.get(first).json()["id"])
    files = {
        "files": ("a.csv", soil_sheet(zq=["5"])),
        "recipe": api.get(f"{first}/files/recipe.json").content,
    }
    uploaded = jobs.finish(api.post("/api/jobs", files=files).json()["id"])
    assert (jobs.written(again, "ph"), jobs.written(uploaded, "ph")) == ([7.2], [5])


def test_every_example_runs(api, jobs):
    names = api.get("/api/examples").json()
    assert len(names) >= 3
    for name in names:
        job = jobs.finish(api.post("/api/jobs", data={"example": name}).json()["id"])
        assert api.get(job).json()["summary"]["cells_written"] > 0


@pytest.fixture
def archive(monkeypatch):
    with Archive() as archive:
        for name, value in archive.environment.items():
            monkeypatch.setenv(name, value)
        yield archive


def test_each_package_gets_a_job(archive, api, jobs):
    packages = [archive.add({"cores.csv": soil_sheet(samp_name=[name])}) for name in "AB"]
    started = api.post("/api/jobs", data={"identifiers": "\n".join(each.doi for each in packages)}).json()
    assert started["id"] == started["ids"][0]
    assert [jobs.written(jobs.finish(each), "samp_name") for each in started["ids"]] == [["A"], ["B"]]
