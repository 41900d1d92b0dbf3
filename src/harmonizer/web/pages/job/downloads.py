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
            for each in sorted(downloads, key=lambda each: bool(each.unavailable)):
                with tag("tr"):
                    with tag("td"):
                        if each.unavailable:
                            span("quiet", each.name)
                        else:
                            link(each.name, self.session.api("files", each.name), "strong", download="")
                    tag("td", "quiet", each.unavailable or each.description)
                    with tag("td", "end"):
                        if each.name.endswith(".html") and not each.unavailable:
                            link("Open", self.session.api("files", each.name, inline="true"), target="_blank")
