"""One dataset from several jobs of readings."""

import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from harmonizer.errors import Conflict, Rejected
from harmonizer.job.job import Job
from harmonizer.wording import counted

if TYPE_CHECKING:
    from harmonizer.targets.series.merge import Merged

NEEDED = ("harmonized.csv", "locations.csv", "curator_bundle.json", "change_mapping.json")


def written_folder(job: Job) -> Path:
    """The job's folder, with what a merge needs brought up to date."""
    if (status := job.row().status) != "completed":
        raise Conflict(f"Job {job.id} is {status}. Merge it once it is completed.")
    if job.curation.target.prepass.has_samples:
        raise Rejected(f"{job.row().source_filename} holds samples. Only jobs of readings can be combined.")
    job.write_files(NEEDED)
    return job.folder


def combine(jobs: Sequence[Job]) -> "Merged":
    from harmonizer.targets.series.merge import merge

    if len({each.id for each in jobs}) < 2:
        raise Rejected("Choose at least two jobs to combine.")
    merged = merge({each.id: written_folder(each) for each in jobs})
    unready = [
        f"{each.row().source_filename} is not ready: {counted(len(blockers), 'answer')} needed."
        for each in jobs
        if (blockers := each.review().blockers)
    ]
    return replace(merged, warnings=[*unready, *merged.warnings])


def as_zip(merged: "Merged") -> IO[bytes]:
    bundle = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        merged.write(Path(folder))
        for path in sorted(Path(folder).iterdir()):
            archive.write(path, path.name)
    return bundle
