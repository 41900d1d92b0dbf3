"""A dialog that asks before coordinates leave the machine, and shows the elevations before they are used."""

from collections.abc import Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.questions.elevations import lacking_elevation
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import Set
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import button, div, modal, table, tag
from harmonizer.wording import counted


async def open_elevations(session: Session) -> None:
    assert session.review is not None
    seen, host = session.version, session.frame.service.settings.elevation_url.host
    points = {point for _, point in await run_in_threadpool(lacking_elevation, session.review.state)}
    dialog, body = modal("Look up elevations")

    async def send() -> None:
        if decisions := await session.frame.attempt(session.bench.look_up_elevations):
            with body.clear():
                div(
                    "quiet",
                    "These are heights of a terrain model. In hills, rough coordinates give wrong ones.",
                )
                with table("Samples", "Elevation"):
                    for step in (each.action for each in decisions if isinstance(each.action, Set)):
                        with tag("tr"):
                            tag("td", "", ", ".join(text for _, text in step.where) or "All")
                            tag("td", "", step.value)
                with div("row"):
                    button("Use these", partial(use, decisions), "btn primary")

    async def use(decisions: Sequence[Decision]) -> None:
        await session.decide(partial(session.bench.take, decisions, seen))
        dialog.close()

    with body:
        if not points:
            div("notice", "No sample that lacks an elevation has coordinates on land that are not in doubt.")
            return
        div(
            "", f"This sends the coordinates of {counted(len(points), 'place')}, and nothing else, to {host}."
        )
        with div("row"):
            button("Send them", send, "btn primary")
