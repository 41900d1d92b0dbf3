"""A labelled case: a folder with `case.json`, and a sheet `input.*` or a package `raw/`."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.evaluation.documents import read_document

CASE_FILE = "case.json"
READINGS, LOCATIONS, BUNDLE = "expected.csv", "expected_locations.csv", "expected_bundle.json"
ANSWER_FILES = (CASE_FILE, READINGS, LOCATIONS, BUNDLE)
SOIL = "soil-moisture"
FLAGS = ("--map", "--set", "--answer", "--interface")


class Briefing(BaseModel):
    """All that a contestant is told about a case, besides its files."""

    context: str | None = None
    sheet: str | None = None
    timezone: str | None = None
    options: list[str] = []
    """Flags of `harmonizer run`, each followed by its value."""

    def flagged(self, flag: str) -> list[str]:
        return [
            value for name, value in zip(self.options[::2], self.options[1::2], strict=True) if name == flag
        ]


class Cell(BaseModel):
    row: int
    slot: str
    expected: Any = None


class Case(Briefing):
    index: int | None = None
    identifier: str | None = None
    doi: str | None = None
    cluster: str | None = None
    include: bool = True
    needs_judgement: bool = False
    rows: int | None = None
    interfaces: list[str] = []
    columns: dict[str, list[str | None]] = {}
    cells: list[Cell] = []

    def briefing(self) -> Briefing:
        return Briefing(**self.model_dump(include=set(Briefing.model_fields)))


def load_case(folder: Path) -> Case:
    case = read_document(folder / CASE_FILE, Case)
    if len(case.options) % 2 or not set(case.options[::2]) <= set(FLAGS):
        raise UnreadableInput(f"In {folder / CASE_FILE}, options must pair {', '.join(FLAGS)} with values.")
    return case


def is_package(folder: Path) -> bool:
    return (folder / "raw").is_dir()


def case_input(folder: Path) -> Path:
    if found := folder / "raw" if is_package(folder) else min(folder.glob("input.*"), default=None):
        return found
    raise NotFound(f"The case {folder} has neither a file input.* nor a folder raw.")
