"""A dialog that sends some of the rows to an output of their own."""

from collections.abc import Sequence
from functools import partial

from harmonizer.recipe.forms import RowsWith
from harmonizer.recipe.outputs import regrouped
from harmonizer.recipe.steps import AnyStep, Omit
from harmonizer.web.pages.job.answer_forms import choose_rows
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import button, div, field, modal, select, shortened, span
from harmonizer.web.service.options import grouping_columns


def open_outputs(session: Session) -> None:
    assert session.review is not None
    state = session.review.state
    own = next(step.interface for step in state.steps if step.op == "interface")
    labels = {name: each.label for name, each in state.target.schema.interfaces.items() if name != own}
    chosen = {"interface": next(iter(labels))}

    async def apply(*steps: AnyStep) -> None:
        if await session.decide(partial(session.bench.apply, steps, state.version)):
            dialog.close()

    async def send(column: str, texts: Sequence[str]) -> None:
        await apply(*regrouped(state.steps, chosen["interface"], column, texts))

    dialog, body = modal("Several kinds of sample")
    with body:
        div("quiet", "Each kind gets a table of its own. An answer holds for every kind that has its slot.")
        for step in (step for step in state.steps if step.op == "output"):
            with div("row spread nowrap"):
                span("", shortened(step.describe()))
                button(
                    "Remove",
                    partial(apply, Omit(subject=min(step.claims()))),
                    aria_label=f"Remove {step.interface}",
                )
        with field("Kind of sample"):
            select(labels, chosen["interface"], partial(chosen.__setitem__, "interface"), "Kind of sample")
        columns = tuple((name, tuple(state.table.column(name).values)) for name in grouping_columns(state))
        choose_rows(RowsWith(columns=columns), send, "Give these rows that kind")
