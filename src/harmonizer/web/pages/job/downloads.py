"""The Downloads tab."""

from functools import partial

from harmonizer.report.review import Review
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, div, link, span, table, tag
from harmonizer.web.service.downloads import Download


class DownloadsPanel(Panel):
    title, key = "Downloads", "w"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("row"):
            link("Download everything as one zip", session.api("files.zip"), "btn primary", download="")
            self.note = span("quiet")
        self.list = Live(div("card flush scroll"))

    async def show(self, review: Review, is_own: bool) -> None:
        draft = " The job is not ready, so the archive would not accept them yet."
        self.note.text = "Files always show the latest decision." + ("" if review.summary.ready else draft)
        downloads = await self.session.frame.attempt(self.session.bench.downloads) or []
        self.list.show(downloads, partial(self._draw, downloads))

    def _draw(self, downloads: list[Download]) -> None:
        with table("File", "Holds", "", classes="downloads"):
            for each in downloads:
                if not each.unavailable:
                    self._draw_row(each)
        if lacking := [each for each in downloads if each.unavailable]:
            with tag("details", "quiet more"):
                tag("summary", "", "Files that this job does not have")
                for each in lacking:
                    div("", f"{each.name}: {each.unavailable}")

    def _draw_row(self, download: Download) -> None:
        address = partial(self.session.api, "files", download.name)
        with tag("tr"):
            with tag("td"):
                link(download.name, address(), "strong", download="")
            tag("td", "quiet", download.description)
            with tag("td", "end"):
                if download.name.endswith(".html"):
                    link("Open", address(inline="true"), target="_blank")
