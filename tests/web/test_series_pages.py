"""Correcting and combining series, in Chromium and by REST."""

import io
import re
import zipfile

from browser_support import press, said, start, tab
from essdive_support import Archive
from playwright.sync_api import expect


def logger(*cells, header="VWC_10cm,VWC_30cm,X"):
    rows = (
        f"2021-06-{1 + hour // 24:02} {hour % 24:02}:00,{cells[hour % len(cells)]}\n" for hour in range(48)
    )
    return f"Time,{header}\n{''.join(rows)}"


LOGGER = logger(*(f"0.2{at % 7},0.3{at % 5},0.4" for at in range(48))).replace("05:00,0.25", "05:00,0.95", 1)


def series(server, job):
    rows = server.open(job).file("harmonized.csv").read_text().splitlines()[1:]
    return {tuple(row.split(",")[1:3]): row[:16] for row in reversed(rows)}


def test_one_of_two_like_files_is_corrected_by_pointing(server, visit):
    def use(label, text):
        page.locator(".modal").get_by_label(label).fill(text)
        page.locator(".modal").get_by_role("button", name="Use").click()
        expect(page.locator(".modal")).to_have_count(0)

    job = start(server, {"north.csv": LOGGER, "south.csv": LOGGER}, target="auto", timezone="UTC")
    page = visit(server.page_of(job))
    tab(page, "Readings")
    press(page, "Depth of VWC_10cm in south.csv")
    use("Another depth", "0,25 m")
    page.get_by_label("Also list the 2 columns not used").check()
    press(page, "Variable of X in south.csv")
    page.locator(".modal").get_by_role("button", name="Volumetric").click()
    for kind, text in (("Site", "Lower field"), ("Zone", "UTC+5:30")):
        expect(page.get_by_role("button", name="Site of X in south.csv")).to_be_visible()
        page.get_by_role("checkbox", name="south.csv").check()
        press(page, f"{kind}…")
        use(f"Another {kind.lower()}", text)
    expect(page.get_by_text("2021-06-01 00:00 is 2021-05-31T18:30:00Z")).to_be_visible()
    assert series(server, job) == {
        **{("north", depth): "2021-06-01T00:00" for depth in ("0.1", "0.3")},
        **{("Lower field", depth): "2021-05-31T18:30" for depth in ("0.25", "0.3", "")},
    }
    assert "lapsed" not in {each.kind for each in server.open(job).review().blockers}
    press(page, "Withhold: A spike at north")
    press(page, "Withhold these readings")
    said(page, "Withhold the readings from 2021-06-01T05:00:00Z")
    assert server.open(job).file("harmonized.csv").read_text().count("0.95") == 1
    expect(page.locator(".panel:visible")).not_to_contain_text(re.compile("payload|FLAG_FOR|INCLUDE|Etc/GMT"))
    press(page, "Bring back: Withhold the readings")
    said(page, "Undone")
    assert server.open(job).file("harmonized.csv").read_text().count("0.95") == 2


def test_a_withheld_span_is_listed_and_stays_out_in_another_zone(server):
    job = start(server, {"north.csv": LOGGER}, target="soil-moisture", timezone="UTC")
    [spike] = server.client.get(f"{job}/readings").json()["doubtful"]
    assert server.client.post(f"{job}/readings/withheld", json=spike["span"]).json()["summary"]["rows"] == 95
    [line] = server.open(job).file("withheld.csv").read_text().splitlines()[1:]
    assert "north.csv B7,0.95,span," in line
    assert (
        "Withhold the readings"
        in server.client.get(f"{job}/files/curation_report.json").json()["second_look"][0]
    )
    zone = {"columns": [["north.csv", "VWC_10cm"]], "property": "zone", "value": "UTC-7"}
    assert server.client.put(f"{job}/readings/columns", json=zone).status_code == 200
    assert series(server, job) == {("north", "0.1"): "2021-06-01T07:00", ("north", "0.3"): "2021-06-01T00:00"}
    assert server.client.get(job).json()["summary"]["rows"] == 95
    backwards = {"start": "2021-06-02T00:00", "end": "2021-06-01T00:00"}
    assert "before it starts" in server.client.post(f"{job}/readings/withheld", json=backwards).text


def test_a_spike_is_found_in_a_series_that_is_not_drawn(server):
    files = {f"site{at:02}.csv": LOGGER.replace("0.95", "0.25") for at in range(13)} | {"zenith.csv": LOGGER}
    readings = server.client.get(f"{start(server, files, target='soil-moisture')}/readings").json()
    assert "zenith" not in readings["plot"]
    assert [(each["what"], each["span"]["site"]) for each in readings["doubtful"]] == [("A spike", "zenith")]


def test_a_job_is_read_again_for_another_target(server):
    job = start(server, {"a.csv": logger("0.2,11", header="VWC_10cm,Soil temp 10cm (C)")})
    other = server.client.post(f"{job}/for-target/soil-temperature").json()
    assert ",11\n" in server.open(server.jobs.finish(other["id"])).file("harmonized.csv").read_text()
    assert (other["source_filename"], server.client.get(job).json()["target"]) == ("a.csv", "nmdc")
    refused = server.client.get("/api/combined", params={"job": [other["id"], job.rpartition("/")[2]]})
    assert "holds samples" in refused.json()["detail"]


def test_times_and_places_go_along_to_another_variable(server):
    text = logger("0.2,11", header="VWC_10cm,Soil temp 10cm (C)")
    job = start(server, {"north.csv": text, "south.csv": text}, target="soil-moisture")
    for kind, value in (("site", "Nashik"), ("zone", "UTC+5:30")):
        change = {"columns": [["south.csv", "VWC_10cm"]], "property": kind, "value": value}
        server.client.put(f"{job}/readings/columns", json=change).raise_for_status()
    for subject, value in (("zone", "UTC-2"), ("coordinates:Nashik", "20.0, 73.8")):
        server.client.post(
            f"{job}/answers", json={"id": f"assumption:{subject}", "value": value}
        ).raise_for_status()
    other = server.jobs.finish(server.client.post(f"{job}/for-target/soil-temperature").json()["id"])
    assert series(server, other) == {
        ("north", "0.1"): "2021-06-01T02:00",
        ("Nashik", "0.1"): "2021-05-31T18:30",
    }
    assert "Nashik,20,73.8" in server.open(other).file("locations.csv").read_text().replace(".0,", ",")


def test_two_packages_are_found_and_combined(start_server, visit):
    with Archive() as archive:
        first = archive.add({"north.csv": LOGGER, "FieldPhotos.zip": b"no zip", "extra.csv": LOGGER})
        second = archive.add({"north.csv": LOGGER}, name="A second meadow study")
        server = start_server(**archive.environment, HARMONIZER_OFFLINE="0")
        page = visit(f"{server.url}/new")
        page.get_by_label("ESS-DIVE packages").fill(first.doi)
        page.get_by_label("Time zone").fill("UTC")
        press(page, "Search ESS-DIVE")
        page.get_by_label("Keywords").fill("second")
        page.keyboard.press("Enter")
        press(page, f"Add {second.doi}")
        said(page, "Added")
        page.keyboard.press("Escape")
        press(page, "Choose their files")
        expect(page.get_by_label("FieldPhotos.zip")).not_to_be_checked()
        page.get_by_label("extra.csv").uncheck()
        page.get_by_role("button", name="Done").click()
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.get_by_role("heading", name="192 rows at 1 place")).to_be_visible()
        assert server.client.get("/api/packages", params={"q": "nothing"}).json() == []
        fetched = {path for path, _ in archive.requests}
    assert fetched.isdisjoint([first.paths["FieldPhotos.zip"], first.paths["extra.csv"]])
    expect(page.get_by_text("96 readings are in each of")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the dataset").click()
    bundle = zipfile.ZipFile(io.BytesIO(started.value.path().read_bytes()))
    assert "shared_readings.csv" in bundle.namelist() and b"is not ready" in bundle.read("warnings.txt")
    page = visit(server.url)
    for at in (0, 1):
        page.get_by_label("Combine").nth(at).check()
    page.get_by_role("link", name="Combine the 2 ticked").click()
    expect(page.get_by_role("heading", name="192 rows at 1 place")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Combine the 2 ticked")).to_be_visible()


def test_a_curator_says_how_much_of_a_day_must_be_measured(server):
    days = "".join(f"202106{day + 10},2{day},{share}\n" for day, share in enumerate([1, 0.04, 0, 0.6] * 3))
    files = {"FLX_US-Abc_DD_2021.csv": f"TIMESTAMP,SWC_F_MDS_1,SWC_F_MDS_1_QC\n{days}".replace(",21", ",3")}
    job = start(server, files, target="soil-moisture", timezone="UTC")
    [asked] = [each for each in server.open(job).review().questions.values() if "How much" in each.question]
    assert (asked.blocking, server.client.get(job).json()["summary"]["rows"]) == (False, 9)
    server.client.post(f"{job}/answers", json={"id": asked.id, "value": "0.5"}).raise_for_status()
    assert server.client.get(job).json()["summary"]["rows"] == 6
