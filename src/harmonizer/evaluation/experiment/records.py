"""The stored record of each run, in `RESULTS/runs/KIND/CONTESTANT/TASK/REPEAT/`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from harmonizer.errors import NotFound
from harmonizer.evaluation.audit import Violation
from harmonizer.evaluation.documents import OUTPUT, checksum, fingerprint, read_document
from harmonizer.evaluation.tasks.base import Kind, Score, Task
from harmonizer.evaluation.tasks.harmonizing import CaseTask
from harmonizer.evaluation.tasks.preparation import PreparationTask
from harmonizer.files import write_atomically

RECORD, SCORE = "run.json", "score.json"
BASELINE_LABELS = {"prepass": "Pre-pass alone", "reference": "Reference scripts", "empty": "No output"}

State = Literal["completed", "no_output", "failed", "violation", "unavailable"]
"""How a run ended. After `unavailable`, a failure of the provider or the tools, it is tried again."""


class Entrant(BaseModel):
    """A row of the leaderboard. Runs are pooled only if all of this is the same."""

    label: str
    is_baseline: bool = False
    settings: dict[str, Any] = {}

    @property
    def id(self) -> str:
        slug = re.sub(r"[^\w.]+", "-", self.label).strip("-.").lower()[:60]
        return f"{slug}-{fingerprint([], self.model_dump())[:6]}"


class Record(BaseModel):
    format_version: Literal[1] = 1
    entrant: Entrant
    kind: Kind
    task: str
    cluster: str
    repeat: int
    task_folder: str
    """Relative to the folder of results, so that both can move together."""
    fingerprint: str = ""
    state: State = "completed"
    message: str = ""
    seconds: float | None = None
    steps: int = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    violations: tuple[Violation, ...] = ()
    checksums: dict[str, str] = {}


@dataclass(frozen=True)
class Run:
    results: Path
    record: Record

    @classmethod
    def new(cls, results: Path, entrant: Entrant, task: Task, repeat: int) -> "Run":
        place = os.path.relpath(task.folder.resolve(), results.resolve())
        names = {"kind": task.kind, "task": task.name, "cluster": task.cluster, "task_folder": place}
        return cls(results, Record.model_validate(names | {"entrant": entrant, "repeat": repeat}))

    @property
    def folder(self) -> Path:
        record = self.record
        return self.results / "runs" / record.kind / record.entrant.id / record.task / str(record.repeat)

    @property
    def title(self) -> str:
        return f"{self.record.entrant.label} on {self.record.task}, run {self.record.repeat}"

    def task(self) -> Task:
        folder = (self.results.resolve() / self.record.task_folder).resolve()
        if not folder.is_dir():
            raise NotFound(f"The task {self.record.task} is no longer in {folder}. Put it back to go on.")
        kind = self.record.kind
        return PreparationTask(folder) if kind == "preparation" else CaseTask(folder, kind)

    def save(self, task: Task) -> None:
        """Write the record. Call this last, because a folder without one counts as an interrupted run."""
        output = self.folder / OUTPUT
        self.record.checksums = checksums(task, output)
        if self.record.violations:
            self.record.state = "violation"
        elif self.record.state == "completed" and not any(output.glob("*")):
            self.record.state = "no_output"
        write_atomically(self.folder / RECORD, self.record.model_dump_json(indent=2) + "\n")

    def score(self) -> Score:
        """Score the run. One that did not complete is scored as if it had written nothing."""
        output, is_completed = self.folder / OUTPUT, self.record.state == "completed"
        if is_completed and (
            gone := [name for name in self.record.checksums if not (output / name).exists()]
        ):
            raise NotFound(f"{output / gone[0]} is gone. `harmonizer eval rebuild` makes it again.")
        by_model = not self.record.entrant.is_baseline
        score = self.task().score(output if is_completed else self.folder / "nothing", by_model)
        write_atomically(self.folder / SCORE, score.model_dump_json(indent=2) + "\n")
        return score

    def kept_score(self) -> Score:
        return read_document(self.folder / SCORE, Score) if (self.folder / SCORE).exists() else self.score()


def checksums(task: Task, output: Path) -> dict[str, str]:
    return {name: checksum(output / name) for name in task.data_files if (output / name).is_file()}


def read_runs(results: Path) -> Iterator[Run]:
    paths = sorted(results.glob(f"runs/*/*/*/*/{RECORD}"))
    if not paths:
        raise NotFound(f"{results} holds no runs. `harmonizer eval run --out {results}` makes them.")
    return (Run(results, read_document(path, Record)) for path in paths)
