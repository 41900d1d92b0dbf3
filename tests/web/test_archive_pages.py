"""One study for three archives, in Chromium."""

import re

from browser_support import ask_about, heading, press, said, start, tab
from playwright.sync_api import expect
from portal_support import TOKEN, nmdc_portal

from harmonizer.files import shipped_folder

SCHEMA = b"id: https://example.org/s\nname: survey\nclasses: {Sample: {attributes: {%s: {}}}}\n"


def choose(page, text):
    page.locator(".question").get_by_role("button", name=re.compile(rf"^\d?\s*{text}$")).click()


def type_in(page, text):
    box = page.locator(".question").locator("input:not([type=checkbox]), textarea").first
    box.fill(text)
    box.press("Enter")


def test_an_example_is_made_ready_for_three_archives_with_no_question_twice(start_server, visit):
    answers = {
        "analysis/data type": lambda: (
            page.get_by_label("metagenomics", exact=True).check(),
            press(page, "Use these"),
        ),
        "growth facility": lambda: choose(page, "field"),
        "storage conditions": lambda: choose(page, "frozen"),
        "storage temperature": lambda: type_in(page, "-80"),
        "project name": lambda: type_in(page, "Prairie cores"),
        "custom attributes": lambda: press(page, "Yes, publish them all"),
    }
    asked = []

    def answer_all(archive):
        own = page.locator(".archive", has_text=archive)
        while "ready" not in own.get_attribute("class"):
            asked.append(question := heading(page).inner_text())
            before = own.inner_text()
            next(
                (each for topic, each in answers.items() if topic in question),
                lambda: page.keyboard.press("1"),
            )()
            expect(own).not_to_have_text(before)
            expect(page.locator(".question h2", has_text=question)).to_have_count(0)

    def add(archive):
        press(page, f"Add {archive}")
        page.wait_for_url(re.compile(f"archive={archive.lower()}"))
        page.wait_for_function("window.did_handshake")

    with nmdc_portal() as portal:
        server = start_server(HARMONIZER_NMDC_URL=portal.url)
        sheet = (shipped_folder("examples") / "prairie_soil_cores.csv").read_bytes()
        page = visit(server.page_of(start(server, {"cores.csv": sheet})))
        answer_all("NMDC")
        tab(page, "Submit")
        press(page, "Or send it as a draft")
        for label, text in {
            "study's name": "Cores",
            "Its PI": "A PI",
            "e-mail": "pi@example.org",
            "Your token": "wrong",
        }.items():
            page.get_by_label(label).fill(text)
        page.get_by_role("button", name="Send", exact=True).click()
        expect(page.get_by_role("alert").filter(has_text="refused the token")).to_be_visible()
        page.get_by_label("Your token").fill(TOKEN)
        page.get_by_role("button", name="Send", exact=True).click()
        expect(page.get_by_text("The draft is in the portal")).to_be_visible()
        page.keyboard.press("Escape")
    assert len(portal.only_set["sample_data"]["data"]["soil_data"]) == 12
    for_nmdc = len(asked)
    for archive in ("ENA", "NCBI"):
        add(archive)
        answer_all(archive)
    expect(page.locator(".archive.ready")).to_have_count(3)
    assert len(set(asked)) == len(asked) == for_nmdc + 2

    tab(page, "Submit")
    expect(page.get_by_role("region", name="biosample.MIMS.me.soil")).to_contain_text("soil metagenome")
    press(page, "Paste a listing")
    page.get_by_label("The files' names").fill("lost_R1.fastq.gz")
    press(page, "Use these")
    said(page, "read file")
    press(page, "Questions")
    ask_about(page, "read files")
    expect(page.locator(".question")).to_contain_text("Leave out lost_R1.fastq.gz")


def test_a_schema_of_the_same_name_is_replaced_only_after_asking(server, visit):
    def slots():
        return server.client.get("/api/targets/survey/slots").text

    server.client.post("/api/targets", files={"file": ("s.yaml", SCHEMA % b"daylight")})
    page = visit("/schema")
    press(page, "Add a schema")
    page.set_input_files(
        ".modal input", {"name": "s.yaml", "mimeType": "text/yaml", "buffer": SCHEMA % b"moonlight"}
    )
    expect(page.get_by_role("alert").filter(has_text="installed already")).to_be_visible()
    assert "daylight" in slots()
    press(page, "Replace it")
    page.wait_for_url(re.compile("target=survey"))
    assert "moonlight" in slots()
    server.client.delete("/api/targets/survey")
