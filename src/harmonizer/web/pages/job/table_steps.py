"""The dialogs that join, stack and reshape tables."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from harmonizer.errors import Rejected
from harmonizer.ledger.groups import grouping_columns
from harmonizer.ledger.samples import name_columns
from harmonizer.ledger.state import State
from harmonizer.prepass.samples.flags import MOST_FLAGS
from harmonizer.prepass.samples.joins import find_keys
from harmonizer.prepass.samples.layout import pair_headers
from harmonizer.prepass.samples.results import guess_results
from harmonizer.questions.assumptions import taking_out
from harmonizer.recipe.reshape.blocks import ditto_rows
from harmonizer.recipe.reshape.joining import joining
from harmonizer.recipe.reshape.keys import has_positions
from harmonizer.recipe.steps import AnyStep, FillDown, Join, Qualify, Results, Split, Stack
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.step_dialog import StepDialog
from harmonizer.web.pages.widgets import (
    Live,
    button,
    checkbox,
    div,
    field,
    select,
    shortened,
    span,
    text_input,
)
from harmonizer.web.service import tables

PICKS = {
    "only": "The one row with those keys",
    "mean": "The mean of the rows with those keys",
    "nearest": "The row that is nearest in the last key",
}
PARTS = ("Date", "Site", "Depth (cm)", "Depth (m)", "Top depth (cm)", "Bottom depth (cm)")
EXAMPLES = 50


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


class _Form:
    """The values of a dialog's controls. Each change tries the step again."""

    def __init__(
        self, session: Session, title: str, hint: str, build: Callable[[], AnyStep], /, **values: Any
    ) -> None:
        self.values, self.dialog = values, StepDialog(session, title, hint, build)

    async def set(self, name: str, value: object) -> None:
        self.values[name] = value
        await self.dialog.changed()

    def select(self, name: str, label: str, options: Mapping[str, str]) -> None:
        with field(label):
            select(options, self.values[name], partial(self.set, name), label)

    def checkbox(self, name: str, label: str) -> None:
        checkbox(label, self.values[name], partial(self.set, name))

    def ticks(self, name: str, label: str, texts: Iterable[str]) -> None:
        async def tick(text: str, is_on: bool) -> None:
            await self.set(name, (*(each for each in self.values[name] if each != text), *[text] * is_on))

        span("field-name", label)
        with div("row tight ticks", role="group", aria_label=label):
            for text in texts:
                checkbox(shortened(text, 50), text in self.values[name], partial(tick, text), "check boxed")


def _state(session: Session) -> State:
    assert session.review is not None
    return session.review.state


def _present(state: State, kind: type, name: str) -> Any:
    return next(
        (step for step in state.steps if isinstance(step, kind) and getattr(step, "table", None) == name),
        None,
    )


def _choices(names: Iterable[str], none: str = "") -> dict[str, str]:
    return ({"": none} if none else {}) | {name: name for name in names}


async def open_join(session: Session, name: str) -> None:
    state = _state(session)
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
                    _choices(ours.by_name, "Choose…"),
                    on,
                    partial(change, at, 0),
                    f"The samples' key {at + 1}",
                )
                span("", "equals its")
                select(
                    _choices(other.by_name, "Choose…"), other_on, partial(change, at, 1), f"Its key {at + 1}"
                )
                button("Remove", partial(resize, at), "text-button", aria_label=f"Remove key {at + 1}")
        if not keys:
            div("", "With no key, the first row goes to the first sample, and so on.")

    hint = "Each sample takes the columns of the row that has its keys."
    form = _Form(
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
    state = _state(session)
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
    form = _Form(session, f"Add the rows of {name}", hint, build)
    free = [each for each in main.by_name if each not in other.by_name]
    with form.dialog.controls, div("each"):
        for header in (each for each in other.by_name if each in given or each not in main.by_name):
            span("clip", header, title=header)
            choices = _choices([*free, *filter(None, [given.get(header)])], "A column of its own")
            select(choices, given.get(header), partial(move, header), f"Put {header} under")
    await form.dialog.try_out()


async def open_fill_down(session: Session, name: str) -> None:
    state = _state(session)
    table, step = tables.source_of(state, name), _present(state, FillDown, name)
    dittos = [each.name for each in table.columns if ditto_rows(each).any()]

    def build() -> FillDown:
        columns, marked = form.values["columns"], form.values["dittos"]
        return FillDown(
            table=name, columns=columns, dittos=tuple(each for each in marked if each not in columns)
        )

    hint = "For a site, a date or the like that stands only on the first row of each block."
    form = _Form(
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
    state = _state(session)
    table, step = tables.source_of(state, name), _present(state, Qualify, name)
    given = {flags: values for values, flags in step.pairs} if step else {}
    few = [each.name for each in table.columns if len(each.values) <= MOST_FLAGS or each.name in given]

    def build() -> Qualify:
        pairs = tuple((form.values[f"of {each}"], each) for each in few if form.values[f"of {each}"])
        if not pairs:
            raise Rejected("Choose the results that a column of flags is about.")
        return Qualify(table=name, pairs=pairs)

    hint = "A result flagged <, >, U or ND is a limit, and is withheld. One flagged R, 3 or 4 is asked about."
    form = _Form(
        session, f"Flags in {name}", hint, build, **{f"of {each}": given.get(each, "") for each in few}
    )
    with form.dialog.controls:
        for each in sorted(few, key=lambda each: each not in given):
            others = (other for other in table.by_name if other != each)
            form.select(f"of {each}", f"{each} holds the flags of", _choices(others, "No column"))
    await form.dialog.try_out()


async def open_results(session: Session, name: str) -> None:
    state = _state(session)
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
    form = _Form(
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
                form.select(key, label, _choices(table.by_name, none))
        form.ticks("by", "What tells the samples apart", table.by_name)
        form.checkbox("mean", "Average the repeated results of a sample, instead of asking")
    await form.dialog.try_out()


async def open_split(session: Session, step: Split | None = None, into: str = "") -> None:
    await _SplitForm(session, step, into).open()


class _SplitForm:
    """The curator marks a part of one name, by clicking its pieces or typing it."""

    def __init__(self, session: Session, step: Split | None, into: str) -> None:
        self.table = (state := _state(session)).table
        column = step.column if step else next(iter([*name_columns(state), *self.table.by_name]))
        example = step.example if step else next(iter(self._examples(column)), "")
        start = step.example.index(step.part, step.start or 0) if step else 0
        self.span = (start, start + len(step.part)) if step else None
        into = step.into if step else into
        hint = "Show it on one name: click the piece that you want, or the first and last of several."
        self.form = _Form(
            session,
            "Take a part of the names",
            hint,
            self._build,
            column=column,
            example=example,
            typed="",
            into=into if into in PARTS else "",
            other="" if into in PARTS else into,
        )
        self.form.dialog.replaces = [taking_out(step)] if step else []

    def _examples(self, column: str) -> list[str]:
        return [text for text in self.table.column(column).values[: EXAMPLES + 1] if text][:EXAMPLES]

    async def open(self) -> None:
        form = self.form
        with form.dialog.controls:
            with div("row"):
                with field("From the column"):
                    select(
                        _choices(self.table.by_name),
                        form.values["column"],
                        self._choose_column,
                        "From the column",
                    )
                self.examples = Live(div())
            self.pieces = Live(div("row tight pieces", role="group", aria_label="Pieces of the example"))
            with div("row"):
                with field("Or type the part"):
                    text_input("", self._type, "Or type the part")
                form.select("into", "That part is the", _choices(PARTS, "Something else…"))
                with field("Something else"):
                    text_input(
                        form.values["other"],
                        partial(form.set, "other"),
                        "Name of the new column",
                        "Name of the new column",
                    )
        self._show()
        await form.dialog.try_out()

    def _show(self) -> None:
        column, example = self.form.values["column"], self.form.values["example"]

        def draw_examples() -> None:
            with field("Example"):
                select(_choices([example, *self._examples(column)]), example, self._choose_example, "Example")

        def draw_pieces() -> None:
            for piece in re.finditer(r"\d+(?:\.\d+)?|[^\W\d_]+|.", example):
                is_marked = bool(self.span and self.span[0] <= piece.start() < self.span[1])
                if piece[0][0].isalnum():
                    button(
                        piece[0],
                        partial(self._mark, *piece.span()),
                        "btn primary" if is_marked else "btn",
                        aria_pressed=is_marked,
                    )
                else:
                    span("quiet", piece[0])

        self.examples.show(column, draw_examples)
        self.pieces.show((example, self.span), draw_pieces)

    async def _choose_column(self, column: str) -> None:
        self.form.values["column"] = column
        await self._choose_example(next(iter(self._examples(column)), ""))

    async def _choose_example(self, example: str) -> None:
        self.form.values["example"], self.span = example, None
        self._show()
        await self.form.dialog.changed()

    async def _mark(self, start: int, end: int) -> None:
        """A click widens the marked part, unless it is on that part, which it clears."""
        first, last = self.span or (start, end)
        self.span = None if self.span and first <= start < last else (min(first, start), max(last, end))
        self._show()
        await self.form.dialog.changed()

    async def _type(self, part: str) -> None:
        if part != self.form.values["typed"]:
            self.span = None
            self._show()
            await self.form.set("typed", part)

    def _build(self) -> Split:
        values = self.form.values
        part = values["example"][slice(*self.span)] if self.span else values["typed"].strip()
        if not part or not (into := values["into"] or values["other"].strip()):
            raise Rejected("Mark a part of the example, and say what it is.")
        start = self.span[0] if self.span else None
        return Split(column=values["column"], into=into, example=values["example"], part=part, start=start)
