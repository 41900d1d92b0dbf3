"""Sharing a job."""

from collections.abc import Callable
from functools import partial

from harmonizer.accounts.sharing import Team
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, modal, select, span


def draw_team_actions(session: Session) -> None:
    if not session.may_edit:
        span("pill", "Read only")
    if session.frame.user and "own" in session.status.rights:
        button("Share", partial(_offer_sharing, session), "btn plain")


async def _offer_sharing(session: Session) -> None:
    bench = session.bench

    async def show(operation: Callable[[], Team]) -> None:
        if team := await session.frame.attempt(operation):
            view.show(team, partial(draw, team))

    def draw(team: Team) -> None:
        div("quiet", "These curators can edit the job. Reviewers and admins see every job.")
        if team.owner:
            with div("row spread"):
                span("strong", team.owner)
                span("pill", "Owner")
        for name in team.shared_with:
            with div("row spread"):
                span("strong", name)
                button("Remove", partial(show, partial(bench.unshare, name)), aria_label=f"Remove {name}")
        if team.others:
            names = {"": "Add a curator…"} | {name: name for name in team.others}
            select(names, "", lambda name: show(partial(bench.share, name)), "Add a curator")

    _, body = modal("Share this job", "narrow")
    view = Live(body)
    await show(bench.team)
