"""What a person can do with the archives that one job goes to."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from harmonizer.accounts.access import Right
from harmonizer.errors import Rejected
from harmonizer.job import sending
from harmonizer.job.job import Job
from harmonizer.job.submitting import listing_step, take_accessions
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.entries import Entry
from harmonizer.report.exports import delivered
from harmonizer.report.verdicts import Verdict
from harmonizer.targets import title_of
from harmonizer.web.service.change import Change
from harmonizer.web.service.drafts import Upload
from harmonizer.web.service.guarded import Guarded, needs

PREVIEW_ROWS = 8


class ArchiveList(BaseModel):
    archives: list[Verdict]
    """The job's own target first."""
    addable: dict[str, str]
    """The title of each archive that could be added, by name."""


class Archives(Guarded, default="edit"):
    def __init__(
        self,
        job: Callable[[], Job],
        who: Callable[[], str],
        check: Callable[[Right], None],
        change: Callable[[str, Sequence[Entry]], Change],
    ) -> None:
        self._job, self._who, self._require, self._change = job, who, check, change

    def _check(self, right: Right) -> None:
        self._require(right)

    @needs("read")
    def all(self) -> ArchiveList:
        job = self._job()
        others = (each for each in job.curation.target.archives if each not in job.archives())
        return ArchiveList(archives=job.verdicts(), addable={each: title_of(each) for each in others})

    def add(self, name: str) -> ArchiveList:
        self._job().for_archive(None).add_archive(name)
        return self.all()

    def remove(self, name: str) -> None:
        self._job().for_archive(None).remove_archive(name)

    @needs("read")
    def delivered(self) -> list[str]:
        return delivered(self._job().export_context())

    @needs("read")
    def first_rows(self) -> dict[str, list[list[str]]]:
        """The start of each sheet that goes to the archive."""
        job = self._job()
        names = (
            each for each in job.file_names() if each.endswith(".tsv") and not each.startswith("mapping.")
        )
        texts = {name: job.file(name).read_text("utf-8").split("\n", PREVIEW_ROWS)[:-1] for name in names}
        return {name: [line.split("\t") for line in lines] for name, lines in texts.items()}

    def list_reads(self, text: str, seen: int | None = None) -> Change:
        """Replace the listing of read files."""
        step = listing_step(job := self._job(), text)
        return self._change(
            step.describe(), job.curation.require(by_curator([step], "Pasted."), self._who(), seen)
        )

    def take_accessions(self, uploads: Sequence[Upload]) -> Change:
        if len(uploads) != 1:
            raise Rejected("Give one report at a time.")
        return self._change(*take_accessions(self._job(), uploads[0][1].read(), uploads[0][0], self._who()))

    @needs("read")
    def sent(self) -> sending.Sent:
        return sending.sent_so_far(self._job())

    def plan(self) -> sending.Plan:
        return sending.plan_sending(self._job())

    def send(self, token: str, study: sending.Study, seen: int | None, overwrite: bool) -> sending.Sent:
        return sending.send(self._job(), token, study, seen, overwrite)
