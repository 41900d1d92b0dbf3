"""Creating, finding and deleting jobs."""

from __future__ import annotations

import re
import secrets
import shutil
import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import available_timezones

from sqlalchemy import delete, select

from harmonizer.database import JobOptions, JobRow, connect
from harmonizer.errors import Conflict, HarmonizerError, UnreadableInput, did_you_mean
from harmonizer.job.encodings import as_option
from harmonizer.job.folders import mark_incomplete, new_folder, remove_folder, sync_tree
from harmonizer.job.job import Job
from harmonizer.job.lease import reservation
from harmonizer.job.packages import resolve_packages, store_package, stored_request
from harmonizer.job.recognition import series_target
from harmonizer.job.request import AUTOMATIC, JobRequest, apply_request
from harmonizer.job.text_checks import check_texts, storable_name
from harmonizer.job.transient_errors import DISK_FULL, transient_as_unavailable, transient_cause
from harmonizer.job.uploads import Uploads, add_uploads, named_files
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.precedents import Precedents
from harmonizer.ledger.store import Ledger
from harmonizer.limits import within_memory
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings
from harmonizer.targets import keep_target
from harmonizer.values.zones import parse_zone, zone_in

if TYPE_CHECKING:
    from harmonizer.essdive.client import Resolved

JOB_ID = re.compile(r"[A-Za-z0-9][\w-]{0,63}", re.ASCII)
OPEN_JOBS = 8
"""How many jobs keep their tables in memory."""
OPEN_SMALL_JOBS = 64


class JobStore:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.database = settings, connect(settings.database_url)
        self._open: OrderedDict[str, Job] = OrderedDict()
        self._lock = threading.Lock()

    def create(self, request: JobRequest, schema: Path | None = None) -> Job:
        """Create a pending job. Its files and decisions are tried first, and an error leaves no job.

        A package is only looked up; its files come when the job runs. `schema` is a LinkML file to use
        as the target. It is no part of the request, so that no web client can name a file.
        """
        request = _checked(request)
        packages = resolve_packages(request, self.settings)
        if len(packages) > 1:
            raise HarmonizerError("A job takes one ESS-DIVE package. Start a job for each.")
        return self._create(request, schema, packages[0] if packages else None)

    def create_each(self, request: JobRequest, schema: Path | None = None) -> list[Job]:
        """Create a job for each package, all or none. Each job gets the request's files too.

        Packages stay apart because each has its own sites, dictionaries and reasons to be left out.
        """
        request = _checked(request)
        packages = resolve_packages(request, self.settings)
        if not packages:
            return [self._create(request, schema, None)]
        jobs: list[Job] = []
        try:
            for resolved in packages:
                jobs.append(self._create(request, schema, resolved))
        except BaseException:
            for job in jobs:
                job.update(status="cancelled")  # A sweep may have started it.
                self.delete(job.id)
            raise
        return jobs

    def _create(self, request: JobRequest, schema: Path | None, resolved: Resolved | None) -> Job:
        job_id = request.job_id or secrets.token_hex(6)
        folder = self.settings.jobs_root.resolve() / job_id
        with transient_as_unavailable(), within_memory("The input"), new_folder(folder, self.database):
            is_automatic = request.target == AUTOMATIC
            request = replace(request, target=None) if is_automatic else request
            target = keep_target(schema or request.target_name, folder, self.settings)
            uploads = store_package(resolved.package, folder) if resolved else Uploads({}, {})
            sources, notices = named_files(request.inputs, jobs_root=folder.parent)
            add_uploads(sources, folder, uploads)
            if not uploads.files:
                raise UnreadableInput(
                    "There are no files to read. Give a spreadsheet, or a folder or zip that holds one."
                )
            if is_automatic and not (request.recipe or request.interface):
                package = resolved.package if resolved else None
                target = series_target(uploads.paths(folder), package, request.reads, self.settings) or target
            options = JobOptions(
                **asdict(uploads),
                use_agent=request.use_agent,
                timezone=request.timezone,
                notices=(*notices, *(resolved.notices if resolved else ())),
            )
            title, context, curation = request.title or _title(request), request.context, None
            if resolved:
                package = resolved.package
                _check_against(request, target)
                title = f"{package.title} ({package.label})"
                context = "\n\n".join(filter(None, [context, package.title, package.abstract]))
                options = options.replace(
                    identifiers=[package.label], waiting_request=stored_request(request)
                )
            else:
                files = uploads.paths(folder)
                curation = Curation(Ledger(job_id), files, target, context, Precedents(self.database))
                apply_request(request, curation)
                options = options.replace(encodings=as_option(curation.workspace.encodings))
            row = JobRow(
                id=job_id,
                source_filename=title,
                target=target.name,
                context=context,
                options=options,
                owner_id=request.owner_id,
                started_by=request.actor,
                max_iterations=request.max_iterations or self.settings.max_iterations,
                **reservation(self.database),
            )
            sync_tree(folder)
            with self.database.begin() as session:
                if session.get(JobRow, job_id):
                    raise Conflict(f"There is already a job {job_id!r}. Choose another id.")
                session.add(row)
                session.flush()
                if curation:
                    curation.ledger.insert(session, curation.ledger.entries)
        if curation:
            curation.ledger.database, curation.workspace.folder = self.database, folder
        return self._remember(Job(job_id, self.settings, self.database, curation))

    def open(self, job_id: str) -> Job:
        job = Job(job_id, self.settings, self.database)
        job.row()
        return self._remember(job)

    def recent(self, limit: int = 100) -> list[JobRow]:
        with self.database() as session:
            return list(session.scalars(select(JobRow).order_by(JobRow.created_at.desc()).limit(limit)))

    def delete(self, job_id: str) -> None:
        job = self.open(job_id)
        try:
            self._delete_row(job)
        except Exception as error:
            if transient_cause(error) != DISK_FULL or job.row().status == "running":
                raise
            # SQLite needs room even to delete, so here the files go first.
            shutil.rmtree(job.folder, ignore_errors=True)
            self._delete_row(job)
        with self._lock:
            self._open.pop(job_id, None)
        remove_folder(job.folder)

    def _delete_row(self, job: Job) -> None:
        with self.database.begin() as session:
            idle = delete(JobRow).where(JobRow.id == job.id, JobRow.status != "running")
            if not session.connection().execute(idle).rowcount:
                raise Conflict("The job is running. Cancel it first.")
            with suppress(OSError):  # Deleting must work on a full disk.
                mark_incomplete(job.folder)

    def _remember(self, job: Job) -> Job:
        with self._lock:
            job = self._open.setdefault(job.id, job)
            self._open.move_to_end(job.id)
            for older in list(self._open.values())[:-OPEN_JOBS]:
                if len(self._open) > OPEN_SMALL_JOBS or not older.is_small:
                    del self._open[older.id]
            return job


def check_job_id(job_id: str) -> None:
    if not JOB_ID.fullmatch(job_id):
        raise HarmonizerError(f"{job_id!r} cannot be a job id. Use letters, digits, - and _.")


def _checked(request: JobRequest) -> JobRequest:
    """The request, with its time zone under its IANA name."""
    check_texts(vars(request))
    if request.job_id is not None:
        check_job_id(request.job_id)
    if request.max_iterations is not None and not 1 <= request.max_iterations <= 50:
        raise HarmonizerError(f"The iteration cap must be from 1 to 50, not {request.max_iterations}.")
    if not request.timezone or request.timezone in (zones := available_timezones()):
        return request
    if (zone := parse_zone(request.timezone)) and (name := zone_in(str(zone))):
        return replace(request, timezone=name)
    hint = did_you_mean(request.timezone, (each for each in zones if "/" in each))
    hint = hint or " Use an IANA name, such as America/Denver, or UTC-7."
    raise HarmonizerError(f"There is no time zone {request.timezone!r}.{hint}")


def _check_against(request: JobRequest, target: Target) -> None:
    """Check the parts of a request that need no download."""
    if request.recipe and request.recipe.target != target.name:
        raise HarmonizerError(
            f"The recipe is for {request.recipe.target}, not {target.name}. Drop one of the two."
        )
    if request.interface:
        target.schema.interface(request.interface)


def _title(request: JobRequest) -> str:
    names = [storable_name(path.resolve().name) for path in request.inputs]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more files"
