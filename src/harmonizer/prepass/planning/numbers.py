"""The reading of numbers: their decimal mark, unit and basis, and the thickness of layers."""

import re

from harmonizer.prepass.planning.draft import MappingDraft, name_words, sample, word_list
from harmonizer.prepass.planning.prose import clauses, holds, stems
from harmonizer.prepass.planning.units import plan_units
from harmonizer.recipe.convert.roles import QUALIFYING, VALUE
from harmonizer.recipe.convert.substances import basis_in, basis_of, is_mass, is_other_mass
from harmonizer.tables import Column, Table
from harmonizer.values import infer_decimal_mark, parse_unit, split_header
from harmonizer.values.scaling import scale_between

_LAYERS = re.compile(
    r"(\d+(?:\.\d+)?)[ -]?([cm]?m|inch)\b(?:[ -](?:depth|soil|thick))? "
    r"(?:interval|increment|layer|slice|section)"
)
_AFTER_UNIT = re.compile(r"(?<=/[lL]|kg|[µμum]M)(?:, and|,| and) ")
_POINTS = {
    "top": r"\b(top|upper)\b",
    "bottom": r"\b(bottom|lower|base)\b",
    "middle": r"\b(mid|middle|midpoint|cent(er|re))\b",
}


def plan_numbers(draft: MappingDraft) -> None:
    columns = [
        column for column, role in zip(draft.columns, draft.roles, strict=True) if role not in QUALIFYING
    ]
    plan_decimal_mark(draft, columns)
    if draft.rule.kind == "measurements":
        plan_names(draft)
    if draft.rule.kind != "number" or draft.rule.unit:
        plan_units(draft, columns)
    _plan_basis(draft, columns)
    if draft.rule.kind == "interval" and len(columns) == 1:
        _plan_layers(draft, columns[0])


def plan_names(draft: MappingDraft) -> None:
    def name(column: Column) -> str:
        if draft.rule.kind == "factors":
            return "" if draft.is_slots_own(column) else column.name
        text = split_header(column.name)[0].replace("_", " ").replace(";", ",").replace("|", " ")
        if draft.is_slots_own(column) and any(not each[0].isdigit() for each in sample(column)):
            return ""
        return " ".join(draft.rule.spellings.get(word, word) for word in text.split())

    if any(names := tuple(map(name, draft.columns))):
        draft.settings["names"] = names


def plan_decimal_mark(draft: MappingDraft, columns: list[Column]) -> None:
    """Set the decimal mark where it matters. A column of decimal points in an ordinary file needs none."""
    texts = [text for column in columns for text in column.values]
    joined = "\n".join(texts)
    of_file = next((column.decimal_mark for column in columns if column.decimal_mark), None)
    mark = infer_decimal_mark(texts[:: len(texts) // (5000 if "," in joined else 100) + 1])
    if mark:
        draft.proven["decimal_mark"] = mark, f"its numbers show that {mark!r} marks decimals"
    if "," in joined:
        draft.settings["decimal_mark"] = mark or of_file
    elif "." in joined and not mark and (marks := _marks_in(draft.table)) == {","}:
        draft.assume("The file has decimal commas, so a point is taken to mark thousands.", decimal_mark=",")
    elif "." in joined and not mark and "," in marks:
        draft.assume("The file has both decimal marks. A point is taken to mark decimals.", decimal_mark=".")


def _marks_in(table: Table) -> set[str]:
    return {column.decimal_mark for column in table.columns if column.decimal_mark}


def _plan_basis(draft: MappingDraft, columns: list[Column]) -> None:
    rule = draft.rule
    if not (rule.bases or len(rule.molar_masses) > 1):
        return
    basis = basis_of(columns, rule)
    # Any unit that is still to be given may turn out to be a mass.
    unit = draft.settings.get("unit") or "mg/L"
    if basis and rule.substance in rule.molar_masses and is_other_mass(unit, basis, rule):
        draft.prove("basis", basis, f"the file says that they are masses of {basis}")
    elif basis:
        draft.settings["basis"] = basis
    elif rule.molar_masses and is_mass(unit):
        _plan_basis_from_prose(draft, columns[0], unit)


def _plan_basis_from_prose(draft: MappingDraft, column: Column, unit: str) -> None:
    """Take the basis from a sentence about the column or its family: "Nutrients are reported as N"."""
    names = [stems(name) for name in (split_header(column.name)[0], draft.slot.title, *draft.rule.mentions)]
    for clause in (part for each in clauses(draft.prose) for part in _AFTER_UNIT.split(each)):
        # "Nitrogen, nitrate" is one name in a header, but a list in a sentence.
        basis = basis_in(clause.replace(",", ";"), draft.rule)
        if is_other_mass(unit, basis, draft.rule) and any(holds(stems(clause), name) for name in names):
            draft.assume(f"{column.name!r} is taken to be a mass of {basis}, from “{clause}”.", basis=basis)
            return


def _plan_layers(draft: MappingDraft, column: Column) -> None:
    """Take the layers' thickness from prose such as "Increment is the bottom of each 10 cm interval"."""
    unit, position = draft.settings.get("unit"), draft.columns.index(column)
    about = [clause for clause in clauses(draft.prose) if holds(word_list(clause), name_words(column))]
    for clause in (column.definition, *about):
        points = [point for point, pattern in _POINTS.items() if re.search(pattern, clause.lower())]
        role = points[0] if len(points) == 1 and draft.roles[position] == VALUE else draft.roles[position]
        layers = _LAYERS.search(clause)
        if unit and layers and role != VALUE and (scale := scale_between(parse_unit(layers[2]) or "", unit)):
            draft.roles = (*draft.roles[:position], role, *draft.roles[position + 1 :])
            assumption = f"{column.name!r} is taken as the {role} of layers {layers[1]} {layers[2]} thick."
            draft.assume(assumption, thickness=scale(float(layers[1])) or None)
            return
