"""From a declaration, and those that it extends, to a `Target`."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from harmonizer.errors import UnreadableInput
from harmonizer.memo import remembered
from harmonizer.ontology import Branch, TermIndex
from harmonizer.prepass.samples.proposals import SamplesPrepass
from harmonizer.prepass.series.declaration import Series
from harmonizer.recipe.prepass import Prepass
from harmonizer.recipe.rules import SlotRule, default_rule
from harmonizer.recipe.target import Delivery, Target
from harmonizer.schema import Interface, Schema, Slot, compile_schema, materialized_linkml
from harmonizer.settings import Settings
from harmonizer.targets.declaration import Declaration, read_declaration, read_vocabulary, shipped
from harmonizer.targets.inferred import inferred_rule
from harmonizer.values import parse_unit

Fields = dict[str, Any]
"""Some of those of `SlotRule`."""
Layer = tuple[Declaration, Path | None]
"""A declaration, with its folder if it is a shipped one."""


@cache
def shipped_layer(name: str) -> tuple[Declaration, Path]:
    if name not in shipped():
        raise UnreadableInput(f"There is no {name!r} to extend. Choose one of: {', '.join(shipped())}.")
    return read_declaration(shipped()[name]), shipped()[name]


def build_target(own: Layer, settings: Settings) -> Target:
    layers = [own]
    while base := layers[-1][0].extends:
        layers.append(shipped_layer(base))
    declared = [each for each, _ in layers]

    def nearest(field: str) -> Any:
        return next((value for each in declared if (value := getattr(each, field)) is not None), None)

    def code(hook: str) -> Any:
        return next((pkgutil.resolve_name(each.code[hook]) for each in declared if hook in each.code), None)

    definitions = code("definitions")(settings) if code("definitions") else None
    schema, series = _schema(layers, settings, definitions), nearest("series")
    terms = code("terms")(settings) if code("terms") else TermIndex(settings.ontology_dir, settings.cache_dir)
    companions = {
        key: next(iter(_compiled(materialized_linkml(folder / file, settings.cache_dir)).interfaces.values()))
        for each, folder in layers
        for key, file in each.outputs.items()
        if folder
    }
    entries = [entry for each in reversed(declared) for entry in each.rules]
    prepass: Prepass = SamplesPrepass()
    if companions or series:
        schema, prepass = _for_series(schema, series, companions, declared, code("variables"))
        entries = [*_rules_of(series), *entries]
    exports = {name: export for each in reversed(declared) for name, export in each.exports.items()}
    # A target's own files come first.
    order = dict.fromkeys(name for each in declared for name in each.exports)
    target = Target(
        name=own[0].name,
        schema=schema,
        terms=terms,
        prepass=prepass,
        rule=Rules(entries, code("branch"), (code("adapt") or _joined) if own[0].linkml else None).of,
        vocabulary=_vocabulary(layers),
        companions=companions,
        exports={name: export for name in order if (export := exports[name])},
        delivery=nearest("delivery") or Delivery(),
        row_name=nearest("row_name") or "sample",
        needs=((series.time,), (series.site,), series.reading_slots) if series else (),
        strict=bool(nearest("strict")),
        archives=archives if own[0].name in (archives := nearest("archives") or ()) else (),
        own_slots=frozenset(nearest("own_slots") or ()),
        definitions=definitions,
    )
    target = replace(target, suggest=partial(code("suggest"), terms)) if code("suggest") else target
    return replace(target, **{hook: code(hook) for hook in ("remarks", "questions") if code(hook)})


class Rules:
    """The rule for each slot, built from entries like those of `mixs/rules.yaml`."""

    def __init__(
        self,
        entries: Sequence[Mapping[str, Any]],
        branch_for: Callable[[str, str], Branch | None] | None,
        adapt: Callable[[Slot, Fields, Fields], Fields] | None = None,
    ) -> None:
        """`adapt` is for a user's schema. It joins what a slot implies with what the entries state."""
        self.branch_for, self.adapt = branch_for, adapt
        self.stated: dict[str, dict[str, Any]] = {}
        """The fields of `SlotRule`, by `Interface.*`, `slot` or `Interface.slot`."""
        for entry in entries:
            for name in entry["slots"].split():
                rule = self.stated.setdefault(name, {})
                for field, value in entry.items():
                    # `mentions` accumulate over the entries that name a slot; any other field is replaced.
                    earlier = rule.get(field, ()) if field == "mentions" else ()
                    rule[field] = (*earlier, *value) if isinstance(value, list) else value
                del rule["slots"]

    def of(self, interface: Interface, slot: Slot) -> SlotRule:
        # Cache by name, since hashing a whole slot costs more than the look-up.
        return self._of(interface, slot.name)

    @remembered
    def _of(self, interface: Interface, name: str) -> SlotRule:
        stated = self.stated.get(f"{interface.name}.*", {}) | self.stated.get(name, {})
        stated |= self.stated.get(f"{interface.name}.{name}", {})
        if isinstance(stated.get("branch"), dict):
            stated |= {"kind": "term", "branch": TypeAdapter(Branch).validate_python(stated["branch"])}
        if self.adapt:
            stated = self.adapt(interface.slot(name), inferred_rule(interface.slot(name)), stated)
        if self.branch_for and (branch := self.branch_for(interface.name, name)):
            stated |= {"kind": "term", "branch": branch}
        return replace(default_rule(interface.slot(name)), **stated)


def _joined(_slot: Slot, inferred: Fields, stated: Fields) -> Fields:
    return inferred | stated


def _schema(layers: Sequence[Layer], settings: Settings, definitions: object) -> Schema:
    for declaration, folder in layers:
        if isinstance(declaration.linkml, dict):
            return _compiled(declaration.linkml)
        if declaration.linkml and folder:
            return _compiled(materialized_linkml(folder / declaration.linkml, settings.cache_dir))
        if "schema" in declaration.code:
            schema: Schema = pkgutil.resolve_name(declaration.code["schema"])(*filter(None, [definitions]))
            return schema
    raise UnreadableInput(
        f"The target {layers[0][0].name} has no schema. Name its LinkML file under `schema`."
    )


def _compiled(source: dict[str, Any]) -> Schema:
    """Compile a schema. Conversion needs UCUM codes, so units given only as `°C` or `kilogram` get one."""
    slots = [slot for each in source["classes"].values() for slot in each.get("attributes", {}).values()]
    for unit in (definition.get("unit", {}) for definition in (*slots, *source["types"].values())):
        codes = (
            parse_unit(unit[key]) for key in ("symbol", "abbreviation", "descriptive_name") if key in unit
        )
        if code := next(filter(None, codes), None):
            unit.setdefault("ucum_code", code)
    return compile_schema(source)


def _vocabulary(layers: Sequence[Layer]) -> Callable[[], Mapping[str, Any]]:
    """The loader of a target's vocabulary. Jobs of a shipped target get the same one, to share its cache."""
    inherited = _shipped_vocabulary(tuple(folder for _, folder in reversed(layers) if folder))
    own = layers[0][0].vocabulary
    return (lambda: {**inherited(), **own}) if own else inherited


@cache
def _shipped_vocabulary(folders: tuple[Path, ...]) -> Callable[[], Mapping[str, Any]]:
    return lambda: {name: content for folder in folders for name, content in read_vocabulary(folder).items()}


def _for_series(
    schema: Schema,
    series: Series | None,
    companions: Mapping[str, Interface],
    declared: Sequence[Declaration],
    kind: Any,
) -> tuple[Schema, Prepass]:
    from harmonizer.prepass.series.prepass import SeriesPrepass  # It needs pandas, which most jobs do not.
    from harmonizer.prepass.series.variables import Variables

    if not series or not companions:
        raise UnreadableInput("A target of readings needs both `extends: series` and a section `series`.")
    interface = next(iter(schema.interfaces_with(series.time) or schema.interfaces.values()))
    for slot in filter(
        None,
        (
            series.time,
            series.site,
            series.depth,
            series.replicate,
            series.is_series,
            series.interval,
            *series.reading_slots,
        ),
    ):
        interface.slot(slot)
    # Do not report "at least one reading" as unchecked: the target's `needs` enforce it.
    interface = replace(
        interface, unchecked=tuple(each for each in interface.unchecked if "any_of" not in each)
    )
    words: dict[str, tuple[str, ...]] = {}
    for entry, patterns in (item for each in reversed(declared) for item in each.words.items()):
        words[entry] = (*words.get(entry, ()), *patterns)
    variables = (kind or Variables)(series, interface, words)
    for name, variable in series.variables.items():
        if not words.get(name):
            raise UnreadableInput(f"words.yaml has no entry {name!r}. List how headers name that variable.")
        if unit := next(
            (each for each in variable.units if not variables.scale(each.lstrip("-"), name)), None
        ):
            raise UnreadableInput(
                f"The unit {unit!r} of {name} is unknown, or does not convert to that of {variable.slot}."
            )
    return replace(schema, interfaces={interface.name: interface}), SeriesPrepass(variables)


def _rules_of(series: Series) -> list[dict[str, Any]]:
    """The slot rules for a series. Readings and intervals arrive converted, so they get no unit."""
    return [
        {"slots": series.time, "role": "time", "kind": "instant", "past": True},
        {"slots": series.site, "role": "site", "kind": "identifier"},
        {"slots": series.depth, "role": "depth"},
        {"slots": series.replicate, "role": "replicate"},
        {"slots": series.interval or "", "unit": ""},
        {"slots": " ".join(series.reading_slots), "role": "reading", "unit": ""},
    ]
