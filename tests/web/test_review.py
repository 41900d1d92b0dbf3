"""Hand-over with no login, by REST, and the pages on a phone and under axe."""

import json
from pathlib import Path

import pytest
from browser_support import press, start, tab
from nmdc_support import soil_sheet
from playwright.sync_api import expect

from harmonizer.job.transfer import export_job, import_job

pytestmark = pytest.mark.usefixtures("jobs_in_threads")

AXE = Path(__file__).parents[2] / ".axe/node_modules/axe-core/axe.min.js"
ANA, RUI = ({"X-Harmonizer-Name": name} for name in ("Ana", "Rui"))


def version(api, job):
    return {"seen": api.get(job).json()["version"]}


def test_a_sign_off_covers_only_what_its_reviewer_has_seen(each_database, api, jobs):
    job = jobs.start(soil_sheet(), interface="soil")
    assert "your name" in api.post(f"{job}/sign-off", json=version(api, job)).text
    api.get(f"{job}/files/curation_report.html", headers=RUI)
    api.put(f"{job}/rows/0/elev", json={"value": "5"}, headers=ANA)
    assert api.post(f"{job}/sign-off", json=version(api, job), headers=RUI).status_code == 409
    api.get(f"{job}/files/curation_report.html", headers=RUI)
    assert api.post(f"{job}/sign-off", json=version(api, job), headers=RUI).json()["review"] == "signed_off"
    withdrawn = api.delete(f"{job}/sign-off", headers=RUI).json()
    assert (withdrawn["review"], withdrawn["sign_off"]["valid"]) == ("withdrawn", False)
    assert "Sign-off withdrawn by Rui" in api.get(f"{job}/files/curation_report.html").text
    api.put(f"{job}/rows/0/elev", json={"value": None}, headers=RUI)
    assert "not ready" in api.post(f"{job}/sign-off", json=version(api, job), headers=RUI).text


def test_a_second_review_sees_the_cells_and_rows_that_changed(api, jobs):
    job = jobs.start(soil_sheet(ph=["5", "6", "7"]), interface="soil")
    assert api.post(f"{job}/review/return", json=version(api, job), headers=RUI).status_code == 422
    api.post(f"{job}/review/return", json=version(api, job) | {"text": "Check S3."}, headers=RUI)
    api.put(f"{job}/rows/2/ph", json={"value": "7.5"}, headers=ANA)
    api.post(f"{job}/left-out", json={"values": ["S1"], "reason": "spilled"}, headers=ANA)
    found = api.get(f"{job}/review/changes").json()
    assert [(each["sample"], each["old"], each["new"]) for each in found["cells"]] == [("S3", "7", "7.5")]
    assert (len(found["decisions"]), found["rows"]) == (2, ["1 row is no longer in Soil: 'S1'."])


def test_an_archive_is_added_to_a_signed_job_only_after_a_warning(server, visit):
    job = start(server, {"cores.csv": soil_sheet()}, interface="soil")
    server.client.post(f"{job}/sign-off", json=version(server.client, job), headers=RUI)
    page = visit(server.page_of(job))
    press(page, "Add NCBI")
    assert server.client.get(job).json()["review"] == "signed_off"
    press(page, "Add it and void the sign-off")
    expect(page.get_by_text("Sign-off void").first).to_be_visible()
    [added] = server.client.get(f"{job}/review/changes").json()["decisions"]
    assert added["description"] == "Add the archive NCBI"


def test_undo_takes_back_ones_own_change_after_a_reload(server, visit):
    job = start(server, {"cores.csv": soil_sheet(ph=["5", "6"])}, interface="soil")
    server.client.put(f"{job}/rows/0/ph", json={"value": "7.5"})
    server.client.put(f"{job}/rows/1/ph", json={"value": "8"}, headers=ANA)
    page = visit(server.page_of(job))
    press(page, "Undo")
    expect(page.get_by_text("Undone:")).to_be_visible()
    assert [server.open(job).review().state.column("ph").value(row) for row in (0, 1)] == [5, 8]


@pytest.mark.parametrize(
    ("slot", "typed", "status"),
    [
        ("depth", "0-15", 422),
        ("depth", "0-15 m", 200),
        ("depth", "0 - 0.15", 200),
        ("elev", "1400", 422),
        ("elev", "450", 200),
    ],
)
def test_a_bare_number_that_fits_only_the_sources_unit_needs_its_unit(api, jobs, slot, typed, status):
    columns = {"Depth (cm)": ["0-10", "10-20"], "Elevation (ft)": ["1345", "1352"]}
    job = jobs.start(soil_sheet(without=["depth", "elev"], **columns), interface="soil")
    reply = api.put(f"{job}/rows/0/{slot}", json={"value": typed})
    assert (reply.status_code, "give the unit too" in reply.text) == (status, status == 422)


def test_the_name_and_the_review_go_along_in_an_export(api, jobs, store, tmp_path):
    job = jobs.start(soil_sheet(ph=["5"]), interface="soil")
    api.put(f"{job}/name", json={"name": "Почва Ñuñoa"})
    api.post(f"{job}/review/comments", json={"text": "In water?", "column": "ph"}, headers=RUI)
    api.post(f"{job}/review/request", headers=ANA)
    export_job(store.open(job.rpartition("/")[2]), tmp_path / "job.zip")
    import_job(store, tmp_path / "job.zip", "copy")
    assert api.get("/api/jobs/copy/review").json() == api.get(f"{job}/review").json()
    found = api.get("/api/jobs", params={"q": "почва NUNOA", "review": "requested"}).json()
    assert [each["open_comments"] for each in found["jobs"]] == [1, 1]
    assert api.get("/api/jobs", params={"review": "returned"}).json()["total"] == 0


def test_an_undo_names_its_decision_and_says_if_it_changes_nothing(api, jobs):
    job = jobs.start(soil_sheet(), interface="soil")
    first, second = (api.put(f"{job}/rows/1/elev", json={"value": each}).json() for each in "56")
    assert (
        api.post(f"{job}/undo", json={"entry": first["entries"][0]})
        .json()["description"]
        .startswith("No value")
    )
    [undo] = api.post(f"{job}/undo", json={"entry": second["entries"][0]}).json()["entries"]
    assert (
        api.post(f"{job}/undo", json={"entry": undo}).json()["description"]
        == "Redone: Set elev to '6' in sample S2"
    )


def test_the_list_recovers_and_keeps_its_search_and_a_failed_download_says_why(server, visit):
    job = start(server, {"Århus.csv": soil_sheet()}, interface="soil")
    folder = server.open(job).folder
    page = visit(f"{server.url}/?q=arhus&offset=500")
    page.get_by_role("link", name="Århus.csv").click()
    tab(page, "Downloads")
    page.route("**/files.zip", lambda route: route.fulfill(status=503, json={"detail": "The disk is full."}))
    page.get_by_role("link", name="Download everything").click()
    expect(page.get_by_text("The download failed. The disk is full.")).to_be_visible()
    press(page, "Delete")
    expect(page.get_by_role("heading", name="Delete Århus.csv?")).to_be_visible()
    press(page, "Delete it")
    expect(page.get_by_text("Deleted Århus.csv.")).to_be_visible()
    expect(page.get_by_label("Search jobs")).to_have_value("arhus")
    assert not folder.exists()


def test_the_main_pages_fit_a_phone_and_pass_axe(server, visit):
    def check(name):
        page.evaluate(AXE.read_text())
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        faults.extend(
            (name, each["id"], json.dumps([one["html"][:150] for one in each["nodes"][:3]]))
            for each in serious
        )

    if not AXE.exists():
        pytest.skip("axe is not installed: npm install --no-save --prefix .axe axe-core@4")
    job = start(server, {"a.csv": soil_sheet(ph=["7", "77", "6"], Notes=["a", "b", "c"])}, interface="soil")
    server.client.post(f"{job}/review/comments", json={"text": "Look.", "column": "ph"}, headers=RUI)
    page, faults = visit(server.page_of(job)), []
    for name in ("Questions", "Columns", "Data", "Review", "History", "Downloads"):
        page.locator(".tabs").get_by_role("button", name=name).click()
        expect(page.locator(".tab[aria-current=true]")).to_contain_text(name)
        check(name)
    for address in ("/", "/new", "/schema", "/admin", f"{job}/files/curation_report.html?inline=true"):
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(server.url + address)
        expect(page.locator("h1")).to_be_visible()
        check(address)
        page.set_viewport_size({"width": 375, "height": 700})
        if address == "/" or "report" in address:
            faults += [(address, "too wide")] * page.evaluate("document.documentElement.scrollWidth > 375")
    assert not faults, "\n".join(map(str, faults))
