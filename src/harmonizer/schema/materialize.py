"""Resolve imports and inheritance with linkml-runtime, into one schema that stands alone."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from linkml_runtime import SchemaView
from linkml_runtime.dumpers import json_dumper
from linkml_runtime.linkml_model import SchemaDefinition, SlotDefinition
from linkml_runtime.loaders import yaml_loader

from harmonizer.errors import UnreadableInput
from harmonizer.schema.model import Definition
from harmonizer.schema.sources import Source

TYPES = "linkml:types"
RESOLVED = {"is_a", "mixins", "slots", "slot_usage", "apply_to", "structured_pattern", "inherits", "include"}
RESOLVED |= {"minus", "alias", "owner", "domain", "domain_of", "from_schema", "inverse", "subproperty_of"}
"""Keys to drop: they are already resolved, or refer to definitions that the result leaves out."""
INHERITED = (*SlotDefinition._inherited_slots, "unit")


def materialize(sources: Sequence[Source]) -> Definition:
    try:
        return _materialize(_view(sources))
    except UnreadableInput:
        raise
    except Exception as error:  # linkml has no error class of its own.
        raise _invalid(sources[0].name, error) from error


def _invalid(name: str, error: Exception) -> UnreadableInput:
    cause = "it inherits from itself" if isinstance(error, RecursionError) else " ".join(str(error).split())
    cause = re.sub(r"\S+ got an unexpected keyword argument", "there is no key", cause)
    cause = re.sub(r'File "<[^>]*>", ', "", cause).rstrip(".")
    return UnreadableInput(f"The schema {name} is not valid LinkML: {cause}.")


def _view(sources: Sequence[Source]) -> Any:
    """Build a SchemaView with every import already loaded, so that linkml never fetches one."""
    keys = {source.name: f"import {index}" for index, source in enumerate(sources)}
    types = files("linkml_runtime") / "linkml_model/model/schema/types.yaml"
    loaded = {TYPES: yaml_loader.loads(types.read_text(encoding="utf-8"), SchemaDefinition)}
    for source in sources:
        try:
            schema = yaml_loader.loads(source.text + "\n", SchemaDefinition)
        except Exception as error:
            raise _invalid(source.name, error) from error
        schema.imports = [TYPES, *(keys[name] for name in source.imports if name != sources[0].name)]
        loaded[keys[source.name]] = schema
    main = loaded.pop(keys[sources[0].name])
    view = SchemaView(main)
    view.schema_map = loaded | {main.name: main}
    view.imports_closure()
    return view


def _materialize(view: Any) -> Definition:
    main = view.schema
    _inherit_slots(view)
    classes = {name: _class(view, name) for name in view.all_classes()}
    groups = {slot.get("slot_group") for each in classes.values() for slot in each["attributes"].values()}
    return {
        "id": main.id,
        "name": main.name,
        "version": main.version or "",
        "prefixes": {
            name: _plain(prefix)
            for schema in view.schema_map.values()
            for name, prefix in schema.prefixes.items()
        },
        "types": {name: _plain(view.induced_type(name)) for name in view.all_types()},
        "enums": {name: _enum(view, each) for name, each in view.all_enums().items()},
        "slots": {name: _plain(slot) for name, slot in view.all_slots().items() if name in groups},
        "classes": classes,
    }


def _inherit_slots(view: Any) -> None:
    """Copy inherited properties into each slot and attribute.

    SchemaView loses a parent's unit and any bound of zero, and gives an attribute nothing at all.
    """

    def inherit(slot: Any) -> Any:
        for name in filter(None, [*slot.mixins, slot.is_a]):
            parent = inherit(view.get_slot(name, strict=True))
            for key in INHERITED:
                if getattr(slot, key) in (None, [], {}):
                    setattr(slot, key, getattr(parent, key))
        slot.is_a, slot.mixins = None, []
        return slot

    attributes = [slot for each in view.all_classes().values() for slot in each.attributes.values()]
    for slot in (*view.all_slots(attributes=False).values(), *attributes):
        inherit(slot)
    view.set_modified()


def _plain(element: Any) -> Definition:
    definition = json.loads(json_dumper.dumps(element, inject_type=False))
    return {key: value for key, value in definition.items() if key not in RESOLVED}


def _class(view: Any, name: str) -> Definition:
    induced = {slot: view.induced_slot(slot, name) for slot in view.class_slots(name)}
    if stray := set(view.get_class(name).slot_usage) - set(induced):
        raise ValueError(f"the slot_usage of {name} names {min(stray)}, which is not one of its slots")
    # In data, a slot goes by its alias.
    keys = {slot: str(definition.alias or slot) for slot, definition in induced.items()}
    definition: Definition = _plain(view.get_class(name)) | {
        "attributes": {keys[slot]: _slot(view, each, keys[slot]) for slot, each in induced.items()},
        "rules": [],
        "unique_keys": {},
    }
    for ancestor in map(view.get_class, view.class_ancestors(name)):
        definition["rules"] += [_renamed(_plain(rule), keys) for rule in ancestor.rules]
        for key, unique in ancestor.unique_keys.items():
            slots = [keys.get(slot, slot) for slot in unique.unique_key_slots]
            definition["unique_keys"].setdefault(key, {"unique_key_slots": slots})
        for expression in ("any_of", "all_of", "none_of", "exactly_one_of", "slot_conditions"):
            if getattr(ancestor, expression):
                definition.setdefault(expression, _plain(ancestor)[expression])
    return definition


def _renamed(rule: Definition, keys: dict[str, str]) -> Definition:
    for side in rule.values():
        if isinstance(side, dict) and "slot_conditions" in side:
            side["slot_conditions"] = {
                keys.get(slot, slot): condition | {"name": keys.get(slot, slot)}
                for slot, condition in side["slot_conditions"].items()
            }
    return rule


def _slot(view: Any, induced: Any, key: str) -> Definition:
    slot = _plain(induced) | {"name": key}
    if key != induced.name:
        slot["aliases"] = [*slot.get("aliases", []), induced.name]
    return slot


def _enum(view: Any, enum: Any) -> Definition:
    """Resolve an enum's `inherits`, `include` and `minus`, which SchemaView does not do."""
    named = [getattr(enum, "is_a", None), *getattr(enum, "mixins", []), *enum.inherits]
    parents = [view.get_enum(name, strict=True) for name in filter(None, named)]
    own = _plain(enum)
    added = [*(_enum(view, part) for part in (*parents, *enum.include)), own]
    removed = [_enum(view, part) for part in enum.minus]
    members = {text: each for part in added for text, each in part.get("permissible_values", {}).items()}
    for part in removed:
        members = {text: each for text, each in members.items() if text not in part["permissible_values"]}
    queries = {
        key: part[key]
        for part in (*added, *removed)
        for key in ("reachable_from", "matches", "concepts")
        if key in part
    }
    return own | queries | {"permissible_values": members}
