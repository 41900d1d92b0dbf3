"""What the agent decides without proof is a proposal: it applies, and blocks until a curator confirms it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.ledger.entries import History, Standing, not_undone
from harmonizer.ledger.evidence import occurs, origin_of, quotations
from harmonizer.ledger.state import State
from harmonizer.prepass.documents.facts import finders_of, is_clear, stated_facts
from harmonizer.prepass.documents.sentences import sentences_of
from harmonizer.prepass.documents.wording import is_about_others, is_denied
from harmonizer.prepass.planning import in_zone, plan_mapping
from harmonizer.recipe.decisions import Action, Decision, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import Confirm, Drop, Edit, Map, Replace, Set

_REARRANGING = {"read", "table", "stack", "join", "header", "interface", "tab", "unpivot", "pivot", "results"}
_REARRANGING |= {"capture", "split", "combine", "number", "spacing", "drop"}
"""The steps that neither state a value nor lose a row."""
_LOSING_ROWS = {"filter", "distinct", "leave_out", "exclude", "skip"}
_TERM_ID = re.compile(r" \[\w+:\w+\]$")
LONGEST_REASON = 600
SURE = 0.8


def as_proposal(decision: Decision, state: State, standing: Standing) -> Decision:
    """The agent's decision, under an assumption if it needs a curator."""
    step = decision.action
    if isinstance(step, Refusal) or step.assumption or not (doubt := _doubt(decision, state, standing)):
        return decision
    grounds = " ".join(each.quote_or_paraphrase for each in decision.evidence)[:LONGEST_REASON]
    proposed = step.model_copy(update={"assumption": f"{doubt} Its reason: {grounds}"})
    return decision.model_copy(update={"action": proposed})


def check_not_taken_back(decision: Decision, history: History, state: State) -> None:
    """Reject what a curator has undone, however it is spelled this time."""
    undone = (history.entries[number - 1] for entry in not_undone(history.entries) for number in entry.undoes)
    earlier = [each.decision.action for each in undone if each.decision and each.decision.author != "curator"]
    for each in earlier:
        if _gist(each, state) == _gist(decision.action, state):
            raise Rejected(
                f"A curator took this back: {each.describe()}. Leave it open, or find another answer."
            )


def _gist(step: Action, state: State) -> object:
    if isinstance(step, Set | Edit | Replace) and step.value is not None:
        with suppress(HarmonizerError):
            return step.slot, state.engine_with(step.slot, step.output).answer(step)[0]
    if isinstance(step, Map):
        return step.slot, step.columns, step.reading.unit, step.reading.date_order, step.reading.time_zone
    return step.model_dump(exclude={"assumption", "topic", "about", "reason"})


def _doubt(decision: Decision, state: State, standing: Standing) -> str:
    step = decision.action
    rivals = (each.action for each in standing.rivals(step).values())
    is_assumed = any(not isinstance(each, Refusal) and each.assumption for each in rivals)
    if isinstance(step, Confirm) or (is_assumed and not isinstance(step, Drop)):
        return "The agent settles what was only assumed."
    is_reasoned = any(each.source.casefold() == "reasoning" for each in decision.evidence)
    if isinstance(step, Map | Set | Edit | Replace) and (
        is_reasoned or decision.confidence == 0 or (decision.confidence or 1) < SURE
    ):
        return "The agent reasons, or is not sure."
    if isinstance(step, Map) and state.slots[step.slot].identifier:
        return "The names link the samples to their sequences."
    if isinstance(step, Map):
        return (
            ""
            if _is_read_as_stated(step, decision, state)
            else "The files do not state how the agent reads this."
        )
    if isinstance(step, Set | Edit | Replace):
        is_stated = step.value is None or _is_stated(step, decision, state)
        return "" if is_stated else "The agent's evidence does not itself state this value."
    if step.op in _LOSING_ROWS:
        return "The agent leaves rows out."
    return "" if step.op in _REARRANGING else "The agent states what the files do not."


def _is_read_as_stated(step: Map, decision: Decision, state: State) -> bool:
    """Whether the pre-pass would read the columns in the same way, with no assumption."""
    engine = state.engine_with(step.slot, step.output)
    slot = engine.interface.slot(step.slot)
    quoted = [
        quote for each in decision.evidence if origin_of(each) == "context" for quote in quotations(each)
    ]
    try:
        planned = plan_mapping(
            engine.table,
            step.columns,
            slot,
            engine.interface,
            state.target,
            "\n".join([state.given.context, *quoted]),
        )
    except Rejected:
        return False
    planned = in_zone(planned, state.given.timezone, engine.table, engine.interface, state.target)
    given = step.reading.model_dump(exclude_defaults=True)
    return not planned.assumption and given.items() <= planned.reading.model_dump().items()


def _is_stated(step: Set | Edit | Replace, decision: Decision, state: State) -> bool:
    engine = state.engine_with(step.slot, step.output)
    value = engine.answer(step)[0]
    words = _TERM_ID.sub("", as_text(value))
    if isinstance(step, Replace):
        return re.findall(r"-?[^\W_]+", words.casefold()) == re.findall(r"-?[^\W_]+", step.source.casefold())
    if finder := finders_of(state.target).get(step.slot):
        found = (each.value for text in _sentences_cited(decision, state) for each in finder(text))
        # Where the documents give the slot several values, choosing one of them is reasoning.
        facts = stated_facts(sentences_of(state.inputs.papers), state.table, state.target).get(step.slot, [])
        is_rivalled = len(facts) > 1 and not (
            is_clear(facts) and _converted(step, facts[0].value, engine) == value
        )
        return not is_rivalled and any(_converted(step, text, engine) == value for text in found)
    # A number means nothing without what it measures, which only a finder or a person can tell.
    return not re.search(r"\d", words) and any(
        occurs([words], [text]) and not is_denied(text, max(text.casefold().find(words.casefold()), 0))
        for text in _sentences_cited(decision, state)
        if occurs([engine.interface.slot(step.slot).label], [text]) or " " in words
    )


def _converted(step: Set | Edit, text: str, engine: Engine) -> object:
    with suppress(HarmonizerError):
        return engine.answer(step.model_copy(update={"value": text}))[0]
    return None


def _sentences_cited(decision: Decision, state: State) -> Iterator[str]:
    """The whole sentences that the quotations are from, since a few words can be made to say anything."""
    quotes = [quote for each in decision.evidence if origin_of(each) for quote in quotations(each)]
    prose = {
        "context": state.given.context,
        "sheet": "\n\n".join(state.table.preamble),
        **state.inputs.papers,
    }
    for each in sentences_of(prose) if quotes else ():
        if (
            each.part in ("methods", "summary")
            and occurs(quotes, [each.text])
            and not is_about_others(each.text)
        ):
            yield each.text
