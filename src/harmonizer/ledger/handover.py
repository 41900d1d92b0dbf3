"""A job's review: requests, comments, returns and sign-offs.

They stand beside the ledger and not in it, because they change no value, and so must not change the version.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field
from sqlalchemy import Select, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from harmonizer.database import Database, EntryRow, JobRow, ReviewEventRow, now
from harmonizer.errors import NotFound

Kind = Literal["requested", "returned", "signed_off", "withdrawn", "comment", "resolved", "read"]
"""`read` only notes which version someone has seen."""
Stage = Literal["none", "requested", "returned", "signed_off", "outdated", "withdrawn"]
STAGES: dict[Stage, str] = {
    "none": "Not reviewed",
    "requested": "Waiting for review",
    "returned": "Sent back",
    "signed_off": "Signed off",
    "outdated": "Sign-off void: edited since",
    "withdrawn": "Sign-off withdrawn",
}
_DONE = {
    "requested": "Asked for a review",
    "returned": "Sent the job back",
    "signed_off": "Signed off",
    "withdrawn": "Withdrew the sign-off",
    "comment": "Commented",
    "resolved": "Marked a comment as done",
}


class About(BaseModel):
    """A source column, or a slot or cell of an output."""

    column: str = ""
    output: str = ""
    slot: str = ""
    row: int | None = None
    sample: str = ""

    def describe(self) -> str:
        row = "" if self.row is None else f" of {self.sample or f'row {self.row + 1}'}"
        return f"{self.slot}{row}" if self.slot else f"the column {self.column!r}"


class Event(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    number: int = 0
    kind: Kind
    name: str
    version: int
    """The version of the job that the person had seen."""
    text: str = ""
    about: About | None = None
    answers: int | None = None
    """The number of the comment that it resolves."""
    time: AwareDatetime = Field(default_factory=now)

    def describe(self) -> str:
        about = f" on {self.about.describe()}" if self.about else ""
        return f"{_DONE[self.kind]}{about}" + f": {self.text}" * bool(self.text)


class SignOff(BaseModel):
    name: str
    time: datetime
    version: int
    valid: bool
    """False once the ledger has a later entry, or the sign-off was withdrawn."""


@dataclass(frozen=True)
class Handover:
    events: tuple[Event, ...] = ()
    version: int = 0
    """The job's."""

    @property
    def told(self) -> list[Event]:
        """The events that people read about."""
        return [each for each in self.events if each.kind != "read"]

    @property
    def turn(self) -> Event | None:
        """The event that put the review in its stage."""
        return self._last("requested", "returned", "signed_off", "withdrawn")

    @property
    def stage(self) -> Stage:
        turn = self.turn
        if turn and turn.kind == "signed_off" and turn.version != self.version:
            return "outdated"
        return next((each for each in STAGES if turn and each == turn.kind), "none")

    @property
    def sign_off(self) -> SignOff | None:
        last = self._last("signed_off")
        valid = self.stage == "signed_off"
        return SignOff(name=last.name, time=last.time, version=last.version, valid=valid) if last else None

    @property
    def open_comments(self) -> list[Event]:
        done = {each.answers for each in self.events}
        return [each for each in self.events if each.kind == "comment" and each.number not in done]

    @property
    def reviewed(self) -> int | None:
        """The version that was last sent back or signed off."""
        return last.version if (last := self._last("returned", "signed_off")) else None

    def seen_by(self, name: str) -> int | None:
        """The latest version that a person is known to have looked at."""
        looks = (each for each in self.events if each.kind in ("read", "returned", "signed_off"))
        return max((each.version for each in looks if each.name == name), default=None)

    def in_words(self) -> str:
        turn = self.turn
        by = "asked by" if self.stage == "requested" else "by"
        if not turn:
            return STAGES[self.stage]
        if self.stage == "outdated":
            return f"{STAGES[self.stage]} {turn.name} signed"
        return f"{STAGES[self.stage]}{',' * (self.stage == 'requested')} {by} {turn.name}"

    def _last(self, *kinds: Kind) -> Event | None:
        return next((each for each in reversed(self.events) if each.kind in kinds), None)


def handovers(session: Session, job_ids: Iterable[str] | Select[str]) -> Mapping[str, Handover]:
    """By job. One that has no events gives an empty one, whose version is not looked up."""
    version = select(func.max(EntryRow.number)).where(EntryRow.job_id == ReviewEventRow.job_id)
    found = select(ReviewEventRow, version.scalar_subquery()).where(ReviewEventRow.job_id.in_(job_ids))
    by_job = defaultdict[str, Handover](Handover)
    for row, last in session.execute(found.order_by(ReviewEventRow.number)):
        by_job[row.job_id] = Handover((*by_job[row.job_id].events, Event.model_validate(row)), last or 0)
    return by_job


def handover_of(database: Database, job_id: str) -> Handover:
    with database() as session:
        return handovers(session, [job_id])[job_id]


def record(database: Database, job_id: str, decide: Callable[[Handover], Event | None]) -> None:
    """Add the event that follows from the review as it stands. If another came first, decide again."""
    while event := decide(before := handover_of(database, job_id)):
        with suppress(IntegrityError), database.begin() as session:
            if session.get(JobRow, job_id) is None:
                raise NotFound(f"There is no job {job_id!r}.")
            session.add(
                ReviewEventRow(job_id=job_id, **event.model_dump() | {"number": len(before.events) + 1})
            )
            session.flush()
            return
