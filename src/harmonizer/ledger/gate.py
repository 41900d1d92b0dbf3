"""The gate: it tries a decision on the real data, and accepts it or says why not."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.ledger.entries import Standing
from harmonizer.ledger.evidence import check_evidence, origin_of
from harmonizer.ledger.state import State
from harmonizer.limits import load_limits
from harmonizer.prepass.planning import reading_conflicts
from harmonizer.recipe import subjects
from harmonizer.recipe.convert.substances import doubt_of_basis
from harmonizer.recipe.decisions import RANK, Action, Decision, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.problems import DECLARED
from harmonizer.recipe.steps import Confirm, Drop, Edit, Map, Replace, Set, SlotStep, UseInterface
from harmonizer.schema import Value
from harmonizer.values.quantities import parse_quantity
from harmonizer.values.unreadable import Unreadable
from harmonizer.wording import quoted, unit_in_words

BARE_NUMBERS = re.compile(r"(?:[-+–\d.,\s]|to|(?<=\d)[eE])+")
STATED_TEXTS = {"value", "reading", "rows", "names", "into", "definition", "unit"}
"""The fields of steps whose texts can end up in a cell."""


def check_lengths(decision: Decision) -> None:
    """Raise if a decision states a text that is longer than a cell may be. It is then not even recorded."""
    if decision.author != "prepass":
        stated = decision.action.model_dump(include=STATED_TEXTS)
        load_limits().check_cell("The change", _longest(stated))


def _longest(part: object) -> int:
    if isinstance(part, dict | tuple):
        return max(map(_longest, part.values() if isinstance(part, dict) else part), default=0)
    return len(part) if isinstance(part, str) else 0


def check_author(decision: Decision, standing: Standing) -> None:
    """Reject a decision that is outranked or has no evidence. The pre-pass is exempt: it always yields."""
    if decision.author == "prepass":
        return
    if rival := standing.outranking(decision):
        raise Rejected(
            f"The {rival.author} has decided this, and outranks the {decision.author}: "
            f"{rival.action.describe()}."
        )
    has_evidence = any(item.quote_or_paraphrase.strip() for item in decision.evidence)
    if not has_evidence and not isinstance(decision.action, Refusal):
        raise Rejected("There is no evidence. Cite the sheet, the context, the schema or an ontology.")


def check_on_data(decision: Decision, state: State, standing: Standing) -> None:
    """Reject a decision that does not fit the data or, from the agent, is ungrounded or overrules others.

    `standing` includes the decisions of the same batch, which `state` does not yet.
    """
    action = decision.action
    keys = state.keys_with(action.slot, action.output) if isinstance(action, SlotStep) else []
    if isinstance(action, SlotStep) and action.output and not keys:
        state.outputs[state.key_of(action.output)].interface.slot(action.slot)
        raise Rejected(f"{action.output} takes {action.slot} from the samples. Change it there.")
    if isinstance(action, Drop):
        state.key_of(action.output)
    errors = []
    for key in keys or [state.key]:
        try:
            _check_fit(decision, state, key, standing)
        except HarmonizerError as error:
            errors.append(error)
    if len(errors) == max(len(keys), 1):
        raise errors[0]
    if decision.author == "agent":
        _check_quotes(decision, state)
        for key in keys or [state.key]:
            _check_not_overruling(decision, state.engines[key], standing)


def check_new_layout(decision: Decision, before: State, after: State) -> None:
    """Check the agent's structural step by comparing the job's state before and after it."""
    _check_quotes(decision, before)
    if isinstance(decision.action, UseInterface) and len(before.allotment.samples) > len(
        after.allotment.samples
    ):
        raise Rejected("The samples are of several kinds. To regroup them, give a divide step.")
    cites_study = any(origin_of(item) and item.quote_or_paraphrase.strip() for item in decision.evidence)
    if not (isinstance(decision.action, UseInterface | Refusal) or cites_study or decision.action.assumption):
        raise Rejected("A step that changes the table needs evidence from the sheet or the context.")
    kept = dict(after.standing.items())
    for number, earlier in before.standing.items():
        if RANK[earlier.author] > RANK[decision.author] and (
            number not in kept or _rewrites(earlier.action, before.output, after.output)
        ):
            raise _overruling(earlier)


def _rewrites(step: Action, before: Output, after: Output) -> bool:
    """Whether values in the step's slot have changed.

    False if the row count has, as rows cannot be paired.
    """
    if not isinstance(step, SlotStep) or before.row_count != after.row_count:
        return False
    if step.slot not in before.interface.slots.keys() & after.interface.slots.keys():
        return False
    old = before.column(step.slot)
    return any(old.value(row) is not None for row in _changed_rows(old, after.column(step.slot)))


def _changed_rows(before: OutputColumn, after: OutputColumn) -> list[int]:
    """One row for each distinct change of value."""
    pairs = before.codes.astype(np.int64) * len(after.values) + after.codes
    rows = np.unique(pairs, return_index=True)[1].tolist()
    return [row for row in rows if before.value(row) != after.value(row)]


def _check_fit(decision: Decision, state: State, key: str, standing: Standing) -> None:
    action, engine = decision.action, state.row_engines.get(key) or state.engines[key]
    if (
        isinstance(action, Confirm)
        and action.subject.startswith((subjects.LAPSED, subjects.DOUBT))
        and decision.author == "agent"
    ):
        raise Rejected("Only a curator may let a decision go, or accept a value that is in doubt.")
    if isinstance(action, Refusal | Confirm):
        _check_subject(action, engine)
        return
    if misfit := engine.misfit(action):
        raise Rejected(misfit)
    if isinstance(action, Map):
        check_mapping(action, engine)
    if isinstance(action, Set):
        _check_constant(action, engine)
    if decision.author == "recipe":
        # A recipe's replacement is not checked: one that this file does not need is kept for the next.
        if isinstance(action, Map) and (
            conflict := reading_conflicts(action, engine.table, engine.interface, engine.target)
        ):
            raise Rejected(conflict)
    elif isinstance(action, Replace):
        places = (subjects.within(subjects.slot(action.slot), each) for each in (key, None))
        filling = next(filter(None, map(standing.on, places)), None)
        mapping = filling.action if filling else state.column(action.slot, key).mapping
        _check_replacement(action, mapping if isinstance(mapping, Map) else None, engine)
    elif isinstance(action, Edit | Set) and decision.author != "prepass":
        _check_unit_meant(action, state.column(action.slot, key).mapping, engine)
    if decision.author == "agent" and isinstance(action, Replace | Set | Edit):
        _, warning = engine.answer(action)
        if warning and (warning.severity == "warning" or warning.code == DECLARED):
            raise Rejected(f"{warning.message} Only a curator may accept that.")


def _check_quotes(decision: Decision, state: State) -> None:
    tables = list(dict.fromkeys([state.table, *state.inputs.tables]))
    prose = (state.given.context, *state.inputs.documents.values(), *state.inputs.papers.values())
    check_evidence(decision.evidence, tables, "\n".join(prose))


def _check_not_overruling(decision: Decision, engine: Engine, standing: Standing) -> None:
    """Reject a decision that changes what a higher author settled or left open under another subject."""
    higher = {each.action: each for _, each in standing.items() if RANK[each.author] > RANK[decision.author]}
    for overruled in _overruled(decision.action, engine, standing) if higher else ():
        if overruled in higher:
            raise _overruling(higher[overruled])


def _overruled(action: Action, engine: Engine, standing: Standing) -> Iterator[Action]:
    """The decisions in force, by any author, whose effect the action would change."""
    yield from (each.action for each in standing.holding(subjects.assumption(action.claims())))
    rivals = standing.rivals(action)
    touched = [action, *(rival.action for rival in rivals.values())]
    for slot in {step.slot for step in touched if isinstance(step, SlotStep)} & engine.interface.slots.keys():
        steps = {
            number: each.action
            for number, each in standing.items()
            if isinstance(each.action, SlotStep)
            and each.action.slot == slot
            and not engine.misfit(each.action)
        }
        proposed = [step for number, step in steps.items() if number not in rivals]
        proposed += [action] if isinstance(action, SlotStep) and not engine.misfit(action) else []
        before, after = engine.run(steps.values()).column(slot), engine.run(proposed).column(slot)
        for row in _changed_rows(before, after):
            yield from _deciding(before, row, standing)


def _deciding(column: OutputColumn, row: int, standing: Standing) -> Sequence[Action]:
    """The step that gave a cell its outcome, or the refusals that leave it without one."""
    slot, problem = column.slot.name, column.problem(row)
    if column.value(row) is not None or int(column.codes[row]) in column.overrides:
        return column.steps(row)[-1:]
    questions = [subjects.missing(slot)]
    if problem and problem.severity == "error":
        questions = [subjects.value(slot, column.source_text(row)), subjects.setting(slot, problem.setting)]
    return [each.action for subject in questions for each in standing.holding(subject)]


def _overruling(decision: Decision) -> Rejected:
    return Rejected(f"That would undo what the {decision.author} has decided: {decision.action.describe()}.")


def _check_subject(action: Refusal | Confirm, engine: Engine) -> None:
    kind, _, name = action.subject.partition(":")
    if isinstance(action, Confirm) and kind not in subjects.OPEN_TO_CONFIRMING:
        raise Rejected(
            f"{action.subject!r} cannot be confirmed. Confirm an assumption by giving its step without it."
        )
    if isinstance(action, Refusal) and not action.reason.strip():
        raise Rejected("Say why this stays open.")
    if isinstance(action, Refusal) and kind not in subjects.OPEN_TO_REFUSAL:
        raise Rejected(f"{action.subject!r} is not a placeholder.")
    if action.subject == subjects.column(name):
        engine.table.column(name)


def check_mapping(step: Map, engine: Engine) -> None:
    if len(set(step.columns)) < len(step.columns):
        raise Rejected("A column is named twice.")
    column = engine.mapped(step)
    errors = [problem for problem in column.problems.values() if problem.severity == "error"]
    if errors and all(problem.code == "wrong-type" for problem in errors) and not column.written.any():
        raise Rejected(f"No value of {quoted(step.columns, ' + ')} fits {step.slot}. {errors[0].message}")


def _check_constant(step: Set, engine: Engine) -> None:
    rows = int(engine.rows_where(step.where).sum())
    if not rows:
        raise Rejected(
            "No row has " + " and ".join(f"{text!r} in {column!r}" for column, text in step.where) + "."
        )
    if rows > 1 and engine.interface.slot(step.slot).identifier and not step.only_missing:
        raise Rejected(
            f"{step.slot} must differ between samples, so {rows} rows cannot share one. Map a column to it."
        )


def _check_replacement(step: Replace, mapping: Map | None, engine: Engine) -> None:
    if mapping is None:
        raise Rejected(f"No column is mapped to {step.slot}. Map one before replacing its values.")
    rows, names = engine.rows_saying(mapping, step.source), quoted(mapping.columns, " + ")
    if not rows.any():
        raise Rejected(f"No cell of {names} says {step.source!r}.")
    rule = engine.target.rule(engine.interface, engine.interface.slot(step.slot))
    if doubt := doubt_of_basis(step.value or "", mapping.reading.basis, rule):
        raise Rejected(f"{names} holds {doubt}")
    if _lacks_unit(step, mapping, engine):
        problem = engine.mapped(mapping).problem(int(rows.argmax()))
        if not problem or step.value not in [candidate.value for candidate in problem.candidates]:
            raise _unit_wanted(step, mapping, engine)


def _check_unit_meant(step: Edit | Set, mapping: Map | None, engine: Engine) -> None:
    """Reject a bare number that lies far from the column's others, and among them in the source's unit."""
    if not mapping or not _lacks_unit(step, mapping, engine):
        return
    try:
        as_source = engine.answer(step.model_copy(update={"value": f"{step.value} {mapping.reading.unit}"}))
    except Rejected:
        return
    others = engine.mapped(mapping).values
    known = [_last_number(each) for each in others[:: len(others) // 200 + 1] if each is not None]

    def is_within(value: Value | None, factor: float) -> bool:
        low, high = min(known), max(known)
        return min(low * factor, low / factor) <= _last_number(value) <= max(high * factor, high / factor)

    if known and not is_within(engine.answer(step)[0], 2) and is_within(as_source[0], 3):
        raise _unit_wanted(step, mapping, engine)


def _last_number(value: Value | None) -> float:
    """A number, or the far end of a range."""
    try:
        return parse_quantity(as_text(value)).numbers[-1]
    except Unreadable:
        return math.nan


def _lacks_unit(step: Replace | Edit | Set, mapping: Map, engine: Engine) -> bool:
    """Whether it states a bare number that could be meant in the column's unit or in the slot's."""
    unit = _unit_of(step, engine)
    return bool(
        unit and mapping.reading.unit not in (None, unit) and BARE_NUMBERS.fullmatch(step.value or "")
    )


def _unit_of(step: SlotStep, engine: Engine) -> str:
    return engine.target.rule(engine.interface, engine.interface.slot(step.slot)).unit


def _unit_wanted(step: Replace | Edit | Set, mapping: Map, engine: Engine) -> Rejected:
    theirs, ours = unit_in_words(mapping.reading.unit or ""), unit_in_words(_unit_of(step, engine))
    return Rejected(
        f"{quoted(mapping.columns, ' + ')} is in {theirs} and {step.slot} in {ours}, so give the unit too: "
        f"'{step.value} {theirs}' or '{step.value} {ours}'."
    )
