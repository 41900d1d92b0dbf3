"""Whether confidence means what it says: how often the first answer is right, by its confidence.

python benchmarks/calibration.py CORPUS
"""

import argparse
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from harmonizer.prepass.matching import propose_mappings
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings
from harmonizer.tables import ReadOptions, read_tables
from harmonizer.targets import load_target

EDGES = (0, 0.39, 0.55, 0.72, 0.85, 0.95, 1.01)


class Answer(NamedTuple):
    kind: str
    confidence: float
    right: bool


def answers(folder: Path, target: Target) -> Iterator[Answer]:
    case = json.loads((folder / "case.json").read_text(encoding="utf-8"))
    labels = {" ".join(header.split()): slots for header, slots in case["columns"].items()}
    tables = read_tables(next(folder.glob("input.*")), ReadOptions(sheet=case.get("sheet")))
    table = max(tables, key=lambda each: len(labels.keys() & each.by_name))
    interface, *decisions = propose_mappings(table, target, case.get("context", ""), None)
    yield Answer("interface", interface.confidence or 0, interface.candidates[0].value in case["interfaces"])
    by_subject = {subjects.column(header): slots for header, slots in labels.items()}
    for decision in decisions:
        action = decision.action
        if isinstance(action, Map) and not action.shared:
            for slots in (labels[column] for column in action.columns if column in labels):
                yield Answer("column", decision.confidence or 0, action.slot in slots)
        elif isinstance(action, Refusal) and (slots := by_subject.get(action.subject)) is not None:
            if decision.candidates:
                yield Answer("column", decision.confidence or 0, decision.candidates[0].value in slots)
            else:
                yield Answer("no slot", 0, not slots or None in slots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds sheets/")
    cases = sorted(parser.parse_args().corpus.glob("sheets/*/case.json"))
    if not cases:
        parser.error("there is no sheets/*/case.json in that folder")
    target = load_target("nmdc", Settings())
    found = [answer for case in cases for answer in answers(case.parent, target)]

    print("| Answer | Confidence | Count | Mean confidence | Right |")
    print("|---|---|---|---|---|")
    for kind in ("column", "interface"):
        for low, high in pairwise(EDGES):
            if band := [each for each in found if each.kind == kind and low <= each.confidence < high]:
                stated, right = mean(each.confidence for each in band), mean(each.right for each in band)
                print(
                    f"| {kind} | {low:.2f} to {min(high, 1):.2f} | {len(band)} | {stated:.2f} | {right:.2f} |"
                )
    dismissed = [each.right for each in found if each.kind == "no slot"]
    print(
        f"\n{len(cases)} sheets. Of {len(dismissed)} columns said to fit no slot, {sum(dismissed)} need none."
    )


if __name__ == "__main__":
    main()
