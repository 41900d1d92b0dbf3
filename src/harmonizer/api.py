"""The public Python API: `harmonizer.run` and its `Result`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from harmonizer.errors import HarmonizerError
from harmonizer.job.documents import keep_document
from harmonizer.job.job import Job
from harmonizer.job.packages import split_inputs
from harmonizer.job.replies import take_replies
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.job.submitting import take_accessions
from harmonizer.ledger import samples
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import completed
from harmonizer.questions import find_question
from harmonizer.questions.elevations import look_up_elevations
from harmonizer.questions.proposed import entries_behind
from harmonizer.recipe.file import load_recipe, parse_steps
from harmonizer.recipe.forms import answer_text
from harmonizer.recipe.output import Output
from harmonizer.recipe.steps import AnyStep, Read
from harmonizer.report.questionnaire import write_questionnaire
from harmonizer.report.sidecars import placeholder_record
from harmonizer.settings import load_settings
from harmonizer.tables import Fate
from harmonizer.tables.reading import read_bytes
from harmonizer.targets import schema_file

if TYPE_CHECKING:
    import pandas as pd

Input = str | os.PathLike[str]


class Result:
    """A finished job. It always shows the job as it now stands, with answers given in the browser."""

    def __init__(self, job: Job) -> None:
        self._job = job

    @property
    def job_id(self) -> str:
        return self._job.id

    @property
    def ready(self) -> bool:
        return self._job.review().summary.ready

    @property
    def summary(self) -> dict[str, Any]:
        return self._job.review().summary.model_dump()

    @property
    def placeholders(self) -> list[dict[str, Any]]:
        """The open questions, most important first, as in `curation_report.json`."""
        return [placeholder_record(each) for each in self._job.review().placeholders]

    @property
    def outputs(self) -> list[str]:
        """The keys of the job's outputs, the main one first."""
        return list(self._job.review().state.outputs)

    def rows(self, output: str | None = None) -> list[dict[str, Any]]:
        """One object per row of the main output, or of the one named. Withheld values are absent."""
        filled = self._output(output)
        rows = (filled.row(row).items() for row in np.flatnonzero(filled.complete).tolist())
        return [
            {slot: list(value) if isinstance(value, tuple) else value for slot, value in row} for row in rows
        ]

    def to_frame(self, output: str | None = None) -> pd.DataFrame:
        import pandas as pd

        filled = self._output(output)
        columns = filled.columns.items()
        cells = {
            slot: np.fromiter(each.stated, object)[each.codes[filled.complete]] for slot, each in columns
        }
        return pd.DataFrame(cells).infer_objects()

    def _output(self, name: str | None) -> Output:
        state = self._job.review().state
        return state.outputs[state.key_of(name)]

    def file(self, name: str) -> Path:
        """The path of one of the job's files, brought up to date."""
        return self._job.file(name)

    def answer(
        self, placeholder_id: str, value: str | Sequence[str] | Mapping[str, Any] | None = None
    ) -> None:
        """Answer as a curator. With no value, confirm an assumption or leave a column or value out."""
        review = self._job.review()
        steps = find_question(review.questions, placeholder_id).steps(review.state, answer_text(value))
        self._decide(steps, "Answered")

    def reject(self, *placeholder_ids: str) -> None:
        """Take back facts from documents, or proposals of the agent. They are not made again."""
        review = self._job.review()
        questions = [find_question(review.questions, each) for each in placeholder_ids]
        self._job.curation.undo(entries_behind(questions, review.state))
        self._job.write_files()

    def add_document(self, path: str | Path) -> None:
        """Read a manuscript, protocol or README for facts that the sheet lacks."""
        name = Path(path).name
        self._decide([keep_document(self._job, name, read_bytes(Path(path), name))], "Added")

    def for_archive(self, name: str) -> Result:
        """The same job and answers for `nmdc`, `ncbi` or `ena`, which is added to it if need be."""
        (own := self._job.for_archive(None)).add_archive(name)
        (view := own.for_archive(name)).write_files()
        return Result(view)

    def take_accessions(self, path: str | Path) -> None:
        """Record the accessions in a report of BioSample, SRA or ENA."""
        take_accessions(self._job, read_bytes(Path(path), Path(path).name), Path(path).name)
        self._job.write_files()

    def write_questions(self, path: str | Path) -> None:
        """Write the open questions as a workbook for the scientist. It replaces no file."""
        try:
            with Path(path).open("xb") as file:
                file.write(write_questionnaire(self._job.review(), self._job.id))
        except OSError as error:
            raise HarmonizerError(f"Cannot write {path}: {error.strerror}. Give another path.") from error

    def take_replies(self, path: str | Path, name: str = "") -> list[dict[str, str]]:
        """Apply that workbook's answers. Each outcome has a `problem`, which is blank if it was applied."""
        returned = take_replies(self._job, read_bytes(Path(path), Path(path).name), Path(path).name, name)
        self._job.write_files()
        return [each.model_dump() for each in returned.outcomes]

    def look_up_elevations(self) -> None:
        """Send the coordinates that lack an elevation to the elevation service, and write what it answers."""
        self._job.curation.require(look_up_elevations(self._job.review().state, self._job.settings))
        self._job.write_files()

    @property
    def left_out(self) -> dict[str, str]:
        """The reason for each sample that is left out, by its name."""
        return {each.sample: each.reason for each in samples.left_out(self._job.review().state)}

    def leave_out(self, *texts: str, reason: str, column: str | None = None) -> None:
        """Leave out the samples with these names or, given a `column`, with these texts in it."""
        self._decide([samples.leave_out(self._job.review().state, texts, column, reason)], "Left out")

    def bring_back(self, *texts: str, column: str | None = None) -> None:
        self._decide([samples.leave_out(self._job.review().state, texts, column, None)], "Brought back")

    def apply(self, *steps: Mapping[str, Any]) -> None:
        """Decide any steps of a recipe, as a curator."""
        for step in parse_steps(steps):
            self._decide([completed(step, self._job.review().state)], "Stated")

    def _decide(self, steps: Sequence[AnyStep], verb: str) -> None:
        self._job.curation.require(by_curator(steps, f"{verb} through the Python API."))
        self._job.write_files()

    def __repr__(self) -> str:
        summary = self._job.review().summary
        verb = self._job.curation.target.delivery.verb
        verdict = f"ready to {verb}" if summary.ready else f"{summary.blocking} blocking"
        return f"<Result of job {self.job_id}: {summary.rows} rows, {summary.open} open questions, {verdict}>"


def run(
    inputs: Input | Iterable[Input],
    *,
    target: Input | None = None,
    interface: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    transposed: bool | None = None,
    encoding: str | None = None,
    hidden_rows: Fate | None = None,
    struck_rows: Fate | None = None,
    context: str = "",
    timezone: str | None = None,
    mappings: Mapping[str, str] | None = None,
    constants: Mapping[str, str] | None = None,
    recipe: Input | None = None,
    agent: bool = True,
) -> Result:
    """Run a job to its end, as `harmonizer run` does. Raises `HarmonizerError` where that exits with 2."""
    names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    paths, identifiers = split_inputs([os.fspath(name) for name in names])
    read = Read(
        sheet=sheet or None,
        header_row=header_row,
        transposed=transposed,
        encoding=encoding or None,
        hidden_rows=hidden_rows,
        struck_rows=struck_rows,
    )
    request = JobRequest(
        inputs=paths,
        identifiers=identifiers,
        target=os.fspath(target) if target else None,
        context=context,
        interface=interface,
        reads=[] if read == Read() else [read],
        mappings=list((mappings or {}).items()),
        constants=[(slot, str(value)) for slot, value in (constants or {}).items()],
        recipe=load_recipe(Path(recipe)) if recipe else None,
        timezone=timezone,
        use_agent=agent,
    )
    job = JobStore(load_settings()).create(
        request, schema_file(request.target, Path(recipe) if recipe else None)
    )
    run_job(job)
    if (row := job.row()).status != "completed":
        raise HarmonizerError(row.error or f"The job was {row.status}.")
    return Result(job)
