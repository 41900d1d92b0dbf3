"""One question for all the single depths in a slot that needs a range."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.answers import with_reading
from harmonizer.ledger.state import State
from harmonizer.questions.faults import EXAMPLES, Fault, SameFault, each_value_form, in_examples
from harmonizer.recipe import subjects
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.forms import ForEach, FreeText, OneOf, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.steps import AnyStep, Map
from harmonizer.values import format_number, parse_unit
from harmonizer.values.quantities import parse_quantity
from harmonizer.values.scaling import scale_between
from harmonizer.values.unreadable import Unreadable

SETTINGS = ("layers", "thickness")
MARKS = ("top", "middle", "bottom")
WITHOUT_THICKNESS = {
    "stacked": "Each layer runs from the depth above",
    "point": "They are points, not layers",
}
_THICKNESS = ForEach(
    label="Layers of another thickness: give it beside what the depths mark",
    items=MARKS,
    example="10 cm",
    noun="mark",
)


class Layers(SameFault):
    kind: str = "setting"
    wanted: str = "which layers?"
    unit: str = Field(exclude=True)
    """The unit of a thickness that names none."""

    @property
    def subject(self) -> str:
        return subjects.within(subjects.slot(self.slot or ""), self.output)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        mapping = state.column(self.slot or "", self.output).mapping
        assert mapping is not None
        if settings := _settings(value.strip(), mapping, self.unit):
            return [
                with_reading(mapping, settings).model_copy(update={"output": self.output or mapping.output})
            ]
        return super().with_value(state, value)


def ways_to_layer(faults: Sequence[Fault], column: OutputColumn, engine: Engine) -> dict[str, Any]:
    """The fields of `Layers` that offer answers, each with examples of what it would write."""
    mapping, slot_unit = column.mapping, engine.target.rule(engine.interface, column.slot).unit
    assert mapping is not None
    unit = parse_unit(mapping.reading.unit or "") or _quantity_unit(faults[0].shown) or slot_unit
    labels = dict(_offers(mapping, engine, unit, slot_unit))
    rows = [int(np.argmax(column.codes == fault.indices[0])) for fault in faults[:EXAMPLES]]
    candidates = []
    for answer in labels:
        trial = engine.mapped(with_reading(mapping, _settings(answer, mapping, unit)))
        results = {column.shown_text(row): as_text(trial.value(row)) for row in rows}
        if any(results.values()):
            shown = {text: f"{result} {slot_unit}" if result else "?" for text, result in results.items()}
            candidates.append(Candidate(value=answer, reason=in_examples(shown)))
    options = options_of({each.value: labels[each.value] for each in candidates})
    thickness = FreeText(label="Thickness", example="10 cm") if _mark(mapping) else _THICKNESS
    rules = (OneOf(label="Layers", options=options),) if options else ()
    return {
        "unit": unit,
        "candidates": tuple(candidates),
        "forms": (
            *rules,
            thickness,
            each_value_form(faults, column.slot).model_copy(update={"example": "0 - 10 cm"}),
        ),
    }


def _offers(mapping: Map, engine: Engine, unit: str, slot_unit: str) -> Iterator[tuple[str, str]]:
    """The answers that suit these depths, each with its label. Layers are as thick as the commonest step."""
    points = engine.mapped(with_reading(mapping, {"layers": "point"}))
    ends = [as_text(value).split(" - ") for value in points.values]
    singles = [float(each[0]) if each[0] and each[0] == each[-1] else np.nan for each in ends]
    depths = np.array(singles)[points.codes]
    depths = depths[~np.isnan(depths)]
    levels = np.unique(depths)
    steps = Counter(round(low - high, 9) for high, low in pairwise(levels.tolist()))
    mark = _mark(mapping)
    if steps and (scale := scale_between(slot_unit, unit)):
        thickness = f"{format_number(scale(steps.most_common(1)[0][0]))} {unit}"
        for each in (mark,) if mark else MARKS:
            yield f"{each}={thickness}", f"The {each}s of layers {thickness} thick"
    # A profile that skips a depth of another has its own layers, which the column as a whole does not show.
    if mark in (None, "bottom") and not (np.diff(np.searchsorted(levels, depths)) > 1).any():
        yield "stacked", WITHOUT_THICKNESS["stacked"]
    if not mark:
        yield "point", WITHOUT_THICKNESS["point"]


def _mark(mapping: Map) -> str | None:
    """The part of a layer that the depths are known to mark."""
    return next((each for each in (mapping.reading.layers, *mapping.reading.roles) if each in MARKS), None)


def _settings(answer: str, mapping: Map, unit: str) -> dict[str, object]:
    """The fields of the reading that an answer gives. Empty if it is about single values."""
    if answer.casefold() in (*WITHOUT_THICKNESS, *MARKS):
        return {"layers": answer.casefold()}
    if _mark(mapping) and "=" not in answer and not answer.startswith("{"):
        return _thickness(answer, unit)
    given = {}
    with suppress(Rejected):
        given = {mark: text for mark, text in _THICKNESS.read(answer).items() if text}
    if len(given) > 1:
        raise Rejected("The depths mark one of top, middle and bottom. Give the thickness beside just one.")
    return next(({"layers": mark} | _thickness(text, unit) for mark, text in given.items()), {})


def _thickness(text: str, unit: str) -> dict[str, object]:
    with suppress(Unreadable):
        quantity = parse_quantity(text, None)
        own = quantity.unit if quantity.rest else unit
        if own and scale_between(own, unit) and len(quantity.numbers) == 1 and quantity.numbers[0] > 0:
            return {"thickness": quantity.numbers[0], "thickness_unit": own}
    raise Rejected(f"{text!r} is no thickness. Give a length above zero, such as 10 cm.")


def _quantity_unit(text: str) -> str | None:
    with suppress(Unreadable):
        return parse_quantity(text, None).unit
    return None
