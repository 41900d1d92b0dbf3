"""Documents and the agent's proposals, in Chromium."""

import io

import openpyxl
from browser_support import MARKUP, ask_about, press, said, start, tab
from document_support import SHEET, formats
from elevation_support import elevation_service
from playwright.sync_api import expect

from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.steps import Set


def test_a_paper_is_added_and_its_facts_are_settled_in_one_view(server, visit):
    job = server.open(start(server, {"samples.csv": SHEET}, interface="soil"))
    page = visit(f"/job/{job.id}")
    tab(page, "Documents")
    upload = page.locator(".dropzone input")
    upload.set_input_files({"name": "scan.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    expect(page.get_by_role("alert").filter(has_text="scan.pdf is damaged")).to_be_visible()
    upload.set_input_files(
        {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": formats()["paper.pdf"]}
    )
    said(page, "9 new facts to confirm")
    expect(page.locator(".proposal", has_text="storage temperature").locator("mark")).to_have_text("-80 °C")
    press(page, "Reject elevation, meters")
    expect(page.get_by_role("button", name="Use elevation, meters: 290 m")).to_be_visible()
    page.get_by_label("collection date: 2021-06-12").uncheck()
    press(page, "Confirm the 7 ticked")
    expect(page.locator(".proposal input")).to_have_count(1)
    press(page, "Remove paper.pdf")
    expect(page.get_by_text("No fact is waiting")).to_be_visible()
    state = job.curation.state()
    assert [state.column(slot).value(0) for slot in ("store_cond", "elev", "collection_date")] == [
        "frozen",
        None,
        None,
    ]


def test_proposals_are_listed_and_a_failed_job_is_finished_by_hand(server, visit):
    job = server.open(start(server, {"samples.csv": SHEET}, interface="soil"))
    why = (Evidence(source="reasoning", quote_or_paraphrase=MARKUP),)
    steps = Set(slot="elev", value="300"), Set(slot="store_cond", value="fresh")
    job.curation.require(
        [Decision(action=each, author="agent", evidence=why, confidence=0.7) for each in steps]
    )
    job.set_options(agent={"status": "provider_error", "message": "The provider is down."})
    job.update(status="failed", error="The provider is down.")
    page = visit(f"/job/{job.id}")
    press(page, "Finish by hand")
    expect(page.get_by_text("Not ready:")).to_be_visible()
    tab(page, "Proposals")
    expect(page.locator(".proposal").first).to_contain_text(MARKUP)
    expect(page.locator(".proposal").first).to_contain_text("70")
    press(page, "Reject elevation, meters")
    press(page, "Confirm the 1 ticked")
    expect(page.locator(".queue")).to_be_visible()
    assert [job.curation.state().column(slot).value(0) for slot in ("elev", "store_cond")] == [None, "fresh"]


def test_the_map_the_elevation_service_and_the_scientist_fill_what_the_sheet_lacks(
    start_server, visit, tmp_path
):
    sheet = "sample,site,latitude,longitude\nS1,Konza,39.1021,-96.5632\nS2,Ames,42.0308,-93.6319\n"
    with elevation_service() as service:
        server = start_server(HARMONIZER_ELEVATION_URL=service.url)
        path = server.jobs.start(sheet.replace("Konza", "K1").replace("Ames", "A1"), interface="soil")
        page = visit(server.page_of(path))
        ask_about(page, "elevation")
        press(page, "Look it up from the coordinates")
        expect(page.get_by_text("coordinates of 2 places, and nothing else, to 127.0.0.1")).to_be_visible()
        assert service.asked == []
        press(page, "Send them")
        press(page, "Use these")
        said(page, "391 m")
    press(page, "Ask the scientist")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the questions").click()
    book = openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes()))
    book["Questions"]["C3"] = MARKUP
    for row in book["Questions"].iter_rows(min_row=6):
        row[2].value = {"sample storage temperature": "-80", "storage conditions": "in a shed"}.get(
            row[0].value
        )
    book.save(tmp_path / "back.xlsx")
    page.locator(".modal .dropzone input").set_input_files(tmp_path / "back.xlsx")
    expect(page.get_by_text(f"1 of 2 answers of {MARKUP}")).to_be_visible()
    assert server.jobs.written(path, "elev") == [391, 420]
    assert server.jobs.written(path, "samp_store_temp") == [-80] * 2
