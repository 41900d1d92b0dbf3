"""Routes that start, list, stop and download jobs."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, File, Form, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import Field, TypeAdapter, ValidationError

from harmonizer.errors import HarmonizerError, NotFound
from harmonizer.job.replies import Returned
from harmonizer.ledger.handover import Stage
from harmonizer.limits import DOCUMENT_BYTES
from harmonizer.orchestrator.activity import Activity
from harmonizer.recipe.file import parse_recipe
from harmonizer.recipe.model import first_error
from harmonizer.recipe.steps import Read
from harmonizer.report.questionnaire import FILE
from harmonizer.web.api.common import Limit, Offset, TheJob, TheService, attachment, uploads
from harmonizer.web.service.change import Change
from harmonizer.web.service.combined import Combined
from harmonizer.web.service.downloads import Download
from harmonizer.web.service.drafts import JobForm
from harmonizer.web.service.guarded import needs
from harmonizer.web.service.listing import Filter, JobInfo, JobList
from harmonizer.web.service.packages import Listed
from harmonizer.web.service.previews import Preview, previews
from harmonizer.web.service.workbench import JobStatus

router = APIRouter(tags=["Jobs"])

Text = Annotated[str | None, Form()]
Files = Annotated[list[UploadFile] | None, File()]


class Started(JobInfo):
    ids: list[str] = Field(description="Of all the jobs started: each ESS-DIVE package gets its own.")


@router.post("/jobs", status_code=201)
@needs("edit")
def create_job(
    service: TheService,
    response: Response,
    files: Files = None,
    identifiers: Annotated[list[str] | None, Form(description="ESS-DIVE DOIs, ids or URLs.")] = None,
    fetch: Annotated[
        list[str] | None, Form(description="The packages' files to fetch. * is a wildcard.")
    ] = None,
    example: Annotated[str | None, Form(description="A name from /api/examples, in place of files.")] = None,
    draft: Annotated[str | None, Form(description="A draft whose files to use, in place of files.")] = None,
    target: Text = None,
    interface: Text = None,
    context: Text = None,
    timezone: Text = None,
    sheet: Text = None,
    reads: Annotated[str | None, Form(description="A JSON list of `read` steps.")] = None,
    mappings: Annotated[list[str] | None, Form(alias="map", description="COLUMN=SLOT")] = None,
    constants: Annotated[list[str] | None, Form(alias="set", description="SLOT=VALUE")] = None,
    recipe: Annotated[UploadFile | None, File(description="A recipe.json to replay.")] = None,
    recipe_job: Annotated[str | None, Form(description="A job whose recipe to replay.")] = None,
    use_agent: Annotated[bool, Form()] = True,
    max_iterations: Annotated[int | None, Form()] = None,
) -> Started:
    """Start a job. If its files cannot be read or a decision is refused, no job is made."""
    form = JobForm(
        target=target,
        interface=interface,
        context=context or "",
        identifiers=" ".join(identifiers or ()),
        package_files={"": fetch} if fetch else {},
        timezone=timezone,
        reads=[*([Read(sheet=sheet)] if sheet else []), *_reads(reads)],
        recipe_job=recipe_job,
        # A header can hold "=", and so can a value. A slot cannot.
        mappings=[_pair(text.rpartition("="), "map", "COLUMN=SLOT") for text in mappings or ()],
        constants=[_pair(text.partition("="), "set", "SLOT=VALUE") for text in constants or ()],
        use_agent=use_agent,
        max_iterations=max_iterations,
    )
    if sum(map(bool, (uploads(files), example, draft))) > 1 or (recipe and recipe_job):
        raise HarmonizerError("Give only one of files, example and draft, and only one recipe.")
    replayed = parse_recipe(recipe.file.read(DOCUMENT_BYTES + 1)) if recipe else None
    try:
        if example:
            jobs = service.start_example(example, form, replayed)
        elif draft:
            jobs = service.start_draft(service.draft(draft), form, replayed)
        else:
            jobs = service.start_uploads(uploads(files), form, replayed)
    except NotFound as error:
        # An unknown slot or sheet is a fault of the request. A 404 would say that the route is missing.
        raise HarmonizerError(str(error)) from error
    response.headers["Location"] = f"/api/jobs/{jobs[0].id}"
    return Started(**dict(jobs[0]), ids=[job.id for job in jobs])


@router.get("/jobs")
def list_jobs(
    service: TheService,
    q: str = "",
    status: Filter | None = None,
    offset: Offset = 0,
    limit: Limit = 50,
    owner: str = "",
    review: Stage | None = None,
) -> JobList:
    """Newest first. `review=requested` is the reviewers' queue."""
    return service.jobs(q, status, offset, limit, owner, review)


@router.get("/packages")
@needs("edit")
def find_packages(service: TheService, q: str = "", identifiers: str = "") -> list[Listed]:
    """Search ESS-DIVE for the words `q`, or list the files of some packages."""
    return service.packages(identifiers) if identifiers else service.search_packages(q)


@router.get("/combined")
def describe_combined(service: TheService, job: Annotated[list[str], Query()]) -> Combined:
    """The sites and shared readings of several jobs of readings."""
    return service.combined(job)


@router.get("/combined.zip")
def download_combined(service: TheService, job: Annotated[list[str], Query()]) -> StreamingResponse:
    return attachment(service.combined_zip(job), "harmonizer-combined.zip")


@router.post("/jobs/{job_id}/for-target/{target}", status_code=201)
@needs("edit")
def start_for_target(service: TheService, job_id: str, target: str) -> JobInfo:
    """Start a job for another target with this one's files. This one stays."""
    return service.start_for_target(job_id, target)[0]


@router.get("/jobs/{job_id}")
def get_job(job: TheJob) -> JobStatus:
    return job.status()


@router.get("/jobs/{job_id}/activity")
def get_agent_activity(job: TheJob) -> Activity:
    """The agent's latest steps, and what it has cost."""
    return job.activity()


@router.post("/jobs/{job_id}/cancel")
def cancel_job(job: TheJob) -> JobStatus:
    job.cancel()
    return job.status()


@router.post("/jobs/{job_id}/retry", status_code=202)
def retry_job(job: TheJob, use_agent: bool | None = None) -> JobStatus:
    """Run an ended job again. With `use_agent=true`, the agent takes up what is still open."""
    job.retry(use_agent)
    return job.status()


@router.delete("/jobs/{job_id}", status_code=204)
def delete_job(job: TheJob) -> None:
    job.delete()


@router.post("/jobs/{job_id}/documents")
def add_documents(job: TheJob, files: Files = None) -> Change:
    """Read manuscripts, protocols or READMEs for facts that the sheet lacks."""
    return job.add_documents(uploads(files))


@router.get("/jobs/{job_id}/questions.xlsx")
def download_questions(job: TheJob) -> StreamingResponse:
    """The open questions, for the scientist to fill in."""
    return attachment(BytesIO(job.questionnaire()), FILE)


@router.post("/jobs/{job_id}/replies")
def take_replies(job: TheJob, files: Files = None) -> Returned:
    """Apply the answers in a workbook of questions, under the name that it gives."""
    return job.take_replies(uploads(files))


@router.get("/jobs/{job_id}/files")
def list_files(job: TheJob) -> list[Download]:
    return job.downloads()


@router.get("/jobs/{job_id}/files.zip")
def download_all(job: TheJob) -> StreamingResponse:
    return attachment(job.open_zip(), f"harmonizer-{job.id}.zip")


@router.get("/jobs/{job_id}/files/{name}")
def download_file(job: TheJob, name: str, inline: bool = False) -> StreamingResponse:
    """Download one of the job's files, as of the latest decision."""
    return attachment(job.open_file(name), name, inline)


@router.get("/examples")
def list_examples(service: TheService) -> list[str]:
    return list(service.examples())


@router.post("/drafts", status_code=201)
@needs("edit")
def create_draft(service: TheService, files: Files = None) -> dict[str, str]:
    """Hold files, to preview them before starting their job."""
    draft = service.draft()
    draft.add(uploads(files))
    return {"id": draft.id}


@router.post("/drafts/{draft_id}/files")
@needs("edit")
def add_to_draft(service: TheService, draft_id: str, files: Files = None) -> list[str]:
    draft = service.draft(draft_id)
    draft.add(uploads(files))
    return list(draft.files())


@router.delete("/drafts/{draft_id}/files/{name}", status_code=204)
@needs("edit")
def remove_from_draft(service: TheService, draft_id: str, name: str) -> None:
    service.draft(draft_id).remove(name)


@router.post("/drafts/{draft_id}/preview")
@needs("edit")
def preview_draft(service: TheService, draft_id: str, reads: list[Read] | None = None) -> list[Preview]:
    """How each file is read: as detected, or with the `read` steps in the body."""
    return previews(service.draft(draft_id).files(), reads or ())


def _reads(text: str | None) -> list[Read]:
    try:
        return TypeAdapter(list[Read]).validate_json(text) if text else []
    except ValidationError as error:
        raise HarmonizerError(f"reads is not a list of read steps ({first_error(error)}).") from error


def _pair(parts: tuple[str, str, str], field: str, shape: str) -> tuple[str, str]:
    left, separator, right = parts
    if not separator:
        raise HarmonizerError(f"{field} takes {shape}, not {left + right!r}.")
    return left.strip(), right.strip()
