"""A dialog that describes the columns of the companion dataset."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.questions.base import sample_values
from harmonizer.recipe.steps import Describe
from harmonizer.report.companion import companion_columns, description_of
from harmonizer.web.pages.components import Unsaved
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, checkbox, div, pager, shortened, table, tag, text_input
from harmonizer.wording import quoted

PAGE_SIZE = 40


async def open_companion(session: Session) -> None:
    assert session.review is not None
    state, seen = session.review.state, session.version
    columns = await run_in_threadpool(companion_columns, state)
    first = {each.name: description_of(each, state) for each in columns}
    given = dict(first)

    def changed() -> list[Describe]:
        return [step for name, step in given.items() if step != first[name]]

    def enter(name: str, part: str, value: object) -> None:
        given[name] = given[name].model_copy(update={part: value})
        holder.entered = quoted(step.column for step in changed())

    async def save() -> None:
        nonlocal seen
        if not changed() or await session.decide(partial(session.bench.apply, changed(), seen)):
            dialog.close()
        seen = session.version

    def draw(offset: int) -> None:
        with table("Publish", "Unit", "What it holds", classes="describing"):
            for column in columns[offset : offset + PAGE_SIZE]:
                name, step = column.name, given[column.name]
                with tag("tr"):
                    with tag("td"):
                        checkbox(shortened(name, 50), step.publish, partial(enter, name, "publish"))
                        div("quiet clip", shortened(", ".join(sample_values(column, 3)), 50))
                    with tag("td"):
                        text_input(step.unit, partial(enter, name, "unit"), f"Unit of {name}")
                    with tag("td"):
                        text_input(
                            step.definition, partial(enter, name, "definition"), f"Definition of {name}"
                        )
        pager(offset, PAGE_SIZE, len(columns), go)

    def go(offset: int) -> None:
        rows.show(offset, partial(draw, offset))

    async def keep_as_typed() -> None:
        """A description is of a header, which no other decision changes."""

    dialog = JobDialog(session, "The other columns", keep_as_typed, "wide")
    with dialog.body, Unsaved("descriptions").classes("stack") as holder:
        div(
            "quiet",
            "These columns have no slot. companion.zip has those that are ticked, "
            "and so have NCBI's and ENA's files."
            if columns
            else "Every column has a slot, so there is nothing to publish beside the submission.",
        )
        rows = Live(div("stack tight"))
        with div("row"):
            button("Save", save, "btn primary")
    go(0)
