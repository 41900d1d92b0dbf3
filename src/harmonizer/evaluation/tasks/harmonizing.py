"""Sheets and soil packages as tasks. Each attempt is a job in a workspace of its own."""

import shutil
from pathlib import Path

from harmonizer.agent.conversation import Ending
from harmonizer.errors import NotFound
from harmonizer.evaluation.cases import case_input, load_case
from harmonizer.evaluation.documents import OUTPUT, TRACE, fingerprint, read_document
from harmonizer.evaluation.folds.definition import Dataset, Fold
from harmonizer.evaluation.folds.work import finish_job, start_job
from harmonizer.evaluation.folds.workspace import Materials, build_workspace
from harmonizer.evaluation.tasks.base import Contestant, Kind, Score, Task
from harmonizer.evaluation.tasks.bundles import BUNDLE_FILE, Bundle
from harmonizer.evaluation.tasks.sheet_score import score_sheet
from harmonizer.evaluation.tasks.soil_score import score_curator, score_package
from harmonizer.files import shipped_folder
from harmonizer.ledger.answers import by_curator
from harmonizer.orchestrator.prompts import SYSTEM_PROMPT
from harmonizer.recipe.file import load_recipe

DATA_FILES: dict[Kind, tuple[str, ...]] = {
    "sheet": ("mapped_output.json",),
    "soil": ("harmonized.csv", "locations.csv"),
    "soil-curator": ("locations.csv",),
    "soil-harmonizer": ("harmonized.csv", "locations.csv"),
}
CURATOR_ONLY = (
    "Act as the curator alone: settle whether the package belongs, what each file holds and where its sites "
    "are. Refuse every other placeholder."
)


class CaseTask(Task):
    baselines = ("prepass",)

    def __init__(
        self,
        folder: Path,
        kind: Kind,
        fold: Fold | None = None,
        cases: tuple[Path, ...] = (),
        bundle: Path | None = None,
        skills: Path | None = None,
    ) -> None:
        """`cases` are the folders of the others that the `fold` holds out."""
        self.kind, self.data_files, self.case, self.bundle = kind, DATA_FILES[kind], load_case(folder), bundle
        alone = Dataset(name=folder.name, cluster=self.case.cluster)
        self.fold = fold or Fold(alone, (alone,))
        super().__init__(folder, self.fold.target.group)
        self.materials = Materials(
            inputs=case_input(folder),
            is_package=kind != "sheet",
            briefing=self.case.briefing(),
            cases=tuple(dict.fromkeys((folder, *cases))),
            skills=skills or shipped_folder("skills"),
        )

    def fingerprint(self) -> str:
        given = [case_input(self.folder), *filter(None, [self.bundle])]
        return fingerprint(given, self.case.briefing(), [each.name for each in self.fold.held_out])

    def attempt(self, contestant: Contestant, workspace: Path, kept: Path) -> Ending:
        build_workspace(self.fold, self.materials, workspace)
        job = start_job(workspace)
        if self.bundle:
            shutil.copyfile(self.bundle, workspace / BUNDLE_FILE)
            tables = [table.name for table in job.curation.state().inputs.tables]
            choices = read_document(self.bundle, Bundle).as_choices(tables)
            job.curation.decide(by_curator(choices, "Stated in the given bundle."))
        prompt = contestant.system_prompt or SYSTEM_PROMPT
        prompt += f"\n\n{CURATOR_ONLY}" if self.kind == "soil-curator" else ""
        ending = finish_job(job, workspace, contestant.provider, contestant.budget, prompt)
        shutil.copytree(workspace / OUTPUT, kept / OUTPUT)
        if (workspace / TRACE).exists():
            shutil.copyfile(workspace / TRACE, kept / TRACE)
        if (recipe := kept / OUTPUT / "recipe.json").exists():
            shutil.copyfile(recipe, kept / recipe.name)
        return ending

    def replay(self, kept: Path, workspace: Path, output: Path) -> None:
        if not (kept / "recipe.json").is_file():
            raise NotFound("It kept no recipe.")
        build_workspace(self.fold, self.materials, workspace)
        finish_job(start_job(workspace, load_recipe(kept / "recipe.json")), workspace)
        shutil.copytree(workspace / OUTPUT, output)

    def score(self, output: Path, by_model: bool) -> Score:
        if self.kind == "sheet":
            return score_sheet(self.case, output)
        if self.kind == "soil-curator":
            return score_curator(self.case, self.folder, output)
        return score_package(self.case, self.folder, output, by_model, with_curator=self.kind == "soil")
