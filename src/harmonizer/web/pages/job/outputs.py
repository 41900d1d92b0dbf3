"""A dialog that sends some of the rows to an output of their own."""

from collections.abc import Sequence
from functools import partial

from harmonizer.recipe.forms import RowsWith
from harmonizer.recipe.outputs import regrouped
from harmonizer.recipe.steps import AddOutput, AnyStep, Omit
from harmonizer.web.pages.job.answer_forms import choose_rows
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, field, select, shortened, span
from harmonizer.web.service.options import grouping_columns


async def open_outputs(session: Session) -> None:
    assert session.review is not None
    state = session.review.state
    own = next(step.interface for step in state.steps if step.op == "interface")
    labels = {name: each.label for name, each in state.target.schema.interfaces.items() if name != own}
    chosen = {"interface": next(iter(labels))}

    seen = state.version

    async def apply(*steps: AnyStep) -> bool:
        nonlocal seen
        change = await session.decide(partial(session.bench.apply, steps, seen))
        seen = session.version
        return change is not None

    async def send(column: str, texts: Sequence[str]) -> None:
        assert session.review is not None
        if await apply(*regrouped(session.review.state.steps, chosen["interface"], column, texts)):
            dialog.close()

    async def remove(step: AddOutput) -> None:
        if await apply(Omit(subject=min(step.claims()))):
            await dialog.leave()

    def draw(steps: list[AddOutput]) -> None:
        for step in steps:
            with div("row spread nowrap"):
                span("", shortened(step.describe()))
                button("Remove", partial(remove, step), aria_label=f"Remove {step.interface}")

    async def refresh() -> None:
        assert session.review is not None
        steps = [step for step in session.review.state.steps if step.op == "output"]
        added.show(steps, partial(draw, steps))

    dialog = JobDialog(session, "Several kinds of sample", refresh)
    with dialog.body:
        div("quiet", "Each kind gets a table of its own. An answer holds for every kind that has its slot.")
        added = Live(div("stack"))
        with field("Kind of sample"):
            select(labels, chosen["interface"], partial(chosen.__setitem__, "interface"), "Kind of sample")
        columns = tuple((name, tuple(state.table.column(name).values)) for name in grouping_columns(state))
        choose_rows(RowsWith(columns=columns), send, "Give these rows that kind")
    await refresh()
