"""The dialogs that join, stack and reshape tables."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from harmonizer.errors import Rejected
from harmonizer.ledger.groups import grouping_columns
from harmonizer.ledger.state import State
from harmonizer.prepass.samples.flags import MOST_FLAGS
from harmonizer.prepass.samples.joins import find_keys
from harmonizer.prepass.samples.layout import pair_headers
from harmonizer.prepass.samples.results import guess_results
from harmonizer.recipe.reshape.blocks import ditto_rows
from harmonizer.recipe.reshape.joining import joining
from harmonizer.recipe.reshape.keys import has_positions
from harmonizer.recipe.steps import AnyStep, FillDown, Join, Qualify, Results, Split, Stack
from harmonizer.web.pages.job.name_parts import open_split
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.step_form import StepForm, options_for, state_of
from harmonizer.web.pages.widgets import (
    Live,
    button,
    div,
    field,
    select,
    span,
)
from harmonizer.web.service import tables

PICKS = {
    "only": "The one row with those keys",
    "mean": "The mean of the rows with those keys",
    "nearest": "The row that is nearest in the last key",
}


def editor_for(step: AnyStep) -> Callable[[Session], Awaitable[None]] | None:
    if isinstance(step, Split) and step.table is None:
        return partial(open_split, step=step)
    editors = {
        Join: open_join,
        Stack: open_stack,
        FillDown: open_fill_down,
        Qualify: open_flags,
        Results: open_results,
    }
    name = getattr(step, "table", None)
    return (
        partial(editors[type(step)], name=name)
        if name and type(step) in editors and not getattr(step, "to", None)
        else None
    )


def _present(state: State, kind: type, name: str) -> Any:
    return next(
        (step for step in state.steps if isinstance(step, kind) and getattr(step, "table", None) == name),
        None,
    )


async def open_join(session: Session, name: str) -> None:
    state = state_of(session)
    applied, other = tables.applied_join(state.shaped, name), tables.prepared(state, name)
    ours = applied.before if applied else state.table
    first = (
        _present(state, Join, name)
        or await run_in_threadpool(find_keys, ours, other)
        or Join(table=name, loose=True)
    )
    if not applied and first.also_on and has_positions(ours.column(first.also_on[-1][0])):
        found = await run_in_threadpool(joining, ours, other, first)
        first = (
            first.model_copy(update={"pick": "nearest"})
            if len(found.unmatched) > len(found.taken) / 2 and not found.repeated
            else first
        )
    limit = {"column": first.only[0] if first.only else ""}
    keys = [list(pair) for pair in first.key_pairs] or ([] if applied else [["", ""]])

    def build() -> Join:
        if not all(map(all, keys)):
            raise Rejected("Choose the column of each table that holds the key.")
        (on, other_on), *also_on = keys or [[None, None]]
        is_same = tuple(map(tuple, keys)) == first.key_pairs
        fields: dict[str, object] = {
            "on": on,
            "other_on": other_on,
            "also_on": also_on,
            "pairs": first.pairs if is_same else (),
        }
        fields["only"] = (limit["column"], form.values["only"]) if limit["column"] else None
        if limit["column"] and not form.values["only"]:
            raise Rejected("Tick the samples that it is for.")
        headers = tuple(tables.source_of(state, name).by_name)
        return Join.model_validate(
            {"table": name, "columns": headers, "bring": first.bring, **form.values, **fields}
        )

    async def change(at: int, side: int, column: str) -> None:
        keys[at][side] = column
        await form.dialog.changed()

    async def resize(without: int | None) -> None:
        if without is None:
            keys.append(["", ""])
        else:
            del keys[without]
        rows.show(object(), draw)
        await form.dialog.changed()

    async def limit_to(column: str) -> None:
        limit["column"], form.values["only"] = column, ()
        show_limit()
        await form.dialog.changed()

    def show_limit() -> None:
        column = limit["column"]
        texts.show(
            column,
            partial(form.ticks, "only", "Samples that it is for", ours.column(column).values)
            if column
            else tuple,
        )

    def draw() -> None:
        for at, (on, other_on) in enumerate(keys):
            with div("row tight"):
                span("", "and the samples'" if at else "Where the samples'")
                select(
                    options_for(ours.by_name, "Choose…"),
                    on,
                    partial(change, at, 0),
                    f"The samples' key {at + 1}",
                )
                span("", "equals its")
                select(
                    options_for(other.by_name, "Choose…"),
                    other_on,
                    partial(change, at, 1),
                    f"Its key {at + 1}",
                )
                button("Remove", partial(resize, at), "text-button", aria_label=f"Remove key {at + 1}")
        if not keys:
            div("", "With no key, the first row goes to the first sample, and so on.")

    hint = "Each sample takes the columns of the row that has its keys."
    form = StepForm(
        session,
        f"Join {name}",
        hint,
        build,
        loose=first.loose,
        pick=first.pick,
        spare_rows=first.spare_rows,
        only=first.only[1] if first.only else (),
    )
    with form.dialog.controls:
        rows = Live(div("stack tight"))
        rows.show(object(), draw)
        with div("row bottom-aligned"):
            button("Add a key", partial(resize, None))
            form.select("pick", "Take", PICKS)
            groups = [
                each
                for each in dict.fromkeys([limit["column"], *grouping_columns(state.table)])
                if each in ours.by_name
            ]
            with field("For"):
                select(
                    {"": "All samples"} | {each: f"Only those with some {each}" for each in groups},
                    limit["column"],
                    limit_to,
                    "For",
                )
        texts = Live(div("stack tight"))
        show_limit()
        form.checkbox("loose", "Forgive case, spaces and the spelling of dates")
        form.checkbox("spare_rows", "Rows that no sample needs are expected, as in a profile")
    await form.dialog.try_out()


async def open_stack(session: Session, name: str) -> None:
    state = state_of(session)
    main, other = state.shaped.prepared(state.shaped.stacked[0]), tables.prepared(state, name)
    step = _present(state, Stack, name)
    given = dict(step.renamed) if step else pair_headers(main, other)

    def build() -> Stack:
        headers = tuple(tables.source_of(state, name).by_name)
        return Stack(table=name, columns=headers, renamed=tuple(pair for pair in given.items() if pair[1]))

    async def move(header: str, under: str) -> None:
        given[header] = under
        await form.dialog.changed()

    hint = "Its rows are added below. Columns with the same header are joined up; say where the others go."
    form = StepForm(session, f"Add the rows of {name}", hint, build)
    free = [each for each in main.by_name if each not in other.by_name]
    with form.dialog.controls, div("each"):
        for header in (each for each in other.by_name if each in given or each not in main.by_name):
            span("clip", header, title=header)
            choices = options_for([*free, *filter(None, [given.get(header)])], "A column of its own")
            select(choices, given.get(header), partial(move, header), f"Put {header} under")
    await form.dialog.try_out()


async def open_fill_down(session: Session, name: str) -> None:
    state = state_of(session)
    table, step = tables.source_of(state, name), _present(state, FillDown, name)
    dittos = [each.name for each in table.columns if ditto_rows(each).any()]

    def build() -> FillDown:
        columns, marked = form.values["columns"], form.values["dittos"]
        return FillDown(
            table=name, columns=columns, dittos=tuple(each for each in marked if each not in columns)
        )

    hint = "For a site, a date or the like that stands only on the first row of each block."
    form = StepForm(
        session,
        f"Fill down in {name}",
        hint,
        build,
        columns=step.columns if step else (),
        dittos=step.dittos if step else tuple(dittos),
    )
    with form.dialog.controls:
        form.ticks(
            "columns",
            "A blank cell means the value above",
            (each.name for each in table.columns if "" in each.values or each.name in form.values["columns"]),
        )
        if dittos:
            form.ticks("dittos", "A ditto mark means the value above", dittos)
    await form.dialog.try_out()


async def open_flags(session: Session, name: str) -> None:
    state = state_of(session)
    table, step = tables.source_of(state, name), _present(state, Qualify, name)
    given = {flags: values for values, flags in step.pairs} if step else {}
    few = [each.name for each in table.columns if len(each.values) <= MOST_FLAGS or each.name in given]

    def build() -> Qualify:
        pairs = tuple((form.values[f"of {each}"], each) for each in few if form.values[f"of {each}"])
        if not pairs:
            raise Rejected("Choose the results that a column of flags is about.")
        return Qualify(table=name, pairs=pairs)

    hint = "A result flagged <, >, U or ND is a limit, and is withheld. One flagged R, 3 or 4 is asked about."
    form = StepForm(
        session, f"Flags in {name}", hint, build, **{f"of {each}": given.get(each, "") for each in few}
    )
    with form.dialog.controls:
        for each in sorted(few, key=lambda each: each not in given):
            others = (other for other in table.by_name if other != each)
            form.select(f"of {each}", f"{each} holds the flags of", options_for(others, "No column"))
    await form.dialog.try_out()


async def open_results(session: Session, name: str) -> None:
    state = state_of(session)
    table = tables.source_of(state, name)
    first = _present(state, Results, name) or await run_in_threadpool(guess_results, table)
    blank = {"by": (), "names": "", "values": "", "units": None, "flags": None, "mean": False}

    def build() -> Results:
        if not all(form.values[each] for each in ("by", "names", "values")):
            raise Rejected("Choose the columns of analytes and results, and what tells the samples apart.")
        return Results.model_validate(
            {"table": name} | {key: each for key, each in form.values.items() if each}
        )

    hint = "A row for each result becomes a row for each sample, with a column for each analyte."
    form = StepForm(
        session,
        f"Results in {name}",
        hint,
        build,
        **(first.model_dump(include=set(blank)) if first else blank),
    )
    with form.dialog.controls:
        with div("row"):
            for key, label, none in (
                ("names", "Analyte", "Choose…"),
                ("values", "Result", "Choose…"),
                ("units", "Unit", "None"),
                ("flags", "Flag, such as <", "None"),
            ):
                form.select(key, label, options_for(table.by_name, none))
        form.ticks("by", "What tells the samples apart", table.by_name)
        form.checkbox("mean", "Average the repeated results of a sample, instead of asking")
    await form.dialog.try_out()
