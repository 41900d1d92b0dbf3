"""A job's samples and controls, one by one, as both archives need them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from harmonizer.ledger.accessions import accessions_of
from harmonizer.ledger.samples import row_names
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import Output, as_text
from harmonizer.recipe.steps import Map, Registered
from harmonizer.recipe.steps.samples import CONTROL
from harmonizer.report.companion import Field, companion_columns, description_of, field_of
from harmonizer.schema import Interface, Value
from harmonizer.targets.insdc.definitions import MISSING_TERMS, names
from harmonizer.targets.mixs.terms import TRIAD
from harmonizer.values.markers import control_sign

_TERM = re.compile(r"(.*) \[(\w+):(\d+)\]")
_POSITIVE = re.compile(r"(?i)mock|zymo|synthetic|(?<![a-z])pos|^pc(?![a-z])|(?-i:Pos)|standard")
_NEGATIVE = re.compile(r"(?i)blan[kc]|blk|neg|ntc|ebc|template|h2o|water|kit|probe|^(nc|eb)(?![a-z])")
OF_CONTROLS = (
    *("analysis_type", "project_name", "bioproject_accession", "biosample_accession", "sample_title"),
    *("read_file", "read_file_2", "library_id", "library_strategy", "library_source", "library_selection"),
    *("instrument_model", "design_description", "collection_date"),
)
"""The slots that hold for a control too. Its date must be its own."""


@dataclass(frozen=True)
class Sample:
    row: int
    """In the shaped table."""
    name: str
    interface: Interface
    values: Mapping[str, Value]
    """By slot. A missing-value term stands as text."""
    organism: tuple[str, str]
    """Its name and its id in NCBI's taxonomy."""
    registered: Registered
    control: str = ""
    """`negative`, `positive` or `unspecified`, if it is a control."""
    others: Mapping[str, str] = field(default_factory=dict)
    """Its texts that no slot takes, by header. They go along as custom attributes."""

    @property
    def analyses(self) -> Sequence[str]:
        return as_text(self.values.get("analysis_type")).split("; ")


@remembered
def samples_of(state: State) -> list[Sample]:
    """In the order of the sheet."""
    found, others = list(_controls(state)), custom_fields(state)
    held_back = [each.name for each in companion_columns(state) if not description_of(each, state).publish]
    for key, output in state.sample_outputs.items():
        feeding = {each.name: slot for slot, column in output.columns.items() for each in column.sources}
        private = {feeding[name] for name in held_back if name in feeding} - _required(output)
        for row, stated in zip(state.allotment.rows[key].tolist(), _rows(output), strict=True):
            values = {slot: value for slot, value in stated.items() if slot not in private}
            organism = values.pop("organism", None) or _organism(
                state, output.interface.name, *map(values.get, reversed(TRIAD))
            )
            texts = {
                each.header: text
                for each in others
                if (text := each.texts[row]) and feeding.get(each.header) not in stated
            }
            name = as_text(values.pop("samp_name", None))
            found.append(
                Sample(
                    row,
                    name,
                    output.interface,
                    values,
                    _taxon(organism),
                    _registered(state, name, values),
                    "",
                    texts,
                )
            )
    return sorted(found, key=lambda each: each.row)


@remembered
def custom_fields(state: State) -> list[Field]:
    """The columns with no slot that are not held back, with a text for each row of the shaped table."""
    described = ((each, description_of(each, state)) for each in companion_columns(state))
    return [field_of(column, step) for column, step in described if step.publish]


def label_of(term: Value | None) -> str:
    """
    >>> label_of("Zea mays [NCBITaxon:4577]"), label_of("Abies grandis")
    ('Zea mays', 'Abies grandis')
    """
    return found[1] if (found := _TERM.fullmatch(as_text(term))) else as_text(term)


def is_missing_term(value: Value | None) -> bool:
    return as_text(value) in MISSING_TERMS


def _required(output: Output) -> set[str]:
    return {name for name, slot in output.interface.slots.items() if slot.required}


def _rows(output: Output) -> Iterator[dict[str, Value]]:
    columns = [[each.stated[code] for code in each.codes.tolist()] for each in output.columns.values()]
    for cells in zip(*columns, strict=True) if columns else [()] * output.row_count:
        yield {slot: value for slot, value in zip(output.columns, cells, strict=True) if value is not None}


def _controls(state: State) -> Iterator[Sample]:
    parts = [rows for step, rows in state.allotment.left_out.items() if step.reason == CONTROL]
    if not parts:
        return
    engine, controls = state.allotment.absent, set(np.concatenate(parts).tolist())
    steps = [
        each for each in state.steps_in(state.key) if each.slot in OF_CONTROLS and not engine.misfit(each)
    ]
    output = engine.run(each for each in steps if each.slot != "collection_date" or isinstance(each, Map))
    for row, values in zip(np.flatnonzero(~state.allotment.kept).tolist(), _rows(output), strict=True):
        if row in controls:
            name = row_names(state)[row]
            kind = _kind_of_control(
                [name, *(text for each in state.table.columns if control_sign(text := each.text(row)))]
            )
            organism = _term(state, "synthetic metagenome" if kind == "positive" else "metagenome")
            values = {slot: value for slot, value in values.items() if not is_missing_term(value)}
            yield Sample(
                row, name, state.interface, values, _taxon(organism), _registered(state, name, values), kind
            )


def _kind_of_control(signs: Sequence[str]) -> str:
    """
    >>> [_kind_of_control([each]) for each in ("Zy-Mock_1", "PCR_blank", "Control 2", "Mock blank")]
    ['positive', 'negative', 'unspecified', 'unspecified']
    """
    is_positive, is_negative = (any(map(each.search, signs)) for each in (_POSITIVE, _NEGATIVE))
    return "unspecified" if is_positive == is_negative else "positive" if is_positive else "negative"


def _registered(state: State, name: str, values: dict[str, Value]) -> Registered:
    """A sample's accessions, from a report or else from its row, out of which they are taken."""
    biosample, bioproject = (
        as_text(values.pop(f"{each}_accession", None)) for each in ("biosample", "bioproject")
    )
    known = _accessions(state).get(name) or Registered(sample=name)
    return Registered(
        sample=name,
        biosample=known.biosample or biosample,
        runs=known.runs,
        bioproject=known.bioproject or bioproject,
    )


_accessions = remembered(accessions_of)


@remembered
def _organism(state: State, interface: str, medium: Value | None, *scales: Value | None) -> str:
    choices = names()["organisms"].get(interface, {"metagenome": ""})
    for text in (label_of(medium), "; ".join(map(label_of, (medium, *scales)))):
        fitting = [name for name, pattern in choices.items() if pattern and re.search(pattern, text)]
        if fitting:
            return _term(state, fitting[0])
    return _term(state, list(choices)[-1])


@remembered
def _term(state: State, name: str) -> str:
    return str(next(term for _, term in state.target.terms.labelled([name], ("NCBITaxon",))))


def _taxon(term: Value) -> tuple[str, str]:
    found = _TERM.fullmatch(as_text(term))
    assert found is not None
    return found[1], found[3]
