"""The pre-pass's own questions, which `Choose` steps ask and answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import Field

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.questions.base import Placeholder
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import FreeText, OneOf
from harmonizer.recipe.steps import AnyStep, Choose, Exclude, Map, Omit, Rework, Set, Structural, Timestamp


class Choice(Placeholder):
    kind: str = "assumption"
    wanted: str = "confirm"
    no_value: str = "Confirm"
    confirms: bool = True
    takes_value: bool = True
    chosen: str = Field(exclude=True)
    """The subject of its `Choose` steps."""

    @property
    def subject(self) -> str:
        return subjects.choice(self.chosen)

    def steps(self, state: State, value: str | None) -> Sequence[AnyStep]:
        value = (value or "").strip() or self.value
        # The chosen option goes along, so that History can give its label.
        options = (each for form in self.forms if isinstance(form, OneOf) for each in form.options)
        forms = tuple(OneOf(options=(each,)) for each in options if each.value == value and each.label)
        return choose(state, Choose(subject=self.chosen, value=value, topic=self.topic, forms=forms))


def find(state: State) -> Iterator[Placeholder]:
    return (each for each in choice_placeholders(state) if each.outcome != "resolved")


@remembered
def choice_placeholders(state: State) -> list[Choice]:
    """All the choices, open or resolved. A resolved one can still be given another answer."""
    if not state.target.prepass.subjects:
        return []
    asked = asked_choices(state)
    answered = {
        each.action.subject: each
        for _, each in state.standing.items()
        if each.action.op == "choose" and each.author != "prepass"
    }
    return [
        _choice(decision, asked.get(subject, decision), state)
        for subject, decision in (asked | answered).items()
    ]


@remembered
def asked_choices(state: State) -> dict[str, Decision]:
    """What the pre-pass asks of the job as it stands, by subject."""
    decisions = [
        *(entry.decision for entry in state.current if entry.scope and entry.decision),
        *state.assessment.questions,
    ]
    return {each.action.subject: each for each in decisions if each.action.op == "choose"}


def _choice(decision: Decision, asking: Decision, state: State) -> Choice:
    step, asked = decision.action, asking.action
    assert step.op == "choose" and asked.op == "choose"
    if not asked.topic or not asked.question:
        asked = _asked_afresh(state).get(step.subject, asked)
    filling = state.standing.on(subjects.slot(asked.slot or ""))
    # If the slot was set for all rows, there is no need to ask where its values come from.
    assumption = "" if filling and isinstance(filling.action, Set) else step.assumption
    return Choice(
        id=subjects.assumption(step.claims()),
        chosen=step.subject,
        question=asked.question or f"{step.describe()}: is that right?",
        reason=assumption or " ".join(each.quote_or_paraphrase for each in decision.evidence),
        topic=asked.topic or step.subject,
        outcome="pending" if assumption else "resolved",
        blocking=(asked.blocking or decision.author == "agent") and bool(assumption),
        forms=asked.forms if asked.question and asked.topic else (FreeText(label="Answer"),),
        slot=asked.slot,
        value=step.value,
        rows=state.table.row_count,
        candidates=asking.candidates,
        evidence=decision.evidence,
        for_curator=decision.author != "prepass",
    )


@remembered
def _asked_afresh(state: State) -> dict[str, Choose]:
    """Draft the questions again, for the wording and forms that recipes and earlier releases lack."""
    with suppress(HarmonizerError):
        return {step.subject: step for step in _drafted(state, _answers(state)) if step.op == "choose"}
    return {}


def choose(state: State, *choices: Choose) -> list[AnyStep]:
    """The steps that put answers into effect: as a rule only those, since the pre-pass then drafts anew.

    Steps from a recipe or made by hand outrank the draft. Those that only repeat the draft are replaced
    along with it; if any other is in the way, the answer is refused and not left without effect.
    """
    if not any(isinstance(step, Rework | Exclude | Omit) for step in state.history.settled.steps()):
        return list(choices)
    standing = {
        _comparable(each.action)
        for _, each in state.standing.items()
        if each.author != "prepass" and each.action.op != "refuse"
    }
    others = [step for step in _answers(state) if all(step.claims() != each.claims() for each in choices)]
    before, after = (
        {_comparable(step): step for step in _drafted(state, steps) if step.op != "choose"}
        for steps in (_answers(state), [*others, *choices])
    )
    gone, new = (
        before.keys() - after.keys(),
        [step for key, step in after.items() if key not in before],
    )
    touched = {subject for step in (*gone, *new) for subject in step.claims()}
    rivals = sorted((step for step in standing if step.claims() & touched), key=lambda step: step.describe())
    if not rivals and not (state.history.is_replay and touched):
        return list(choices)
    if state.history.is_replay and set(rivals) <= gone <= standing:
        replaced = {subject for step in new for subject in step.claims()}
        dropped = sorted(min(step.claims()) for step in gone if not step.claims() & replaced)
        if all(subject.startswith("step:") for subject in dropped):
            return [*choices, *new, *(Omit(subject=subject) for subject in dropped)]
    what = rivals[0].describe() if rivals else "the steps of the replayed recipe"
    raise Rejected(f"This answer would have no effect, because of: {what}. Change or undo that instead.")


def _answers(state: State) -> list[AnyStep]:
    return [step for step in state.history.settled.steps() if step.op in ("choose", "read")]


def _drafted(state: State, settled: Sequence[AnyStep]) -> list[AnyStep]:
    actions = (
        each.action for each in state.target.prepass.propose(state.target, state.given, settled, False)
    )
    return [step for step in actions if isinstance(step, Structural | Map)]


def _comparable(step: AnyStep) -> AnyStep:
    """A copy of a step for comparing, without the fields for irregular times, which a recipe may lack."""
    return (
        step.model_copy(update={"read_others": False, "date_order": None})
        if isinstance(step, Timestamp)
        else step
    )
