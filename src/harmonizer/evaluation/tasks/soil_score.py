"""Score a soil-moisture package: the curator's decision and locations, and the readings."""

import math
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel

from harmonizer.errors import UnreadableInput
from harmonizer.evaluation.cases import BUNDLE, LOCATIONS, READINGS, SOIL, Case
from harmonizer.evaluation.compare import Ladder, compare_tables
from harmonizer.evaluation.compare.ladder import VARIABLES
from harmonizer.evaluation.documents import read_document
from harmonizer.evaluation.tasks.base import Score
from harmonizer.evaluation.tasks.bundles import BUNDLE_FILE, Bundle, bundle_agreement
from harmonizer.evaluation.tasks.outputs import read_output
from harmonizer.settings import load_settings
from harmonizer.targets import load_target

SENTINELS = (-99999, -9999, -7999, 9999)
SOLVED = 0.99
SAME_PLACE_DEGREES = 1e-4
DECISION_WEIGHT, PLACES_WEIGHT = 0.30, 0.10

Points = list[tuple[float, float]]


class Report(BaseModel):
    placeholders: list[dict[str, Any]] = []


def score_curator(case: Case, folder: Path, output: Path) -> Score:
    """Score a curator's bundle, as a weighted mean of the parts for which the case has a truth."""
    result = Score()
    bundle = read_output(output / BUNDLE_FILE, Bundle, result.notes)
    parts = {"decisions": (_score_decision(case, bundle, result), DECISION_WEIGHT)}
    if (placed := _score_locations(folder, bundle.points, result)) is not None:
        parts["locations"] = placed, PLACES_WEIGHT
    if (folder / BUNDLE).is_file():
        parts |= bundle_agreement(read_document(folder / BUNDLE, Bundle), bundle)
    result.shares = {name: (value, 1) for name, (value, _) in parts.items()}
    if bundle.curator_decision:
        weighed = sum(value * weight for value, weight in parts.values())
        result.score = weighed / sum(weight for _, weight in parts.values())
    return result


def score_package(case: Case, folder: Path, output: Path, by_model: bool, with_curator: bool) -> Score:
    """Score a package by the F1 over readings or, where the case has none, by its decision."""
    result = Score()
    if with_curator:
        result.score = _score_decision(case, read_output(output / BUNDLE_FILE, Bundle, result.notes), result)
    # Without a model, the right answer to what needs judgement is a question.
    is_counted = by_model or not case.needs_judgement
    if (folder / READINGS).is_file():
        ladder = _ladder(folder / READINGS, output / "harmonized.csv", result.notes)
        result.score = ladder.sites_reconciled.f1
        figures = {"f1": result.score, "solved": result.score >= SOLVED} | ladder.levels
        result.shares |= {name: (float(value), 1) for name, value in figures.items() if is_counted}
        questions = read_output(output / "curation_report.json", Report, result.notes).placeholders
        is_asked = any(each.get("outcome") != "resolved" for each in questions)
        result.counts["silent"] = result.score < SOLVED and not is_asked
        if result.score < SOLVED:
            result.notes += _diagnosis(ladder)
    if is_counted or not (folder / READINGS).is_file():
        _score_locations(folder, _points(output / "locations.csv"), result)
    return result


def _score_decision(case: Case, bundle: Bundle, result: Score) -> float:
    """Score the decision to include or exclude. Asking for a review counts as including."""
    decision = bundle.curator_decision
    is_right = float(decision is not None and (decision == "EXCLUDE") != case.include)
    result.shares["decisions"] = is_right, 1
    result.notes += [] if is_right else [f"The decision, {decision}, is wrong."]
    return is_right


def _score_locations(folder: Path, written: Points, result: Score) -> float | None:
    if not (wanted := _points(folder / LOCATIONS)):
        return None
    strays = [point for point in written if min(math.dist(point, at) for at in wanted) >= SAME_PLACE_DEGREES]
    is_right = float(bool(written) and not strays)
    result.shares["locations"] = is_right, 1
    result.notes += (
        [] if is_right else [f"{len(written) - len(strays)} of {len(written)} sites are in place."]
    )
    return is_right


def _points(path: Path) -> Points:
    try:
        table = pd.read_csv(path, usecols=["latitude", "longitude"], encoding_errors="replace")
    except (OSError, ValueError):
        return []
    table = table.apply(pd.to_numeric, errors="coerce").dropna()
    return list(zip(table["latitude"], table["longitude"], strict=True))


def _ladder(expected: Path, written: Path, notes: list[str]) -> Ladder:
    """Compare the readings, ignoring sentinels and impossible values that were left in the truth."""
    truth = pd.read_csv(expected, dtype=str, keep_default_na=False)
    slots = next(iter(load_target(SOIL, load_settings()).schema.interfaces.values())).slots
    for name in truth.columns.intersection(list(VARIABLES)):
        numbers, slot = pd.to_numeric(truth[name], errors="coerce"), slots[name]
        is_impossible = (numbers < slot.minimum) | (numbers > slot.maximum) | numbers.isin(SENTINELS)
        truth.loc[is_impossible, name] = ""
    try:
        ladder = compare_tables(truth, written if written.is_file() else pd.DataFrame()).ladder
    except UnreadableInput as error:
        notes.append(str(error))
        ladder = compare_tables(truth, pd.DataFrame()).ladder
    if ladder is None:
        raise UnreadableInput(f"{expected} lacks the columns of a soil-moisture table.")
    return ladder


def _diagnosis(ladder: Ladder) -> list[str]:
    found = ladder.sites_reconciled
    notes = [f"{found.matched} of {found.truth} readings were found among {found.prediction}."]
    notes += [f"{name} is {factor:g} times too large." for name, factor in ladder.unit_factors.items()]
    return notes + ([f"Times are {ladder.time_shift_hours:+g} h off."] if ladder.time_shift_hours else [])
