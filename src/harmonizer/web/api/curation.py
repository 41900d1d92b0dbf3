"""Routes that look into a job and decide things."""

from typing import Any, Self

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, model_validator

from harmonizer.prepass.series.own import Property
from harmonizer.questions.base import Placeholder
from harmonizer.questions.together import confident_answers
from harmonizer.recipe.forms import answer_text
from harmonizer.recipe.steps import Read, Step
from harmonizer.report.columns import ColumnFate
from harmonizer.report.findings import Finding
from harmonizer.report.map_points import Places, find_places
from harmonizer.web.api.common import Limit, Offset, TheJob
from harmonizer.web.service import grid, options
from harmonizer.web.service.change import Change
from harmonizer.web.service.history import Record, history
from harmonizer.web.service.mappings import Trial
from harmonizer.web.service.previews import Preview
from harmonizer.web.service.readings import Readings, readings
from harmonizer.web.service.source_columns import describing
from harmonizer.web.service.spans import TimeSpan, withholding

router = APIRouter(prefix="/jobs/{job_id}", tags=["Curation"])


class Body(BaseModel):
    # A misspelt `value` must not pass for "leave it out".
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="after")
    def _can_be_stored(self) -> Self:
        """Refuse a lone surrogate, which JSON allows but which cannot be stored as text."""
        self.model_dump_json()
        return self


class Deciding(Body):
    seen: int | None = Field(
        None,
        ge=0,
        description="The `version` that you looked at. Overwriting a later decision is then a 409.",
    )


class Answer(Deciding):
    id: str
    value: str | list[str] | dict[str, str | list[str]] | None = Field(
        description="In one of the question's `forms`. Null does what its `no_value` says."
    )


class Confident(Deciding):
    ids: list[str] | None = Field(None, description="Only these placeholders.")


class Confirmation(Deciding):
    ids: list[str] = Field(min_length=1)


class Mapping(Body):
    columns: list[str] = Field(min_length=1)
    slot: str
    reading: dict[str, Any] | None = Field(None, description="Settings such as `unit` or `date_order`.")
    output: str | None = None


class NewMapping(Deciding):
    columns: list[str] = Field(min_length=1)
    slot: str | None = Field(description="Null leaves the columns out.")
    reading: dict[str, Any] | None = None
    output: str | None = Field(None, description="The one output that it is for. Left out: all.")


class Fill(Deciding):
    slot: str
    value: str
    where: dict[str, str] | None = Field(
        None, description="Source columns, and the text that they must hold."
    )
    only_missing: bool = False
    output: str | None = Field(None, description="The one output that it is for. Left out: all.")


class CellEdit(Deciding):
    value: str | None


class InterfaceChoice(Deciding):
    interface: str


class Steps(Deciding):
    steps: list[Step] = Field(min_length=1)


class Undo(Body):
    entry: int


class Placeholders(BaseModel):
    version: int
    placeholders: list[Placeholder]
    confident: list[str] = Field(description="The ids that `accept-confident` would answer.")


@router.get("/placeholders")
def list_placeholders(job: TheJob) -> Placeholders:
    """The open questions, most important first."""
    review = job.review()
    confident = [question.id for question, _ in confident_answers(review.placeholders, review.state)]
    return Placeholders(version=review.state.version, placeholders=review.placeholders, confident=confident)


@router.post("/answers")
def answer_placeholder(job: TheJob, body: Answer) -> Change:
    return job.answer(body.id, answer_text(body.value), body.seen)


@router.post("/confirmations")
def confirm_several(job: TheJob, body: Confirmation) -> Change:
    """Confirm assumptions, or that withheld values stay blank, as one change."""
    return job.confirm(body.ids, body.seen)


@router.post("/rejections")
def reject_several(job: TheJob, body: Confirmation) -> Change:
    """Take back facts from documents, or proposals of the agent. They are not made again."""
    return job.reject(body.ids, body.seen)


@router.post("/accept-confident")
def accept_confident(job: TheJob, body: Confident | None = None) -> Change:
    return job.accept_confident(body.ids, body.seen) if body else job.accept_confident()


@router.get("/columns")
def list_columns(job: TheJob) -> list[ColumnFate]:
    return job.review().columns


@router.post("/mappings")
def map_columns(job: TheJob, body: NewMapping) -> Change:
    return job.map_columns(body.columns, body.slot, body.reading, body.seen, body.output)


@router.post("/mappings/preview")
def preview_mapping(job: TheJob, body: Mapping) -> Trial:
    """What a mapping would do. Changes nothing."""
    return job.try_mapping(body.columns, body.slot, body.reading, body.output)


@router.post("/fills")
def fill_slot(job: TheJob, body: Fill) -> Change:
    """Give a slot one value in all rows, or in a group."""
    return job.fill(body.slot, body.value, body.where, body.only_missing, body.seen, body.output)


@router.put("/interface")
def change_interface(job: TheJob, body: InterfaceChoice) -> Change:
    """Give all samples one interface. The answers that still apply are kept."""
    return job.use_interface(body.interface, body.seen)


@router.post("/steps")
def apply_steps(job: TheJob, body: Steps) -> Change:
    """Any steps of a recipe, as the curator's decisions."""
    return job.apply(body.steps, body.seen)


@router.get("/rows")
def list_rows(
    job: TheJob,
    offset: Offset = 0,
    limit: Limit = 100,
    problems: bool = False,
    slot: str | None = None,
    output: str | None = None,
) -> grid.Rows:
    """Rows of the main output, or the one named.

    `problems` keeps those with a problem, in `slot` if given.
    """
    return grid.page_of_rows(job.review().state, offset, limit, problems, slot, output)


@router.get("/rows/{row}/{slot}")
def explain_cell(job: TheJob, row: int, slot: str, output: str | None = None) -> grid.CellStory:
    """A cell's source, and the decisions that made it. Rows count from 0."""
    return grid.cell_story(job.review().state, row, slot, output)


@router.put("/rows/{row}/{slot}")
def edit_cell(job: TheJob, row: int, slot: str, body: CellEdit, output: str | None = None) -> Change:
    return job.edit_cell(row, slot, body.value, body.seen, output)


@router.get("/findings")
def list_findings(job: TheJob) -> list[Finding]:
    return job.review().findings


@router.get("/places")
def list_places(job: TheJob, by: str | None = None) -> Places:
    """`by` is the column that names the sites, if not the likeliest."""
    return find_places(job.review().state, by)


@router.get("/readings")
def show_readings(job: TheJob) -> Readings:
    """For a job of readings: the verdict, the plot, and the choices, which `answers` can change."""
    return readings(job.review())


class ColumnProperty(Deciding):
    columns: list[tuple[str, str]] = Field(description="Each a table and a name, as `readings` lists them.")
    property: Property
    value: str


class Withholding(Deciding, TimeSpan):
    pass


@router.put("/readings/columns")
def describe_columns(job: TheJob, body: ColumnProperty) -> Change:
    """Give some source columns their own variable, unit, site, depth or zone."""
    return job.apply(describing(job.review().state, body.columns, body.property, body.value), body.seen)


@router.post("/readings/withheld")
def withhold_span(job: TheJob, body: Withholding) -> Change:
    return job.apply([withholding(job.review().state, body)], body.seen)


@router.get("/history")
def list_decisions(job: TheJob) -> list[Record]:
    """Oldest first. Entries with the same `batch` are undone together."""
    return history(job.review().state)


@router.post("/undo")
def undo(job: TheJob, body: Undo) -> Change:
    """Undo an entry and the rest of its batch. Undoing an undo redoes."""
    return job.undo(body.entry)


@router.get("/slots")
def search_job_slots(job: TheJob, q: str = "") -> list[options.Option]:
    """Slots of the job's interface, by name, synonym and description."""
    return options.slot_options(job.review().state, q)


@router.get("/slots/{slot}/values")
def search_values(job: TheJob, slot: str, q: str = "", output: str | None = None) -> list[options.Option]:
    """Enum members, or ontology terms with their definitions."""
    state = job.review().state
    interface = state.engine_with(slot, output).interface
    return options.value_options(state.target, interface, interface.slot(slot), q)


@router.get("/slots/{slot}/groups")
def list_groups(job: TheJob, slot: str, by: str, output: str | None = None) -> list[options.Group]:
    """The samples grouped by a source column, with what the slot holds in each group."""
    return options.groups(job.review().state, slot, by, output)


@router.post("/preview")
def preview_files(job: TheJob, reads: list[Read] | None = None) -> list[Preview]:
    """How the job's files are read, or would be with the `read` steps in the body."""
    return [job.preview(name, reads or ()) for name in job.file_names()]
