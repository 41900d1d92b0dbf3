"""A dialog to send the open questions to the scientist, and to take the answers back."""

from typing import Any

from harmonizer.job.replies import Returned
from harmonizer.web.pages.components import Dropzone
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import div, link, modal, shortened, table, tag


def open_asking(session: Session) -> None:
    async def returned(answer: dict[str, Any]) -> None:
        with outcomes.clear():
            _draw(Returned.model_validate(answer))
        await session.poll()

    _, body = modal("Ask the scientist", "wide")
    with body:
        div(
            "", "Send a workbook of the open questions to whoever knows the samples. You can go on meanwhile."
        )
        with div("row"):
            link("Download the questions", session.api("questions.xlsx"), "btn primary", download="")
        hint = "Its answers are checked like yours, and recorded under the name that it gives."
        Dropzone("Drop the filled-in workbook here", hint, session.api("replies"), "files", returned, False)
        outcomes = div("stack tight")


def _draw(returned: Returned) -> None:
    applied = sum(not each.problem for each in returned.outcomes)
    tag("h3", "", f"{applied} of {len(returned.outcomes)} answers of {returned.name} were applied")
    with table("About", "Answer", "Outcome"):
        for each in sorted(returned.outcomes, key=lambda each: not each.problem):
            with tag("tr"):
                tag("td", "", shortened(each.about))
                tag("td", "", shortened(each.answer))
                tag("td", "strong" if each.problem else "quiet", shortened(each.problem) or "Applied")
