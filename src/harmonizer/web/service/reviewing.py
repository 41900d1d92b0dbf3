"""Handing a job to a reviewer and back: requests, comments and sign-offs."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from harmonizer.accounts.access import Right
from harmonizer.errors import Conflict, NotFound, Rejected
from harmonizer.job.job import Job
from harmonizer.ledger.entries import Entry
from harmonizer.ledger.handover import About, Event, Handover, Kind, SignOff, Stage, handover_of, record
from harmonizer.report.differences import Differences, differences
from harmonizer.web.service.guarded import Guarded, needs
from harmonizer.wording import counted

LONGEST_TEXT = 4000


class ReviewStatus(BaseModel):
    stage: Stage
    sign_off: SignOff | None
    events: list[Event]
    open_comments: list[int]
    """The numbers of their events."""


def has_unseen(entries: tuple[Entry, ...], seen: int, name: str) -> bool:
    """Whether anyone else has decided something since a version."""
    return any(not each.scope and not each.rejection and each.actor != name for each in entries[seen:])


class Reviewing(Guarded, default="sign_off"):
    def __init__(
        self,
        finished: Callable[[], Job],
        unopened: Callable[[], Job],
        who: Callable[[], str],
        check: Callable[[Right], None],
    ) -> None:
        self._finished, self._unopened, self._who, self._require = finished, unopened, who, check

    def _check(self, right: Right) -> None:
        self._require(right)

    @needs("read")
    def status(self) -> ReviewStatus:
        found = self._handover()
        numbers = [each.number for each in found.open_comments]
        return ReviewStatus(
            stage=found.stage, sign_off=found.sign_off, events=found.told, open_comments=numbers
        )

    @needs("read")
    def changes(self, since: int | None = None) -> Differences:
        """What has changed since a version: by default, the one that was last sent back or signed off."""
        job = self._finished()
        now = job.review().state
        since = (self._handover().reviewed or now.version) if since is None else since
        if not 0 <= since <= now.version:
            raise NotFound(f"There is no version {since}. The job is at version {now.version}.")
        return differences(job.curation.state_at(since) if since < now.version else now, now, since)

    @needs("edit")
    def request(self, text: str = "") -> None:
        def check(handover: Handover) -> None:
            if handover.stage in ("requested", "signed_off"):
                raise Conflict(f"There is no need to ask. {handover.in_words()}.")

        self._add("requested", text, check)

    @needs("read")
    def comment(
        self, text: str, column: str = "", slot: str = "", row: int | None = None, output: str | None = None
    ) -> None:
        """On the job, a source column, a slot, or a slot's cell in one row."""
        state, about = self._finished().review().state, None
        if not text.strip():
            raise Rejected("The comment is blank. Write something.")
        if slot:
            rows = state.outputs[key := state.key_of(output, slot)]
            if row is not None and not 0 <= row < rows.row_count:
                raise NotFound(f"There is no row {row}. Rows count from 0 to {rows.row_count - 1}.")
            sample = "" if row is None else rows.sample_name(row)
            about = About(output=key, slot=rows.interface.slot(slot).name, row=row, sample=sample)
        elif row is not None:
            raise Rejected("A comment on a cell needs its slot too.")
        elif column:
            about = About(column=state.table.column(column).name)
        self._add("comment", text, about=about)

    @needs("read")
    def resolve(self, number: int, text: str = "") -> None:
        def check(handover: Handover) -> None:
            if all(each.number != number for each in handover.open_comments):
                raise NotFound("That comment is not open. Someone may have marked it as done.")

        about = next((each.about for each in self._handover().events if each.number == number), None)
        self._add("resolved", text, check, answers=number, about=about)

    def mark_seen(self, version: int) -> None:
        job, name = self._unopened(), self._name()

        def decide(handover: Handover) -> Event | None:
            is_new = (handover.seen_by(name) or 0) < version
            return Event(kind="read", name=name, version=version) if is_new else None

        if version > self._finished().review().state.version:
            raise NotFound(f"There is no version {version}.")
        record(job.database, job.id, decide)

    def send_back(self, seen: int, text: str = "") -> None:
        """The next review shows what has changed since the version that this reviewer really saw."""

        def check(handover: Handover) -> None:
            if not text.strip() and not handover.open_comments:
                raise Rejected("Say what the curator should change, here or in a comment.")

        entries, read = self._finished().review().state.entries, self._handover().seen_by(self._name())
        seen = read if read is not None and has_unseen(entries, read, self._name()) else seen
        self._add("returned", text, check, version=max(min(seen, len(entries)), 0))

    def sign_off(self, seen: int, text: str = "") -> None:
        job, name = self._finished(), self._name()
        if job.row().status != "completed":
            raise Conflict("Only a completed job can be signed off. Wait for it, or have it retried.")
        if open_ones := [each for each in job.verdicts() if not each.ready]:
            why = (
                f"{counted(open_ones[0].blocking, 'answer is', 'answers are')} needed for "
                f"{open_ones[0].title}"
            )
            raise Conflict(f"The job is not ready, so it cannot be signed off: {why}. Send it back.")
        entries = job.review().state.entries

        def check(handover: Handover) -> None:
            read = handover.seen_by(name)
            if seen != len(entries) or (read is not None and has_unseen(entries, read, name)):
                raise Conflict(
                    "The job has changed since you looked at it. See what changed, or fetch the report again."
                )

        self._add("signed_off", text, check, version=seen)

    def withdraw(self, text: str = "") -> None:
        def check(handover: Handover) -> None:
            if handover.stage not in ("signed_off", "outdated"):
                raise Conflict("The job has no sign-off to withdraw.")

        self._add("withdrawn", text, check)

    def _handover(self) -> Handover:
        job = self._unopened()
        return handover_of(job.database, job.row().id)

    def _name(self) -> str:
        if not (name := self._who()):
            raise Rejected("A review needs your name. Type it in the top bar, or send X-Harmonizer-Name.")
        return name

    def _add(
        self, kind: Kind, text: str, check: Callable[[Handover], None] = lambda _: None, **fields: Any
    ) -> None:
        job = self._finished()
        if len(text) > LONGEST_TEXT:
            raise Rejected(f"The text has more than {LONGEST_TEXT:,} characters. Shorten it.")
        fields = {"version": job.review().state.version} | fields
        event = Event(kind=kind, name=self._name(), text=text.strip(), **fields)

        def decide(handover: Handover) -> Event:
            check(handover)
            return event

        record(job.database, job.id, decide)
