"""A control for each form that an answer can take."""

from collections.abc import Collection
from functools import partial
from typing import assert_never

from nicegui import ui

from harmonizer.questions import Placeholder
from harmonizer.questions.offers import single_values
from harmonizer.recipe.forms import (
    AnyForm,
    ForEach,
    FreeText,
    OneOf,
    RowsWith,
    SeveralOf,
    SlotName,
    SlotValue,
    ValueForEach,
)
from harmonizer.web.pages.components import Picker, Unsaved
from harmonizer.web.pages.job.controls import ticks, value_control, value_picker
from harmonizer.web.pages.job.facts import is_for_each
from harmonizer.web.pages.job.fill import open_fill
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import (
    Handler,
    Live,
    button,
    div,
    field,
    select,
    shortened,
    span,
    tag,
    text_input,
)
from harmonizer.web.service import options
from harmonizer.web.service.options import Control, Option

FEW_OPTIONS = 9


class AnswerForms:
    """Draws a control for each of a question's forms.

    `offered` holds the answers that already have a button.
    """

    def __init__(
        self,
        session: Session,
        question: Placeholder,
        on_answer: Handler,
        offered: Collection[str] = (),
        control: Control | None = None,
        autofocus: bool = False,
    ) -> None:
        self.session, self.question, self.on_answer = session, question, on_answer
        self.offered, self.control, self.autofocus = offered, control, autofocus

    def draw(self) -> None:
        for form in self.question.forms:
            self._draw(form)

    def _draw(self, form: AnyForm) -> None:
        session, question, on_answer = self.session, self.question, self.on_answer
        match form:
            case SlotName():
                Picker("Slot", on_answer, source=session.api("slots"), placeholder="Search for another slot")
            case SlotValue() if is_for_each(question):
                assert self.control is not None
                with self._folded(form.model_copy(update={"label": "The same for every kind"})):
                    value_control(session, self.control, on_answer)
            case SlotValue():
                assert self.control is not None
                value_control(session, self.control, on_answer, question.id, autofocus=self.autofocus)
            case OneOf() if len(form.options) > FEW_OPTIONS:
                Picker(
                    form.label or "Answer",
                    on_answer,
                    options=picker_options(form),
                    placeholder="Search all choices",
                )
            case OneOf():
                with div("row tight"):
                    for each in (each for each in form.options if each.value not in self.offered):
                        button(shortened(each.label or each.value, 60), partial(on_answer, each.value))
            case FreeText():
                hint = f"{form.label}, such as {form.example}" if form.example else form.label
                remember = f"{session.bench.id}:{question.id}"
                Picker(
                    form.label,
                    on_answer,
                    options=picker_options(form),
                    placeholder=hint,
                    action="Use",
                    remember=remember,
                )
            case SeveralOf():
                with self._folded(form):
                    ticks(
                        form.texts,
                        lambda chosen: on_answer(form.spell(chosen)),
                        form.read(question.value),
                        form.action,
                    )
            case ValueForEach():
                self._draw_for_each_kind(form)
            case ForEach():
                with self._folded(form):
                    self._draw_each(form)
            case RowsWith():
                with self._folded(form):
                    choose_rows(form, lambda column, texts: on_answer(form.spell(column, texts)))
            case _:
                assert_never(form)

    def _folded(self, form: AnyForm) -> ui.element:
        """A collapsed section for a long control. It starts open if the question has no other form."""
        with tag("details", "form", open="" if len(self.question.forms) == 1 else None):
            tag("summary", "", form.label)
            return div("stack tight")

    def _draw_for_each_kind(self, form: ValueForEach) -> None:
        assert self.session.review is not None
        state, slot = self.session.review.state, self.question.slot or ""
        for kind, key, candidates in zip(form.items, form.outputs, form.suggested, strict=True):

            def answer(value: str, kind: str = kind) -> object:
                return self.on_answer(form.spell({kind: value}))

            with div("kind-row"):
                span("strong", kind)
                value_picker(
                    self.session,
                    options.control(state, slot, key),
                    answer,
                    f"Value for {kind}",
                    single_values(candidates),
                )
                with div("row tight nowrap shrink"):
                    for best in candidates[:1]:
                        button(
                            f"Use {best.value}",
                            partial(answer, best.value),
                            "btn clip shrinks",
                            title=best.reason,
                        )
                    by_group = partial(open_fill, self.session, slot, candidates, True, key)
                    button("By group…", by_group, "btn plain", aria_label=f"By group, for {kind}")

    def _draw_each(self, form: ForEach) -> None:
        given = dict(zip(form.items, form.now or [""] * len(form.items), strict=True))
        labels = {"": "As it is"} | {each.value: each.label or each.value for each in form.options}

        def enter(item: str, value: str) -> None:
            given[item] = value
            holder.entered = "; ".join(
                f"{name}: {text}" for name, text in given.items() if text != first[name]
            )

        first = dict(given)
        with Unsaved(form.label).classes("each") as holder:
            for item, now in given.items():
                span("clip", item, title=item)
                if form.options:
                    select(labels, now, partial(enter, item), item)
                else:
                    text_input(now, partial(enter, item), item, form.example)
        with div("row"):
            button(
                "Use these",
                lambda: self.on_answer(form.spell({k: v for k, v in given.items() if v}) or "{}"),
                "btn primary",
            )


def picker_options(form: OneOf | FreeText) -> list[Option]:
    return [Option(value=each.value, label=each.label) for each in form.options]


def choose_rows(form: RowsWith, on_chosen: Handler) -> None:
    """Draw controls to choose a column and some of its texts. `on_chosen` gets both."""
    columns = dict(form.columns)
    if not columns:
        div("quiet", "No column sorts the rows into groups.")
        return

    def show(name: str) -> None:
        texts.show(name, partial(ticks, columns[name], partial(on_chosen, name)))

    with field("By the column"):
        select({name: name for name in columns}, next(iter(columns)), show, "By the column")
    texts = Live(div("stack tight"))
    show(next(iter(columns)))
