"""Questions about where the samples go: which are controls, and which kind each of the others is."""

from collections.abc import Iterator, Sequence

import numpy as np
from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.samples import group_kinds, leave_out_rows, one_interface, row_names, sample_interfaces
from harmonizer.ledger.state import State
from harmonizer.questions.base import Assumption, Placeholder, Remedy
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import ForEach, OneOf, SeveralOf, options_of
from harmonizer.recipe.steps import AnyStep, Divide, LeaveOut
from harmonizer.recipe.steps.samples import CONTROL
from harmonizer.wording import counted, listed

ON_A_FORM = 200
SHOWN = 30
ALL_SAMPLES = "none"


class Controls(Assumption):
    id: str = "assumption:controls"
    topic: str = "controls"
    remedies: tuple[Remedy, ...] = ("samples",)
    members: tuple[int, ...] = Field(exclude=True)
    """The rows of the shaped table."""

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [leave_out_rows(state, self.members, CONTROL)]

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        names = row_names(state)
        own = tuple(names[row] for row in self.members)
        real = own if value.strip().casefold() == ALL_SAMPLES else SeveralOf(texts=own).read(value)
        if not real:
            raise Rejected(f"Name those that are samples, among {listed(own)}; or say {ALL_SAMPLES}.")
        back = [row for row in self.members if names[row] in real]
        rest = [row for row in self.members if names[row] not in real]
        return [leave_out_rows(state, rows, why) for rows, why in ((rest, CONTROL), (back, None)) if rows]


class Kinds(Assumption):
    id: str = "assumption:environments"
    topic: str = "kinds of sample"
    remedies: tuple[Remedy, ...] = ("samples",)
    step: Divide = Field(exclude=True)
    """With every group that the samples have."""

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [self.step]

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        if "=" not in value and not value.startswith("{"):
            return one_interface(state, value)
        groups = dict(self.step.groups)
        texts = {text or "(blank)": text for text in groups}
        for item, name in ForEach(items=tuple(texts), noun="group").read(value).items():
            groups[texts[item]] = state.target.schema.interface(name).name
        return [self.step.model_copy(update={"groups": tuple(groups.items())})]


def find(state: State) -> Iterator[Placeholder]:
    controls = [step for step in state.allotment.left_out if step.assumption and step.reason == CONTROL]
    if controls:
        yield _controls(controls, state)
    for _, decision in state.standing.items():
        if isinstance(step := decision.action, Divide):
            yield from _kinds(step, decision, state)


def is_asked_here(step: AnyStep) -> bool:
    return isinstance(step, Divide) or (isinstance(step, LeaveOut) and step.reason == CONTROL)


def _controls(steps: Sequence[LeaveOut], state: State) -> Controls:
    rows = np.sort(np.concatenate([state.allotment.left_out[step] for step in steps])).tolist()
    names = tuple(dict.fromkeys(row_names(state)[row] for row in rows))
    decision = state.standing.holding(min(steps[0].claims()))[0]
    found = counted(len(rows), "row looks like a control", "rows look like controls")
    is_taken = "controls" in state.target.delivery.takes
    return Controls(
        question=f"{found}. {'Submit as controls' if is_taken else 'Leave out'}?",
        reason="They are left out of the samples, and submitted with only their name, date and reads. "
        "Alike ones are numbered."
        if is_taken
        else steps[0].assumption,
        no_value="Yes, they are controls" if is_taken else "Yes, leave them out",
        forms=(
            OneOf(label="Keep them", options=options_of({ALL_SAMPLES: "No, they are samples"})),
            SeveralOf(label="Some of them are samples", texts=names[:ON_A_FORM]),
        )[: 1 + (len(names) > 1)],
        rows=len(rows),
        samples=names[:SHOWN],
        evidence=decision.evidence,
        for_curator=decision.author != "prepass",
        members=tuple(rows),
    )


def _kinds(step: Divide, decision: Decision, state: State) -> Iterator[Kinds]:
    groups, given = group_kinds(state, step.column), dict(step.groups)
    new = [each.text for each in groups if each.text not in given]
    if not step.assumption and not new:
        return
    interfaces, shares = state.target.schema.interfaces, dict[str, list[str]]()
    for each in groups:
        shares.setdefault(each.interface, []).append(each.text)
    sizes = {each.interface.name: each.table.row_count for each in state.allotment.samples.values()}
    by = repr(step.column) if step.column else "their table"
    form = ForEach(
        label="Regroup them",
        items=tuple(each.text or "(blank)" for each in groups[:ON_A_FORM]),
        now=tuple(each.interface for each in groups[:ON_A_FORM]),
        options=options_of({each.name: each.label for each in sample_interfaces(state.target)}),
        example="INTERFACE",
        noun="group",
    )
    whole = given | {each.text: each.interface for each in groups}
    yield Kinds(
        question=f"Are the samples of these kinds, going by {by}?",
        reason=f"Nobody has said what kind of sample {listed(new)} is." if new else step.assumption,
        details=tuple(
            f"{interfaces[name].label}, {counted(size, 'sample')}: {listed(shares[name], 12)}"
            for name, size in sizes.items()
            if name in shares
        ),
        forms=(form,),
        rows=sum(sizes.values()),
        evidence=decision.evidence,
        for_curator=decision.author != "prepass",
        step=Divide(column=step.column, groups=tuple(whole.items())),
    )
