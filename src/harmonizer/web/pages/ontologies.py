"""Offering ontology downloads, and showing their progress."""

from collections.abc import Collection
from functools import partial

from nicegui import ui

from harmonizer.ontology import DOWNLOADS
from harmonizer.web.pages.frame import POLL_SECONDS, Frame
from harmonizer.web.pages.widgets import Live, button, div, span, tag
from harmonizer.web.service.ontologies import OntologyStatus

ABOUT = {
    "ENVO": "Environments: biomes, features and materials",
    "PO": "Plant structures",
    "UBERON": "Animal anatomy",
    "NCBITaxon": "Organisms. Large, and takes minutes to index",
}


class OntologyList:
    def __init__(self, frame: Frame, only: Collection[str] | None = None) -> None:
        self.frame, self.only = frame, only
        self.view = Live(div("ontologies"))
        ui.timer(POLL_SECONDS / 2, self.refresh)

    async def refresh(self) -> None:
        found = await self.frame.attempt(self.frame.service.ontologies) or []
        shown = [each for each in found if self.only is None or each.prefix in self.only]
        self.view.show(shown, partial(self._draw_all, shown))

    def _draw_all(self, statuses: list[OntologyStatus]) -> None:
        for status in statuses:
            self._draw(status)

    def _draw(self, status: OntologyStatus) -> None:
        with div("ontology"):
            span("strong", status.prefix)
            span("quiet", ABOUT.get(status.prefix, ""))
            if status.downloading:
                is_indexing = status.received == status.total
                span("quiet", "Indexing…" if is_indexing else f"{status.received / 1e6:.1f} MB")
                known = (
                    {"value": status.received, "max": status.total}
                    if status.total and not is_indexing
                    else {}
                )
                tag("progress", aria_label=f"Downloading {status.prefix}", **known)
            else:
                span("pill good" if status.version else "pill", status.version or "Built-in terms only")
                if status.prefix in DOWNLOADS and self.frame.may("administer"):
                    action = "Update" if status.version else "Download"
                    button(
                        action, partial(self._download, status.prefix), aria_label=f"{action} {status.prefix}"
                    )
            if status.error:
                div("notice bad", status.error, role="alert")

    async def _download(self, prefix: str) -> None:
        await self.frame.attempt(lambda: self.frame.service.admin().download_ontology(prefix))
        await self.refresh()
