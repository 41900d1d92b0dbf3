"""Finding and pressing things on the pages."""

from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">{{7*7}}`${alert(2)}`</script>'


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def heading(page):
    return page.locator(".question h2")


def ask_about(page, topic):
    item = page.locator(".queue .item", has_text=topic)
    item.click()
    expect(item).to_have_attribute("aria-current", "true")


def cell(page, row, slot):
    return page.locator(f".ag-row[row-index='{row}'] .ag-cell[col-id='{slot}']")


def download(page, name):
    press(page, "Downloads")
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    return started.value.path().read_bytes()


def tab(page, name):
    page.locator(".tabs").get_by_role("button", name=name, exact=True).click()


def said(page, text):
    expect(page.locator(".message", has_text=text)).to_be_visible()


def start(server, files, **fields):
    uploads = [("files", item) for item in files.items()]
    return server.jobs.finish(server.client.post("/api/jobs", files=uploads, data=fields).json()["id"])
