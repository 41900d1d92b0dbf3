"""The strip of archives at the top of a job's page: each one's readiness, and those that can be added."""

from functools import partial

from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import button, confirm, link, span
from harmonizer.web.service.archives import ArchiveList


def draw_archives(session: Session, found: ArchiveList) -> None:
    shown = session.bench.archive or found.archives[0].name
    for each in found.archives:
        classes = "archive" + " ready" * each.ready
        if each.problem:
            span(classes, f"{each.title}: no such kind of sample", title=each.problem)
        else:
            address, is_shown = session.page("questions", each.name), each.name == shown
            link(f"{each.title}: {each.in_words}", address, classes, aria_current=is_shown or None)
    for name, title in found.addable.items() if "edit" in session.status.rights else ():
        button(
            f"Add {title}",
            partial(_ask_to_add, session, name, title),
            "btn plain",
            title="It keeps every answer.",
        )


async def _ask_to_add(session: Session, name: str, title: str) -> None:
    signed = session.status.handover.sign_off
    if signed and signed.valid:
        text = f"{signed.name} signed off the job without {title}. It will need a new review."
        confirm(f"Add {title}?", text, "Add it and void the sign-off", partial(_add, session, name))
    else:
        await _add(session, name)


async def _add(session: Session, name: str) -> None:
    if await session.frame.attempt(partial(session.bench.archives().add, name)):
        session.frame.go(session.page("questions", name))
