"""A job's files for download. They are returned open, since the next decision deletes outdated ones."""

import tempfile
import zipfile
from contextlib import suppress
from typing import IO

from pydantic import BaseModel

from harmonizer.job.job import Job
from harmonizer.report.exports import exports_of


class Download(BaseModel):
    name: str
    description: str
    unavailable: str | None


def list_downloads(job: Job) -> list[Download]:
    context = job.export_context()
    return [
        Download(name=name, description=export.description, unavailable=export.writer.why_not(context))
        for name, export in exports_of(context).items()
    ]


def open_file(job: Job, name: str) -> IO[bytes]:
    while True:
        path = job.file(name)
        with suppress(FileNotFoundError):
            return path.open("rb")


def open_zip(job: Job) -> IO[bytes]:
    """Every file that is written by default, all of one version."""
    while True:
        bundle = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
        state, paths = job.review().state, job.write_files()
        with suppress(FileNotFoundError):
            with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for path in paths:
                    archive.write(path, path.name)
            if job.review().state.version == state.version:
                return bundle
        bundle.close()
