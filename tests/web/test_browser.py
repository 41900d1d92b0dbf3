"""The pages, in Chromium."""

import json
import re
import sqlite3
from contextlib import closing

import xlsxwriter
from agent_support.scripted import Hang, ScriptedModel
from browser_support import MARKUP, ask_about, cell, download, heading, press
from nmdc_support import official_errors, soil_sheet
from playwright.sync_api import expect

from harmonizer.files import shipped_folder


def start(page):
    press(page, "Start")
    page.wait_for_url(re.compile("/job/"))
    page.wait_for_function("window.did_handshake")


def test_a_messy_workbook_goes_from_upload_to_ready_with_no_model(visit):
    page = visit("/new")
    expect(page.get_by_text("No agent is available")).to_be_visible()
    page.set_input_files("input[type=file]", shipped_folder("examples") / "floodplain_soil_survey.xlsx")
    expect(page.get_by_text("36 rows, 40 columns")).to_be_visible()
    start(page)
    expect(page.get_by_text("Not ready")).to_be_visible()

    press(page, "Reject analysis/data type")
    press(page, "Confirm the 2 ticked")
    ask_about(page, "analysis/data type")
    page.get_by_label("metagenomics", exact=True).check()
    press(page, "Use these")
    expect(heading(page)).to_contain_text("broad-scale")
    page.locator(".question").get_by_role("combobox").fill("terrestrial biome")
    page.get_by_role("option", name="terrestrial biome [ENVO:00000446]").click()
    for slot in ("local environmental context", "environmental medium"):
        expect(heading(page)).to_contain_text(slot)
        press(page, "One value for each Habitat")
        press(page, "Use all 3 suggestions")
        expect(page.locator(".group-row .written")).to_have_count(3)
        page.get_by_role("button", name="Done", exact=True).click()
    expect(page.get_by_text("2 answers needed")).to_be_visible()
    ask_about(page, "collection time")
    page.keyboard.press("x")
    expect(page.get_by_text("1 answer needed")).to_be_visible()

    press(page, "Places")
    expect(page.locator("circle.stray")).to_have_count(1)
    page.locator("circle.stray").click()
    press(page, "Show MF-04-T in the data")
    expect(page.locator(".inspector")).to_contain_text("MF-04-T")
    press(page, "Questions")
    ask_about(page, "latitude and longitude")
    expect(heading(page)).to_contain_text("MF-04-T")
    page.locator(".question").get_by_role("button", name="With one digit changed").click()
    expect(page.get_by_role("heading", name="Ready to submit")).to_be_visible()

    data = json.loads(download(page, "mapped_output.json"))
    assert official_errors(data) == []
    first, *_, last = data["soil_data"]
    assert len(data["soil_data"]) == 36
    assert (first["env_medium"], last["env_medium"]) == (
        "forest soil [ENVO:00002261]",
        "meadow soil [ENVO:00005761]",
    )
    assert (first["depth"], last["collection_date"]) == ("0 - 0.1", "2024-06-19")

    press(page, "Places")
    expect(page.get_by_text("None is in doubt.")).to_be_visible()


def test_an_example_runs_in_one_click_and_is_listed(visit):
    page = visit("/new")
    press(page, "prairie_soil_cores.csv")
    page.wait_for_url(re.compile("/job/"))
    page.wait_for_function("window.did_handshake")
    expect(page.get_by_text("Not ready")).to_be_visible()
    assert official_errors(json.loads(download(page, "mapped_output.json")), ignore=["required"]) == []
    page.goto(page.url.partition("/job/")[0])
    page.get_by_label("Search jobs").fill("prairie_soil")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody tr")).to_contain_text("answers needed")


def test_a_draft_is_corrected_and_outlives_a_reload_and_a_refusal(visit):
    def upload(name, text):
        page.set_input_files(
            "input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        )

    page = visit("/new")
    upload("empty.csv", "")
    expect(page.locator(".card .notice.bad").first).to_contain_text("empty")
    press(page, "Start")
    expect(page.locator(".side").get_by_role("alert")).to_contain_text("empty")
    press(page, "Remove empty.csv")
    upload("cores.csv", "samp_name,ph\nsample,depth\nS1,6\nS2,7\nS3,8\n")
    page.get_by_label("Study context").fill("Bog cores")
    page.get_by_title("Use row 2 as the header").click()
    expect(page.locator("tr.head")).to_contain_text("depth")
    page.reload()
    expect(page.get_by_label("Study context")).to_have_value("Bog cores")
    expect(page.locator("tr.head")).to_contain_text("depth")
    start(page)
    press(page, "Columns")
    expect(page.locator(".columns td.strong")).to_have_text(["sample", "depth"])


def test_two_people_see_each_other_and_lose_nothing(visit, server):
    job = server.jobs.start(soil_sheet(ph=["6.5", "sour", "bitter", "7"]), interface="soil")
    one, other = visit(server.page_of(job)), visit(server.page_of(job))
    other.get_by_label("Your name").fill("Second curator")
    box = one.locator(".question").get_by_role("combobox")
    box.fill("4.")
    ask_about(other, "bitter")
    other.keyboard.press("x")
    expect(one.locator(".queue .item")).to_have_count(1)
    expect(box).to_be_focused()
    one.keyboard.type("5")
    one.reload()
    expect(box).to_have_value("4.5")

    press(one, "Data")
    cell(one, 0, "collection_date").dblclick()
    one.keyboard.press("Control+a")
    one.keyboard.type("2023-06-01")
    server.client.put(f"{job}/rows/0/collection_date", json={"value": "2023-06-09"})
    server.client.put(f"{job}/rows/3/ph", json={"value": None})
    expect(one.locator(".picture")).to_contain_text("3 withheld")
    one.keyboard.press("Enter")
    expect(one.locator(".message")).to_contain_text("Someone else decided this")
    expect(cell(one, 0, "collection_date")).to_have_text("2023-06-09")
    press(one, "History")
    expect(one.locator(".history tr", has_text="bitter")).to_contain_text("Second curator")


def test_a_question_that_someone_else_settles_is_not_swapped_for_another(visit, server):
    job = server.jobs.start(soil_sheet(ph=["6.5", "tart", "sharp", "7"]), interface="soil")
    page = visit(server.page_of(job))
    server.client.post(f"{job}/answers", json={"id": "value:ph:tart", "value": "4"})
    expect(page.locator(".question")).to_contain_text("settled in the meantime")
    page.keyboard.press("x")
    page.keyboard.press("j")
    expect(heading(page)).to_contain_text("sharp")
    page.keyboard.press("x")
    expect(page.get_by_text("Nothing left to ask")).to_be_visible()
    page.keyboard.press("u")
    expect(heading(page)).to_be_visible()
    expect(heading(page)).to_contain_text("sharp")


def test_the_grid_pages_filters_and_edits(visit, server):
    job = server.jobs.start(soil_sheet(ph=["6.5"] * 749 + ["65"] + ["7"] * 250), interface="soil")
    page = visit(server.page_of(job) + "?tab=data")
    cell(page, 0, "samp_name").click()
    page.keyboard.press("Control+ArrowDown")
    expect(cell(page, 999, "samp_name")).to_have_text("S1000")
    page.locator(".bar[title^='pH']").click()
    expect(cell(page, 0, "samp_name")).to_have_text("S750")
    expect(page.locator(".inspector")).to_contain_text("samples.csv N751")
    cell(page, 0, "ph").click()
    page.keyboard.type("6.6")
    page.keyboard.press("Enter")
    expect(page.locator(".picture")).to_contain_text("0 withheld")
    assert server.jobs.written(job, "ph")[749] == 6.6


def test_the_encoding_is_chosen_by_name_before_and_after_the_start(visit, tmp_path):
    (path := tmp_path / "cores.csv").write_text("Sample name,pH\nMálaga,6\nLogroño,7\n", encoding="cp850")
    page = visit("/new")
    page.set_input_files("input[type=file]", path)
    page.get_by_role("combobox", name="Encoding").select_option(label="Western (DOS)")
    expect(page.locator(".sheet")).to_contain_text("Málaga")
    start(page)
    press(page, "Columns")
    press(page, "How the files are read")
    expect(page.locator(".modal .sheet")).to_contain_text("Málaga")
    page.get_by_role("combobox", name="Encoding").select_option(label="Western (Mac)")
    expect(page.locator(".modal .sheet")).to_contain_text("M†laga")
    press(page, "Read it this way")
    expect(page.locator(".columns")).to_contain_text("M†laga")


def test_a_mapping_is_changed_after_a_preview_and_undone_from_history(visit, server):
    job = server.jobs.start(soil_sheet(zq=["100", "200"]), interface="soil")
    page = visit(server.page_of(job) + "?tab=columns")
    press(page, "Map zq")
    page.get_by_role("combobox", name="Slot").fill("elevation")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Unit").fill("ft")
    page.keyboard.press("Enter")
    expect(page.locator(".modal .examples")).to_contain_text("30.48")
    page.get_by_role("button", name="Map", exact=True).click()
    expect(page.locator(".columns tr", has_text="zq")).to_contain_text("Curator")
    assert server.jobs.written(job, "elev") == [30.48, 60.96]
    press(page, "History")
    press(page, "Undo Map 'zq'")
    expect(page.get_by_role("button", name="Redo Map 'zq'")).to_be_visible()
    assert server.jobs.written(job, "elev") == [410, 410]


def test_headers_and_cells_stay_text_on_every_page(visit, server):
    sheet = soil_sheet(samp_name=[MARKUP, "S2", "S3"], ph=["6", "7", MARKUP], **{MARKUP: ["a", "b", MARKUP]})
    job = server.jobs.start(sheet, interface="soil", context=MARKUP)
    server.client.post(f"{job}/mappings", json={"columns": [MARKUP], "slot": None})
    page = visit(server.page_of(job))
    for tab in ("Questions", "Columns", "Data", "Places", "History"):
        press(page, tab)
        expect(page.locator(".tab[aria-current=true]")).to_contain_text(tab)
        expect(page.locator(".panel:visible")).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0
    for address in (server.url, f"{server.url}{job}/files/curation_report.html?inline=true"):
        page.goto(address)
        expect(page.locator("body")).to_contain_text(MARKUP)


def test_a_slot_is_found_by_a_synonym_and_has_its_own_address(visit):
    page = visit("/schema")
    page.get_by_label("Search slots").fill("mbsf")
    page.get_by_role("link", name="depth, meters").click()
    expect(page).to_have_url(re.compile("/schema/nmdc/depth$"))
    expect(page.locator(".facts")).to_contain_text("Plausible range")


def test_a_running_agent_is_shown_and_can_be_cancelled_and_its_job_deleted(visit, start_server):
    with ScriptedModel(hang := Hang()) as model:
        server = start_server(**model.environment("openai"))
        job = server.jobs.start(soil_sheet(ph=["6", "acid"]), interface="soil", use_agent="false")
        page = visit(server.page_of(job))
        press(page, "Run the agent on what is left")
        assert hang.reached.wait(120)
        expect(page.locator(".light.busy")).to_be_visible()
        press(page, "Cancel")
        expect(page.get_by_text("The job was cancelled")).to_be_visible()
        press(page, "Delete")
        press(page, "Delete it")
        expect(page.get_by_text("No jobs yet")).to_be_visible()


def test_single_depths_and_a_time_zone_are_settled_on_the_page(visit, server):
    columns = {"Depth (cm)": ["10", "20", "30"], "time": ["11:32"] * 3}
    page = visit(
        server.page_of(server.jobs.start(soil_sheet(without=["depth"], **columns), interface="soil"))
    )
    ask_about(page, "depth")
    expect(page.get_by_role("button", name="The bottoms of layers 10 cm")).to_contain_text("10 → 0 - 0.1 m")
    page.get_by_text("Layers of another thickness").click()
    page.get_by_label("top", exact=True).fill("2 cm")
    press(page, "Use these")
    expect(heading(page)).to_contain_text("collection_time")
    press(page, "Change the mapping")
    page.get_by_role("combobox", name="Time zone", exact=True).fill("Denver")
    page.get_by_role("option", name="America/Denver").click()
    expect(page.get_by_role("dialog")).to_contain_text("17:32")
    page.get_by_role("button", name="Map", exact=True).last.click()
    expect(page.get_by_role("heading", name="Ready to submit")).to_be_visible()
    (rows,) = json.loads(download(page, "mapped_output.json")).values()
    assert (rows[0]["depth"], rows[0]["collection_time"]) == ("0.1 - 0.12", "17:32")


def test_marked_rows_are_left_out_before_the_start_or_by_an_answer(visit, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cores.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Sample name", "S1", "S2", "S3"])
        sheet.write_column("B1", ["pH", 6, 7, 8])
        sheet.set_row(1, options={"hidden": True})
        sheet.write("A3", "S2", book.add_format({"font_strikeout": True}))
    page = visit("/new")
    page.set_input_files("input[type=file]", tmp_path / "cores.xlsx")
    page.get_by_role("combobox", name="Hidden rows").select_option(label="Leave out")
    expect(page.get_by_text("2 rows, 2 columns")).to_be_visible()
    start(page)
    ask_about(page, "struck through")
    press(page, "Leave them out")
    expect(page.locator(".queue .item", has_text="struck through")).to_have_count(0)
    reasons = [line.split(",")[3] for line in download(page, "row_map.csv").decode().splitlines()[1:]]
    assert reasons == ["hidden in the workbook", "struck through in the workbook", ""]


def test_an_open_page_says_that_the_database_is_down(visit, start_server, tmp_path):
    own = start_server()
    page = visit(own.url)
    with closing(sqlite3.connect(tmp_path / "harmonizer.db")) as connection:
        connection.execute("ALTER TABLE jobs RENAME TO away")
    expect(page.locator(".message.bad")).to_contain_text("The database does not answer")
    assert "Traceback" not in own.log.read_text()


def test_typing_on_after_a_colleague_has_answered_presses_no_shortcut(visit, server):
    job = server.jobs.start(soil_sheet(without=["elev", "samp_store_temp"]), interface="soil")
    page = visit(server.page_of(job))
    ask_about(page, "storage temperature")
    page.locator(".question input").first.fill("-80")
    page.keyboard.press("Enter")
    expect(heading(page)).to_contain_text("elevation")
    page.locator(".question input").first.click()
    page.keyboard.type("4")
    # Keep the keys coming, as a typist does, until the box is gone.
    server.client.post(f"{job}/answers", json={"id": "missing:elev", "value": "410"}).raise_for_status()
    while page.locator(".question input:focus").count():
        page.keyboard.type("1", delay=100)
    page.keyboard.type("u", delay=500)
    assert server.jobs.written(job, "samp_store_temp") == [-80] * 3


def test_a_site_s_value_can_replace_what_the_sheet_says(visit, server):
    job = server.jobs.start(soil_sheet(Site=["Fen", "Fen", "Moor"]), interface="soil")
    page = visit(f"{server.page_of(job)}?tab=columns")
    press(page, "Give a slot a value")
    page.get_by_label("Slot", exact=True).fill("elev")
    page.get_by_role("option", name="elevation, meters").click()
    page.get_by_label("Group by").select_option(label="One value for each Site")
    page.get_by_label("Samples to fill").select_option(label="Also replace what the sheet says")
    page.get_by_label("Value for Moor").fill("820")
    page.get_by_role("button", name="Done", exact=True).click()
    expect(page.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [410, 410, 820]
