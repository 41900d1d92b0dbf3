"""Routes that name a job, and hand it to a reviewer and back."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from harmonizer.report.differences import Differences
from harmonizer.web.api.common import TheJob
from harmonizer.web.api.curation import Body
from harmonizer.web.service.guarded import needs
from harmonizer.web.service.reviewing import ReviewStatus
from harmonizer.web.service.workbench import JobStatus

router = APIRouter(prefix="/jobs/{job_id}", tags=["Review"])


class Name(Body):
    name: str


class Message(Body):
    text: str = ""


class Approval(Message):
    seen: int = Field(description="The `version` that you reviewed.")


class Comment(Body):
    text: str
    column: str = Field("", description="The header of a source column.")
    slot: str = ""
    row: int | None = Field(None, description="With `slot`, for one cell. From 0.")
    output: str | None = None


@router.put("/name")
def name_job(job: TheJob, body: Name) -> JobStatus:
    job.rename(body.name)
    return job.status()


@router.get("/review")
def get_review(job: TheJob) -> ReviewStatus:
    return job.reviewing().status()


@router.get("/review/changes")
def list_changes(job: TheJob, since: Annotated[int | None, Query(ge=0)] = None) -> Differences:
    """What has changed since a version: by default, the one that was last sent back or signed off."""
    return job.reviewing().changes(since)


@router.post("/review/request")
def request_review(job: TheJob, body: Message | None = None) -> ReviewStatus:
    job.reviewing().request(body.text if body else "")
    return job.reviewing().status()


@router.post("/review/comments", status_code=201)
@needs("read")
def add_comment(job: TheJob, body: Comment) -> ReviewStatus:
    job.reviewing().comment(body.text, body.column, body.slot, body.row, body.output)
    return job.reviewing().status()


@router.post("/review/comments/{number}/done")
@needs("read")
def resolve_comment(job: TheJob, number: int, body: Message | None = None) -> ReviewStatus:
    job.reviewing().resolve(number, body.text if body else "")
    return job.reviewing().status()


@router.post("/review/seen")
@needs("sign_off")
def mark_seen(job: TheJob, body: Approval) -> ReviewStatus:
    """Say that you have seen the changes up to a version. Fetching the report says so too."""
    job.reviewing().mark_seen(body.seen)
    return job.reviewing().status()


@router.post("/review/return")
@needs("sign_off")
def send_back(job: TheJob, body: Approval) -> ReviewStatus:
    job.reviewing().send_back(body.seen, body.text)
    return job.reviewing().status()


@router.post("/sign-off")
@needs("sign_off")
def sign_off(job: TheJob, body: Approval) -> JobStatus:
    """Sign off a job that is ready. Any later decision voids the sign-off."""
    job.sign_off(body.seen, body.text)
    return job.status()


@router.delete("/sign-off")
@needs("sign_off")
def withdraw_sign_off(job: TheJob, text: str = "") -> JobStatus:
    job.reviewing().withdraw(text)
    return job.status()
