"""Proposing the tabs that add to samples, such as that of their sequencing, from the columns left over."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from harmonizer.prepass.headers.lexicon import fold, listed, plain_words
from harmonizer.prepass.matching import propose_mappings
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.prepass.samples.drafting import decided, stated
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.steps import AddTab, Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Table
from harmonizer.wording import listed as in_words

FEW_VALUES = 8


def tab_interfaces(target: Target) -> list[Interface]:
    known = vocabulary_of(target).environments
    return [each for name, each in target.schema.interfaces.items() if name in known and known[name].tab]


def propose_tabs(table: Table, used: set[str], target: Target, context: str) -> Iterator[Decision]:
    """`used` holds the columns that fill a slot of the samples themselves."""
    vocabulary = vocabulary_of(target)
    headers = [
        pair
        for pair in zip(table.columns, vocabulary.wordings(table), strict=True)
        if pair[0].name not in used
    ]
    # A cheap look at the headers spares most tables the matching against each tab.
    hinted = {phrase.entry.slot for _, wording in headers for phrase in vocabulary.phrases_in(wording.words)}
    hinted |= {slot for column, _ in headers for slot in vocabulary.exact.get(fold(column.name), ())}
    prose = " ".join((context, table.name, *table.by_name))
    for interface in tab_interfaces(target):
        known = vocabulary.environments[interface.name]
        needs = [set(each.split()) for each in listed(known.tab.get("for", ""))]
        is_named = needs and _says(prose, ", ".join(known.names))
        if not (is_named or any(each <= hinted for each in needs)):
            continue
        rest = replace(table, columns=tuple(column for column, _ in headers), moved=table.origins)
        filled = _filled(rest, interface, target, context)
        slots = next(
            (each for each in needs if each <= filled.keys()),
            filled.keys() if is_named and len(filled) > 1 else None,
        )
        if slots:
            columns = tuple(name for slot in filled if slot in slots for name in filled[slot])
            yield from _variants(AddTab(interface=interface.name, having=columns), table, target, prose)


def _filled(
    table: Table, interface: Interface, target: Target, context: str
) -> Mapping[str, tuple[str, ...]]:
    """The columns for each of the tab's own slots, if their values fit: a file's name is no URL."""
    engine, tabs = Engine(table, interface, target), tab_interfaces(target)
    shared = {slot for each in target.schema.interfaces.values() if each not in tabs for slot in each.slots}
    steps = (each.action for each in propose_mappings(table, target, context, interface.name))
    return {
        step.slot: step.columns
        for step in steps
        if isinstance(step, Map) and step.slot not in shared and engine.mapped(step).written.any()
    }


def _variants(step: AddTab, table: Table, target: Target, prose: str) -> Iterator[Decision]:
    """The tab itself, or the one that takes its place for some or all samples, as RNA's does for DNA's."""
    steps = [step]
    for name, known in vocabulary_of(target).environments.items():
        if known.tab.get("in_place_of") != step.interface or len(steps) > 1:
            continue
        says, unless = known.tab["says"], known.tab.get("unless", "")
        for column in (
            each for each in table.columns if len(each.values) <= FEW_VALUES and each.name not in step.having
        ):
            if texts := tuple(
                text for text in column.values if _says(text, says) and not _says(text, unless)
            ):
                others = tuple(text for text in column.values if text not in texts)
                steps = [step.model_copy(update={"interface": name, "column": column.name, "values": texts})]
                steps += [step.model_copy(update={"column": column.name, "values": others})] * bool(
                    stated(column) - set(texts)
                )
                break
        else:
            steps = (
                [step.model_copy(update={"interface": name})]
                if _says(prose, says) and not _says(prose, unless)
                else steps
            )
    for each in steps:
        assumption = f"{in_words(step.having, 3)} go there, linked to the samples by name."
        yield decided(
            each.model_copy(update={"assumption": assumption}), "No kind of sample has slots for them."
        )


def _says(text: str, phrases: str) -> bool:
    words = f" {' '.join(plain_words(text))} "
    return any(f" {' '.join(plain_words(each))} " in words for each in listed(phrases))
