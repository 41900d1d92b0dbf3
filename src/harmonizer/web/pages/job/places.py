"""The Places tab: the samples on country outlines."""

from functools import partial

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.report.review import Review
from harmonizer.web.pages.job.maps import draw_map
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, empty, shortened, span, tag
from harmonizer.web.service.map_points import Places, find_places
from harmonizer.wording import counted

STRAYS_LISTED = 30
OVERVIEW_DEGREES = 24
CLOSE_UP_DEGREES = 0.004


class PlacesPanel(Panel):
    title, key = "Places", "p"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Live(div("places"))

    async def show(self, review: Review, is_own: bool) -> None:
        found = await run_in_threadpool(find_places, review.state)
        maps = await run_in_threadpool(_maps, found)
        self.view.show((maps, found.unplaced), partial(self._draw, found, maps))

    def _draw(self, found: Places, maps: dict[str, str]) -> None:
        if not found.places:
            empty("No coordinates yet", "Samples appear here once their latitude and longitude are written.")
            return

        async def show(at: int) -> None:
            output, slot, row = found.places[at].position
            await self.session.open_tab("data", slot, row, output)

        numbers = {each.row: at for at, each in enumerate(found.places)}
        for caption, svg in maps.items():
            with tag("figure", "card flush"):
                tag("figcaption", "", caption)
                ui.html(svg, sanitize=False).classes("map").on(
                    "click",
                    lambda event: show(numbers[int(event.args)]),
                    js_handler="event => event.target.dataset.row && emit(event.target.dataset.row)",
                )
        strays = sorted((each for each in found.places if each.stray), key=lambda each: -each.km_from_centre)
        with div("card scroll stack tight"):
            samples = counted(sum(each.samples for each in found.places), "sample")
            tag("h3", "", f"{samples} at {counted(len(found.places), 'place')}")
            if found.unplaced:
                button(
                    f"{found.unplaced:,} without coordinates",
                    partial(self.session.open_tab, "data", found.places[0].position[1]),
                    "text-button",
                )
            if strays:
                div("notice bad", f"{counted(len(strays), 'place is', 'places are')} in doubt.")
            else:
                div("quiet", "None is in doubt.")
            for each in strays[:STRAYS_LISTED]:
                with button("", partial(show, found.places.index(each)), "item"):
                    span("clip", shortened(each.sample or f"Row {each.row + 1}", 60))
                div("quiet", shortened(each.doubt))
            div("hint push-down", "Outlines: Natural Earth, public domain.")


def _maps(found: Places) -> dict[str, str]:
    if not found.places:
        return {}
    near = [each for each in found.places if not each.stray]
    close_up = "Close-up" if len(near) == len(found.places) else "Close-up, without the strays"
    return {
        "All samples": draw_map(found.places, OVERVIEW_DEGREES),
        close_up: draw_map(near, CLOSE_UP_DEGREES),
    }
