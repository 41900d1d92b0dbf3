"""A whole study in Chromium: its tables, kinds of sample, controls and sites."""

import io
import json
import re
import zipfile

import openpyxl
from browser_support import MARKUP, ask_about, cell, download, heading, press, said, start, tab
from nmdc_support import official_errors, soil_sheet
from playwright.sync_api import expect


def test_the_example_study_goes_to_ready_and_every_tab_is_valid(visit):
    page = visit("/new")
    press(page, "watershed_study")
    page.wait_for_url(re.compile("/job/"))
    page.wait_for_function("window.did_handshake")
    for question, answer in (("fill 'Site', 'Date' down", "Yes"), ("a column of each 'Analyte'", "Yes")):
        expect(heading(page)).to_contain_text(question)
        page.locator(".question").get_by_role("button", name=answer).click()
    expect(heading(page)).to_contain_text("do not pair up")
    page.get_by_label("Outlet", exact=True).select_option("The Outlet")
    press(page, "Use these")
    for question in ("2 rows look like controls", "these kinds", "DNA Sequence Data"):
        expect(heading(page)).to_contain_text(question)
        page.locator(".question").get_by_role("button", name="Yes").click()

    expect(heading(page)).to_contain_text("analysis/data type")
    page.locator(".suggestion", has_text="metagenomics").click()
    expect(heading(page)).to_contain_text("broad-scale")
    page.get_by_label("Value for Soil").fill("temperate mixed forest")
    page.get_by_role("option", name="temperate mixed forest biome").click()
    expect(page.locator(".kind-row")).to_have_count(2)
    press(page, "Use the first suggestion for each kind")
    expect(heading(page)).to_contain_text("local environmental")
    press(page, "Use the first suggestion for each kind")
    for slot, value in (("growth facility", "field"), ("storage conditions", "frozen")):
        ask_about(page, slot)
        page.get_by_role("button", name=value, exact=True).click()
        said(page, value)
    ask_about(page, "storage temperature")
    page.locator(".question").get_by_role("combobox").fill("-80 C")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Ready to submit")).to_be_visible()

    data = json.loads(download(page, "mapped_output.json"))
    assert official_errors(data) == []
    assert [len(rows) for rows in data.values()] == [8, 4, 4, 12]
    outlet = data["water_data"][3]
    assert (outlet["lat_lon"], outlet["collection_date"]) == ("44.0217 -71.3015", "2024-06-20")
    assert data["water_data"][2]["sulfate"] == "2.9 mg/L"
    assert data["soil_data"][0]["env_broad_scale"] != outlet["env_broad_scale"]
    book = openpyxl.load_workbook(io.BytesIO(download(page, "submission.xlsx")))
    assert book.sheetnames == ["soil", "water", "sediment", "DNA Sequence Data"]

    tab(page, "Columns")
    press(page, "Describe what has no slot…")
    page.get_by_label("Definition of Canopy cover").fill("Sky hidden by leaves.")
    press(page, "Save")
    said(page, "Publish")
    assert b"Sky hidden" in zipfile.ZipFile(io.BytesIO(download(page, "companion.zip"))).read("dd.csv")


def test_tables_are_joined_spread_filled_and_split_by_hand(visit, server):
    files = {
        "samples.csv": "Sample,Pond,Z\nFa_d1,Fen,1\nFb_d3,,2.8\nMa_d2,Mere,2\n",
        "lab.csv": "Tube,What,How much\nFa_d1,pH,6\nFb_d3,pH,7\nFa_d1,turbidity,2\n",
        "ctd.csv": "Water body,m,Temp (C)\n"
        + "".join(f"{w},{m},{20 - m}\n" for w in ("FEN", "MERE") for m in range(4)),
    }
    job = start(server, files, interface="water")
    page = visit(server.page_of(job) + "?tab=tables")

    def use(table, action, fill):
        page.get_by_role("region", name=table).get_by_role("button", name=action).click()
        fill(page.locator(".modal"))
        press(page, "Use this")
        expect(page.locator(".modal")).to_have_count(0)

    def results(dialog):
        dialog.get_by_label("Analyte", exact=True).select_option("What")
        dialog.get_by_label("Result", exact=True).select_option("How much")
        dialog.get_by_role("checkbox", name="Tube").check()
        expect(dialog.locator(".sheet")).to_contain_text("turbidity")

    def profile(dialog):
        dialog.get_by_label("The samples' key 1").select_option("Pond")
        dialog.get_by_label("Its key 1").select_option("Water body")
        press(page, "Add a key")
        dialog.get_by_label("The samples' key 2").select_option("Z")
        dialog.get_by_label("Its key 2").select_option("m")
        dialog.get_by_label("Forgive case").check()
        expect(dialog).to_contain_text("2 of 3 rows take values")
        dialog.get_by_label("Take", exact=True).select_option("The row that is nearest in the last key")
        expect(dialog).to_contain_text("3 of 3 rows take values")

    if page.get_by_role("button", name="Confirm: In samples.csv").count():
        press(page, "Remove: In samples.csv")
    use(
        "samples.csv", "Fill blocks down…", lambda dialog: dialog.get_by_role("checkbox", name="Pond").check()
    )
    use("lab.csv", "It has a row for each result…", results)
    use("ctd.csv", "Join it…", profile)
    press(page, "Take a depth, date or site from the names…")
    page.get_by_role("group", name="Pieces").get_by_role("button", name="1").click()
    page.get_by_label("That part is the").select_option("Depth (m)")
    expect(page.locator(".modal")).to_contain_text("3 of 3 rows have that part")
    press(page, "Use this")
    said(page, "Take 'Depth (m)'")
    rows = server.client.get(f"{job}/files/mapped_output.json").json()["water_data"]
    assert [(row.get("ph"), row["temp"], row["depth"]) for row in rows] == [
        (6, 19, "1"),
        (7, 17, "3"),
        (None, 18, "2"),
    ]


def test_samples_are_regrouped_left_out_and_brought_back(visit, server):
    job = server.jobs.start(soil_sheet(Tray=["a", MARKUP, "a", "b"]), interface="soil")
    page = visit(server.page_of(job) + "?tab=samples")
    page.get_by_label("Divide the samples").select_option("By Tray")
    page.get_by_label("Kind of b", exact=True).select_option("Sediment")
    press(page, "Use these kinds")
    expect(page.get_by_text("Soil: 3 · Sediment: 1")).to_be_visible()

    tab(page, "Data")
    for row in (0, 2):
        page.locator(f".ag-row[row-index='{row}']").get_by_role("checkbox").check()
    press(page, "Leave samples out…")
    press(page, "Leave out 2 samples")
    said(page, "Give a reason")
    page.get_by_label("Reason").fill("spilled")
    press(page, "Leave out 2 samples")
    expect(cell(page, 0, "samp_name")).to_have_text("S2")
    tab(page, "Samples")
    press(page, "Bring back S3")
    expect(page.get_by_text("Soil: 2 · Sediment: 1")).to_be_visible()
    assert [(each["sample"], each["reason"]) for each in server.client.get(f"{job}/left-out").json()] == [
        ("S1", "spilled")
    ]


def test_many_sites_are_pasted_and_one_is_corrected_on_the_map(visit, server):
    sites = [f"Plot {number}" for number in range(300) for _ in range(2)]
    job = server.jobs.start(soil_sheet(Site=sites, without=["lat_lon", "elev"]), interface="soil")
    page = visit(server.page_of(job))
    ask_about(page, "latitude and longitude")
    press(page, "The table of sites")
    press(page, "Paste from a spreadsheet…")
    lines = [f"plot {number}\t{39 + number / 1000}\t-96.5\t1000" for number in reversed(range(301))]
    page.get_by_label("Pasted cells").fill("\n".join(["Site\tLatitude\tLongitude\tElevation (ft)", *lines]))
    expect(page.locator(".modal")).to_contain_text("No sample is from 'plot 300'")
    press(page, "Use these for 300 sites")
    expect(cell(page, 1, "lat_lon")).to_have_text("39.001 -96.5")
    cell(page, 1, "elev").click()
    page.keyboard.type("310")
    page.keyboard.press("Enter")
    expect(cell(page, 1, "elev")).to_have_text("310")
    assert server.jobs.written(job, "elev")[:5] == [304.8, 304.8, 310, 310, 304.8]

    tab(page, "Places")
    expect(page.locator(".map text.name").first).to_contain_text("Plot")
    page.locator(".map circle").last.dispatch_event("click")
    page.get_by_label("The site's coordinates").fill("39.2 N 96.6 W")
    page.get_by_role("button", name="Move", exact=True).click()
    said(page, "Set lat_lon")
    assert server.jobs.written(job, "lat_lon").count("39.2 -96.6") == 2


def test_flags_are_applied_by_hand_undone_and_kept_over_a_reload(visit, server):
    job = start(
        server, {"lab.csv": "Sample,Nitrate (mg/L),Mark\nA,4.2,\nB,0.05,U\nC,2.7,\n"}, interface="water"
    )
    page = visit(server.page_of(job) + "?tab=tables")

    def nitrate():
        rows = json.loads(download(page, "mapped_output.json"))["water_data"]
        return [row.get("nitrate") for row in rows]

    def apply_flags():
        tab(page, "Tables")
        press(page, "Its results have flags…")
        page.get_by_label("Mark holds the flags of").select_option("Nitrate (mg/L)")
        press(page, "Use this")
        expect(page.locator(".modal")).to_have_count(0)

    apply_flags()
    assert nitrate() == ["4.2 mg/L", None, "2.7 mg/L"]
    press(page, "Undo")
    said(page, "Undone")
    assert nitrate() == ["4.2 mg/L", "0.05 mg/L", "2.7 mg/L"]
    apply_flags()
    page.reload()
    page.wait_for_function("window.did_handshake")
    assert nitrate() == ["4.2 mg/L", None, "2.7 mg/L"]
    tab(page, "Data")
    expect(cell(page, 0, "nitrate")).to_contain_text("4.2 mg/L")
