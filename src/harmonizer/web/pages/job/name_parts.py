"""The dialog that takes a depth, date or site from the sample names."""

import re
from functools import partial

from harmonizer.errors import Rejected
from harmonizer.ledger.samples import name_columns
from harmonizer.questions.assumptions import taking_out
from harmonizer.recipe.steps import Split
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.step_form import StepForm, options_for, state_of
from harmonizer.web.pages.widgets import (
    Live,
    button,
    div,
    field,
    select,
    span,
    text_input,
)

PARTS = ("Date", "Site", "Depth (cm)", "Depth (m)", "Top depth (cm)", "Bottom depth (cm)")
EXAMPLES = 50


async def open_split(session: Session, step: Split | None = None, into: str = "") -> None:
    await _SplitForm(session, step, into).open()


class _SplitForm:
    """The curator marks a part of one name, by clicking its pieces or typing it."""

    def __init__(self, session: Session, step: Split | None, into: str) -> None:
        self.table = (state := state_of(session)).table
        column = step.column if step else next(iter([*name_columns(state), *self.table.by_name]))
        example = step.example if step else next(iter(self._examples(column)), "")
        start = step.example.index(step.part, step.start or 0) if step else 0
        self.span = (start, start + len(step.part)) if step else None
        into = step.into if step else into
        hint = "Show it on one name: click the piece that you want, or the first and last of several."
        self.form = StepForm(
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
                        options_for(self.table.by_name),
                        form.values["column"],
                        self._choose_column,
                        "From the column",
                    )
                self.examples = Live(div())
            self.pieces = Live(div("row tight pieces", role="group", aria_label="Pieces of the example"))
            with div("row"):
                with field("Or type the part"):
                    text_input("", self._type, "Or type the part")
                form.select("into", "That part is the", options_for(PARTS, "Something else…"))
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
                select(
                    options_for([example, *self._examples(column)]), example, self._choose_example, "Example"
                )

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
