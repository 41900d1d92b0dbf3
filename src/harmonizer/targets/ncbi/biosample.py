"""BioSample's sheets: a file for each package, in NCBI's formats."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import as_text
from harmonizer.report.companion import column_names
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import Family
from harmonizer.schema import Interface, Value
from harmonizer.targets.insdc.definitions import CONTROL_TERM, Definitions, Package
from harmonizer.targets.insdc.samples import Sample, custom_fields, is_missing_term, label_of, samples_of
from harmonizer.targets.insdc.schema import choice_for, slot_of
from harmonizer.targets.insdc.spelling import as_ascii, as_tsv, plain_unit, split_country
from harmonizer.targets.ncbi.schema import null_words, package_for
from harmonizer.values.gazetteer import fold_name

FIRST = ("sample_name", "sample_title", "bioproject_accession", "organism")
NOT_TELLING = (*FIRST[:3], "description")
"""NCBI refuses samples that differ only in these."""
REPLICATE = "replicate_number"
AS_REPORTED = "_as_reported"
_FOR_SRA = ("read_file", "read_file_2", "library_", "instrument_model", "design_description")


@dataclass(frozen=True)
class Record:
    sample: Sample
    package: Package
    cells: dict[str, str]


@remembered
def records_of(state: State) -> list[Record]:
    """The rows of all sheets. Those that NCBI could not tell apart are numbered."""
    samples, definitions = samples_of(state), state.target.definitions
    packages = {each.row: package_for(definitions, each.interface.name, each.analyses) for each in samples}
    # A control whose analysis is not given goes with most samples.
    usual = Counter(packages[each.row].name for each in samples if not each.control).most_common(1)
    main = next((each for each in packages.values() if usual and each.name == usual[0][0]), None)
    found = []
    for sample in samples:
        package = main if main and sample.control and not any(sample.analyses) else packages[sample.row]
        cells = {name: as_ascii(text) for name, text in _cells(sample, package, state) if text}
        found.append(Record(sample, package, cells))
    alike: dict[object, list[Record]] = {}
    for each in found:
        alike.setdefault(
            frozenset(item for item in each.cells.items() if item[0] not in NOT_TELLING), []
        ).append(each)
    for group in (each for each in alike.values() if len(each) > 1):
        for number, record in enumerate(group, start=1):
            record.cells[REPLICATE] = str(number)
    return found


def _cells(sample: Sample, package: Package, state: State) -> Iterator[tuple[str, str]]:
    values, title = sample.values, as_text(sample.values.get("sample_title"))
    yield from zip(FIRST, (sample.name, title, sample.registered.bioproject, sample.organism[0]), strict=True)
    if sample.control:
        yield from (
            (name, CONTROL_TERM if CONTROL_TERM in null_words(name) else "not applicable")
            for name in package.mandatory
        )
        yield (
            {"negative": "neg_cont_type", "positive": "pos_cont_type"}.get(sample.control, "control_type"),
            f"{sample.control} control",
        )
    if package.either:
        yield "isolation_source", "control sample" if sample.control else label_of(values.get("env_medium"))
    for slot, value in values.items():
        if slot != "sample_title" and not slot.startswith(_FOR_SRA):
            yield _attribute(state, package.name, sample.interface, slot, value)
    custom = _custom_names(state)
    for header, text in sample.others.items():
        name, unit = custom[header]
        yield name, f"{text} {unit}".strip()


@remembered
def _attribute(
    state: State, package_name: str, interface: Interface, slot: str, value: Value
) -> tuple[str, str]:
    """A value under NCBI's attribute or, if that would not take it, under a custom one."""
    definitions: Definitions = state.target.definitions
    package = next(each for each in definitions.packages.values() if each.name == package_name)
    name = _attributes(state).get(slot, slot)
    if is_missing_term(value):
        return name, as_text(value) * (name in package.mandatory)
    text = _formatted(state, interface, slot, value)
    if choices := definitions.field(name, package).choices:
        return (name, chosen) if (chosen := choice_for(text, choices)) else (name + AS_REPORTED, text)
    is_taken = slot not in _attributes(state) and fold_name(name) in definitions.reserved
    return name + AS_REPORTED * is_taken, text


def _formatted(state: State, interface: Interface, slot: str, value: Value) -> str:
    rule, text = state.target.rule(interface, interface.slots[slot]), as_text(value)
    if rule.kind == "coordinates":
        north, east = text.split()
        return f"{north.lstrip('-')} {'NS'[north[0] == '-']} {east.lstrip('-')} {'EW'[east[0] == '-']}"
    if rule.kind == "place":
        return ": ".join(filter(None, split_country(text, state.target.definitions.countries)))
    if rule.kind in ("number", "interval"):
        return f"{text.replace(' - ', '-')} {plain_unit(rule.unit)}".strip()
    if rule.kind == "quantity" and (unit := text.rpartition(" ")[2]) in interface.slots[slot].storage_units:
        return f"{text.removesuffix(unit)}{plain_unit(unit)}".strip()
    if rule.kind == "date":
        return text.replace(" to ", "/")
    return (
        label_of(value) if slot == "host_taxid" else text.replace("; ", "|") if rule.kind == "term" else text
    )


@remembered
def _attributes(state: State) -> dict[str, str]:
    """The attribute for each slot that has one. One of the slot's own name comes first."""
    packages = state.target.definitions.packages.values()
    known = sorted(
        {name for each in packages for name in (*each.mandatory, *each.optional)},
        key=lambda name: (slot_of(name) == name, name),
    )
    return {slot: name for name in known if (slot := slot_of(name))} | {
        "host_taxid": "host",
        "sample_description": "description",
        "project_name": "project_name",
    }


@remembered
def _custom_names(state: State) -> dict[str, tuple[str, str]]:
    """For each header, a name that NCBI takes for none of its own, and the unit of its numbers."""
    fields = custom_fields(state)
    taken = {
        *state.target.definitions.reserved,
        *map(fold_name, (*FIRST, REPLICATE, "control_type", *state.slots)),
    }
    plain = (
        name + AS_REPORTED * (fold_name(name) in taken)
        for name in column_names(each.header for each in fields)
    )
    return {
        each.header: (name, plain_unit(each.unit) * (each.data_type == "numeric"))
        for each, name in zip(fields, column_names(plain), strict=True)
    }


def _sheets(context: ExportContext) -> Mapping[str, Callable[[], str]]:
    by_package: dict[str, list[Record]] = {}
    for each in records_of(context.state):
        by_package.setdefault(each.package.name, []).append(each)
    return {name: partial(_sheet, records) for name, records in by_package.items()}


def _sheet(records: list[Record]) -> str:
    package = records[0].package
    starred, used = (
        (FIRST[0], FIRST[3], *package.mandatory),
        dict.fromkeys(name for each in records for name in each.cells),
    )
    names = list(
        dict.fromkeys(
            [*FIRST, *package.mandatory, *sorted(used, key=lambda name: name not in package.optional)]
        )
    )
    header = ["*" * (name in starred) + name for name in names]
    return as_tsv([header, *([each.cells.get(name, "") for name in names] for each in records)])


BIOSAMPLE = Family(_sheets)
