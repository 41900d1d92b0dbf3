"""Score a harmonized sample sheet against the labels of its case."""

import csv
import json
import math
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel, RootModel

from harmonizer.evaluation.cases import Case
from harmonizer.evaluation.tasks.base import Score
from harmonizer.evaluation.tasks.outputs import f1, read_output

NUMERAL = re.compile(r"((?<![\w.])-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
CATCH_ALL = "misc_param"
LITERAL = re.compile(r".*(?:_name|_id|_date)")
"""Slots in which `01` is not `1`."""


Row = dict[str, Any]


class Offer(BaseModel):
    slot: str | None = None


class Column(BaseModel):
    proposed_slot: str | None = None
    status: str = ""
    candidates: list[Offer] = []

    @property
    def resolved(self) -> str | None:
        return self.proposed_slot if self.status == "resolved" else None

    @property
    def first_three(self) -> list[str]:
        slots = filter(None, [self.resolved, *(each.slot for each in self.candidates)])
        return list(dict.fromkeys(slots))[:3]


class Draft(BaseModel):
    interface: str | None = None
    columns: dict[str, Column] = {}
    outputs: dict[str, "Draft"] = {}


class Container(RootModel[dict[str, list[dict[str, Any]]]]):
    root: dict[str, list[dict[str, Any]]] = {}


def score_sheet(case: Case, output: Path) -> Score:
    """Score a sheet. The main score is the mean of the columns' F1 and the share of right cells."""
    notes: list[str] = []
    draft = read_output(output / "draft_mapping.json", Draft, notes)
    lists = read_output(output / "mapped_output.json", Container, notes).root
    main = max(lists.values(), key=len, default=[])
    rows = _source_rows(lists, output / "row_map.csv") or main

    columns = {" ".join(header.split()): column for header, column in draft.columns.items()}
    claimed, needed, offered = [], [], []
    for header, slots in case.columns.items():
        column = columns.get(" ".join(header.split()), Column())
        is_right = column.resolved in slots
        is_claimed, is_needed = column.resolved not in (None, CATCH_ALL), bool(slots) and None not in slots
        claimed += [is_right] * is_claimed
        needed += [is_right] * is_needed
        offered += [not set(slots).isdisjoint(column.first_three)] * is_needed
        if (is_claimed or is_needed) and not is_right:
            notes.append(f"The column {header!r} went to {column.resolved}, not to one of {slots}.")

    right_cells = wrong_cells = 0
    cells = [cell for cell in case.cells if cell.row >= len(rows) or rows[cell.row] is not None]
    for cell in cells:
        written = (rows[cell.row] or {}).get(cell.slot) if cell.row < len(rows) else None
        if cell.row < len(rows) and agrees(written, cell.expected, bool(LITERAL.fullmatch(cell.slot))):
            right_cells += 1
        else:
            wrong_cells += written is not None
            notes.append(f"Row {cell.row} has {written!r} as {cell.slot}, not {cell.expected!r}.")

    precision, recall = (fmean(each) if each else 1.0 for each in (claimed, needed))
    parts = [f1(precision * recall, precision, recall) if precision or recall else 0.0]
    parts += [right_cells / len(cells)] if cells else []
    return Score(
        score=fmean(parts) if rows else 0.0,
        shares={
            "interface": (draft.interface in case.interfaces, 1),
            "precision": (sum(claimed), len(claimed)),
            "recall": (sum(needed), len(needed)),
            "top3": (sum(offered), len(offered)),
            "cells": (right_cells, len(cells)),
        },
        counts={
            "wrong_cells": wrong_cells,
            "invalid": sum(
                _count_invalid(lists.get(key, []), each.interface) for key, each in draft.outputs.items()
            )
            if draft.outputs
            else _count_invalid(main, draft.interface),
            "misread": case.rows not in (None, len(rows)),
        },
        notes=notes,
    )


def _source_rows(lists: dict[str, list[Row]], row_map: Path) -> Sequence[Row | None]:
    """Each row of the sheet as it was written, and None for a control. Empty without a usable row map."""
    rows: dict[int, Row | None] = {}
    try:
        for line in csv.DictReader(row_map.read_text(encoding="utf-8").splitlines()):
            left_out: Row | None = None if line["reason"] == "control" else {}
            written = lists[line["output"]][int(line["output_row"])] if line["output"] else left_out
            rows.setdefault(int(line["source_row"]), written)
    except (OSError, ValueError, LookupError, TypeError, csv.Error):
        return []
    return [row for _, row in sorted(rows.items())]


def agrees(written: Any, expected: Any, is_literal: bool = False) -> bool:
    """
    >>> agrees("0.10 - 0.2 m", "0.1-0.2 m"), agrees("10 cm", "10 m"), agrees("01", "1", is_literal=True)
    (True, False, False)
    """
    if written is None or expected is None:
        return written is expected
    if isinstance(written, list) and isinstance(expected, list):
        return len(written) == len(expected) and all(map(agrees, written, expected))
    one, other = str(written), str(expected)
    if one == other or (":" in other and one == f"{other}:00"):
        return True
    ours, theirs = _pieces(one), _pieces(other)
    if is_literal or ours[::2] != theirs[::2]:
        return False
    numbers = zip(map(float, ours[1::2]), map(float, theirs[1::2]), strict=True)
    return all(math.isclose(*pair, rel_tol=1e-6, abs_tol=1e-6) for pair in numbers)


def _pieces(text: str) -> list[str]:
    """Split a text into alternating words and numbers."""
    text = re.sub(r"(\d)\s*-\s*(?=[\d.])", r"\1 to ", text.replace("[ppm]", "mg/kg"))
    return [piece.replace(" ", "") for piece in NUMERAL.split(text)]


def _count_invalid(rows: list[dict[str, Any]], interface: str | None) -> int:
    """Count invalid values by the archive's own JSON Schema, independently of the product's checks."""
    from jsonschema import Draft201909Validator

    definitions = _definitions()
    if interface not in definitions:
        return sum(map(len, rows))
    validator = Draft201909Validator({"$ref": f"#/$defs/{interface}", "$defs": definitions})
    return sum(fault.validator != "required" for row in rows for fault in validator.iter_errors(row))


@cache
def _definitions() -> dict[str, Any]:
    schema = files("nmdc_submission_schema") / "project" / "jsonschema" / "nmdc_submission_schema.schema.json"
    return dict(json.loads(schema.read_bytes())["$defs"])
