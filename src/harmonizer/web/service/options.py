"""What a control offers: the values that a slot allows, slots for a column, and groups of samples."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from pydantic import BaseModel

from harmonizer.ledger.state import State
from harmonizer.ontology import DOWNLOADS, Term
from harmonizer.ontology.mentions import parse_mention
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import as_text
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.web.service.catalogue import matching_slots, rule_in_words

LIMIT = 40
GROUPS = 60
"""A column with more distinct values than this is not offered for grouping samples."""
USUAL_SETTINGS = {
    "number": ("unit",),
    "quantity": ("unit",),
    "interval": ("unit",),
    "date": ("date_order",),
    "datetime": ("date_order",),
    "coordinates": ("hemispheres",),
    "place": ("country", "region"),
}
SETTING_LABELS = {
    "dmy": "Day first: 31/12/2024",
    "mdy": "Month first: 12/31/2024",
    "ymd": "Year first: 2024/12/31",
    ".": "Decimal point: 1.5",
    ",": "Decimal comma: 1,5",
}


class Option(BaseModel):
    value: str
    label: str = ""
    detail: str = ""


class Group(BaseModel):
    text: str
    rows: int
    missing: int
    value: str | None
    """What the slot holds, if the same in all the group's samples."""
    candidates: list[Candidate]


class Control(BaseModel):
    """What is needed to ask for one value of a slot."""

    slot: str
    title: str
    description: str
    rule: str
    example: str
    caution: str
    """Set where a typed number would be read in another unit than the source column's."""
    members: list[str]
    several: bool
    is_term: bool
    missing_ontologies: list[str]
    """Those that could be downloaded for it."""


def control(state: State, name: str) -> Control:
    target, slot = state.target, state.interface.slot(name)
    rule, mapping = target.rule(state.interface, slot), state.output.column(name).mapping
    branch, source_unit = rule.branch, mapping and mapping.reading.unit
    is_converted = rule.kind in ("number", "interval") and rule.unit and source_unit not in (None, rule.unit)
    caution = f"The column is in {source_unit}, and this slot in {rule.unit}: type the unit too."
    prefixes = branch.prefixes if branch else ()
    return Control(
        slot=name,
        title=slot.label,
        description=slot.description,
        rule=rule_in_words(target, state.interface, slot),
        example=next(iter(slot.examples), ""),
        caution=caution if is_converted else "",
        members=list(slot.enum),
        several=slot.multivalued,
        is_term=branch is not None,
        missing_ontologies=[each for each in prefixes if each in DOWNLOADS and not target.terms.covers(each)],
    )


def value_options(target: Target, interface: Interface, slot: Slot, query: str = "") -> list[Option]:
    """Ontology terms with their definitions, or the members of an enum. Nothing for free text."""
    branch = target.rule(interface, slot).branch
    if branch and query.strip():
        return [_term_option(match.term) for match in target.terms.search(query, branch, LIMIT // 2)]
    if branch:
        terms = filter(None, map(target.terms.get, sorted(branch.preferred)))
        return [_term_option(term) for term in sorted(terms, key=lambda term: term.label.casefold())]
    members = slot.enum or slot.suggested or (("true", "false") if slot.type == "boolean" else ())
    return [Option(value=each) for each in members if query.strip().casefold() in each.casefold()][
        : 5 * LIMIT
    ]


def slot_options(target: Target, interface: Interface, query: str) -> list[Option]:
    return [
        Option(value=slot.name, label=f"{slot.label} ({slot.name})", detail=slot.description)
        for slot in matching_slots(target, interface, query)[:LIMIT]
    ]


def setting_options(state: State, slot_name: str, setting: str) -> list[Option]:
    """The choices for one field of a mapping's reading, where they are known."""
    slot = state.interface.slot(slot_name)
    rule = state.target.rule(state.interface, slot)
    known = {"unit": (rule.unit, *slot.storage_units, *rule.other_units), "basis": tuple(rule.bases)}
    values = known.get(setting) or literal_values(setting)
    return [Option(value=each, label=SETTING_LABELS.get(each, "")) for each in dict.fromkeys(values) if each]


def settings_of(state: State, mapping: Map) -> dict[str, list[Option]]:
    """The fields of a mapping's reading that a person may want to change, each with its choices."""
    kind = state.target.rule(state.interface, state.interface.slot(mapping.slot)).kind
    asked = [problem.setting for problem in state.engine.mapped(mapping).problems.values() if problem.setting]
    stated = [name for name, value in mapping.reading if isinstance(value, str | float)]
    names = dict.fromkeys([*USUAL_SETTINGS.get(kind, ()), *stated, *asked])
    return {name: setting_options(state, mapping.slot, name) for name in names}


def literal_values(setting: str) -> tuple[str, ...]:
    """
    >>> literal_values("date_order"), literal_values("unit")
    (('dmy', 'mdy', 'ymd'), ())
    """
    field = Reading.model_fields.get(setting)
    kinds = get_args(field.annotation) if field else ()
    return tuple(
        value for kind in kinds if getattr(kind, "__origin__", None) is Literal for value in get_args(kind)
    )


def definition_of(state: State, slot: str, value: str) -> str:
    """Of the ontology term that a value names, if it names one."""
    target = state.target
    branch = target.rule(state.interface, state.interface.slot(slot)).branch
    ids, _ = parse_mention(value, branch.prefixes) if branch else ((), "")
    return next((term.definition for term in filter(None, map(target.terms.get, ids))), "")


def grouping_columns(state: State) -> list[str]:
    """Columns that sort the samples into groups: words before numbers, few groups before many."""
    columns = [c for c in state.table.columns if 1 < len(c.values) <= min(GROUPS, max(len(c) - 1, 2))]
    columns.sort(key=lambda c: (not any(map(str.isalpha, "".join(c.values))), "" in c.values, len(c.values)))
    return [column.name for column in columns]


def dividing_column(state: State, slot: str, candidates: Sequence[Candidate]) -> str | None:
    """A column that the suggestions cite, and whose groups of samples would each get another one."""
    cited = " ".join(each.reason for each in candidates)
    for name in grouping_columns(state) if cited else ():
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", cited):
            best = {each.candidates[0].value for each in groups(state, slot, name) if each.candidates}
            if len(best) > 1:
                return name
    return None


def groups(state: State, slot: str, by: str) -> list[Group]:
    column, output = state.table.column(by), state.output.column(slot)
    found = []
    for code, text in enumerate(column.values[:GROUPS]):
        rows = column.codes == code
        values = {as_text(output.values[each]) for each in np.unique(output.codes[rows]).tolist()}
        value = values.pop() or None if len(values) == 1 else None
        missing = int(output.empty[rows].sum())
        suggested = state.target.suggest(state.interface, {by: text}).get(slot, ()) if text else ()
        found.append(
            Group(text=text, rows=int(rows.sum()), missing=missing, value=value, candidates=list(suggested))
        )
    return found


def _term_option(term: Term) -> Option:
    return Option(value=str(term), detail=term.definition)
