"""One job: its row in the database, its folder, and the files written from its ledger."""

import json
import shutil
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import update

from harmonizer.database import Database, JobRow, Status
from harmonizer.database.fence import Superseded, check_fence, fence_of
from harmonizer.errors import Conflict, NotFound, Rejected, did_you_mean
from harmonizer.job import encodings
from harmonizer.job.folders import check_folder, scratch_folder, sync
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.handover import handover_of
from harmonizer.ledger.precedents import Precedents
from harmonizer.ledger.store import Ledger
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import OTHER_OUTPUT, delivered, exports_of
from harmonizer.report.review import Review
from harmonizer.report.verdicts import Verdict
from harmonizer.settings import Settings
from harmonizer.tables import Guess
from harmonizer.targets import kept_target, load_target, title_of

Progress = Callable[[str], None]
"""Told what a running job is doing. Raises if the job was cancelled."""

STAMP = ".written.json"
"""Says which state of the job the files in its folder show."""
ARCHIVES = "archives"
SMALL_BYTES = 100_000
AGENT_SKIPPED = {"status": "skipped", "message": "The agent was skipped."}


class Job:
    def __init__(
        self,
        job_id: str,
        settings: Settings,
        database: Database,
        curation: Curation | None = None,
        archive: str = "",
    ) -> None:
        self.id, self.settings, self.database = job_id, settings, database
        self.folder = settings.jobs_root.resolve() / job_id
        self.archive = archive
        """The further archive that this object shows the job for. Blank for the job's own target."""
        self.results = self.folder / ARCHIVES / archive if archive else self.folder
        self._curation, self._views = curation, dict[str, Job]()
        self._own: Job | None = None
        self._review: Review | None = None
        self._lock = threading.Lock()

    def row(self) -> JobRow:
        with self.database() as session:
            row = session.get(JobRow, self.id) if self.id.isprintable() else None
        if row is None:
            raise NotFound(f"There is no job {self.id!r}.")
        return row

    def update(self, only_if: Iterable[Status] = (), **values: Any) -> bool:
        """Change the job's row, unless its status is not among `only_if`."""
        statement = update(JobRow).where(JobRow.id == self.id).values(**values)
        if only_if:
            statement = statement.where(JobRow.status.in_(only_if))
        with self.database.begin() as session:
            check_fence(session, self.id)
            return session.connection().execute(statement).rowcount == 1

    def set_options(self, **options: Any) -> None:
        self.update(options=self.row().options.replace(**options))

    def archives(self) -> list[str]:
        """The job's own target, then the archives that were added."""
        row = self.row()
        return [row.target, *(row.options.archives or ())]

    def for_archive(self, name: str | None) -> "Job":
        """The same job with the questions, readiness and files of one of its archives."""
        if self._own:
            return self._own.for_archive(name)
        if not name or name == (names := self.archives())[0]:
            return self
        if name not in names:
            raise NotFound(f"The job has no archive {name!r}. Add it first. It has: {', '.join(names)}.")
        return self._view(name)

    def _view(self, name: str) -> "Job":
        view = Job(self.id, self.settings, self.database, archive=name)
        view._own = self
        return self._views.setdefault(name, view)

    def verdicts(self) -> list[Verdict]:
        found = []
        for name in self.archives():
            try:
                summary = self.for_archive(name).review().summary
                found.append(
                    Verdict(name=name, title=title_of(name), ready=summary.ready, blocking=summary.blocking)
                )
            except NotFound as error:
                found.append(Verdict(name=name, title=title_of(name), ready=False, problem=str(error)))
        return found

    def add_archive(self, name: str) -> None:
        if name not in (possible := self.curation.target.archives):
            fix = (
                f"Choose one of: {', '.join(possible)}."
                if possible
                else "Its target shares its answers with none."
            )
            raise Rejected(f"The job cannot also go to {name!r}. {fix}")
        if name not in (names := self.archives()):
            self._view(name).review()  # It raises if the archive has no such kind of sample.
            self.set_options(archives=[*names[1:], name])

    def remove_archive(self, name: str) -> None:
        """Its answers stay in the ledger, for when it is added again."""
        if not self.for_archive(name).archive:
            raise Rejected(f"{name} is the job's own target. Only an added archive can be removed.")
        self.set_options(archives=[each for each in self.archives()[1:] if each != name] or None)
        shutil.rmtree(self._views.pop(name).results, ignore_errors=True)

    @property
    def curation(self) -> Curation:
        with self._lock:
            if self._curation is None:
                row = self.row()
                if row.options.waiting_request:
                    raise Conflict("The job's package has not been downloaded yet.")
                check_folder(self.folder, row.options.files.values())
                files = {name: self.folder / path for name, path in row.options.files.items()}
                target = (
                    load_target(self.archive, self.settings)
                    if self.archive
                    else kept_target(row.target, self.folder, self.settings)
                )
                kept = self._encodings(row)
                self._curation = Curation(
                    Ledger(self.id, self.database),
                    files,
                    target,
                    row.context,
                    Precedents(self.database),
                    self.archive,
                )
                self._curation.workspace.encodings, self._curation.workspace.folder = kept, self.folder
                self._curation.workspace.timezone = row.options.timezone
            return self._curation

    def _encodings(self, row: JobRow) -> dict[str, Guess]:
        if row.options.encodings is not None:
            return encodings.from_option(row.options.encodings)
        # Keep them now, because the report that names them is about to be written anew.
        recovered = encodings.recover_encodings(row, self.folder, self.database)
        self.set_options(encodings=encodings.as_option(recovered))
        return recovered

    @cached_property
    def is_small(self) -> bool:
        """Whether it has tables in memory that are cheap to keep there."""
        with suppress(OSError):
            if curation := self._curation:
                return sum(path.stat().st_size for path in curation.workspace.files.values()) < SMALL_BYTES
        return False

    def adopt(self, curation: Curation) -> None:
        """Take over tables that are already in memory, to save reading them again."""
        with self._lock:
            self._curation = self._curation or curation

    def review(self) -> Review:
        """The job as it stands. Also brings its row's summary, and what it has taught, up to date."""
        state, review = self.curation.state(), self._review
        if review is None or review.state is not state:
            review = self._review = Review(state, self.row().options.notices)
            if self.archive:
                return review
            Precedents(self.database).learn(self.id, state)
            summary, row = review.summary.model_dump(), self.row()
            if (row.summary, row.interface) != (summary, state.interface.name):
                self.update(summary=summary, interface=state.interface.name)
        return review

    def export_context(self) -> ExportContext:
        row = self.row()
        agent = row.options.agent or AGENT_SKIPPED
        # First, since an archive's pre-pass may add to the ledger.
        verdicts = self.verdicts() if row.options.archives else ()
        review = self.review()
        return ExportContext(
            review,
            self.id,
            row.source_filename,
            row.context,
            row.options.checksums,
            agent,
            row.name,
            verdicts,
            replace(handover_of(self.database, self.id), version=review.state.version),
        )

    def file(self, name: str) -> Path:
        """One of the job's files, written first if it is missing or out of date."""
        return self.write_files([name])[0]

    def file_names(self, with_slow: bool = False) -> list[str]:
        """The files that `write_files` writes by default, or with those that are too slow for that."""
        context = self.export_context()
        limited = (each for each in exports_of(context).values() if with_slow and each.writer.row_limit)
        slow = [
            each.name
            for each in limited
            if each.name in delivered(context) or not each.writer.why_not(context)
        ]
        return list(dict.fromkeys([*_chosen(None, context), *slow]))

    def write_files(self, names: Iterable[str] | None = None) -> list[Path]:
        """By default, all but the files that are made only on request."""
        wanted, context = None if names is None else list(names), self.export_context()
        paths = [self.results / name for name in _chosen(wanted, context)]
        if not self._is_stale(context) and all(path.exists() for path in paths):
            return paths
        while True:
            token = self.token()
            # If a run starts or ends meanwhile, the scratch folder may be taken away.
            try:
                with scratch_folder(self.folder, token) as scratch:
                    paths = self._write(wanted, scratch, token)
            except Exception:
                if self.token() == token:
                    raise
            else:
                if self.token() == token:
                    return paths

    def token(self) -> int:
        """The job's fencing token. Raises in a run whose own is no longer that."""
        token, fence = self.row().lease_token, fence_of(self.id)
        if fence and fence.token != token:
            raise Superseded
        return token

    def should_stop(self) -> bool:
        """Whether the run that asks was cancelled, or has lost the job."""
        row, fence = self.row(), fence_of(self.id)
        return row.status == "cancelled" or (fence is not None and fence.token != row.lease_token)

    def _is_stale(self, context: ExportContext) -> bool:
        with suppress(FileNotFoundError):
            return (self.results / STAMP).read_text() != _stamp(context)
        return True

    def _write(self, names: list[str] | None, scratch: Path, token: int) -> list[Path]:
        context = self.export_context()
        names, is_stale = _chosen(names, context), self._is_stale(context)
        missing = [name for name in names if is_stale or not (self.results / name).exists()]
        exports = exports_of(context)
        for name in missing:
            exports[name].write(context, scratch)
        if is_stale:
            (scratch / STAMP).write_text(_stamp(context))
            missing.insert(0, STAMP)
        for name in missing:
            sync(scratch / name)
        if missing and self.token() == token:
            for each in (self.results.parent, self.results) if self.archive else ():
                each.mkdir(exist_ok=True)  # Never the job's own folder: it may have been deleted.
            families = (each for each in (OTHER_OUTPUT, *context.state.target.exports) if "{}" in each)
            earlier_outputs = (path.name for each in families for path in self.results.glob(each.format("*")))
            for name in {*exports, *earlier_outputs} if is_stale else ():
                with suppress(FileNotFoundError):
                    (self.results / name).rename(scratch / f".stale-{name}")
            for name in missing:
                (scratch / name).replace(self.results / name)
            sync(self.results)
        return [self.results / name for name in names]


def _chosen(names: list[str] | None, context: ExportContext) -> list[str]:
    exports = exports_of(context)
    for name in (name for name in names or () if name not in exports):
        raise NotFound(f"There is no {name} among this job's files.{did_you_mean(name, exports)}")
    return (
        [name for name, export in exports.items() if export.is_default(context)] if names is None else names
    )


def _stamp(context: ExportContext) -> str:
    people = [context.name, len(context.handover.told), [each.name for each in context.verdicts]]
    shown = [context.state.version, context.versions, context.agent, *(people if any(people) else ())]
    return json.dumps(shown, sort_keys=True)
