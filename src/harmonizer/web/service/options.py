"""What a control offers: the values that a slot allows, slots for a column, and groups of samples."""

import re
from itertools import zip_longest
from zoneinfo import available_timezones

import numpy as np
from pydantic import BaseModel

from harmonizer.ledger.groups import GROUPS
from harmonizer.ledger.state import State
from harmonizer.ontology import DOWNLOADS, Term
from harmonizer.ontology.mentions import parse_mention
from harmonizer.questions.guidance import rule_in_words
from harmonizer.questions.offers import suggested_for
from harmonizer.questions.values import setting_form
from harmonizer.recipe.forms import FreeText, OneOf, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.web.service.catalogue import matching_slots

LIMIT = 40
USUAL_SETTINGS = {
    "number": ("unit",),
    "quantity": ("unit",),
    "interval": ("unit",),
    "date": ("date_order",),
    "datetime": ("date_order",),
    "coordinates": ("hemispheres", "axis_order", "packed"),
    "place": ("country", "region"),
}
ZONE_SETTINGS = ("time_zone", "zone_column", "other_day")
PLACE_ZONE = re.compile(r"(?!Etc/|posix/|right/).+/")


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
    output: str | None
    title: str
    description: str
    rule: str
    example: str
    caution: str
    """A warning, if a typed number would be read in another unit than the source column's."""
    members: list[str]
    several: bool
    is_term: bool
    missing_ontologies: list[str]
    """The slot's ontologies that are not installed and can be downloaded."""


def control(state: State, name: str, output: str | None = None) -> Control:
    target, interface = state.target, state.engine_with(name, output).interface
    slot = interface.slot(name)
    rule, mapping = target.rule(interface, slot), state.column(name, output).mapping
    branch, source_unit = rule.branch, mapping and mapping.reading.unit
    is_converted = rule.kind in ("number", "interval") and rule.unit and source_unit not in (None, rule.unit)
    caution = f"The column is in {source_unit}, and this slot in {rule.unit}: type the unit too."
    prefixes = branch.prefixes if branch else ()
    return Control(
        slot=name,
        output=output,
        title=slot.label,
        description=slot.description,
        rule=rule_in_words(target, interface, slot),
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


def slot_options(state: State, query: str) -> list[Option]:
    """Search the slots of the interfaces that the job's rows use."""
    matches = (matching_slots(state.target, each.interface, query) for each in state.row_engines.values())
    slots = {slot.name: slot for ranked in zip_longest(*matches) for slot in ranked if slot}
    return [
        Option(value=slot.name, label=f"{slot.label} ({slot.name})", detail=slot.description)
        for slot in list(slots.values())[:LIMIT]
    ]


def settings_of(state: State, mapping: Map) -> dict[str, OneOf | FreeText]:
    """The fields of a mapping's reading that a person may want to change, each with its form."""
    engine, slot = state.engine_with(mapping.slot, mapping.output), state.slots[mapping.slot]
    rule = state.target.rule(engine.interface, slot)
    asked = [problem.setting for problem in engine.mapped(mapping).problems.values() if problem.setting]
    stated = [name for name, value in mapping.reading if isinstance(value, str | float | int)]
    stated += ["basis"] * (len(rule.molar_masses) > 1)
    usual = [*USUAL_SETTINGS.get(rule.kind, ()), *(ZONE_SETTINGS if rule.utc else ())]
    forms = {name: setting_form(name, slot, rule) for name in [*usual, *stated, *asked]}
    if rule.utc:
        zones = options_of(["UTC", *sorted(filter(PLACE_ZONE.match, available_timezones()))])
        others = options_of(each.name for each in engine.table.columns if each.name not in mapping.columns)
        forms["time_zone"] = forms["time_zone"].model_copy(update={"options": zones})
        forms["zone_column"] = OneOf(label="Column of time zones", options=others)
    return forms


def definition_of(state: State, slot: str, value: str) -> str:
    """The definition of the ontology term that a value names. Blank if it names none."""
    target = state.target
    branch = target.rule(state.engine_with(slot).interface, state.slots[slot]).branch
    ids, _ = parse_mention(value, branch.prefixes) if branch else ((), "")
    return next((term.definition for term in filter(None, map(target.terms.get, ids))), "")


def groups(state: State, slot: str, by: str, output: str | None = None) -> list[Group]:
    keys = [key for key in state.keys_with(slot, output) if key in state.row_outputs] or [state.key]
    outputs, found = [state.outputs[key] for key in keys], []
    for text in state.table.column(by).values[:GROUPS]:
        parts = [(each.column(slot), each.table.column(by).rows_with([text])) for each in outputs]
        values = {
            as_text(column.values[code])
            for column, rows in parts
            for code in np.unique(column.codes[rows]).tolist()
        }
        own = ((key, state.outputs[key].table.column(by).rows_with([text])) for key in keys)
        suggested = next(
            (suggested_for(state, key, slot, rows, by) for key, rows in own if text and rows.any()), ()
        )
        group = Group(
            text=text,
            rows=sum(int(rows.sum()) for _, rows in parts),
            missing=sum(int(column.empty[rows].sum()) for column, rows in parts),
            value=values.pop() or None if len(values) == 1 else None,
            candidates=list(suggested),
        )
        found += [group] if group.rows else []
    return found


def _term_option(term: Term) -> Option:
    return Option(value=str(term), detail=term.definition)
