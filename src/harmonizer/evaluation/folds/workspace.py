"""Build a workspace: skills, the exemplars that are not held out, and one dataset's raw inputs."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import BaseModel

from harmonizer.agent.skills import SKILLS_FOLDER
from harmonizer.errors import Conflict, HarmonizerError, NotFound
from harmonizer.evaluation.cases import (
    ANSWER_FILES,
    CASE_FILE,
    SOIL,
    Briefing,
    case_input,
    is_package,
    load_case,
)
from harmonizer.evaluation.documents import OUTPUT, checksum, files_under, fingerprint, read_document
from harmonizer.evaluation.folds.definition import Dataset, Fold
from harmonizer.evaluation.folds.exemplars import exemplars_in
from harmonizer.evaluation.folds.leaks import Answers, find_leaks
from harmonizer.files import atomic_path, shipped_folder, write_atomically
from harmonizer.settings import load_settings
from harmonizer.targets import DEFAULT_TARGET
from harmonizer.version import VERSION

MANIFEST, INSTRUCTIONS, INPUTS = "MANIFEST.json", "AGENT_INSTRUCTIONS.md", "inputs"
SOIL_OUTPUTS = """\
- `curator_bundle.json`, with `curator_decision`: `INCLUDE`, `EXCLUDE` or `FLAG_FOR_REVIEW`.
- `harmonized.csv`, with the columns `datetime_UTC`, `site_id`, `depth_m`, `replicate`, `is_timeseries`, \
`interval_min`, `volumetric_water_content_m3_m3`, `gravimetric_water_content_gH2O_gs` \
and `water_potential_kPa`.
- `locations.csv`, with `site_id`, `latitude` and `longitude`."""
SHEET_OUTPUTS = """\
- `mapped_output.json`: the samples in source order, as an instance of the schema's container.
- `draft_mapping.json`: `interface`, and under `columns` each header's `proposed_slot` and `status` \
(`resolved` or `placeholder`)."""


class Leak(HarmonizerError):
    """A held-out answer is inside a workspace."""


class Manifest(BaseModel):
    name: str
    dataset: str
    cluster: str
    target: str
    briefing: Briefing
    holdout: list[str]
    holdout_indices: list[int]
    holdout_identifiers: list[str]
    exemplars: list[str]
    n_exemplars: int
    answers_searched_for: int
    """The number of answer files that the workspace was searched for."""
    sources: dict[str, str]
    inputs: dict[str, str]
    """The SHA-256 of each input."""


@dataclass(frozen=True)
class Materials:
    inputs: Path | str
    """A file or folder, or an ESS-DIVE identifier."""
    is_package: bool = True
    briefing: Briefing = field(default_factory=Briefing)
    cases: Sequence[Path] = ()
    """The folders of the held-out cases, whose answers must not get in."""
    skills: Path = field(default_factory=lambda: shipped_folder("skills"))

    @property
    def target(self) -> str:
        """The target whose results the case's labels describe."""
        return SOIL if self.is_package else DEFAULT_TARGET


def gather(fold: Fold, cases: Path | None, inputs: str | None, skills: Path | None) -> Materials:
    """Collect a workspace's materials.

    The inputs are those named, or else those of the target's case, or else its package in ESS-DIVE.
    """
    from harmonizer.essdive import looks_like_identifier

    target = fold.target
    materials = Materials(target.identifier or target.doi or "", skills=skills or shipped_folder("skills"))
    if cases:
        folder = cases / target.name
        materials = replace(
            materials,
            briefing=load_case(folder).briefing(),
            inputs=inputs or case_input(folder),
            is_package=bool(inputs) or is_package(folder),
            cases=[cases / each.name for each in fold.held_out],
        )
    if inputs:
        is_remote = not Path(inputs).exists() and looks_like_identifier(inputs)
        materials = replace(materials, inputs=inputs if is_remote else Path(inputs))
    if not materials.inputs:
        raise HarmonizerError(f"The folds give {target.name} no identifier. Give --cases or --inputs.")
    return materials


def build_workspace(fold: Fold, materials: Materials, folder: Path) -> Manifest:
    """Build a workspace in a new folder, and remove the folder if that fails."""
    _check_folder(folder, materials)
    try:
        folder.mkdir(parents=True)
    except FileExistsError as error:
        raise Conflict(f"{folder} exists. Delete it, or choose another --out.") from error
    try:
        return _fill(fold, materials, folder)
    except BaseException:
        shutil.rmtree(folder)
        raise


def read_manifest(workspace: Path) -> Manifest:
    if not (workspace / MANIFEST).is_file():
        raise NotFound(f"{workspace} has no {MANIFEST}. `harmonizer eval build` makes a workspace.")
    return read_document(workspace / MANIFEST, Manifest)


def _check_folder(folder: Path, materials: Materials) -> None:
    """Refuse a folder near the answers, because coding agents read upwards to the top of a repository."""
    near_answers = {case.resolve().parent for case in materials.cases} | {materials.skills.resolve()}
    if isinstance(materials.inputs, Path):
        near_answers.add(materials.inputs.resolve())
    for parent in folder.resolve().parents:
        if (parent / ".git").exists() or parent in near_answers:
            raise HarmonizerError(
                f"{folder} is inside {parent}, a repository or the folder of the cases. Build it elsewhere."
            )


def _fill(fold: Fold, materials: Materials, folder: Path) -> Manifest:
    if not any(materials.skills.glob("*/SKILL.md")):
        raise NotFound(f"{materials.skills} holds no skills. Give a folder of folders with a SKILL.md each.")
    fold = Fold(fold.target, tuple(_with_identifiers(each, materials.cases) for each in fold.held_out))
    exemplars = exemplars_in(materials.skills)
    withheld = [each for each in exemplars if each.is_held_out(fold)]
    shutil.copytree(materials.skills, folder / SKILLS_FOLDER)
    for exemplar in withheld:
        (folder / SKILLS_FOLDER / exemplar.path.relative_to(materials.skills)).unlink()
    _stage(materials.inputs, folder / INPUTS)
    (folder / OUTPUT).mkdir()

    answers = Answers(
        names=[name for each in fold.held_out for name in each.names],
        files=[case / name for case in materials.cases for name in ANSWER_FILES if (case / name).is_file()],
    )
    answers.names += [name for each in withheld for name in each.names]
    answers.files += [each.path for each in withheld]
    kept = [each.path.stem for each in exemplars if each not in withheld]
    manifest = Manifest(
        name=folder.name,
        dataset=fold.target.name,
        cluster=fold.target.group,
        target=materials.target,
        briefing=materials.briefing,
        holdout=[each.name for each in fold.held_out],
        holdout_indices=[each.index for each in fold.held_out if each.index is not None],
        holdout_identifiers=[each.identifier for each in fold.held_out if each.identifier],
        exemplars=kept,
        n_exemplars=len(kept),
        answers_searched_for=len(answers.files),
        sources={"harmonizer": VERSION, "skills": fingerprint([materials.skills])},
        inputs={str(each.relative_to(folder)): checksum(each) for each in files_under(folder / INPUTS)},
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")
    outputs = SOIL_OUTPUTS if materials.is_package else SHEET_OUTPUTS
    instructions = Path(__file__).with_name(INSTRUCTIONS).read_text("utf-8")
    (folder / INSTRUCTIONS).write_text(instructions.format(target=materials.target, outputs=outputs), "utf-8")
    if not materials.is_package:
        answers.names.clear()  # A sheet is named in ordinary words, and has no exemplar.
    if leaks := find_leaks(folder, answers, INPUTS, (MANIFEST, INSTRUCTIONS)):
        raise Leak(
            f"The workspace would give answers away: {'; '.join(leaks[:5])}. Remove them at the source."
        )
    return manifest


def _with_identifiers(dataset: Dataset, cases: Sequence[Path]) -> Dataset:
    """Add the identifiers from the dataset's case."""
    for folder in cases:
        if folder.name == dataset.name and (folder / CASE_FILE).is_file():
            case = load_case(folder)
            known = {"identifier": dataset.identifier or case.identifier, "doi": dataset.doi or case.doi}
            return dataset.model_copy(update=known)
    return dataset


def _stage(source: Path | str, inputs: Path) -> None:
    """Copy or download the inputs. Links become copies, so that their content is searched for leaks."""
    if isinstance(source, str):
        _download(source, inputs)
    elif source.is_dir():
        shutil.copytree(source, inputs, ignore=shutil.ignore_patterns(".*"), copy_function=shutil.copyfile)
    elif source.is_file():
        inputs.mkdir()
        shutil.copyfile(source, inputs / source.name)
    if not files_under(inputs):
        raise NotFound(f"There are no files in {source}. Give the dataset's raw files with --inputs.")


def _download(identifier: str, inputs: Path) -> None:
    from harmonizer.essdive import PACKAGE_FILE
    from harmonizer.essdive.client import Client
    from harmonizer.essdive.settings import load_essdive_settings

    settings = load_settings()
    client = Client(load_essdive_settings(), settings.cache_dir, settings.offline)
    package = client.resolve(identifier).package
    write_atomically(inputs / PACKAGE_FILE, json.dumps(package.response, indent=2) + "\n")
    for name, path in client.download(package):
        while (inputs / name).exists():
            name = Path(name).with_stem(f"{Path(name).stem}_").as_posix()
        with atomic_path(inputs / name) as copy:
            shutil.copyfile(path, copy)
