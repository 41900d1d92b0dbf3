"""From what a curator says about samples to the steps that say it: leaving them out, and their kinds."""

from collections.abc import Sequence

import numpy as np

from harmonizer.errors import NotFound, Rejected, did_you_mean
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.samples.tabs import tab_interfaces
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.outputs import groups_of
from harmonizer.recipe.problems import as_written
from harmonizer.recipe.selection import leaving_out
from harmonizer.recipe.steps import AnyStep, LeaveOut, Omit, UseInterface
from harmonizer.recipe.steps.samples import ENVIRONMENTS
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface

LONGEST_REASON = 200


def name_columns(state: State) -> list[str]:
    """The columns that the samples' names are taken from."""
    outputs = state.sample_outputs.values()
    columns = (each.column(slot.name) for each in outputs if (slot := each.interface.identifier))
    return list(dict.fromkeys(source.name for column in columns for source in column.sources))


@remembered
def row_names(state: State) -> list[str]:
    """The name of each row of the shaped table. One that is left out has the name that its file gives it."""
    names = np.full(state.table.row_count, "", object)
    for key, output in state.sample_outputs.items():
        names[state.allotment.rows[key]] = output.sample_names(list(range(output.row_count)))
    columns = list(map(state.table.column, name_columns(state)))
    for row in np.flatnonzero(names == "").tolist():
        texts = filter(None, (as_written(each.text(row)) for each in columns))
        names[row] = "_".join(texts) or f"row {row + 1}"
    return list(names.tolist())


def leave_out_rows(state: State, rows: Sequence[int], reason: str | None) -> LeaveOut:
    """Leave out rows of the shaped table or, with None for a reason, bring them back."""
    if not rows:
        raise Rejected("Choose at least one sample.")
    if absent := [row for row in rows if not 0 <= row < state.table.row_count]:
        raise NotFound(f"There is no row {absent[0]}. Rows count from 0 to {state.table.row_count - 1}.")
    return leaving_out(state.shaped, sorted(set(rows)), name_columns(state), _checked(reason))


def leave_out(state: State, texts: Sequence[str], column: str | None, reason: str | None) -> LeaveOut:
    """Leave out, or bring back, the samples with these names or else with these texts in a column."""
    if column is not None and texts:
        stated = _checked(reason)
        return LeaveOut(column=column, values=tuple(texts), reason=stated or "", back=stated is None)
    names, wanted = row_names(state), set(texts)
    if unknown := sorted(wanted.difference(names)):
        raise NotFound(f"There is no sample {unknown[0]!r}.{did_you_mean(unknown[0], names[:5000])}")
    return leave_out_rows(state, [row for row, name in enumerate(names) if name in wanted], reason)


def _checked(reason: str | None) -> str | None:
    if reason is not None and not 0 < len(reason.strip()) <= LONGEST_REASON:
        raise Rejected(f"Give a reason for leaving samples out, in at most {LONGEST_REASON} characters.")
    return reason and reason.strip()


def one_interface(state: State, name: str) -> list[AnyStep]:
    """The steps that give all samples one interface."""
    step = UseInterface(interface=state.target.schema.interface(name).name)
    return [step, Omit(subject=ENVIRONMENTS)] if state.standing.on(ENVIRONMENTS) else [step]


class GroupKind(Frozen):
    """Samples that have the same text in a column, or come from the same table."""

    text: str
    rows: int
    interface: str
    """The interface that most of them have."""
    examples: tuple[str, ...]


def sample_interfaces(target: Target) -> list[Interface]:
    tabs = tab_interfaces(target)
    return [each for each in target.schema.interfaces.values() if each not in tabs]


def group_kinds(state: State, column: str | None) -> list[GroupKind]:
    """The groups that a `Divide` step on a column would have, without the samples that are left out."""
    groups, outputs = groups_of(state.shaped, column), state.sample_outputs
    codes = {key: groups.codes[state.allotment.rows[key]] for key in outputs}
    counts = np.array([np.bincount(each, minlength=len(groups.values)) for each in codes.values()])
    keys, orders = list(outputs), {key: np.argsort(each, kind="stable") for key, each in codes.items()}
    starts, found = np.cumsum(counts, axis=1) - counts, []
    for code in np.flatnonzero(counts.sum(axis=0)).tolist():
        at = int(counts[:, code].argmax())
        output, first = outputs[keys[at]], orders[keys[at]][starts[at, code] :][: min(counts[at, code], 3)]
        found.append(
            GroupKind(
                text=groups.values[code],
                rows=int(counts[:, code].sum()),
                interface=output.interface.name,
                examples=tuple(filter(None, output.sample_names(first.tolist()))),
            )
        )
    return found


class LeftOut(Frozen):
    row: int
    """In the shaped table, from 0."""
    sample: str
    reason: str
    assumed: bool


def left_out(state: State) -> list[LeftOut]:
    found = (
        LeftOut(row=row, sample=row_names(state)[row], reason=step.reason, assumed=bool(step.assumption))
        for step, rows in state.allotment.left_out.items()
        for row in rows.tolist()
    )
    return sorted(found, key=lambda each: each.row)
