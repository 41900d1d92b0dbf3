"""The controls of a dialog that builds a step."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from harmonizer.ledger.state import State
from harmonizer.recipe.steps import AnyStep
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.step_dialog import StepDialog
from harmonizer.web.pages.widgets import (
    checkbox,
    div,
    field,
    select,
    shortened,
    span,
)


class StepForm:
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


def state_of(session: Session) -> State:
    assert session.review is not None
    return session.review.state


def options_for(names: Iterable[str], none: str = "") -> dict[str, str]:
    return ({"": none} if none else {}) | {name: name for name in names}
