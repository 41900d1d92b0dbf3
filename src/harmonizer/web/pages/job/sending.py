"""A dialog that shows what would go to NMDC's portal, and sends it."""

from collections.abc import Awaitable, Callable
from functools import partial

from harmonizer.job.sending import ChangedInPortal, DeletedInPortal, Plan, Sent, Study
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import div, field, form, link, modal, shortened, tag
from harmonizer.wording import counted


async def open_sending(session: Session, on_sent: Callable[[], Awaitable[None]]) -> None:
    archives = session.bench.archives()
    if not (plan := await session.frame.attempt(archives.plan)):
        return
    change: ChangedInPortal | None = None

    def send(given: dict[str, str]) -> Sent:
        nonlocal change
        study = Study(
            name=given["name"], pi_name=given["pi_name"], pi_email=given["pi_email"], is_test="test" in given
        )
        try:
            return archives.send(given["token"], study, plan.version, "overwrite" in given)
        except ChangedInPortal as error:
            change = error
            raise

    async def submit(given: dict[str, str]) -> None:
        fault.text = ""
        if sent := await session.frame.attempt(partial(send, given), partial(setattr, fault, "text")):
            with body.clear():
                div(
                    "",
                    "The draft is in the portal. It is not submitted until you validate and submit it there.",
                )
                link(
                    "Open the draft in the portal",
                    sent.link,
                    "btn primary",
                    target="_blank",
                    rel="noreferrer",
                )
            await on_sent()
        elif change:
            overwrite.set_visibility(True)
            about.set_visibility(isinstance(change, DeletedInPortal))

    _, body = modal("Send to NMDC", "wide")
    with body:
        _draw_plan(session, plan)
        with form(submit, "stack"):
            with div("stack tight") as about:
                for name, label in (
                    ("name", "The study's name"),
                    ("pi_name", "Its PI"),
                    ("pi_email", "The PI's e-mail"),
                ):
                    with field(label):
                        tag("input", "input", name=name)
                _tick("test", "It is only a test")
            about.set_visibility(not plan.link)
            with field("Your token", f"Copy it from {plan.portal}/user. It is used once, and not kept."):
                tag("input", "input", name="token", type="password", autocomplete="off", required="")
            fault = div("notice bad", role="alert")
            with div() as overwrite:
                _tick("overwrite", "Overwrite what was changed in the portal")
            overwrite.set_visibility(False)
            with div("row"):
                tag("button", "btn primary", "Send")


def _draw_plan(session: Session, plan: Plan) -> None:
    tables = ", ".join(f"{counted(rows, 'row')} of {name}" for name, rows in plan.tables.items())
    where = "in place of the rows that were sent before" if plan.link else f"as a new draft at {plan.portal}"
    with div("", f"This sends {tables}, {where}. "):
        link("See the rows", session.api("files", "mapped_output.json", inline="true"), target="_blank")
    if plan.withheld:
        with div("notice", f"{counted(plan.withheld, 'withheld cell is', 'withheld cells are')} not sent. "):
            link("See which", session.api("files", "withheld.csv"), download="")
    if plan.description and not plan.link:
        div("quiet", f"As the study's description: {shortened(plan.description)}")
    for each in plan.differences:
        div("notice", shortened(each))
    if not plan.differences:
        div("quiet", "The rows fit the schema that the portal runs.")


def _tick(name: str, text: str) -> None:
    with tag("label", "check"):
        tag("input", type="checkbox", name=name)
        tag("span", "", text)
