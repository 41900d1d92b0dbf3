"""A job's ESS-DIVE package: looked up when the job is created, and downloaded when it runs."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter
from sqlalchemy import update

from harmonizer.database import JobRow
from harmonizer.errors import NotFound
from harmonizer.files import write_atomically
from harmonizer.job.encodings import as_option
from harmonizer.job.folders import scratch_folder, sync_tree
from harmonizer.job.job import Job, Progress
from harmonizer.job.request import JobRequest, apply_request
from harmonizer.job.uploads import Uploads, add_uploads
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.precedents import Precedents
from harmonizer.ledger.store import Ledger
from harmonizer.settings import Settings
from harmonizer.targets import kept_target

if TYPE_CHECKING:
    from harmonizer.essdive import Package
    from harmonizer.essdive.client import Client, Resolved
    from harmonizer.essdive.package import PackageFile


def split_inputs(names: Sequence[str]) -> tuple[list[Path], list[str]]:
    """Split names into paths and identifiers. The name of an existing file is a path."""
    others = [name for name in names if not Path(name).exists()]
    if others:
        from harmonizer.essdive import looks_like_identifier

        others = list(filter(looks_like_identifier, others))
    return [Path(name) for name in names if name not in others], others


def resolve_packages(request: JobRequest, settings: Settings) -> list[Resolved]:
    """Look packages up, and drop duplicates. All that cannot be used are named."""
    if not request.identifiers:
        return []
    from harmonizer.essdive import parse_identifiers

    resolve = partial(_client(settings).resolve, chosen=request.package_files)
    found = _all_of(resolve, parse_identifiers(request.identifiers))
    return list({each.package.id or each.package.doi: each for each in found}.values())


def describe_packages(identifiers: Sequence[str], settings: Settings) -> list[Package]:
    from harmonizer.essdive import parse_identifiers

    return [each.package for each in _all_of(_client(settings).look_up, parse_identifiers(identifiers))]


def search_packages(words: str, settings: Settings) -> list[Package]:
    return _client(settings).search(words)


def likely_files(package: Package, settings: Settings) -> Sequence[PackageFile]:
    return _client(settings).narrowed(package, {}).files


def _all_of(look_up: Callable[[str], Resolved], identifiers: Sequence[str]) -> list[Resolved]:
    found, faults = [], []
    for each in identifiers:
        try:
            found.append(look_up(each))
        except NotFound as error:
            faults.append(str(error))
    if faults:
        raise NotFound(" ".join(faults))
    return found


def store_package(package: Package, folder: Path) -> Uploads:
    from harmonizer.essdive import PACKAGE_FILE

    path, uploads = folder / "provenance" / PACKAGE_FILE, Uploads({}, {})
    write_atomically(path, json.dumps(package.response, indent=2) + "\n")
    add_uploads([(PACKAGE_FILE, path)], folder, uploads)
    return uploads


def stored_request(request: JobRequest) -> dict[str, Any]:
    """A request as JSON, without its inputs, which are in the job's folder."""
    return dict(TypeAdapter(JobRequest).dump_python(replace(request, inputs=()), mode="json"))


def fetch_packages(job: Job, enter: Progress) -> None:
    """Download a job's package. Files and decisions are recorded together, so it is safe to repeat."""
    row = job.row()
    if not row.options.waiting_request:
        return
    from harmonizer.essdive import PACKAGE_FILE, parse_package

    uploads = Uploads(dict(row.options.checksums), dict(row.options.files))
    package = parse_package((job.folder / uploads.files[PACKAGE_FILE]).read_bytes())
    request, client = (
        TypeAdapter(JobRequest).validate_python(row.options.waiting_request),
        _client(job.settings),
    )
    downloaded = client.download(client.narrowed(package, request.package_files), enter)
    enter("Unpacking and reading the package")
    _add_downloads(job, downloaded, uploads)
    target = kept_target(row.target, job.folder, job.settings)
    curation = Curation(
        Ledger(job.id), uploads.paths(job.folder), target, row.context, Precedents(job.database)
    )
    apply_request(request, curation)
    options = job.row().options.replace(**asdict(uploads), waiting_request=None)
    options = options.replace(encodings=as_option(curation.workspace.encodings))
    with job.database.begin() as session:
        session.execute(update(JobRow).where(JobRow.id == job.id).values(options=options))
        curation.ledger.insert(session, curation.ledger.entries)
    curation.ledger.database = job.database
    job.adopt(curation)


def _add_downloads(job: Job, downloaded: Iterable[tuple[str, Path]], uploads: Uploads) -> None:
    with scratch_folder(job.folder, job.token()) as scratch:
        add_uploads(downloaded, scratch / "new", uploads)
        files = [path for path in (scratch / "new").rglob("*") if path.is_file()]
        job.token()
        for path in files:
            kept = job.folder / path.relative_to(scratch / "new")
            kept.parent.mkdir(parents=True, exist_ok=True)
            path.replace(kept)
    sync_tree(job.folder)


def _client(settings: Settings) -> Client:
    from harmonizer.essdive.client import Client
    from harmonizer.essdive.settings import load_essdive_settings

    return Client(load_essdive_settings(), settings.cache_dir, settings.offline)
