"""The Places tab: the samples on country outlines."""

from functools import partial

import numpy as np
from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.state import State
from harmonizer.report.map_points import Place, Places, find_places
from harmonizer.report.maps import draw_map
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Picker
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.job.sites import sites_by
from harmonizer.web.pages.widgets import Live, button, div, empty, shortened, span, tag
from harmonizer.web.service.sites import site_steps
from harmonizer.wording import counted

STRAYS_LISTED = 30
OVERVIEW_DEGREES = 24
CLOSE_UP_DEGREES = 0.004


class PlacesPanel(Panel):
    title, key = "Places", "p"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Live(div("places"))
        self.by: str | None = None
        self.chosen: Place | None = None

    @property
    def state(self) -> State:
        assert self.session.review is not None
        return self.session.review.state

    async def show(self, review: Review, is_own: bool) -> None:
        self.by = sites_by(self.session, review.state) if review.state.target.prepass.has_samples else None
        found = await run_in_threadpool(find_places, review.state, self.by)
        maps = await run_in_threadpool(_maps, found)
        self.view.show((maps, found), partial(self._draw, found, maps))

    def chosen_rows(self) -> list[int]:
        if not (self.by and self.chosen):
            return []
        rows = self.state.table.column(self.by).rows_with([self.chosen.site]) & self.state.allotment.kept
        return list(np.flatnonzero(rows).tolist())

    async def _choose(self, place: Place) -> None:
        """Offer to correct a place's site. A place that has none is shown in the data."""
        self.chosen = place
        if place.site:
            self.card.show(place, partial(self._draw_site, place))
        else:
            await self._show_in_data(place)

    async def _show_in_data(self, place: Place) -> None:
        output, slot, row = place.position
        await self.session.open_tab("data", slot, row, output)

    def _draw_site(self, place: Place) -> None:
        session, state, by = self.session, self.state, self.by

        async def move(value: str) -> None:
            values = {place.site: {place.position[1]: value}}
            await session.decide(
                lambda: session.bench.apply(site_steps(state, by, values), session.past_own(state.version))
            )

        tag("h3", "", shortened(place.site, 80))
        div("quiet", f"{counted(place.samples, 'sample')} at {place.latitude} {place.longitude}")
        button(
            f"Show {shortened(place.sample, 40)} in the data",
            partial(self._show_in_data, place),
            "text-button",
        )
        if not session.may_edit:
            return
        div("field-name", f"Move the whole site ({counted(len(self.chosen_rows()), 'sample')}) to")
        Picker("The site's coordinates", move, placeholder="Latitude and longitude", action="Move")

    def _draw(self, found: Places, maps: dict[str, str]) -> None:
        self.chosen = None
        if not found.places:
            empty("No coordinates yet", "Samples appear here once their latitude and longitude are written.")
            return
        for caption, svg in maps.items():
            with tag("figure", "card flush"):
                tag("figcaption", "", caption)
                ui.html(svg, sanitize=False).classes("map").on(
                    "click",
                    lambda event: self._choose(found.places[int(event.args)]),
                    js_handler="event => event.target.dataset.place && emit(event.target.dataset.place)",
                )
        strays = sorted((each for each in found.places if each.stray), key=lambda each: -each.km_from_centre)
        with div("card scroll stack tight"):
            self.card = Live(div("stack tight site"))
            samples = counted(sum(each.samples for each in found.places), "sample")
            tag("h3", "", f"{samples} at {counted(len(found.places), 'place')}")
            if found.unplaced:
                button(
                    f"{found.unplaced:,} without coordinates",
                    partial(
                        self.session.open_tab, "sites" if self.by else "data", found.places[0].position[1]
                    ),
                    "text-button",
                )
            if strays:
                div("notice bad", f"{counted(len(strays), 'place is', 'places are')} in doubt.")
            else:
                div("quiet", "None is in doubt. Click a point to correct it.")
            for each in strays[:STRAYS_LISTED]:
                with button("", partial(self._choose, each), "item"):
                    span("clip", shortened(each.sample or f"Row {each.row + 1}", 60))
                div("quiet", shortened(each.doubt))
            div("hint push-down", "Outlines: Natural Earth, public domain.")


def _maps(found: Places) -> dict[str, str]:
    places = dict(enumerate(found.places))
    near = {number: each for number, each in places.items() if not each.stray}
    close_up = "Close-up" if len(near) == len(places) else "Close-up, without the strays"
    views = {"All samples": (places, OVERVIEW_DEGREES), close_up: (near or places, CLOSE_UP_DEGREES)}
    return {caption: draw_map(*view) for caption, view in views.items() if places}
