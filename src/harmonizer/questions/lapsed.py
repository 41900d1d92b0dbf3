"""The question about decisions that a curator made, and that a later change has left without effect."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.ledger.entries import Entry, Standing
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.questions.base import Placeholder, Remedy
from harmonizer.questions.choices import asked_choices
from harmonizer.recipe import subjects
from harmonizer.recipe.steps import AnyStep, Choose, Confirm, Divide, Edit, Lookup, Replace, Set, SlotStep
from harmonizer.wording import counted

SHOWN = 20


class Lapsed(Placeholder):
    kind: str = "lapsed"
    topic: str = "earlier decisions"
    wanted: str = "no longer apply"
    blocking: bool = True
    no_value: str = "Go on without them"
    remedies: tuple[Remedy, ...] = ("history",)
    for_curator: bool = Field(True, exclude=True)
    confirmations: tuple[Confirm, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return self.confirmations


def find(state: State) -> Iterator[Placeholder]:
    found = {
        Confirm(subject=subject, about=f"Go on without: {step.describe()}"): f"{step.describe()}. {reason}"
        for step, reason in lapsed_steps(state).values()
        if not state.standing.on(subject := subjects.lapsed([*step.claims(), step.describe()]))
    }
    if found:
        told = list(found.values())
        yield Lapsed(
            id=subjects.lapsed(each.subject for each in found),
            question=f"{counted(len(found), 'decision no longer applies', 'decisions no longer apply')}. "
            "Go on without?",
            reason=f"{told[0]} Undo the change that came after it or, once you have decided anew, go on.",
            details=tuple(told[1:SHOWN]),
            confirmations=tuple(found),
        )


@remembered
def lapsed_steps(state: State) -> dict[int, tuple[AnyStep, str]]:
    """The curators' steps that no longer have any effect, each with the reason, by entry number."""
    found = {}
    # A step that does not fit is not reported if a later decision has replaced it.
    heeded = {each.number for entries in state.tried.values() for each in entries} if state.misfits else ()
    standing = Standing(each for each in state.current if each.number in heeded) if heeded else state.standing
    for number, decision in standing.items():
        step = decision.action
        if decision.author in ("prepass", "agent") or step.op == "refuse" or step.op in ("drop", "describe"):
            continue
        reason = state.misfits.get(number)
        if not reason and step.op != "edit" and decision.author == "curator":
            reason = _why_idle(step, state.entries[number - 1], state)
        if reason and not _awaits_rows(step, state):
            found[number] = step, reason
    return found | dict(_edits_not_replayed(state))


def _awaits_rows(step: AnyStep, state: State) -> bool:
    """Whether a step is about samples that are left out. It holds again if they are brought back."""
    if not state.allotment.left_out or not isinstance(step, SlotStep):
        return False
    engine = state.allotment.absent
    if isinstance(step, Edit):
        return bool(engine.rows_edited(step))
    if not engine.table.by_name.keys() >= set(step.source_columns()):
        return False
    if not state.keys_with(step.slot, step.output):
        given = {name for each in state.steps if isinstance(each, Divide) for _, name in each.groups}
        kinds = map(state.target.schema.interface, given)
        return any(step.slot in each.slots and step.output in (None, each.data_key) for each in kinds)
    if isinstance(step, Replace):
        mappings = (state.column(step.slot, key).mapping for key in state.keys_with(step.slot, step.output))
        return any(engine.rows_saying(each, step.source).any() for each in mappings if each)
    return isinstance(step, Set) and bool(step.where) and bool(engine.rows_where(step.where).any())


def _why_idle(step: AnyStep, entry: Entry, state: State) -> str | None:
    """Why a step that fits the table has nothing to act on. None if it has an effect."""
    if isinstance(step, Choose):
        return "It answers a question that no longer arises." if _is_orphaned(step, entry, state) else None
    if not isinstance(step, Replace | Set):
        return None
    for key in state.keys_with(step.slot, step.output):
        engine, mapping = state.engines[key], state.column(step.slot, key).mapping
        if isinstance(step, Set) and not engine.misfit(step) and engine.rows_where(step.where).any():
            return None
        if isinstance(step, Replace) and mapping and engine.rows_saying(mapping, step.source).any():
            return None
    return "No row has that text any more." if state.table.row_count else None


def _is_orphaned(step: Choose, entry: Entry, state: State) -> bool:
    """Whether an answer about one table or site overruled a guess, and that question is no longer asked."""
    kind, _, about = step.subject.partition(":")
    if kind.startswith("own-"):  # Nobody asks for these. A curator who drops a column means its facts too.
        said = state.standing.on(subjects.choice(f"own-variable:{about}"))
        is_dropped = said and isinstance(said.action, Choose) and said.action.value == "none"
        is_of_column = kind not in ("own-variable", "own-former-place")
        return is_of_column and not is_dropped and about not in _columns_read(state)
    if (
        not step.value
        or not about
        or kind == "values"
        or step.subject in asked_choices(state)
        or not state.table.row_count
    ):
        return False
    if state.history.is_replay and kind != "coordinates":
        return False
    earlier = (
        each.decision.action
        for each in reversed(state.entries[: entry.number])
        if each.scope and each.decision
    )
    guess = next(
        (each.value for each in earlier if each.op == "choose" and each.subject == step.subject), None
    )
    return step.value != guess


@remembered
def _columns_read(state: State) -> set[str]:
    """Each column of readings, as `table:header`."""
    return {
        f"{table}:{row[0]}"
        for table, chain in state.shaped.chains.items()
        for each in chain
        if isinstance(each.step, Lookup)
        for row in each.step.rows
    }


def _edits_not_replayed(state: State) -> Iterator[tuple[int, tuple[AnyStep, str]]]:
    """The recipe's edits that were rejected although their sample is here. Absent samples do not count."""
    for entry in state.current if state.history.is_replay else ():
        step = (
            entry.decision.action
            if entry.rejection and entry.decision and entry.decision.author == "recipe"
            else None
        )
        if isinstance(step, Edit) and step.sample:
            names = (
                each.column(slot.name)
                for each in state.row_outputs.values()
                if (slot := each.interface.identifier)
            )
            if any(step.sample in each.values for each in names):
                yield entry.number, (step, entry.rejection)
