"""The unit of a column that names none, from a sentence of the methods."""

from collections.abc import Sequence

from harmonizer.prepass.documents.sentences import Sentence
from harmonizer.prepass.documents.wording import is_about_others
from harmonizer.prepass.planning import plan_mapping
from harmonizer.prepass.planning.prose import stems
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.steps import Map


def with_stated_unit(step: Map, engine: Engine, sentences: Sequence[Sentence]) -> Map:
    """The mapping with the one unit that the methods give it, as an assumption: they may mean other data."""
    slot = engine.interface.slots[step.slot]
    rule = engine.target.rule(engine.interface, slot)
    is_open = not (step.reading.unit or step.reading.column_units) or step.assumption
    if rule.kind not in ("number", "quantity", "interval") or not is_open:
        return step

    def unit_given(prose: str) -> str | None:
        roles = step.reading.roles
        return plan_mapping(
            engine.table, step.columns, slot, engine.interface, engine.target, prose, roles
        ).reading.unit

    if unit_given("") != step.reading.unit:  # The context has said it.
        return step
    words = {word for text in (*step.columns, *rule.mentions) for word in stems(text) if len(word) > 1}
    about = (
        each
        for each in sentences
        if each.part == "methods" and any(word in each.text.casefold() for word in words)
    )
    found = {unit_given(each.text): each for each in about if not is_about_others(each.text)}
    found.pop(step.reading.unit, None)
    if len(found) != 1 or None in found:
        return step
    [(unit, sentence)] = found.items()
    assumption = f"{step.columns[0]!r} is taken to be in {unit}, from {sentence.source}: {sentence.text}"
    return step.model_copy(
        update={"reading": step.reading.model_copy(update={"unit": unit}), "assumption": assumption}
    )
