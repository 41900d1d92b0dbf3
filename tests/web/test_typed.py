"""In Chromium: what is typed on a job's page is saved, or the person is told. Dialogs follow the job."""

import pytest
from browser_support import cell
from nmdc_support import soil_sheet
from playwright.sync_api import expect

SITES = ["north", "north", "south", "south"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def box(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


@pytest.fixture
def job(server):
    return server.jobs.start(soil_sheet(without=["elev"], zq=SITES), interface="soil")


@pytest.fixture
def by_site(visit, server, job):
    """A page with the dialog for each site's elevation open."""
    page = visit(server.page_of(job))
    page.get_by_role("button", name="Differs by site").click()
    expect(page.locator(".group-row")).to_have_count(2)
    return page


def test_done_saves_every_typed_value_and_stays_open_for_a_bad_one(by_site, server, job):
    box(by_site, "Value for north").fill("410")
    box(by_site, "Value for south").fill("high")
    press(by_site, "Done")
    expect(by_site.locator(".message.bad")).to_contain_text("high")
    box(by_site, "Value for south").fill("280")
    press(by_site, "Done")
    expect(by_site.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [410, 410, 280, 280]


@pytest.mark.parametrize("way", ["escape", "outside", "close"])
def test_a_dialog_with_typed_text_closes_only_when_that_is_discarded(by_site, server, job, way):
    def leave():
        if way == "escape":
            by_site.keyboard.press("Escape")
        elif way == "outside":
            by_site.mouse.click(5, 700)
        else:
            press(by_site, "Close")

    box(by_site, "Value for north").fill("410")
    leave()
    expect(by_site.locator(".modal").get_by_role("alert")).to_contain_text("410")
    expect(box(by_site, "Value for north")).to_have_value("410")
    press(by_site, "Discard and close")
    expect(by_site.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [None] * 4
    by_site.get_by_role("button", name="Differs by site").click()
    box(by_site, "Value for north").click()
    leave()
    expect(by_site.locator(".modal")).to_have_count(0)


def test_another_grouping_says_what_it_drops(by_site):
    box(by_site, "Value for north").fill("410")
    box(by_site, "Group by").select_option(label="The same for all samples")
    expect(by_site.locator(".message.bad")).to_contain_text("410")


def test_an_open_dialog_shows_anothers_answer_and_does_not_overwrite_it_unasked(by_site, server, job):
    box(by_site, "Value for north").fill("41")
    server.client.post(f"{job}/answers", json={"id": "missing:elev", "value": "300"})
    expect(by_site.locator(".group-row .written")).to_have_text(["✓ 300"] * 2)
    by_site.keyboard.type("0")
    press(by_site, "Done")
    expect(by_site.locator(".message.bad")).to_contain_text("Someone else")
    assert server.jobs.written(job, "elev") == [300] * 4
    press(by_site, "Done")
    expect(by_site.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [410, 410, 300, 300]


def test_changing_one_sites_value_leaves_the_other_samples(visit, server, job):
    server.client.post(f"{job}/fills", json={"slot": "elev", "value": "410", "where": {"zq": "north"}})
    page = visit(server.page_of(job) + "?tab=columns")
    press(page, "Change elev")
    page.locator(".modal .picker input").fill("415")
    page.keyboard.press("Enter")
    expect(page.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [415, 415, None, None]


def test_a_sites_value_is_corrected_beside_a_mapped_column_and_a_vain_one_is_said(visit, server):
    job = server.jobs.start(soil_sheet(elev=["1", "", "3", "4"], zq=SITES), interface="soil")
    page = visit(server.page_of(job))
    page.get_by_role("button", name="Differs by site").click()
    box(page, "Group by").select_option(label="One value for each zq")
    for site, value, said in (
        ("north", "20", "'20'"),
        ("north", "2", "'2'"),
        ("south", "9", "fills no cell"),
    ):
        box(page, f"Value for {site}").fill(value)
        page.keyboard.press("Enter")
        expect(page.locator(".message")).to_contain_text(said)
    assert server.jobs.written(job, "elev") == [1, 2, 3, 4]


def test_map_takes_a_typed_unit_and_asks_about_a_slot_that_was_not_chosen(visit, server):
    job = server.jobs.start(soil_sheet(zq=["100", "200"]), interface="soil")
    page = visit(server.page_of(job) + "?tab=columns")
    press(page, "Map zq")
    box(page, "Slot").fill("elevation")
    page.keyboard.press("Enter")
    box(page, "Unit").fill("ft")
    box(page, "Slot").fill("depth")
    page.locator(".modal h2").click()
    press(page, "Map")
    expect(page.locator(".message.bad")).to_contain_text("depth")
    box(page, "Slot").fill("")
    page.locator(".modal h2").click()
    press(page, "Map")
    expect(page.locator(".modal")).to_have_count(0)
    assert server.jobs.written(job, "elev") == [30.48, 60.96]


def test_the_mapping_dialog_follows_anothers_mapping(visit, server):
    job = server.jobs.start(soil_sheet(zq=["100", "200"], zr=["1", "2"]), interface="soil")
    page = visit(server.page_of(job) + "?tab=columns")
    press(page, "Map zq")
    box(page, "Slot").fill("elevation")
    page.keyboard.press("Enter")
    box(page, "Unit").fill("f")
    server.client.post(f"{job}/mappings", json={"columns": ["zr"], "slot": "elev", "reading": {"unit": "m"}})
    expect(page.locator(".modal")).to_contain_text("takes the slot from 'zr'")
    expect(box(page, "Unit")).to_have_value("f")


def test_a_changed_reading_and_ticked_rows_are_not_dropped_by_closing(visit, server, job):
    page = visit(server.page_of(job) + "?tab=columns")
    press(page, "How the files are read…")
    page.get_by_label("Header row").fill("2")
    page.keyboard.press("Escape")
    press(page, "Discard and close")
    press(page, "Leave samples out…")
    page.get_by_label("S2", exact=True).check()
    server.client.post(f"{job}/left-out", json={"values": ["S1"], "reason": "spilled"})
    expect(page.get_by_role("button", name="Bring back S1")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".modal").get_by_role("alert")).to_contain_text("samples to leave out")


def test_a_question_does_not_pass_over_typed_text(visit, server):
    job = server.jobs.start(soil_sheet(ph=["6.5", "tart", "sharp", "7"]), interface="soil")
    page = visit(server.page_of(job))
    page.locator(".question").get_by_role("combobox").fill("4.5")
    page.keyboard.press("Escape")
    page.keyboard.press("x")
    expect(page.locator(".message.bad")).to_contain_text("4.5")
    expect(page.locator(".queue .item")).to_have_count(2)
    press(page, "Dismiss")
    page.keyboard.press("j")
    expect(page.locator(".message.bad")).to_contain_text("Not saved")


def test_a_cell_is_saved_on_leaving_the_grid_and_a_dropped_edit_is_said(visit, server):
    job = server.jobs.start(soil_sheet(ph=["6", "7"]), interface="soil")
    page = visit(server.page_of(job) + "?tab=data")
    cell(page, 0, "samp_name").click()
    page.keyboard.type("T1")
    page.keyboard.press("Escape")
    expect(page.locator(".message.bad")).to_contain_text("T1")
    cell(page, 1, "samp_name").dblclick()
    page.locator(".ag-cell input[type=text]").fill("é" * 1_200_000)
    page.keyboard.press("Enter")
    expect(page.locator(".message.bad")).to_contain_text("MAX_CELL_LENGTH")
    cell(page, 1, "samp_name").click()
    page.keyboard.type("T2")
    press(page, "History")
    expect(page.locator(".history")).to_contain_text("'T2'")
    assert server.jobs.written(job, "samp_name") == ["S1", "T2"]


def test_a_carried_value_is_changed_from_its_question(visit, server, job):
    server.client.post(f"{job}/fills", json={"slot": "elev", "value": "410"})
    files = {
        "files": ("next.csv", soil_sheet(without=["elev"], samp_name=["T1", "T2"], zq=["east"] * 2)),
        "recipe": ("recipe.json", server.client.get(f"{job}/files/recipe.json").content),
    }
    again = server.jobs.finish(server.client.post("/api/jobs", files=files).json()["id"])
    page = visit(server.page_of(again))
    expect(page.locator(".question")).to_contain_text("Set elev to '410' in all rows (2 samples)")
    press(page, "Change elevation, meters")
    page.locator(".modal .picker input").fill("280")
    press(page, "Done")
    expect(page.get_by_role("heading", name="Ready to submit")).to_be_visible()
    assert server.jobs.written(again, "elev") == [280, 280]
