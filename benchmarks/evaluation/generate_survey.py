"""Write the inputs, metadata and truth of the survey tasks: `python generate_survey.py [FOLDER]`.

The cohort is synthetic. The truth comes from what each participant "really" answered, before that was
coded, so the reference scripts, which see only the coded files, are an independent check of it.
"""

import csv
import json
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SEED = 20260101
PARTICIPANTS = 160
REFUSED, UNKNOWN, NOT_ASKED = "Refused", "Don't know", "Not applicable"
NO_ANSWER = {-9: REFUSED, -8: UNKNOWN}
QUALIFICATIONS = {
    "Higher degree": "degree",
    "First degree": "degree",
    "Vocational diploma": "school",
    "Upper school certificate": "school",
    "Lower school certificate": "school",
    "No qualification": "none",
}
TENURES = {"Owned outright": 1, "Owned with a mortgage": 1, "Rented privately": 0, "Social housing": 0}
SMOKING = {"Never smoked": "never", "Stopped": "former", "Occasionally": "current", "Daily": "current"}
REGIONS = ("North", "East", "South", "West")
OFTEN = ("Never", "Rarely", "Sometimes", "Often", "Always")
FEELINGS = ("cheerful", "worthless", "rested", "close to others", "under strain", "hopeful")
NEGATIVE_FEELINGS = ("worthless", "under strain")
KILOGRAMS = {"Kilograms": 1, "Pounds": 0.45359237}
PERIODS = {1: ("week", 52), 2: ("month", 12), 3: ("year", 1)}

Row = dict[str, Any]
Cohort = dict[str, dict[int, Row]]
"""By participant and wave, the answers in words."""


@dataclass
class Variable:
    label: str
    categories: Iterable[str] = ()
    missing: dict[int, str] = field(default_factory=lambda: NO_ANSWER)

    @property
    def labels(self) -> dict[int, str]:
        return dict(enumerate(self.categories, 1)) | self.missing

    def code(self, answer: Any) -> Any:
        return {label: code for code, label in self.labels.items()}.get(answer, answer)


def questionnaire(wave: int) -> dict[str, Variable]:
    shared = {
        "region": Variable("Region of residence", REGIONS),
        "income": Variable(f"Net income per {PERIODS[wave][0]}"),
    }
    first = {
        "qual": Variable("Highest qualification", QUALIFICATIONS),
        "tenure": Variable("Housing tenure", TENURES),
        "hours": Variable("Hours worked per week", missing={98: UNKNOWN, 99: REFUSED}),
        "balance": Variable("Bank balance", missing={999998: UNKNOWN, 999999: REFUSED}),
        "smoke": Variable("Smoking", SMOKING),
        "cigs": Variable("Cigarettes a day, asked of smokers", missing=NO_ANSWER | {-1: NOT_ASKED}),
    } | {f"wb{item}": Variable(f"How often felt {word}", OFTEN) for item, word in enumerate(FEELINGS, 1)}
    second = {
        "smoke": Variable("Smoking", list(SMOKING)[::-1]),
        "height": Variable("Height in centimetres"),
        "weight": Variable("Weight"),
        "wtunit": Variable("Unit of weight", KILOGRAMS, missing={}),
    }
    return shared | {1: first, 2: second, 3: {}}[wave]


def interview(draw: random.Random, wave: int) -> Row:
    unit = draw.choice(list(KILOGRAMS))
    numbers = {
        "income": 99 if draw.random() < 0.04 else draw.randint(9000, 60000) // PERIODS[wave][1],
        "hours": draw.randint(0, 60),
        "balance": draw.choice([-9, -8, 99]) if draw.random() < 0.08 else draw.randint(-900, 9000),
        "cigs": draw.randint(1, 30),
        "height": draw.randint(152, 196),
        "weight": round(draw.uniform(48, 112) / KILOGRAMS[unit], 1),
    }
    answers = {
        name: draw.choice([REFUSED, UNKNOWN])
        if draw.random() < 0.08
        else numbers[name]
        if name in numbers
        else draw.choice(list(variable.categories))
        for name, variable in questionnaire(wave).items()
    }
    if SMOKING.get(answers.get("smoke")) != "current":
        answers["cigs"] = NOT_ASKED
    return answers | {"wtunit": unit}


def make_cohort() -> Cohort:
    draw = random.Random(SEED)
    cohort = {
        f"S{number}": {wave: interview(draw, wave) for wave in PERIODS if draw.random() < 0.85}
        for number in draw.sample(range(1000, 10000), PARTICIPANTS)
    }
    return {pid: waves for pid, waves in cohort.items() if waves}


def known(answer: Any) -> Any:
    return None if answer in (REFUSED, UNKNOWN, NOT_ASKED) else answer


def education(waves: dict[int, Row]) -> Iterator[Row]:
    if row := waves.get(1):
        yield {"education": QUALIFICATIONS.get(row["qual"]), "owner": TENURES.get(row["tenure"])}


def smoking(waves: dict[int, Row]) -> Iterator[Row]:
    if 1 in waves and 2 in waves:
        yield {f"smoking_w{wave}": SMOKING.get(waves[wave]["smoke"]) for wave in (1, 2)}


def amounts(waves: dict[int, Row]) -> Iterator[Row]:
    if row := waves.get(1):
        yield {name: known(row[name]) for name in ("income", "hours", "balance")}


def cigarettes(waves: dict[int, Row]) -> Iterator[Row]:
    if row := waves.get(1):
        status = SMOKING.get(row["smoke"])
        why = {REFUSED: "refused", UNKNOWN: "unknown"}.get(row["cigs"]) if status else "not asked"
        yield {"cigarettes": 0 if status in ("never", "former") else known(row["cigs"]), "why_missing": why}


def wellbeing(waves: dict[int, Row]) -> Iterator[Row]:
    if row := waves.get(1):
        points = [
            (OFTEN[::-1] if word in NEGATIVE_FEELINGS else OFTEN).index(row[f"wb{item}"]) + 1
            for item, word in enumerate(FEELINGS, 1)
            if known(row[f"wb{item}"])
        ]
        score = 6 * sum(points) / len(points) if len(points) >= 5 else None
        yield {"wellbeing": score, "low_wellbeing": score and int(score < 15)}


def body_mass(waves: dict[int, Row]) -> Iterator[Row]:
    if row := waves.get(2):
        weight, height = known(row["weight"]), known(row["height"])
        bmi = weight and height and weight * KILOGRAMS[row["wtunit"]] / (height / 100) ** 2
        limits = {"underweight": 18.5, "normal": 25, "overweight": 30}
        name = bmi and next((name for name, limit in limits.items() if bmi < limit), "obese")
        yield {"bmi": bmi and round(bmi, 8), "bmi_class": name}


def latest_region(waves: dict[int, Row]) -> Iterator[Row]:
    regions = [row["region"] for row in waves.values() if known(row["region"])]
    yield {"region": regions[-1] if regions else None, "waves": len(waves)}


def incomes(waves: dict[int, Row]) -> Iterator[Row]:
    for wave, row in waves.items():
        yield {"wave": wave, "annual_income": known(row["income"]) and row["income"] * PERIODS[wave][1]}


TASKS: list[tuple[tuple[int, ...], Callable[[dict[int, Row]], Iterator[Row]]]] = [
    ((1,), education),
    ((1, 2), smoking),
    ((1,), amounts),
    ((1,), cigarettes),
    ((1,), wellbeing),
    ((2,), body_mass),
    ((1, 2, 3), latest_region),
    ((1, 2, 3), incomes),
]


def write_table(path: Path, rows: list[Row], delimiter: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), delimiter=delimiter, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_wave(cohort: Cohort, wave: int, path: Path) -> Row:
    """Returns the file's metadata."""
    variables, case = questionnaire(wave), str.upper if wave == 3 else str.lower
    rows = [
        {case("pid"): pid} | {case(name): each.code(waves[wave][name]) for name, each in variables.items()}
        for pid, waves in cohort.items()
        if wave in waves
    ]
    random.Random(SEED + wave).shuffle(rows)
    write_table(path, rows, "\t")
    described = {case("pid"): {"position": 1, "variable_label": "Participant", "type": "string"}}
    for position, (name, variable) in enumerate(variables.items(), 2):
        described[case(name)] = {
            "position": position,
            "variable_label": variable.label,
            "type": "numeric",
            "value_labels": variable.labels,
            "user_missing_values": list(variable.missing),
        }
    info = {"description": f"Wave {wave} of a synthetic cohort", "synthetic": True, "rows": len(rows)}
    return {"file_info": info, "variables": described}


def generate(root: Path) -> None:
    cohort = make_cohort()
    for number, (waves, derive) in enumerate(TASKS, 1):
        task = root / f"task{number}"
        paths = {wave: task / "data" / "input" / f"wave{wave}.tab" for wave in waves}
        metadata = {path.name: write_wave(cohort, wave, path) for wave, path in paths.items()}
        (task / "metadata.json").write_text(json.dumps(metadata, indent=1) + "\n", encoding="utf-8")
        truth = [{"pid": pid} | row for pid, answers in cohort.items() for row in derive(answers)]
        write_table(task / "data" / "output" / "output.csv", truth, ",")


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("survey"))
