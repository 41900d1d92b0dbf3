"""Creating, finding and deleting jobs."""

import re
import secrets
import shutil
import threading
from collections import OrderedDict
from dataclasses import asdict
from pathlib import Path
from zoneinfo import available_timezones

from sqlalchemy import delete, select

from harmonizer.database import JobRow, connect
from harmonizer.errors import Conflict, HarmonizerError, did_you_mean
from harmonizer.job.job import Job
from harmonizer.job.request import JobRequest, apply_request
from harmonizer.job.uploads import store_uploads
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.precedents import Precedents
from harmonizer.ledger.store import Ledger
from harmonizer.settings import Settings
from harmonizer.targets import load_target

JOB_ID = re.compile(r"[A-Za-z0-9][\w-]{0,63}", re.ASCII)
OPEN_JOBS = 8
"""How many jobs keep their tables in memory."""


class JobStore:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.database = settings, connect(settings.database_url)
        self._open: OrderedDict[str, Job] = OrderedDict()
        self._lock = threading.Lock()

    def create(self, request: JobRequest) -> Job:
        """A pending job, or an error and no trace of one: the files and decisions are tried first."""
        _check(request)
        job_id = request.job_id or secrets.token_hex(6)
        target = load_target(request.target_name, self.settings)
        folder = self._new_folder(job_id)
        try:
            uploads = store_uploads(request.inputs, folder)
            files = {name: folder / path for name, path in uploads.files.items()}
            curation = Curation(Ledger(job_id), files, target, request.context, Precedents(self.database))
            apply_request(request, curation)
            row = JobRow(
                id=job_id,
                source_filename=_title(request),
                target=request.target_name,
                context=request.context,
                options=asdict(uploads) | {"use_agent": request.use_agent, "timezone": request.timezone},
                max_iterations=request.max_iterations or self.settings.max_iterations,
            )
            with self.database.begin() as session:
                if session.get(JobRow, job_id):
                    raise Conflict(f"There is already a job {job_id!r}. Choose another id.")
                session.add(row)
                session.flush()
                curation.ledger.insert(session, curation.ledger.entries)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        curation.ledger.database = self.database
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
        with self.database.begin() as session:
            idle = delete(JobRow).where(JobRow.id == job_id, JobRow.status != "running")
            if not session.connection().execute(idle).rowcount:
                raise Conflict("The job is running. Cancel it first.")
        with self._lock:
            self._open.pop(job_id, None)
        shutil.rmtree(job.folder, ignore_errors=True)

    def _new_folder(self, job_id: str) -> Path:
        folder = self.settings.jobs_root.resolve() / job_id
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            if folder.exists():
                raise Conflict(f"There is already a job {job_id!r}. Choose another id.") from error
            raise HarmonizerError(
                f"Cannot make {folder}: {error.strerror}. Check HARMONIZER_JOBS_ROOT."
            ) from error
        (folder / "provenance").mkdir()
        return folder

    def _remember(self, job: Job) -> Job:
        with self._lock:
            job = self._open.setdefault(job.id, job)
            self._open.move_to_end(job.id)
            while len(self._open) > OPEN_JOBS:
                self._open.popitem(last=False)
            return job


def _check(request: JobRequest) -> None:
    if request.job_id is not None and not JOB_ID.fullmatch(request.job_id):
        raise HarmonizerError(f"{request.job_id!r} cannot be a job id. Use letters, digits, - and _.")
    if request.max_iterations is not None and not 1 <= request.max_iterations <= 50:
        raise HarmonizerError(f"The iteration cap must be from 1 to 50, not {request.max_iterations}.")
    if request.timezone and request.timezone not in (zones := available_timezones()):
        hint = did_you_mean(request.timezone, zones) or " Use an IANA name, such as America/Denver."
        raise HarmonizerError(f"There is no time zone {request.timezone!r}.{hint}")


def _title(request: JobRequest) -> str:
    names = [path.resolve().name for path in request.inputs]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more files"
