"""A target's own questions, which `Choose` steps ask and answer."""

from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.ledger.entries import settled_structure
from harmonizer.ledger.state import State
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import AnyStep, Choose, Exclude, Map, Omit, Rework, Set, Structural


def choices(state: State) -> list[tuple[Choose, Decision]]:
    """Each question as it stands, open or not, and the decision that holds its evidence and candidates."""
    asked = [entry.decision for entry in state.current if entry.scope and entry.decision]
    asked += state.assessment.questions if state.assessment else ()
    first = {each.action.subject: each for each in asked if isinstance(each.action, Choose)}
    answered = {
        each.action.subject: each
        for _, each in state.standing.items()
        if isinstance(each.action, Choose) and each.author != "prepass"
    }
    found = []
    for subject, decision in (first | answered).items():
        step, asking = decision.action, first.get(subject, decision)
        if not isinstance(step, Choose) or not isinstance(asking.action, Choose):
            continue
        filling = state.standing.on(subjects.slot(asking.action.slot or ""))
        # A value that was set for all rows leaves nothing to ask about where the slot comes from.
        assumption = "" if filling and isinstance(filling.action, Set) else step.assumption
        merged = asking.action.model_copy(update={"value": step.value, "assumption": assumption})
        found.append((merged, decision.model_copy(update={"candidates": asking.candidates})))
    return found


def choose(state: State, choice: Choose) -> list[AnyStep]:
    """The steps that put an answer into effect: as a rule only itself, since the pre-pass then drafts anew.

    Steps from a recipe or made by hand outrank the draft. Those that only repeat the draft are replaced
    along with it; if any other is in the way, the answer is refused and not left without effect.
    """
    settled = settled_structure(state.entries).steps()
    standing = [each.action for _, each in state.standing.items() if each.author != "prepass"]
    if not state.target.series or not any(isinstance(step, Rework | Exclude | Omit) for step in settled):
        return [choice]
    answers = [step for step in settled if step.op in ("choose", "read")]
    others = [step for step in answers if step.claims() != choice.claims()]
    before, after = (_drafted(state, steps) for steps in (answers, [*others, choice]))
    gone, new = [step for step in before if step not in after], [step for step in after if step not in before]
    touched = {subject for step in (*gone, *new) for subject in step.claims()}
    rivals = [step for step in standing if step.claims() & touched]
    is_replay = any(each.author == "recipe" for _, each in state.standing.items())
    if not rivals and not (is_replay and touched):
        return [choice]
    if set(rivals) <= set(gone) and is_replay and set(gone) <= set(standing):
        replaced = {subject for step in new for subject in step.claims()}
        dropped = [min(step.claims()) for step in gone if not step.claims() & replaced]
        if all(subject.startswith("step:") for subject in dropped):
            return [choice, *new, *(Omit(subject=subject) for subject in dropped)]
    what = rivals[0].describe() if rivals else "the steps of the replayed recipe"
    raise Rejected(f"This answer would have no effect, because of: {what}. Change or undo that instead.")


def _drafted(state: State, settled: Sequence[AnyStep]) -> list[AnyStep]:
    assert state.target.series is not None
    actions = (each.action for each in state.target.series.draft(state.given, settled, False))
    return [step for step in actions if isinstance(step, Structural | Map) and not isinstance(step, Choose)]
