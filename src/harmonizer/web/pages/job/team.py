"""Sharing a job, and signing it off."""

from collections.abc import Callable
from functools import partial

from harmonizer.accounts.sharing import Team
from harmonizer.accounts.sign_offs import SignOff
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, modal, select, span


def draw_team_actions(session: Session) -> None:
    status, bench = session.status, session.bench
    if status.sign_off:
        _draw_sign_off(status.sign_off)
    if not session.frame.user:
        return
    if "edit" not in status.rights:
        span("pill", "Read only")
    is_signed = status.sign_off and status.sign_off.valid
    if "sign_off" in status.rights and status.status == "completed" and not is_signed:
        sign = partial(session.manage, partial(bench.sign_off, session.version))
        button("Sign off", sign, title="Approve the job as it stands. A later edit voids this.")
    if "own" in status.rights:
        button("Share", partial(_offer_sharing, session), "btn plain")


def _draw_sign_off(sign_off: SignOff) -> None:
    when = f"Signed by {sign_off.name} on {sign_off.time:%d %b %Y, %H:%M} UTC, at entry {sign_off.version}"
    if sign_off.valid:
        span("pill good", f"Signed off by {sign_off.name}", title=when)
    else:
        span("pill warn", "Sign-off void: edited since", title=when)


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
