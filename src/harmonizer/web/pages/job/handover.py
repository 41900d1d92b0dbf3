"""Handing a job over: the review's stage, what each person can do about it, and comments."""

from collections.abc import Callable
from functools import partial

from harmonizer.ledger.handover import About, Event, Stage
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import button, div, field, form, modal, span, tag
from harmonizer.web.service.reviewing import LONGEST_TEXT
from harmonizer.wording import counted

TONES: dict[Stage, str] = {"signed_off": "good", "requested": "busy", "returned": "bad"}
COMMENTS_SHOWN = 50


def draw_handover(session: Session, is_ready: bool) -> None:
    """`is_ready` is whether the job is ready for each of its archives."""
    status, reviewing, seen = session.status, session.bench.reviewing(), session.version
    stage, ask = status.review, partial(ask_for_text, session)
    if stage != "none":
        span(f"pill {TONES.get(stage, 'warn')}", status.handover.in_words())
    if status.status != "completed":
        return
    if session.may_edit and stage not in ("requested", "signed_off"):
        button("Ask for a review…", partial(ask, "Ask for a review", "Ask", reviewing.request))
    if "sign_off" not in status.rights:
        return
    if stage == "signed_off":
        button(
            "Withdraw…", partial(ask, "Withdraw the sign-off", "Withdraw it", reviewing.withdraw), "btn plain"
        )
    elif is_reviewing(session):
        if stage != "returned":
            back = partial(reviewing.send_back, session.last_seen)
            button("Send back…", partial(ask, "Send the job back", "Send it back", back))
        if session.has_unseen:
            button("See what changed", partial(session.open_tab, "review"), "btn warn")
        elif is_ready:
            button("Sign off…", partial(_ask_to_sign, session, seen), "btn primary")
        else:
            span("quiet", "Not ready to sign")


def is_reviewing(session: Session) -> bool:
    """With no login everyone may review, so the controls wait until a review was asked for."""
    is_asked = session.status.review in ("requested", "outdated", "withdrawn")
    return "sign_off" in session.status.rights and (is_asked or bool(session.frame.user))


def _ask_to_sign(session: Session, seen: int) -> None:
    still = session.status.open_comments
    label = f"{counted(still, 'comment is', 'comments are')} still open. " * bool(still) + "Note, if any"
    sign = partial(session.bench.reviewing().sign_off, seen)
    ask_for_text(session, f"Sign off version {seen}", "Sign it off", sign, label)


def ask_for_text(
    session: Session,
    title: str,
    action: str,
    act: Callable[[str], None],
    label: str = "Message",
    text: str = "",
) -> None:
    """A dialog with one text. It stays open, with the text, if the operation is refused."""

    async def submit(values: dict[str, str]) -> None:
        error.text = ""
        if values.get("name"):
            session.frame.rename(values["name"])
        await session.manage(partial(act, values["text"]), error.set_text)
        if not error.text:
            dialog.close()

    dialog, body = modal(title, "narrow")
    with body, form(submit, "stack"):
        with field(label):
            tag("textarea", "input", text, name="text", rows=3, maxlength=LONGEST_TEXT, autofocus=True)
        if not session.frame.service.actor:
            with field("Your name"):
                tag("input", "input", name="name", required=label != "Name")
        error = div("notice bad", role="alert")
        with div("row"):
            tag("button", "btn primary", action)


def ask_for_comment(session: Session, about: About | None = None) -> None:
    on = about or About()

    def comment(text: str) -> None:
        session.bench.reviewing().comment(text, on.column, on.slot, on.row, on.output or None)

    ask_for_text(session, f"Comment on {about.describe() if about else 'the job'}", "Comment", comment)


def draw_open_comments(session: Session) -> None:
    """Draw why the job was sent back, and the comments that wait for an answer."""
    handover = session.status.handover
    if handover.stage == "returned" and handover.turn and handover.turn.text:
        div("notice lines", f"{handover.turn.name} sent the job back: {handover.turn.text}")
    for each in handover.open_comments[:COMMENTS_SHOWN]:
        with div("row tight comment"):
            span("strong", each.name)
            span("quiet", f"on {each.about.describe() if each.about else 'the job'}")
            span("grow lines", each.text)
            if each.about:
                button(
                    "Show", partial(_show, session, each.about), "btn plain", aria_label=f"Show: {each.text}"
                )
            button("Done…", partial(_ask_to_resolve, session, each), aria_label=f"Done: {each.text}")
    if more := len(handover.open_comments[COMMENTS_SHOWN:]):
        div("quiet", f"And {more:,} more.")


def _ask_to_resolve(session: Session, comment: Event) -> None:
    resolve = partial(session.bench.reviewing().resolve, comment.number)
    ask_for_text(session, "Mark the comment as done", "It is done", resolve, "Reply")


async def _show(session: Session, about: About) -> None:
    assert session.review is not None
    state = session.review.state
    output = state.outputs.get(about.output)
    if output is None or about.slot not in output.interface.slots:
        await session.open_tab("columns" if about.column else "data")
        return
    names = output.sample_names(list(range(output.row_count))) if about.sample else []
    row = names.index(about.sample) if about.sample in names else about.row
    await session.open_tab("data", about.slot, row, about.output)
