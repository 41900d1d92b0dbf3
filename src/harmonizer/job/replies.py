"""A scientist's answers, put to the gate one by one under that person's name."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.files import atomic_path
from harmonizer.job.job import Job
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.state import State
from harmonizer.questions.gaps import Required
from harmonizer.questions.plain import NO, PlainQuestion, plain_questions
from harmonizer.recipe.decisions import Action, Refusal
from harmonizer.recipe.steps import Set
from harmonizer.report.questionnaire import Reply, read_questionnaire
from harmonizer.values import is_missing
from harmonizer.wording import printable

NAME_LENGTH = 80
_NO_ANSWER = re.compile(
    r"(?i)(no|\?+|(i )?(do ?n.?t|do not) know|not sure|no idea|tbd|see .*|varies|depends.*)\W*"
)


class Outcome(BaseModel):
    about: str
    answer: str
    problem: str = ""
    """Why it was not applied. Blank if it was."""


class Returned(BaseModel):
    name: str
    outcomes: list[Outcome]


def take_replies(job: Job, data: bytes, file: str, name: str = "", via: str = "") -> Returned:
    """Apply the answers in a workbook of questions. `name` counts if the workbook has none."""
    found = read_questionnaire(data, file)
    if found.job_id != job.id:
        raise Rejected(
            f"{file} has the questions of another job, {found.job_id[:40]!r}. Give it to that one."
        )
    if not found.replies:
        raise Rejected(f"{file} has no answers. Check that it was saved after it was filled in.")
    if not (name := printable(found.name or name).strip()[:NAME_LENGTH]):
        raise Rejected(
            f"{file} does not say who answered. Fill in 'Your name' at its top, and give it again."
        )
    with atomic_path(
        job.folder / "provenance" / f"answers-{hashlib.sha256(data).hexdigest()[:12]}.xlsx"
    ) as path:
        path.write_bytes(data)
    taker = _Taker(job, name, f"{name}, via {via}" if via else name)
    return Returned(name=name, outcomes=list(map(taker.take, found.replies)))


class _Taker:
    def __init__(self, job: Job, name: str, actor: str) -> None:
        self.job, self.name, self.actor = job, name, actor
        self.asked = self._questions()

    def take(self, reply: Reply) -> Outcome:
        said = " ".join(filter(None, (reply.text, reply.remark and f"({reply.remark})")))
        outcome = Outcome(about=reply.title + f", at {reply.site}" * bool(reply.site), answer=said)
        why = f"{self.name} answered about {outcome.about}: {said}"
        try:
            steps = self._steps(reply, self.job.curation.state())
            self.job.curation.require(by_curator(steps, why), self.actor)
        except HarmonizerError as error:
            outcome.problem = str(error)
            # The question then shows what was said.
            refusal = Refusal(subject=reply.address.id, reason=f"{why}. {error}")
            with suppress(HarmonizerError):
                if reply.address.id in self.job.review().questions:
                    self.job.curation.require(by_curator([refusal], why), self.actor)
        return outcome

    def _questions(self) -> dict[tuple[str, str | None], PlainQuestion]:
        review = self.job.review()
        return {
            (each.address.id, each.address.output): each
            for each in plain_questions(review.placeholders, review.state)
        }

    def _steps(self, reply: Reply, state: State) -> Sequence[Action]:
        address = reply.address
        question = self.asked.get((address.id, address.output))
        if question and not isinstance(question.source, Required):  # An earlier answer may have changed it.
            question = self._questions().get((address.id, address.output))
        if question is None or question.address.digest != address.digest:
            raise Rejected("This question was settled, or has changed, since the workbook was made.")
        choices = {text.casefold(): value for text, value in question.choices.items()}
        choices |= {"yes": None} if question.source.confirms else {}
        value = choices.get(reply.text.casefold(), reply.text)
        is_chosen = reply.text.casefold() in choices
        if value == NO or (not is_chosen and (is_missing(reply.text) or _NO_ANSWER.fullmatch(reply.text))):
            raise Rejected("That gives no value, so the question stays open.")
        if not (is_chosen or question.is_open or isinstance(question.source, Required)):
            raise Rejected("That is not one of the choices.")
        if isinstance(question.source, Required):
            return self._filling(question.source, reply, state)
        return question.source.steps(state, value)

    def _filling(self, question: Required, reply: Reply, state: State) -> list[Set]:
        """Steps that fill only gaps, so that an answer for all samples leaves those for a site alone."""
        slot, address = question.slot or "", reply.address
        where = ((address.by, reply.site),) if address.by else ()
        outputs = [address.output] if address.output else question.outputs or [question.output]
        engines = {each: state.engine_with(slot, each) for each in outputs}
        lacking = [
            each
            for each, engine in engines.items()
            if (state.column(slot, each).empty & engine.rows_where(where)).any()
        ]
        if not lacking:
            raise Rejected("No sample there lacks this any longer.")
        return [
            Set(slot=slot, output=each, value=reply.text, where=where, only_missing=True) for each in lacking
        ]
