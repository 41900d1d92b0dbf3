"""The job page says what stays in the companion file."""

from nmdc_support import soil_sheet
from playwright.sync_api import expect


def test_the_page_says_which_values_are_kept_and_why(visit, server):
    path = server.jobs.start(soil_sheet(**{"Organic matter (%)": ["1.8", "2.1"]}), interface="soil")
    page = visit(f"{server.page_of(path)}?tab=columns")
    expect(page.get_by_role("heading", name="Ready to submit")).to_be_visible()
    expect(page.get_by_role("button", name="2 kept in unmapped.csv")).to_be_visible()
    page.get_by_role("button", name="1 note").click()
    expect(page.get_by_text("takes ug/L, and % cannot be converted")).to_be_visible()
