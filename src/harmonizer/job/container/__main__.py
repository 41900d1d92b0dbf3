"""The program in the container. It stops when its standard input closes, as when the host dies."""

import os
import shutil
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from pathlib import Path

from harmonizer.agent.skills import SKILLS_FOLDER
from harmonizer.agent.trace import read_events
from harmonizer.database import JobRow
from harmonizer.job.agent import run_loop
from harmonizer.job.container.messages import AgentRequest, Report, TraceEvent
from harmonizer.job.job import Job
from harmonizer.job.store import JobStore
from harmonizer.ledger.store import Ledger
from harmonizer.orchestrator.activity import TRACE_FILE
from harmonizer.settings import load_settings
from harmonizer.targets import KEPT_FILES

RELAY_SECONDS = 0.1


def main() -> None:
    request = AgentRequest.model_validate_json(sys.stdin.buffer.readline())
    with tempfile.TemporaryDirectory() as private, ThreadPoolExecutor(1) as thread:
        job = _private_job(request, Path(private))
        threading.Thread(target=_cancel_at_end_of_input, args=(job,), daemon=True).start()
        relay = Relay(job)
        loop = thread.submit(
            run_loop,
            job,
            lambda stage: _report(Report(stage=stage)),
            request.provider,
            request.budget,
            request.system_prompt,
        )
        while wait([loop], RELAY_SECONDS).not_done:
            relay.pass_on()
        relay.pass_on()
        _report(Report(result=loop.result()))


class Relay:
    def __init__(self, job: Job) -> None:
        self.job, self.ledger = job, Ledger(job.id, job.database)
        self.ledger.refresh()
        self.iteration = job.row().current_iteration
        self.trace = job.folder / TRACE_FILE
        self.events, self.size = sum(1 for _ in read_events(self.trace)), 0

    def pass_on(self) -> None:
        """Print what is new in the private ledger and trace."""
        iteration, known = self.job.row().current_iteration, len(self.ledger.entries)
        self.ledger.refresh()
        for entry in self.ledger.entries[known:]:
            if entry.decision and not entry.scope:
                _report(Report(decision=entry.decision))
        if self.trace.exists() and (size := self.trace.stat().st_size) != self.size:
            self.size = size
            for event in islice(read_events(self.trace), self.events, None):
                self.events += 1
                _report(Report(trace=TraceEvent(**event)))
        if iteration != self.iteration:
            self.iteration = iteration
            _report(Report(iteration=iteration))


def _private_job(request: AgentRequest, private: Path) -> Job:
    source, folder, image = Path(request.folder), private / "jobs" / request.job.id, load_settings()
    (folder / TRACE_FILE).parent.mkdir(parents=True)
    for name in ("data", "unpacked", *KEPT_FILES):
        (folder / name).symlink_to(source / name)
    if (source / SKILLS_FOLDER).exists():
        shutil.copytree(source / SKILLS_FOLDER, folder / SKILLS_FOLDER)
    if (source / TRACE_FILE).exists():
        shutil.copyfile(source / TRACE_FILE, folder / TRACE_FILE)
    if image.cache_dir.exists():
        # The image is read-only. Links keep its ready-made indexes, in a cache that can grow.
        shutil.copytree(image.cache_dir, private / "cache", copy_function=os.symlink)
    settings = load_settings(
        jobs_root=folder.parent, cache_dir=private / "cache", database_url=f"sqlite:///{private}/ledger.db"
    )
    store = JobStore(settings)
    with store.database.begin() as session:
        session.add(JobRow(**request.job.model_dump()))
        session.flush()
        Ledger(request.job.id).insert(session, request.ledger)
    return store.open(request.job.id)


def _cancel_at_end_of_input(job: Job) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    job.update(status="cancelled")


_saying = threading.Lock()


def _report(report: Report) -> None:
    with _saying:
        sys.stdout.buffer.write(report.model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
