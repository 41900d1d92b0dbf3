"""One person's access to the installation."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

from harmonizer.accounts.access import Access, Right
from harmonizer.errors import Conflict, HarmonizerError, NotFound, did_you_mean
from harmonizer.files import shipped_folder
from harmonizer.job.combining import as_zip, combine
from harmonizer.job.job import Job
from harmonizer.job.packages import describe_packages, search_packages
from harmonizer.job.request import AUTOMATIC, JobRequest
from harmonizer.ledger.handover import Stage
from harmonizer.ledger.state import State
from harmonizer.recipe.file import Recipe
from harmonizer.recipe.steps import Read
from harmonizer.recipe.target import Target
from harmonizer.targets import available_targets, load_target
from harmonizer.web.service.account import Account
from harmonizer.web.service.admin import Admin
from harmonizer.web.service.combined import Combined
from harmonizer.web.service.drafts import Draft, JobForm, Upload
from harmonizer.web.service.guarded import Guarded, checks_itself, needs
from harmonizer.web.service.installation import Installation
from harmonizer.web.service.listing import Filter, JobInfo, JobList, check_queue, find_jobs
from harmonizer.web.service.ontologies import OntologyStatus
from harmonizer.web.service.packages import Listed
from harmonizer.web.service.workbench import Workbench


class UserService(Guarded, default="edit"):
    """Every operation, on behalf of one user. Rights are checked here, for pages and API alike."""

    def __init__(self, installation: Installation, actor: str = "", secret: str = "") -> None:
        self._installation, self.actor = installation, actor
        self.settings = installation.settings
        self.access = Access(installation.store.database, secret if self.settings.needs_login else None)

    def _check(self, right: Right) -> None:
        self.access.require(right)

    @needs("read")
    def jobs(
        self,
        query: str = "",
        status: Filter | None = None,
        offset: int = 0,
        limit: int = 50,
        owner: str = "",
        review: Stage | None = None,
    ) -> JobList:
        return find_jobs(
            self._installation.store.database,
            self.access.visible_jobs(),
            query,
            status,
            offset,
            limit,
            owner,
            review,
        )

    @checks_itself
    def job(self, job_id: str, archive: str | None = None) -> Workbench:
        return Workbench(self._installation, job_id, lambda: self.actor, self.access, archive)

    @checks_itself
    def admin(self) -> Admin:
        return Admin(self._installation, self.access)

    @checks_itself
    def account(self) -> Account:
        return Account(self.access)

    @needs("read")
    def targets(self) -> list[str]:
        return available_targets(self.settings)

    @needs("read")
    def target(self, name: str) -> Target:
        return load_target(name, self.settings)

    @needs("read")
    def ontologies(self) -> list[OntologyStatus]:
        return self._installation.ontologies.statuses()

    def draft(self, draft_id: str | None = None) -> Draft:
        return Draft(self._installation.drafts_folder, self._installation.limits, self._user_id(), draft_id)

    @needs("read")
    def examples(self) -> dict[str, Path]:
        """The shipped examples by name: files, and folders of files that belong together."""
        paths = sorted(shipped_folder("examples").glob("[!.]*"))
        return {path.name: path for path in paths if path.is_file() or any(path.iterdir())}

    def start_example(self, name: str, form: JobForm, recipe: Recipe | None = None) -> list[JobInfo]:
        if name not in (examples := self.examples()):
            raise NotFound(f"There is no example {name!r}.{did_you_mean(name, examples)}")
        # An example for another target than the default is named after it.
        named = (each for each in self.targets() if name.replace("_", "-").startswith(f"{each}-"))
        form = form.model_copy(
            update={
                "target": form.target
                if form.target not in (None, "", AUTOMATIC)
                else next(named, form.target)
            }
        )
        return self._start([examples[name]], form, recipe)

    def start_draft(self, draft: Draft, form: JobForm, recipe: Recipe | None = None) -> list[JobInfo]:
        """Start the jobs for a draft, and discard it.

        If they are refused, the draft stays, to be corrected.
        """
        jobs = self._start(list(draft.files().values()), form, recipe)
        draft.discard()
        return jobs

    def start_uploads(
        self, uploads: Iterable[Upload], form: JobForm, recipe: Recipe | None = None
    ) -> list[JobInfo]:
        draft = self.draft()
        try:
            draft.add(uploads)
            return self.start_draft(draft, form, recipe)
        finally:
            draft.discard()

    @needs("read")
    def combined(self, job_ids: Sequence[str]) -> Combined:
        return Combined.of(combine(self._readable(job_ids)))

    @needs("read")
    def combined_zip(self, job_ids: Sequence[str]) -> IO[bytes]:
        return as_zip(combine(self._readable(job_ids)))

    def search_packages(self, words: str) -> list[Listed]:
        return [Listed.of(each, self.settings) for each in search_packages(words, self.settings)]

    def packages(self, identifiers: str) -> list[Listed]:
        """The packages that a text names, with their files."""
        found = describe_packages([identifiers], self.settings)
        return [Listed.of(each, self.settings) for each in found]

    def start_for_target(self, job_id: str, target: str) -> list[JobInfo]:
        """Start a job with the files and context of another, and its answers about times and places."""
        [job] = self._readable([job_id])
        row, files = job.row(), job.folder / "data"
        if row.options.waiting_request:
            raise Conflict("The job's files are not downloaded yet. Wait for it, or retry it.")
        earlier = job.curation.state()
        reads = [each for each in earlier.standing.steps() if isinstance(each, Read)]
        form = JobForm(target=target, context=row.context, timezone=row.options.timezone, reads=reads)
        form.use_agent = row.options.use_agent
        return self._start([files], form, title=row.source_filename, earlier=earlier)

    def _readable(self, job_ids: Sequence[str]) -> list[Job]:
        for each in job_ids:
            self.access.require("read", each)
        return list(map(self._installation.store.open, dict.fromkeys(job_ids)))

    def _user_id(self) -> str | None:
        user = self.access.user()
        return user.id if user else None

    def _start(
        self,
        inputs: list[Path],
        form: JobForm,
        recipe: Recipe | None = None,
        title: str = "",
        earlier: State | None = None,
    ) -> list[JobInfo]:
        """Create and submit one job, or one for each ESS-DIVE package."""
        identifiers = [each for each in re.split(r"[\s,;]+", form.identifiers) if each]
        if not inputs and not identifiers:
            raise HarmonizerError("There is nothing to read. Add a file, or name an ESS-DIVE package.")
        if form.recipe_job:
            recipe = self.job(form.recipe_job).review().state.recipe
        request = JobRequest(
            inputs,
            identifiers=identifiers,
            package_files=form.package_files,
            title=title,
            target=form.target or None,
            context=form.context,
            interface=form.interface or None,
            reads=form.reads,
            mappings=form.mappings,
            constants=form.constants,
            recipe=recipe,
            timezone=form.timezone or None,
            use_agent=form.use_agent,
            max_iterations=form.max_iterations,
            owner_id=self._user_id(),
            actor=self.actor,
        )
        store, limits = self._installation.store, self._installation.limits
        with self._installation.intake.turn():
            check_queue(store.database, request.owner_id, len(identifiers) or 1, limits)
            jobs = store.create_each(request)
        if earlier and not (
            earlier.target.prepass.has_samples or jobs[0].curation.target.prepass.has_samples
        ):
            from harmonizer.web.service.carrying import carry_answers  # It is slow to load.

            carry_answers(earlier, jobs[0].curation, self.actor)
        started = [JobInfo.of(job.row()) for job in jobs]
        for job in jobs:
            self._installation.manager.submit(job.id)
        return started
