"""What a person can do with one job. Every change is a decision that goes through the gate."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import IO, Any

from pydantic import Field
from sqlalchemy import func, select

from harmonizer.accounts import sharing
from harmonizer.accounts.access import Access, Right
from harmonizer.database import EntryRow, JobRow
from harmonizer.errors import Conflict, NotFound, Rejected, did_you_mean
from harmonizer.job.agent import agent_activity
from harmonizer.job.documents import keep_document
from harmonizer.job.job import Job
from harmonizer.job.manager import ENDED
from harmonizer.job.replies import Returned, take_replies
from harmonizer.ledger import answers
from harmonizer.ledger.edits import edit_steps
from harmonizer.ledger.entries import Entry, describe_entry
from harmonizer.ledger.handover import Handover, SignOff, handovers
from harmonizer.ledger.samples import one_interface
from harmonizer.ledger.state import State
from harmonizer.limits import load_limits
from harmonizer.orchestrator.activity import Activity
from harmonizer.questions import find_question
from harmonizer.questions.base import Placeholder
from harmonizer.questions.elevations import look_up_elevations
from harmonizer.questions.proposed import entries_behind, proposals
from harmonizer.questions.together import confident_answers
from harmonizer.questions.values import OneValue
from harmonizer.recipe.decided_rows import rows_holding
from harmonizer.recipe.decisions import Action, Decision
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import Drop, Edit, Map, Read, Replace, Set
from harmonizer.report.questionnaire import write_questionnaire
from harmonizer.report.review import Review
from harmonizer.targets import title_of
from harmonizer.web.service.archives import Archives
from harmonizer.web.service.change import Change
from harmonizer.web.service.downloads import Download, list_downloads, open_file, open_zip
from harmonizer.web.service.drafts import Upload
from harmonizer.web.service.guarded import Guarded, checks_itself, needs
from harmonizer.web.service.history import batch_of
from harmonizer.web.service.installation import Installation
from harmonizer.web.service.listing import OWNER, JobInfo, check_queue
from harmonizer.web.service.mappings import Trial, mapping_of, try_out
from harmonizer.web.service.previews import Preview, preview
from harmonizer.web.service.reviewing import Reviewing
from harmonizer.wording import counted

LONGEST_NAME = 200


class JobStatus(JobInfo):
    version: int
    """The number of the ledger's last entry. Send it back as `seen`."""
    agent: dict[str, Any] | None
    """How the agent's last run ended: at least `status` and `message`."""
    notices: list[str]
    """Warnings about the job's ESS-DIVE package, such as that a newer version was used."""
    sign_off: SignOff | None
    """The latest sign-off, even if it is void."""
    handover: Handover = Field(default_factory=Handover, exclude=True)
    rights: list[Right]
    """What the person who asks may do with the job."""


class Workbench(Guarded, default="edit"):
    """The operations on one job.

    `seen` is the version that the person was looking at. Clashing with a later decision is a `Conflict`.
    """

    def __init__(
        self,
        installation: Installation,
        job_id: str,
        who: Callable[[], str],
        access: Access,
        archive: str | None = None,
    ) -> None:
        """`who` is asked at each decision: with no login, a name may be given while the page is open."""
        self._installation, self._manager = installation, installation.manager
        self.id, self._who, self._access, self.archive = job_id, who, access, archive

    def _check(self, right: Right) -> None:
        self._access.require(right, self.id)

    @property
    def _job(self) -> Job:
        return self._manager.store.open(self.id).for_archive(self.archive)

    @needs("read")
    def status(self) -> JobStatus:
        """The job's status. It does not load the job's tables, so it is cheap enough to poll."""
        job = self._unopened()
        row = job.row()
        with job.database() as session:
            version = session.scalar(select(func.max(EntryRow.number)).where(EntryRow.job_id == self.id))
            handover = handovers(session, [self.id])[self.id]
            owner = row.started_by or (
                row.owner_id and session.scalar(select(OWNER).where(JobRow.id == self.id))
            )
        return JobStatus(
            **dict(JobInfo.of(row, handover, owner)),
            version=version or 0,
            agent=row.options.agent,
            notices=list(row.options.notices),
            sign_off=handover.sign_off,
            handover=handover,
            rights=sorted(self._access.rights(self.id) - {"administer"}),
        )

    @needs("read")
    def activity(self) -> Activity:
        job = self._unopened()
        job.row()
        return agent_activity(job)

    @needs("read")
    def review(self) -> Review:
        job = self._job
        if job.row().summary is None:
            raise Conflict("The job has no result yet. Wait for it, or retry it if it has stopped.")
        review = job.review()
        _ = review.summary  # Another thread may have made the review, and not yet worked this out.
        return review

    def cancel(self) -> None:
        self._manager.cancel(self.id)

    def retry(self, use_agent: bool | None = None) -> None:
        """Run the job again. An agent that has used up its iterations gets as many more as a new job has."""
        job = self._unopened()
        check_queue(job.database, job.row().owner_id, 1, self._installation.limits)
        if use_agent and (row := job.row()).current_iteration >= row.max_iterations:
            job.update(only_if=ENDED, max_iterations=row.current_iteration + job.settings.max_iterations)
        self._manager.retry(self.id, use_agent)

    @needs("own")
    def delete(self) -> None:
        self._manager.store.delete(self.id)

    @needs("read")
    def team(self) -> sharing.Team:
        return sharing.team_of(self._access.database, self._unopened().row())

    @needs("own")
    def share(self, name: str) -> sharing.Team:
        sharing.share(self._access.database, self._unopened().row().id, name)
        return self.team()

    @needs("own")
    def unshare(self, name: str) -> sharing.Team:
        sharing.unshare(self._access.database, self._unopened().row().id, name)
        return self.team()

    def rename(self, name: str) -> None:
        """A blank name brings back that of the files."""
        if len(name := " ".join(name.split())) > LONGEST_NAME:
            raise Rejected(f"A job's name has at most {LONGEST_NAME} characters. Shorten it.")
        self._unopened().row()
        self._unopened().update(name=name)

    @checks_itself
    def reviewing(self) -> Reviewing:
        return Reviewing(self._finished, self._unopened, self._who, self._check)

    @needs("sign_off")
    def sign_off(self, seen: int, text: str = "") -> None:
        self.reviewing().sign_off(seen, text)

    def answer(self, placeholder_id: str, value: str | None, seen: int | None = None) -> Change:
        load_limits().check_cell("The answer", len(value or ""))
        review = self.review()
        question = _open_question(review, placeholder_id, seen)
        steps = question.steps(review.state, value)
        reply = question.label_of(value or "") or ("yes" if question.confirms else "leave it out")
        why = f"Asked: {question.question} Answered: {reply}"
        return self._require(_decisions(steps, why, question, value), seen)

    def confirm(self, placeholder_ids: Sequence[str], seen: int | None = None) -> Change:
        """Confirm assumptions, or that withheld values stay blank, as one change."""
        review = self.review()
        questions = [_open_question(review, each, seen) for each in dict.fromkeys(placeholder_ids)]
        if other := next(
            (each for each in questions if not (each.confirms or isinstance(each, OneValue))), None
        ):
            raise Rejected(f"{other.id!r} is neither an assumption nor a value. Answer it on its own.")
        why = f"Confirmed {len(questions):,} together." if questions[1:] else "Confirmed."
        decisions = (
            answers.by_curator(each.steps(review.state, None), why, each.reason) for each in questions
        )
        return self._require(list(chain.from_iterable(decisions)), seen)

    def reject(self, placeholder_ids: Sequence[str], seen: int | None = None) -> Change:
        """Take back facts from documents, or proposals of the agent. They are not made again."""
        review = self.review()
        questions = [_open_question(review, each, seen) for each in dict.fromkeys(placeholder_ids)]
        entry = self._job.curation.undo(entries_behind(questions, review.state), self._who())
        return self._change(f"Rejected: {', '.join(each.topic for each in questions)}", [entry])

    def add_documents(self, uploads: Sequence[Upload]) -> Change:
        """Read manuscripts, protocols or READMEs for facts. None is added unless all can be read."""
        before, contents = proposals(self.review().state), [(name, file.read()) for name, file in uploads]
        if not contents:
            raise Rejected("Give a document to add.")
        self._installation.limits.check_upload(sum(len(data) for _, data in contents))
        change = self.apply([keep_document(self._job, name, data) for name, data in contents])
        new = proposals(self.review().state).keys() - before.keys()
        change.description += f". {counted(len(new), 'new fact')} to confirm"
        return change

    @needs("read")
    def questionnaire(self) -> bytes:
        return write_questionnaire(self.review(), self.id)

    def take_replies(self, uploads: Sequence[Upload]) -> Returned:
        """Apply the answers in a workbook of questions, and say what became of each."""
        if len(uploads) != 1:
            raise Rejected("Give one workbook of questions at a time.")
        self.review()
        return take_replies(self._job, uploads[0][1].read(), uploads[0][0], via=self._who())

    @checks_itself
    def archives(self) -> Archives:
        return Archives(lambda: self._job, self._who, self._check, self._change)

    def look_up_elevations(self) -> list[Decision]:
        """Send the coordinates that lack an elevation to the elevation service. Nothing is recorded."""
        return look_up_elevations(self.review().state, self._installation.settings)

    def take(self, decisions: Sequence[Decision], seen: int | None = None) -> Change:
        """Record decisions that another operation has offered."""
        return self._require(decisions, seen)

    def accept_confident(self, only: Sequence[str] | None = None, seen: int | None = None) -> Change:
        """Accept the confident suggestions, or those of them whose placeholders are listed."""
        review, curation = self.review(), self._job.curation
        chosen = [
            pair
            for pair in confident_answers(review.placeholders, review.state)
            if only is None or pair[0].id in only
        ]
        if not chosen:
            raise Conflict("No open question has a confident suggestion.")
        why = f"Accepted {counted(len(chosen), 'confident suggestion')} at once."
        decisions = []
        for question, value in chosen:
            steps = question.steps(review.state, value)
            decisions += _decisions(steps, why, question, value)
        entries = curation.decide(decisions, self._who(), seen)
        if not (accepted := [entry for entry in entries if not entry.rejection]):
            raise Rejected(entries[0].rejection)
        refused = len(entries) - len(accepted)
        remark = f"; {refused} did not fit the data" if refused else ""
        return self._change(f"Accepted {counted(len(accepted), 'suggestion')}{remark}", accepted)

    def map_columns(
        self,
        columns: Sequence[str],
        slot: str | None,
        reading: Mapping[str, Any] | None = None,
        seen: int | None = None,
        output: str | None = None,
    ) -> Change:
        """Map columns to a slot or, with no slot, leave them out: in one output, or in all."""
        if slot is None:
            return self._leave_out(columns, seen, output)
        return self.apply([self._mapping(columns, slot, reading, output)], seen)

    def try_mapping(
        self,
        columns: Sequence[str],
        slot: str,
        reading: Mapping[str, Any] | None = None,
        output: str | None = None,
    ) -> Trial:
        """Show what a mapping would do, without changing anything."""
        return try_out(self._mapping(columns, slot, reading, output), self.review().state)

    def fill(
        self,
        slot: str,
        value: str,
        where: Mapping[str, str] | None = None,
        only_missing: bool = False,
        seen: int | None = None,
        output: str | None = None,
    ) -> Change:
        step = Set(
            slot=slot,
            output=output,
            value=value,
            where=tuple((where or {}).items()),
            only_missing=only_missing,
        )
        return self.apply([step], seen)

    def edit_cell(
        self, row: int, slot: str, value: str | None, seen: int | None = None, output: str | None = None
    ) -> Change:
        """Change one cell. A blank value withholds it."""
        state = self.review().state
        if seen is not None and state.is_laid_out_since(seen):
            raise Conflict(
                "The rows were laid out anew in the meantime, so this may be another row. Look again first."
            )
        return self.apply(edit_steps(state, row, slot, (value or "").strip() or None, output), seen)

    def use_interface(self, name: str, seen: int | None = None) -> Change:
        return self.apply(one_interface(self.review().state, name), seen)

    def apply(self, steps: Sequence[Action], seen: int | None = None) -> Change:
        """Record any steps of a recipe as this person's decisions."""
        self.review()
        return self._require(answers.by_curator(steps, f"{answers.CHOSE}{_describe(steps)}."), seen)

    def undo(self, number: int) -> Change:
        """Take back an entry, with the others that the same click made. Undoing an undo redoes."""
        before = self.review().state
        batch = batch_of(before.entries, number)
        entry = self._job.curation.undo([each.number for each in batch], self._who())
        steps = [each.decision.action for each in batch if each.decision]
        after = self.review().state
        done = (
            f"Undone: {_describe(steps)}"
            if steps
            else describe_entry(after.entries, entry.number).replace("do:", "done:", 1)
        )
        if after.steps == before.steps and (other := batch[0].archive) != before.history.archive:
            done = f"This changes {title_of(other or self._job.row().target)} alone. {done}"
        elif after.steps == before.steps:
            done = f"No value changed, as this was not in force or is decided twice. {done}"
        return self._change(done, [entry])

    @needs("read")
    def file_names(self) -> list[str]:
        return list(self._job.curation.workspace.files)

    @needs("read")
    def preview(self, name: str, reads: Sequence[Read] = ()) -> Preview:
        """How one of the job's files is read now, or would be with `reads`."""
        files = self._job.curation.workspace.files
        if name not in files:
            raise NotFound(f"The job has no file {name!r}.{did_you_mean(name, files)}")
        in_force = [step for step in self.review().state.standing.steps() if isinstance(step, Read)]
        guess = self._job.curation.workspace.encodings.get(name)
        return preview(name, files[name], [*in_force, *reads], guess)

    @needs("read")
    def downloads(self) -> list[Download]:
        self.review()
        return list_downloads(self._job)

    @needs("read")
    def open_file(self, name: str) -> IO[bytes]:
        if name.startswith("curation_report."):
            self._note_reading()
        return open_file(self._finished(), name)

    @needs("read")
    def open_zip(self) -> IO[bytes]:
        self._note_reading()
        return open_zip(self._finished())

    def _note_reading(self) -> None:
        """Remember which version of the report a reviewer has fetched."""
        if self._who() and "sign_off" in self._access.rights(self.id):
            self.reviewing().mark_seen(self._finished().export_context().state.version)

    def _unopened(self) -> Job:
        """The job without its tables. Unlike `_job`, it pushes no other job's tables out of memory."""
        return Job(self.id, self._manager.store.settings, self._manager.store.database)

    def _finished(self) -> Job:
        if self.status().is_active:
            raise Conflict("The job is still running. Wait for it, or cancel it.")
        self.review()
        return self._job

    def _leave_out(self, columns: Sequence[str], seen: int | None, output: str | None) -> Change:
        """Drop columns, and say so if values that people gave to their slots stay."""
        before = self.review().state
        mappings = (each.action for each in map(before.mapping_of, columns) if each)
        slots = dict.fromkeys(step.slot for step in mappings if isinstance(step, Map))
        change = self.apply([Drop(column=column, output=output) for column in columns], seen)
        after = self.review().state
        for slot in () if output else slots:
            if cells := int(after.column(slot).written.sum()):
                change.description += (
                    f". {slot} keeps {counted(cells, 'value')} given by hand; undo those in History"
                )
        return change

    def _mapping(
        self, columns: Sequence[str], slot: str, reading: Mapping[str, Any] | None, output: str | None
    ) -> Map:
        state, context = self.review().state, self._job.curation.context
        return mapping_of(state, columns, slot, context, reading, output)

    def _require(self, decisions: Sequence[Decision], seen: int | None) -> Change:
        entries = self._job.curation.require(decisions, self._who(), seen)
        # As recorded, an edit knows its sample's name.
        steps = [each.decision.action for each in entries if each.decision] or [
            each.action for each in decisions
        ]
        description = _describe(steps)
        if len(steps) == 1 and isinstance(step := steps[0], Replace | Set | Edit) and step.value:
            # Show the converted value, so that a wrong guess about its unit or date order is seen at once.
            written = as_text(self.review().state.engine_with(step.slot, step.output).answer(step)[0])
            description += f" (written as {written!r})" if written not in ("", step.value) else ""
        if len(steps) == 1 and isinstance(step := steps[0], Set):
            description += _unfilled(step, self.review().state)
        return self._change(description, entries)

    def _change(self, description: str, entries: Sequence[Entry]) -> Change:
        review = self.review()
        numbers = [entry.number for entry in entries]
        return Change(
            description=description, entries=numbers, version=review.state.version, summary=review.summary
        )


def _unfilled(step: Set, state: State) -> str:
    """A remark on the rows that a value was meant for and did not reach, or blank."""
    outputs = state.filled_by(step).values()
    filled = sum(int(rows_holding(step, *each).sum()) for each in outputs)
    kept = sum(int(engine.rows_where(step.where).sum()) for engine, _ in outputs) - filled
    if not filled:
        return ". It fills no cell, as each has an entry of its own"
    return (
        f". {counted(kept, 'row keeps its', 'rows keep their')} own" if kept and not step.only_missing else ""
    )


def _open_question(review: Review, placeholder_id: str, seen: int | None) -> Placeholder:
    if placeholder_id not in review.questions and seen is not None and seen < review.state.version:
        raise Conflict("Someone else settled this in the meantime. Look again first.")
    return find_question(review.questions, placeholder_id)


def _decisions(steps: Sequence[Action], why: str, question: Placeholder, value: str | None) -> list[Decision]:
    """Wrap an answer's steps as the curator's decisions.

    An accepted suggestion adds its reason as evidence.
    """
    reasons = [each.reason for each in question.candidates if each.value == value and each.reason]
    return answers.by_curator(steps, why, *reasons)


def _describe(steps: Sequence[Action]) -> str:
    more = f", and {counted(len(steps) - 1, 'more step')}" if len(steps) > 1 else ""
    return steps[0].describe() + more
