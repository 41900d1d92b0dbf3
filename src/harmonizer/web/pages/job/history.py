"""The History tab: every decision, with its author and evidence, and undo."""

from functools import partial
from itertools import groupby

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.handover import Event
from harmonizer.report.review import Review
from harmonizer.web.pages.job.phrases import AUTHORS, author, draw_evidence
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import (
    Live,
    button,
    confidence,
    div,
    pager,
    select,
    shortened,
    span,
    table,
    tag,
)
from harmonizer.web.service.history import Record, history

PAGE_SIZE = 40
STEPS_SHOWN = 8
STATUSES = {"rejected": "bad", "does_not_fit": "warn", "undone": "", "replaced": ""}


class HistoryPanel(Panel):
    title, key = "History", "h"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.author, self.offset = "", 0
        with div("row spread"):
            select(
                {"": "Everyone's decisions"} | AUTHORS | {"review": "The review"}, "", self._filter, "Author"
            )
            self.pages = Live(div())
        self.list = Live(div("card flush scroll"))

    async def show(self, review: Review, is_own: bool) -> None:
        records = await run_in_threadpool(history, review.state)
        undone_by = {
            number: record["number"]
            for record in records
            if record["status"] == "in_force"
            for number in record.get("undoes", ())
        }
        events = map(_as_record, self.session.status.handover.told)
        records = sorted([*records, *events], key=lambda record: record.get("after", record["number"]))
        # The pre-pass runs again after each change of the tables, but it is what the others build on.
        ordered = sorted(records, key=lambda record: record["author"] != "prepass")
        chosen = (record for record in ordered if self.author in ("", record["author"]))
        batches = [list(batch) for _, batch in groupby(chosen, lambda record: record["batch"])][::-1]
        shown = batches[self.offset : self.offset + PAGE_SIZE]
        self.list.show(shown, partial(self._draw, shown, undone_by))
        self.pages.show(
            (self.offset, len(batches)), partial(pager, self.offset, PAGE_SIZE, len(batches), self._go)
        )

    def _draw(self, batches: list[list[Record]], undone_by: dict[int, int]) -> None:
        with table("No.", "Decision", "By", "When (UTC)", "", classes="history"):
            for batch in batches:
                first = batch[0]
                with tag("tr"):
                    tag(
                        "td",
                        "quiet",
                        "–".join(dict.fromkeys((str(first["number"]), str(batch[-1]["number"])))),
                    )
                    with tag("td"):
                        _draw_steps(batch)
                    with tag("td"), div("row tight"):
                        span("", author(first))
                        confidence(first.get("confidence"))
                    tag("td", "quiet nowrap", first["time"][:16].replace("T", " "))
                    with tag("td", "end"):
                        self._draw_action(batch, undone_by)

    def _draw_action(self, batch: list[Record], undone_by: dict[int, int]) -> None:
        def act(text: str, number: int) -> None:
            undo = partial(self.session.decide, partial(self.session.bench.undo, number))
            button(text, undo, "btn edits", aria_label=f"{text} {batch[0]['description']}")

        for record in batch:
            if record["number"] in undone_by and "step" in record:
                return act("Redo", undone_by[record["number"]])
            if record["status"] in ("in_force", "does_not_fit") and record["can_undo"] and "step" in record:
                return act("Undo", record["number"])
        return None

    async def _filter(self, chosen: str) -> None:
        self.author = chosen
        await self._go(0)

    async def _go(self, offset: int) -> None:
        self.offset = offset
        if self.session.review:
            await self.show(self.session.review, True)


def _as_record(event: Event) -> Record:
    """An event of the review, to stand after the version that it is about."""
    return {
        "number": "",
        "after": event.version,
        "batch": f"review {event.number}",
        "author": "review",
        "actor": event.name,
        "description": event.describe(),
        "time": event.time.isoformat(),
        "status": "in_force",
        "reason": None,
        "can_undo": False,
    }


def _draw_steps(batch: list[Record]) -> None:
    for record in batch[:STEPS_SHOWN]:
        status = record["status"]
        with div("row tight baseline"):
            span("" if status == "in_force" else "struck", shortened(record["description"]))
            if status in STATUSES:
                span(f"pill {STATUSES[status]}", status.replace("_", " "))
        if record["reason"]:
            div("quiet", shortened(record["reason"]))
        draw_evidence({"evidence": record.get("evidence", [])[1:]} if len(batch) > 1 else record)
    if len(batch) > STEPS_SHOWN:
        with tag("details"):
            tag("summary", "", f"{len(batch) - STEPS_SHOWN} more")
            div("lines", "\n".join(shortened(record["description"]) for record in batch[STEPS_SHOWN:]))
    if len(batch) > 1:
        draw_evidence({"evidence": batch[0]["evidence"][:1]})
