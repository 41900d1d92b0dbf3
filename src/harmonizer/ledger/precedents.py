"""What curators confirmed in earlier jobs. It is offered first in later ones, and never applied unasked."""

from collections.abc import Iterator, Sequence

from sqlalchemy import select, update

from harmonizer.database import Database, PrecedentRow
from harmonizer.errors import NotFound
from harmonizer.ledger.entries import Entry
from harmonizer.ledger.state import State
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate, merged
from harmonizer.recipe.output import PART_SEPARATOR
from harmonizer.recipe.steps import Map, Replace

CHOSEN = "A curator chose this for "
"""Starts the reason of a candidate that was learned."""
SURE = 0.9
"""A mapping of this confidence is put in question only if two curators have said otherwise."""
Lesson = tuple[str, str, str, str | None]


class Precedents:
    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self, target: str | None = None, forgotten: bool = False) -> list[PrecedentRow]:
        """The precedents, newest first. One that several jobs taught is listed once."""
        lessons: dict[Lesson, PrecedentRow] = {}
        for row in self.taught(target, forgotten):
            lessons.setdefault(_lesson(row), row)
        return list(lessons.values())

    def taught(self, target: str | None = None, forgotten: bool = False) -> list[PrecedentRow]:
        """Each time that one was taught, newest first. A forgotten one stays so, whoever repeats it."""
        found = select(PrecedentRow).order_by(PrecedentRow.id.desc())
        found = found.filter_by(target=target) if target else found
        with self.database() as session:
            rows = session.scalars(found.where(PrecedentRow.forgotten) if forgotten else found).all()
        barred = {_lesson(row) for row in rows if row.forgotten}
        return [row for row in rows if (_lesson(row) in barred) == forgotten]

    def forget(self, precedent_id: int, forgotten: bool = True) -> None:
        """Stop offering a precedent in every job or, with False, offer it again."""
        with self.database.begin() as session:
            row = session.get(PrecedentRow, precedent_id)
            if row is None or row.forgotten == forgotten:
                raise NotFound(
                    f"There is no {'learned' if forgotten else 'forgotten'} mapping {precedent_id}."
                )
            same = {"target": row.target, "source": row.source, "slot": row.slot, "value": row.value}
            session.execute(update(PrecedentRow).filter_by(**same).values(forgotten=forgotten))

    def learn(self, job_id: str, state: State) -> None:
        """Store a job's current curator decisions as precedents, and remove those that were undone."""
        taught = {(row.entry_number, row.source): row for row in _lessons(job_id, state)}
        with self.database.begin() as session:
            for row in session.scalars(select(PrecedentRow).filter_by(job_id=job_id)).all():
                if taught.pop((row.entry_number, row.source), None) is None and not row.forgotten:
                    session.delete(row)
            session.add_all(taught.values())


def _lesson(row: PrecedentRow) -> Lesson:
    return row.target, row.source, row.slot, row.value


def _lessons(job_id: str, state: State) -> Iterator[PrecedentRow]:
    for number, decision in state.standing.items():
        if decision.author != "curator" or decision.action.op == "edit":
            continue
        step, actor = decision.action, state.entries[number - 1].actor
        origin = {"target": state.target.name, "job_id": job_id, "entry_number": number, "actor": actor}
        if isinstance(step, Map) and not step.shared:
            yield from (PrecedentRow(source=column, slot=step.slot, **origin) for column in step.columns)
        if isinstance(step, Replace) and step.value is not None:
            yield PrecedentRow(source=step.source, slot=step.slot, value=step.value, **origin)


def offers(precedents: Sequence[PrecedentRow], state: State) -> Iterator[Decision]:
    """Questions that suggest precedents first. They are added after the pre-pass's decisions in `state`."""
    fitting = [
        row
        for row in precedents
        if any(row.slot in each.interface.slots for each in state.row_engines.values())
    ]
    yield from _column_offers([row for row in fitting if row.value is None], state)
    yield from _value_offers([row for row in fitting if row.value is not None], state)


def is_offer(entry: Entry) -> bool:
    decision = entry.decision
    return bool(
        entry.scope and decision and any(each.reason.startswith(CHOSEN) for each in decision.candidates[:1])
    )


def without(forgotten: Sequence[PrecedentRow], offer: Entry) -> Entry:
    """An offer without the forgotten answers. It stays a question, so that forgetting changes no value."""
    assert offer.decision is not None
    barred = {(row.value or row.slot, f"{CHOSEN}{row.source!r}") for row in forgotten}
    kept = tuple(
        each
        for each in offer.decision.candidates
        if (each.value, each.reason.rpartition(" in job ")[0]) not in barred
    )
    if kept == offer.decision.candidates:
        return offer
    reason = next(
        (each.reason for each in kept if each.reason.startswith(CHOSEN)),
        "An answer that was learned for it is forgotten.",
    )
    revised = Decision(
        action=Refusal(subject=min(offer.decision.action.claims()), reason=reason),
        author="prepass",
        candidates=kept,
    )
    return offer.model_copy(update={"decision": revised})


def _column_offers(precedents: Sequence[PrecedentRow], state: State) -> Iterator[Decision]:
    by_header: dict[str, list[PrecedentRow]] = {}
    for row in precedents:
        by_header.setdefault(_folded(row.source), []).append(row)
    for column in state.table.columns:
        subject, rows = subjects.column(column.name), by_header.get(_folded(column.name))
        proposal = next((entry.decision for entry in state.attempts(subject) if entry.scope), None)
        if not rows or not proposal:
            continue
        why = f"A curator mapped {rows[0].source!r} to {rows[0].slot} in job {rows[0].job_id}."
        evidence = Evidence(source="precedent", quote_or_paraphrase=why)
        if isinstance(proposal.action, Map) and proposal.action.slot == rows[0].slot:
            continue
        is_sure = isinstance(step := proposal.action, Map) and not step.assumption
        teachers = {row.actor or row.job_id for row in rows if row.slot == rows[0].slot}
        if is_sure and (proposal.confidence or 1) >= SURE and len(teachers) < 2:
            continue
        learned = [_candidate(row, row.slot) for row in {row.slot: row for row in rows}.values()]
        question = Refusal(subject=subject, reason=why)
        candidates = merged(learned, proposal.candidates)
        yield Decision(action=question, author="prepass", evidence=(evidence,), candidates=candidates)


def _value_offers(precedents: Sequence[PrecedentRow], state: State) -> Iterator[Decision]:
    first_parts = {row.source.split(PART_SEPARATOR)[0] for row in precedents}
    columns = state.table.columns if precedents else ()
    present = {text for column in columns for text in first_parts.intersection(column.values)}
    by_subject: dict[str, list[Candidate]] = {}
    for row in precedents:
        if row.source.split(PART_SEPARATOR)[0] in present:
            by_subject.setdefault(subjects.value(row.slot, row.source), []).append(
                _candidate(row, row.value or "")
            )
    for subject, taught in by_subject.items():
        candidates = [
            each for at, each in enumerate(taught) if all(each.value != one.value for one in taught[:at])
        ]
        question = Refusal(subject=subject, reason=candidates[0].reason)
        yield Decision(action=question, author="prepass", candidates=tuple(candidates))


def _candidate(row: PrecedentRow, value: str) -> Candidate:
    """A candidate from a precedent. It has no confidence: one choice in another study is too little data."""
    return Candidate(value=value, reason=f"{CHOSEN}{row.source!r} in job {row.job_id}.")


def _folded(header: str) -> str:
    return " ".join(header.replace("_", " ").casefold().split())
