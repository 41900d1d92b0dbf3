"""Data-preparation tasks, in the layout of UCL-ARC/epidemiology-llm-data-tasks."""

import filecmp
import json
import re
import shutil
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from harmonizer.agent.conversation import FINISHED, Ending
from harmonizer.errors import HarmonizerError, NotFound, UnreadableInput
from harmonizer.evaluation.compare import compare_tables
from harmonizer.evaluation.documents import OUTPUT, TRACE, files_under, fingerprint, read_document, validated
from harmonizer.evaluation.tasks.base import Contestant, Score, Task
from harmonizer.evaluation.tasks.script_agent import ask_model
from harmonizer.evaluation.tasks.scripts import INPUTS, RESULT, SCRIPTS, Bench, result_in, run_script

TASK_FILE = "task.yml"
PROMPTS_FILE = "tasks.yml"
TRUTH = Path("data", "output", "output.csv")
REFERENCES = {"python": "pytruth.py", "r": "rtruth.R"}
REPLAY_SECONDS = 600


class Description(BaseModel):
    task_id: int | str | None = None
    task_type: str | int
    name: str = ""
    additional_requirements: str | None = None
    additional_requirements_lite: str | None = None
    override: str | dict[str, Any] | None = None
    """A prompt to use in place of that of the task's type."""
    key: list[str] = []
    """The truth's columns that identify a row. By default they are inferred."""


class Template(BaseModel):
    task_type: str | int
    prompt: str


class PreparationTask(Task):
    kind = "preparation"
    baselines = ("reference", "empty")
    data_files = (RESULT.name,)

    def __init__(self, folder: Path, use_overrides: bool = False, use_lite: bool = False) -> None:
        self.description = read_document(folder / TASK_FILE, Description)
        super().__init__(folder, str(self.description.task_type))
        self.use_overrides, self.use_lite = use_overrides, use_lite
        for needed in (INPUTS, TRUTH):
            if not (folder / needed).exists():
                raise NotFound(
                    f"The task {folder} has no {needed}. Add it, or leave the task out with --task."
                )

    def prompt(self) -> str:
        task = self.description
        override = task.override.get("prompt") if isinstance(task.override, dict) else task.override
        template = override if self.use_overrides and override else self._template()
        lite = task.additional_requirements_lite if self.use_lite else None
        fields = {
            "metadata": json.dumps(read_document(self.folder / "metadata.json", dict), ensure_ascii=False),
            "additional_requirements": lite or task.additional_requirements or "",
        }
        # Avoid `format`, because prompts hold braces of their own.
        return re.sub(r"\{(metadata|additional_requirements)\}", lambda found: fields[found[1]], template)

    def reference(self, language: str) -> Path | None:
        """Find the task's reference script, preferring the given language."""
        names = (REFERENCES[language], *REFERENCES.values())
        return next((self.folder / name for name in names if (self.folder / name).is_file()), None)

    def fingerprint(self) -> str:
        return fingerprint([self.folder / INPUTS], self.prompt())

    def attempt(self, contestant: Contestant, workspace: Path, kept: Path) -> Ending:
        self._stage(workspace)
        ending = FINISHED
        if contestant.provider:
            bench = Bench(workspace, kept / SCRIPTS, contestant.language, contestant.script_seconds)
            ending = ask_model(contestant.provider, contestant, self.prompt(), bench, kept / TRACE)
        elif contestant.baseline == "reference" and (script := self.reference(contestant.language)):
            language = next(name for name, file in REFERENCES.items() if file == script.name)
            # A reference script writes the truth's file, where a contestant writes the result.
            code = script.read_text("utf-8").replace(f"/{TRUTH.name}", f"/{RESULT.name}")
            ending = Ending("finished", Bench(workspace, kept / SCRIPTS, language, REPLAY_SECONDS).run(code))
        _collect(workspace, kept / OUTPUT)
        return ending

    def replay(self, kept: Path, workspace: Path, output: Path) -> None:
        self._stage(workspace)
        for script in sorted((kept / SCRIPTS).glob("*")):
            run_script(script, workspace, REPLAY_SECONDS)
        _collect(workspace, output)

    def score(self, output: Path, by_model: bool) -> Score:
        names = ("yield", "correctness", "completeness", "complete_tasks")
        nothing = Score(shares=dict.fromkeys(names, (0, 1)))
        truth, result = self.folder / TRUTH, output / RESULT.name
        if not result.is_file():
            return nothing
        try:
            found = compare_tables(truth, result, self.description.key)
        except UnreadableInput as error:
            compare_tables(truth, truth, self.description.key)  # Raises if the fault is the truth's.
            return nothing.model_copy(update={"notes": [str(error)]})
        values = (found.yield_, found.correctness, found.completeness, float(found.yield_ == 1))
        notes = [
            f"{each.truth}: {each.diagnosis or ('differs' if each.prediction else 'is missing')}"
            for each in found.columns
            if not each.correct
        ]
        if (rows := found.rows).f1 < 1:
            notes.append(f"{rows.matched} of {rows.truth} rows were found among {rows.prediction}")
        shares = {name: (value, 1.0) for name, value in zip(names, values, strict=True)}
        return Score(score=found.yield_, shares=shares, notes=notes)

    def _stage(self, workspace: Path) -> None:
        shutil.copytree(self.folder / INPUTS, workspace / INPUTS)
        shutil.copyfile(self.folder / "metadata.json", workspace / "metadata.json")
        (workspace / RESULT).parent.mkdir()
        for file in files_under(workspace / INPUTS):
            if filecmp.cmp(file, self.folder / TRUTH, shallow=False):
                raise HarmonizerError(f"The input {file.name} of {self.folder} is its truth. Remove it.")

    def _template(self) -> str:
        paths = [parent / PROMPTS_FILE for parent in self.folder.resolve().parents[:3]]
        if not (path := next(filter(Path.is_file, paths), None)):
            raise NotFound(f"There is no {PROMPTS_FILE} in the folders above {self.folder}. Add one.")
        listed: Any = read_document(path, object)
        if isinstance(listed, dict):
            listed = next((each for each in listed.values() if isinstance(each, list)), [listed])
        for template in validated(listed, list[Template], str(path)):
            if str(template.task_type) == str(self.description.task_type):
                return template.prompt
        raise NotFound(f"{path} has no prompt for the task type {self.description.task_type!r}. Add one.")


def _collect(workspace: Path, output: Path) -> None:
    if result := result_in(workspace):
        output.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(result, output / RESULT.name)
