"""The Submit tab: the archive's files as they will be, and what goes to it or comes back from it."""

from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.accessions import accessions_of
from harmonizer.ledger.state import State
from harmonizer.recipe.steps import ReadFiles
from harmonizer.report.review import Review
from harmonizer.web.pages.components import Dropzone, Unsaved
from harmonizer.web.pages.job.companion import open_companion
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.sending import open_sending
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, link, shortened, table, tag, text_input
from harmonizer.wording import counted

LONGEST_LISTING = 500_000


class SubmitPanel(Panel):
    title, key = "Submit", "b"

    @staticmethod
    def applies(state: State) -> bool:
        return bool(state.target.archives)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.may_edit = "edit" in session.status.rights
        with div("card scroll stack fill"):
            self.actions, self.sheets = Live(div("stack tight")), Live(div("stack"))
            tag("h2", "", "Accessions")
            self.known = div("quiet")
            if self.may_edit:
                hint = "Of BioSample, SRA or ENA. The accessions then reach the job's other files."
                Dropzone(
                    "Drop the archive's report here",
                    hint,
                    session.api("accessions"),
                    "files",
                    self._taken,
                    False,
                )

    async def show(self, review: Review, is_own: bool) -> None:
        archives, state = self.session.bench.archives(), review.state
        sent = await run_in_threadpool(archives.sent)
        self.actions.show((state.version, sent), partial(self._draw_actions, review, sent.link, sent.version))
        sheets = await self.session.frame.attempt(archives.first_rows) or {}
        self.sheets.show(sheets, partial(self._draw_sheets, sheets))
        self.known.text = (
            f"{counted(len(accessions_of(state)), 'sample has', 'samples have')} one from a report."
        )

    def _draw_actions(self, review: Review, sent_to: str, sent_version: int | None) -> None:
        session, delivery = self.session, review.state.target.delivery
        tag("h2", "", f"To {delivery.title}")
        div(
            "",
            delivery.advice.replace("{file}", "each file below" if "{}" in delivery.file else delivery.file),
        )
        if not review.summary.ready:
            div("notice", "The job is not ready for this archive. Answer its questions first.")
        if sent_to and "drafts" in delivery.takes:
            with div("", "The job has changed since it was sent. " * (sent_version != review.state.version)):
                link("Open the draft in the portal", sent_to, target="_blank", rel="noreferrer")
        with div("row") as controls:
            if "drafts" in delivery.takes:
                sending = partial(open_sending, session, partial(self.show, review, True))
                button("Or send it as a draft…", sending, "btn primary", disabled=not review.summary.ready)
            if "other columns" in delivery.takes:
                button("Choose the other columns to publish…", partial(open_companion, session))
            if "read files" in delivery.takes:
                button("Paste a listing of read files…", partial(self._open_listing, review.state))
            if session.bench.archive not in (None, session.status.target):
                button(f"Remove {delivery.title} from the job", self._remove, "btn plain push")
        controls.set_visibility(self.may_edit)

    def _draw_sheets(self, sheets: dict[str, list[list[str]]]) -> None:
        for name, rows in sheets.items():
            link(name, self.session.api("files", name), "strong", download="")
            header, *body = (row for row in rows if len(row) == len(rows[-1]))
            with div("sheet", tabindex=0, role="region", aria_label=f"The start of {name}"), table(*header):
                for row in body:
                    with tag("tr"):
                        for text in row:
                            tag("td", "", shortened(text, 60))

    def _open_listing(self, state: State) -> None:
        session, seen = self.session, self.session.version
        text = "\n".join(name for step in state.steps if isinstance(step, ReadFiles) for name in step.names)

        def enter(typed: str) -> None:
            nonlocal text
            text, holder.entered = typed, "the listing"

        async def save() -> None:
            if len(text) > LONGEST_LISTING:
                session.frame.say("The listing is too long. Paste only the names of the files.", "bad")
            elif await session.decide(partial(session.bench.archives().list_reads, text, seen)):
                dialog.close()

        async def keep_as_typed() -> None:
            """No other decision changes the listing."""

        dialog = JobDialog(session, "Read files", keep_as_typed, "wide")
        with dialog.body, Unsaved("read files").classes("stack") as holder:
            hint = "Paste what ls or dir prints. Each file goes to the sample whose name it starts with."
            text_input(
                text, enter, "The files' names", hint, "textarea", LONGEST_LISTING, rows=12, autofocus=True
            )
            with div("row"):
                button("Use these", save, "btn primary")

    async def _remove(self) -> None:
        session = self.session
        await run_in_threadpool(session.bench.archives().remove, session.bench.archive or "")
        session.frame.go(session.page("questions", session.status.target))

    async def _taken(self, change: dict[str, Any]) -> None:
        self.session.frame.say(change["description"])
        await self.session.poll()
