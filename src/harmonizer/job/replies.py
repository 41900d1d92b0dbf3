"""A scientist's answers, put to the gate one by one under that person's name."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.files import atomic_path
from harmonizer.job.job import Job
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.state import State
from harmonizer.questions.gaps import Required
from harmonizer.questions.offers import Where
from harmonizer.questions.plain import NO, Address, PlainQuestion, plain_questions
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.steps import AnyStep, Set
from harmonizer.report.questionnaire import Reply, read_questionnaire
from harmonizer.values import is_missing
from harmonizer.wording import printable

NAME_LENGTH, REASON_LENGTH = 80, 1500
_NO_ANSWER = re.compile(
    r"(?i)(no|\?+|(i )?(do ?n.?t|do not) know|not sure|no idea|tbd|to ?do|later|varies"
    r"|(see|ask|check|will|depends)\b.*)\W*"
)
_CHECK = "Compare the answer with what the samples have."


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
    outcomes = list(map(taker.take, found.replies))
    taker.show_refusals()
    return Returned(name=name, outcomes=outcomes)


class _Taker:
    def __init__(self, job: Job, name: str, actor: str) -> None:
        self.job, self.name, self.actor = job, name, actor
        self.asked = self._questions()
        self.refused: dict[str, list[Reply]] = defaultdict(list)
        self.reasons: dict[str, list[str]] = defaultdict(list)

    def take(self, reply: Reply) -> Outcome:
        said = " ".join(filter(None, (reply.text, reply.remark and f"({reply.remark})")))
        outcome = Outcome(about=reply.title + f", at {reply.site}" * bool(reply.site), answer=said)
        if (address := reply.address) is None:
            outcome.problem = "This stands beside no question."
            return outcome
        about = f" answered about {outcome.about}: "
        why, state = self.name + about + said, self.job.curation.state()
        try:
            steps = self._corrections(reply, about, state) or self._steps(reply, address, state)
            if reply.remark:  # It may limit the answer, or give its unit.
                doubt = f"{self.name} added a remark: {reply.remark}"
                steps = [each.model_copy(update={"assumption": each.assumption or doubt}) for each in steps]
            self.job.curation.require(by_curator(steps, why), self.actor)
        except HarmonizerError as error:
            outcome.problem = str(error)
            self.refused[address.id].append(reply)
            self.reasons[address.id].append(f"{why}. {error}")
        return outcome

    def show_refusals(self) -> None:
        """Put what was said on the questions that are still open."""
        for subject in self.reasons.keys() & self.job.review().questions:
            refusal = Refusal(subject=subject, reason=" ".join(self.reasons[subject])[:REASON_LENGTH])
            with suppress(HarmonizerError):
                self.job.curation.require(by_curator([refusal], refusal.reason), self.actor)

    def _questions(self) -> dict[tuple[str, str | None], PlainQuestion]:
        review = self.job.review()
        return {
            (each.address.id, each.address.output): each
            for each in plain_questions(review.placeholders, review.state)
        }

    def _corrections(self, reply: Reply, about: str, state: State) -> list[AnyStep]:
        """The steps of an earlier answer to this question, with the new value, for a curator to confirm."""
        earlier = [
            each.action
            for _, each in state.standing.items()
            if isinstance(each.action, Set) and any(about in one.quote_or_paraphrase for one in each.evidence)
        ]
        if earlier and all(each.value == reply.text for each in earlier):
            raise Rejected("This answer was applied before.")
        if earlier and _gives_no_value(reply.text):
            raise Rejected(f"That gives no value, so the earlier answer, {earlier[0].value!r}, stands.")
        return [
            each.model_copy(
                update={"value": reply.text, "assumption": f"The earlier answer was {each.value!r}."}
            )
            for each in earlier
        ]

    def _steps(self, reply: Reply, address: Address, state: State) -> Sequence[AnyStep]:
        question = self.asked.get((address.id, address.output))
        if question and not isinstance(question.source, Required):  # An earlier answer may have changed it.
            question = self._questions().get((address.id, address.output))
        if question is None or question.address.digest != address.digest:
            raise Rejected(
                f"This question was settled, or has changed, since the workbook was made. {_CHECK}"
            )
        choices = {text.casefold(): value for text, value in question.choices.items()}
        choices |= {"yes": None} if question.source.confirms else {}
        value = choices.get(reply.text.casefold(), reply.text)
        is_chosen = reply.text.casefold() in choices
        if value == NO or (not is_chosen and _gives_no_value(reply.text)):
            raise Rejected("That gives no value, so the question stays open.")
        if not (is_chosen or question.is_open or isinstance(question.source, Required)):
            raise Rejected("That is not one of the choices.")
        if isinstance(question.source, Required):
            return self._filling(question, reply, address, state)
        return question.source.steps(state, value)

    def _filling(self, question: PlainQuestion, reply: Reply, address: Address, state: State) -> list[Set]:
        """Steps that fill only gaps, and none of a site that has its own answer, even a bad one."""
        source, slot = question.source, question.source.slot or ""
        groups: list[Where] = [((address.by, reply.site),) if address.by else ()]
        if not address.by and (apart := {each.site: each.address for each in self.refused[address.id]}):
            by = next((each.by for each in apart.values() if each and each.by), "")
            groups = [((by, site),) for site in question.sites if site not in apart] if by else groups
        outputs = [address.output] if address.output else source.outputs or [source.output]
        steps = [
            Set(slot=slot, output=each, value=reply.text, where=where, only_missing=True)
            for each in outputs
            for where in groups
            if (state.column(slot, each).empty & state.engine_with(slot, each).rows_where(where)).any()
        ]
        if not steps:
            raise Rejected(f"No sample {'of that site ' * bool(address.by)}is left to take it. {_CHECK}")
        return steps


def _gives_no_value(text: str) -> bool:
    return is_missing(text) or bool(_NO_ANSWER.fullmatch(text))
