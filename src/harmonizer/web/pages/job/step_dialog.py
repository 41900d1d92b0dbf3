"""A dialog that builds one reshaping step, and shows what it would make before it is used."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from harmonizer.errors import HarmonizerError
from harmonizer.recipe.steps import AnyStep
from harmonizer.web.pages.components import Unsaved
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, tag
from harmonizer.web.service.change import Change
from harmonizer.web.service.tables import Glimpse, try_step


class StepDialog:
    """`build` makes the step from the controls, and raises `HarmonizerError` while they say too little."""

    def __init__(self, session: Session, title: str, hint: str, build: Callable[[], AnyStep]) -> None:
        self.session, self.build, self.seen = session, build, session.version
        self.replaces: list[AnyStep] = []
        """Steps to decide with it, which take an earlier version of it out."""
        self._tries = 0
        self.dialog = JobDialog(session, title, self.try_out, "wide tall")
        with self.dialog.body:
            div("quiet", hint)
            self.controls = div("stack tight")
            self.preview = Live(div("stack tight grow"))
            with Unsaved("the step").classes("row") as self.changes:
                self.save = button("Use this", self._save, "btn primary", disabled=True)

    async def changed(self) -> None:
        self.changes.entered = "your changes"
        await self.try_out()

    async def try_out(self) -> None:
        assert self.session.review is not None
        self._tries = attempt = self._tries + 1
        glimpse, error = None, ""
        try:
            glimpse = await run_in_threadpool(try_step, self.session.review.state, self._step())
        except HarmonizerError as refusal:
            error = str(refusal)
        if attempt == self._tries:
            self.preview.show(
                (glimpse, error), partial(draw_glimpse, glimpse) if glimpse else partial(div, "notice", error)
            )
            self.save.props["disabled"] = glimpse is None

    def _step(self) -> AnyStep:
        try:
            return self.build()
        except ValidationError as error:
            message = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise HarmonizerError(f"{message[0].upper()}{message[1:]}.") from error

    async def _save(self) -> None:
        def apply() -> Change:
            step = self._step()
            return self.session.bench.apply(
                [step, *(each for each in self.replaces if each.claims() != step.claims())], self.seen
            )

        if await self.session.decide(apply):
            self.dialog.close()
        self.seen = self.session.version


def draw_glimpse(glimpse: Glimpse, rows: int | None = None) -> None:
    if glimpse.remark:
        div("quiet", glimpse.remark)
    with div("sheet"), tag("table"):
        for at, row in enumerate([glimpse.headers, *glimpse.rows[:rows]]):
            with tag("tr"):
                for text in row:
                    tag("td", "" if at else "head", text)
