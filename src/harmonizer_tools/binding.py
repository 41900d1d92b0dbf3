"""The one job that a server works on."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from harmonizer.errors import HarmonizerError
from harmonizer.job.job import Job
from harmonizer.job.store import JobStore
from harmonizer.ledger.state import State
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.settings import Settings, load_settings
from harmonizer.targets import DEFAULT_TARGET, load_target


@dataclass
class Binding:
    settings: Settings
    bound: Job | None = None
    """Without a job, only the default target's schema and terms can be asked about."""
    actor: str = ""
    """The model or client to name in the ledger."""

    @classmethod
    def from_environment(cls) -> Self:
        named = os.environ.get("HARMONIZER_JOB_DIR")
        folder = Path(named).resolve() if named else None
        settings = load_settings(jobs_root=folder.parent) if folder else load_settings()
        job_id = os.environ.get("HARMONIZER_JOB_ID") or (folder.name if folder else None)
        job = JobStore(settings).open(job_id) if job_id else None
        if job and not job.folder.is_dir():
            raise HarmonizerError(f"{job.folder} does not exist. Set HARMONIZER_JOB_DIR to the job's folder.")
        return cls(settings, job, os.environ.get("HARMONIZER_ACTOR", ""))

    @property
    def job(self) -> Job:
        if self.bound is None:
            raise HarmonizerError("This server has no job. Start it with HARMONIZER_JOB_ID set.")
        return self.bound

    @cached_property
    def target(self) -> Target:
        return self.bound.curation.target if self.bound else load_target(DEFAULT_TARGET, self.settings)

    def state(self) -> State:
        return self.job.curation.state()

    def interface(self, name: str | None = None, slot: str = "") -> Interface:
        """By default the job's; with no job, the first that has the slot."""
        schema = self.target.schema
        if name:
            return schema.interface(name)
        if self.bound:
            return self.state().interface
        return next(iter(schema.interfaces_with(slot) or schema.interfaces.values()))
