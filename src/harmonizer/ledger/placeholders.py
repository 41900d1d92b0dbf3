"""Placeholders: the open questions that follow from a job's state."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

import numpy as np

from harmonizer.ledger.choices import choices
from harmonizer.ledger.state import State
from harmonizer.recipe import subjects
from harmonizer.recipe.constraints import Gap, duplicates, gaps, repeated_keys
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate, Frozen, merged
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.problems import Problem
from harmonizer.recipe.steps import Choose, Confirm, Drop, Map, UseInterface
from harmonizer.tables import Column
from harmonizer.wording import counted, quoted

Outcome = Literal["pending", "resolved", "left_placeholder", "validator_rejected"]
Kind = Literal[
    "assumption", "duplicates", "setting", "required", "value", "values", "column", "table", "unmatched"
]

SETTING_QUESTIONS = {
    "basis": "What are the numbers of {} expressed as?",
    "thickness": "How thick is each layer of {}?",
    "typed_dates": "Are the typed dates of {} right, or were day and month exchanged?",
    "axis_order": "Are {} as labelled, or swapped?",
    "hemispheres": "In which hemispheres do the coordinates of {} lie?",
    "utm_zone": "Which UTM zone does {} use?",
    "country": "In which country are the places of {}?",
    "region": "In which region are the places of {}?",
}
VALUES_PER_SLOT = 50
"""Beyond these, the values that will not convert are one question, and move up as others are answered."""
READINGS_PER_SLOT = 3
"""Nobody mends a sensor's readings one by one, so any more than these are a single question."""
SAMPLES = 5


class Placeholder(Frozen):
    id: str
    kind: Kind
    question: str
    reason: str = ""
    outcome: Outcome = "pending"
    blocking: bool = False
    """Whether the job cannot be submitted while this is open."""
    columns: tuple[str, ...] = ()
    slot: str | None = None
    value: str | None = None
    """The source text that the question is about, or the answer that a choice now has."""
    takes_value: bool = False
    """Whether an assumption may be answered with a value, and not only confirmed."""
    rows: int = 0
    """How many samples the answer affects."""
    samples: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    evidence: tuple[Evidence, ...] = ()


def open_placeholders(state: State) -> list[Placeholder]:
    """Most important first: what blocks submission, then in the order of `Kind`."""
    found = [
        *(each for each in choice_placeholders(state) if each.outcome != "resolved"),
        *_assumptions(state),
        *_duplicates(state),
        *(each for column in state.output.columns.values() for each in _withheld(column, state)),
        *(_required(gap, state) for gap in {gap.slot.name: gap for gap in gaps(state.output)}.values()),
        *_columns(state),
        *_tables(state),
    ]
    order: list[Kind] = [
        "assumption",
        "duplicates",
        "setting",
        "required",
        "column",
        "value",
        "values",
        "table",
        "unmatched",
    ]
    found.sort(
        key=lambda each: (
            each.id != subjects.assumption([subjects.INTERFACE]),
            not each.blocking,
            order.index(each.kind),
        )
    )
    return [_with_outcome(each, state) for each in found]


def choice_placeholders(state: State) -> list[Placeholder]:
    """All of a target's own questions. One that is `resolved` can still be given another answer."""
    return [
        Placeholder(
            id=subjects.assumption(step.claims()),
            kind="assumption",
            question=step.question or f"{step.describe()}: is that right?",
            reason=step.assumption or " ".join(each.quote_or_paraphrase for each in decision.evidence),
            outcome="pending" if step.assumption else "resolved",
            blocking=step.blocking and bool(step.assumption),
            slot=step.slot,
            value=step.value,
            rows=state.table.row_count,
            candidates=decision.candidates,
            evidence=decision.evidence,
            takes_value=True,
        )
        for step, decision in choices(state)
    ]


def sample_values(column: Column, limit: int = SAMPLES) -> tuple[str, ...]:
    return tuple(filter(None, column.values[: limit + 1]))[:limit]


def _with_outcome(placeholder: Placeholder, state: State) -> Placeholder:
    """A refusal stands until someone answers; a rejected answer shows until the next attempt."""
    standing = state.standing.on(placeholder.id)
    if standing and standing.author != "prepass" and isinstance(standing.action, Refusal):
        left = {
            "outcome": "left_placeholder",
            "reason": standing.action.reason,
            "evidence": standing.evidence,
        }
        return placeholder.model_copy(update=left)
    by_slot = placeholder.kind in ("required", "setting") and placeholder.slot
    subject = subjects.choice(placeholder.id.partition(":")[2]) if placeholder.takes_value else placeholder.id
    attempts = state.attempts(subjects.slot(by_slot) if by_slot else subject)
    if attempts and (last := attempts[-1]).rejection and last.decision and not last.scope:
        rejected = {
            "outcome": "validator_rejected",
            "reason": last.rejection,
            "evidence": last.decision.evidence,
        }
        return placeholder.model_copy(update=rejected)
    return placeholder


def _assumptions(state: State) -> Iterator[Placeholder]:
    rows = state.table.row_count
    for note in state.notes:
        subject = subjects.note(note.code, note.message)
        answer = state.standing.on(subject)
        if note.uncertain and not (answer and isinstance(answer.action, Confirm)):
            question = "Were the files read as you meant?"
            yield Placeholder(
                id=subject,
                kind="assumption",
                question=question,
                reason=note.message,
                blocking=True,
                rows=rows,
            )
    for _, decision in state.standing.items():
        step = decision.action
        if isinstance(step, Refusal | Choose) or not step.assumption:
            continue
        columns = step.source_columns()
        yield Placeholder(
            id=subjects.assumption(step.claims()),
            kind="assumption",
            question=f"{step.describe()}: is that right?",
            reason=step.assumption,
            blocking=True,
            columns=columns,
            slot=getattr(step, "slot", None),
            rows=rows,
            samples=sample_values(state.table.column(columns[0])) if isinstance(step, Map) else (),
            candidates=decision.candidates if isinstance(step, UseInterface) else (),
            evidence=decision.evidence,
        )


def _duplicates(state: State) -> Iterator[Placeholder]:
    for key, repeated in repeated_keys(state.output):
        yield Placeholder(
            id=subjects.duplicates("+".join(key)),
            kind="duplicates",
            question=f"No two rows may share {' and '.join(key)}, but {len(repeated):,} do.",
            reason="Map other columns, or correct or leave out the rows.",
            blocking=True,
            slot=key[0],
            rows=len(repeated),
        )
    shared, slot = duplicates(state.output), state.interface.identifier
    if shared and slot:
        rows = sum(map(len, shared.values()))
        yield Placeholder(
            id=subjects.duplicates(slot.name),
            kind="duplicates",
            question=f"Each sample needs its own {slot.label}, "
            f"but {counted(rows, 'sample')} share {counted(len(shared), 'name')}.",
            reason="Map another column or several together, or rename the samples.",
            blocking=True,
            columns=tuple(source.name for source in state.output.column(slot.name).sources),
            slot=slot.name,
            rows=rows,
            samples=tuple(map(as_text, list(shared)[:SAMPLES])),
        )


def _withheld(column: OutputColumn, state: State) -> Iterator[Placeholder]:
    if not column.in_question.any():
        return
    slot, names = column.slot, tuple(source.name for source in column.sources)

    def ask(subject: str, kind: Kind, question: str, indices: list[int]) -> Placeholder:
        problem, rows = column.problems[indices[0]], column.rows_with(indices)
        texts = [column.source_text(int(np.argmax(column.codes == index))) for index in indices[:SAMPLES]]
        subject = subject or subjects.value(slot.name, texts[0])
        precedent = prepass_decision(subject, state)
        return Placeholder(
            id=subject,
            kind=kind,
            question=question or f"What should {texts[0]!r} be as {slot.label}?",
            reason=f"{problem.message} {problem.fix}".strip(),
            blocking=slot.required or problem.code == "class-rule" or bool(state.target.series),
            columns=names,
            slot=slot.name,
            value=texts[0] if kind == "value" else None,
            rows=int(rows.sum()),
            samples=tuple(texts),
            candidates=()
            if kind == "values"
            else merged(precedent.candidates if precedent else (), problem.candidates),
        )

    by_setting = _errors_by_setting(column.problems, column.counts.tolist())
    singly = by_setting.pop("", [])
    for setting, indices in by_setting.items():
        asking = SETTING_QUESTIONS.get(setting, f"Which {setting.replace('_', ' ')} does {{}} use?")
        question = asking.format(quoted(names, " + "))
        yield ask(subjects.setting(slot.name, setting), "setting", question, indices)
    is_reading = state.target.series and slot.name in state.target.series.variables
    limit = READINGS_PER_SLOT if is_reading else VALUES_PER_SLOT
    if state.standing.on(subjects.choice(subjects.more_values(slot.name))):
        return
    if state.target.series and len(singly) > limit:
        limit = 0
    for index in singly[:limit]:
        yield ask("", "value", "", [index])
    if rest := singly[limit:]:
        question = f"{counted(len(rest), 'more value')} of {quoted(names, ' + ')} will not convert."
        question += f" Is {slot.label} the right slot?"
        if state.target.series:
            question = (
                f"{counted(len(rest), 'distinct value')} cannot be a {slot.label}. Leave their readings out?"
            )
        yield ask(subjects.more_values(slot.name), "values", question, rest)


def _errors_by_setting(problems: dict[int, Problem], counts: list[int]) -> dict[str, list[int]]:
    """The commonest values first."""
    found = defaultdict(list)
    for index in sorted(problems, key=lambda index: (-counts[index], index)):
        if counts[index] and problems[index].severity == "error":
            found[problems[index].setting].append(index)
    return found


def _required(gap: Gap, state: State) -> Placeholder:
    slot, rows, total = gap.slot, int(gap.rows.sum()), state.table.row_count
    suggestion = prepass_decision(subjects.missing(slot.name), state)
    whose = "all samples" if rows == total else f"the {counted(rows, 'sample')} without one"
    names = (state.output.sample_name(row) for row in np.flatnonzero(gap.rows)[:SAMPLES].tolist())
    return Placeholder(
        id=subjects.missing(slot.name),
        kind="required",
        question=f"{slot.label!r} is required. What is it for {whose}?",
        reason=gap.reason or f"{counted(rows, 'sample has', 'samples have')} no {slot.name}.",
        blocking=True,
        columns=tuple(source.name for source in state.output.column(slot.name).sources),
        slot=slot.name,
        rows=rows,
        samples=tuple(filter(None, names)) if rows < total else (),
        candidates=suggestion.candidates if suggestion else (),
    )


def _columns(state: State) -> Iterator[Placeholder]:
    unmatched = []
    for column in state.output.unmapped:
        subject = subjects.column(column.name)
        standing, proposal = state.standing.on(subject), prepass_decision(subject, state)
        if standing and isinstance(standing.action, Drop):
            continue
        candidates = proposal.candidates if proposal else ()
        if not candidates and all(entry.scope for entry in state.attempts(subject)):
            unmatched.append(column.name)
            continue
        yield Placeholder(
            id=subject,
            kind="column",
            question=f"Which slot does {column.name!r} belong in?",
            reason=_why_unmapped(subject, state),
            columns=(column.name,),
            slot=candidates[0].value if candidates else None,
            rows=len(column),
            samples=sample_values(column),
            candidates=candidates,
        )
    if unmatched:
        yield Placeholder(
            id=subjects.UNMATCHED,
            kind="unmatched",
            question=f"{counted(len(unmatched), 'column fits', 'columns fit')} no slot. "
            "Leave out of the submission?",
            reason="They are kept in unmapped.csv.",
            columns=tuple(unmatched),
            rows=state.table.row_count,
        )


def _why_unmapped(subject: str, state: State) -> str:
    first = next((entry for entry in reversed(state.attempts(subject)) if entry.scope), None)
    if first and first.decision and isinstance(first.decision.action, Refusal):
        return first.decision.action.reason
    return (first.rejection if first else "") or "Its mapping was replaced or undone."


def _tables(state: State) -> Iterator[Placeholder]:
    for table in state.unused_tables:
        yield Placeholder(
            id=subjects.unused(table.name),
            kind="table",
            blocking=bool(state.target.series),
            question=f"{table.name} was not used. Leave it out?",
            reason=f"Its {counted(table.row_count, 'row')} could not be joined "
            "or added to the samples with certainty.",
            value=table.name,
            rows=table.row_count,
            samples=tuple(table.by_name)[:SAMPLES],
        )


def prepass_decision(subject: str, state: State) -> Decision | None:
    """What the pre-pass made of a subject, whether or not it still stands."""
    return next((entry.decision for entry in reversed(state.attempts(subject)) if entry.scope), None)
