"""Soil moisture in the web app."""

import csv
import io
import re

from essdive_support import Archive, zipped
from playwright.sync_api import expect

from harmonizer.files import shipped_folder

PACKAGE = {
    path.name: path.read_bytes() for path in (shipped_folder("examples") / "soil_moisture_package").iterdir()
}
LOGGER = (
    "Date time,Site,VWC 10 cm (%)\n2021-07-01 00:00,A,25\n2021-07-01 01:00,A,24\n2021-07-01 02:00,A,250\n"
)


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


def test_a_doi_becomes_a_plot_and_a_download(visit, start_server):
    with Archive() as archive:
        package = archive.add({"data.zip": zipped(PACKAGE)})
        server = start_server(HARMONIZER_OFFLINE="0", **archive.environment)
        page = visit(f"{server.url}/new")
        page.get_by_label("ESS-DIVE packages").fill(package.doi)
        page.get_by_label("Target").select_option(label="soil-moisture")
        page.get_by_role("button", name="Start").click()
        page.wait_for_url(re.compile("/job/"))
        page.get_by_role("button", name="Readings").click()
    plot = page.get_by_role("img", name="Readings by site and depth")
    expect(plot).to_contain_text("Meadow1")
    expect(plot).to_contain_text("Aspen2")
    page.get_by_role("button", name="Places").click()
    expect(page.get_by_text("at 2 places")).to_be_visible()
    page.get_by_role("button", name="Downloads").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="harmonized.csv", exact=True).click()
    rows = table(started.value.path().read_bytes())
    assert {row["site_id"] for row in rows} == {"Meadow1", "Aspen2"}
    assert all(0 < float(row["volumetric_water_content_m3_m3"] or 0.5) < 1 for row in rows)


def test_a_settled_choice_can_be_changed_beside_the_plot(visit, server):
    path = server.jobs.start(LOGGER, target="soil-moisture", timezone="America/Denver")
    page = visit(f"{server.page_of(path)}?tab=readings")
    page.locator(".choice", has_text="America/Denver").get_by_role("button").click()
    page.get_by_label("A zone or an offset").fill("Europe/Paris")
    page.get_by_role("button", name="Use", exact=True).click()
    expect(page.locator(".choice", has_text="Europe/Paris")).to_be_visible()
    first, _ = table(server.client.get(f"{path}/files/harmonized.csv").content)
    assert first["datetime_UTC"].startswith("2021-06-30") and "22:00" in first["datetime_UTC"]


def test_the_grid_has_the_written_readings_and_its_filter_the_withheld(api, jobs):
    path = jobs.start(LOGGER, target="soil-moisture", timezone="UTC")
    assert api.get(f"{path}/rows").json()["total"] == 2
    (row,) = api.get(f"{path}/rows", params={"problems": True}).json()["rows"]
    assert row["marks"] == {"volumetric_water_content_m3_m3": "withheld"}
    assert api.get(f"{path}/readings").json()["plot"].startswith("<svg")


def test_an_edited_reading_outlasts_a_new_zone(visit, server):
    path = server.jobs.start(LOGGER, target="soil-moisture", timezone="America/Denver")
    page = visit(f"{server.page_of(path)}?tab=data")
    reading = page.locator(".ag-row[row-index='1'] .ag-cell[col-id='volumetric_water_content_m3_m3']")
    reading.dblclick()
    page.keyboard.press("Control+a")
    page.keyboard.type("0.31\n")
    expect(reading).to_have_text("0.31")

    page.get_by_role("button", name="Readings").click()
    page.locator(".choice", has_text="America/Denver").get_by_role("button").click()
    page.get_by_label("A zone or an offset").fill("Europe/Paris")
    page.keyboard.press("Enter")
    expect(page.locator(".choice", has_text="Europe/Paris")).to_be_visible()

    page.get_by_role("button", name="Downloads").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="harmonized.csv", exact=True).click()
    rows = table(started.value.path().read_bytes())
    assert [(row["datetime_UTC"], row["volumetric_water_content_m3_m3"]) for row in rows] == [
        ("2021-06-30T22:00:00Z", "0.25"),
        ("2021-06-30T23:00:00Z", "0.31"),
    ]
