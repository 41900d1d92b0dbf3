"""Routes for the archives that a job goes to."""

from fastapi import APIRouter
from pydantic import Field, SecretStr

from harmonizer.job.sending import Plan, Study
from harmonizer.web.api.common import TheJob, uploads
from harmonizer.web.api.curation import Deciding
from harmonizer.web.api.jobs import Files
from harmonizer.web.service.archives import ArchiveList
from harmonizer.web.service.change import Change

router = APIRouter(prefix="/jobs/{job_id}", tags=["Archives"])


class Listing(Deciding):
    text: str = Field(description="File names, as `ls` or `find` prints them.")


class Sending(Deciding):
    token: SecretStr = Field(description="From the portal's user page. It is not kept.")
    study: Study = Study()
    overwrite: bool = Field(False, description="Replace changes that were made in the portal.")


@router.get("/archives")
def list_archives(job: TheJob) -> ArchiveList:
    return job.archives().all()


@router.put("/archives/{name}")
def add_archive(job: TheJob, name: str) -> ArchiveList:
    """The job's other routes then take `?archive=NAME`."""
    return job.archives().add(name)


@router.delete("/archives/{name}", status_code=204)
def remove_archive(job: TheJob, name: str) -> None:
    job.archives().remove(name)


@router.put("/read-files")
def list_read_files(job: TheJob, body: Listing) -> Change:
    return job.archives().list_reads(body.text, body.seen)


@router.post("/accessions")
def take_accessions(job: TheJob, files: Files = None) -> Change:
    return job.archives().take_accessions(uploads(files))


@router.post("/draft/preview")
def plan_draft(job: TheJob) -> Plan:
    """What would be sent to NMDC's portal, compared with the schema that it runs."""
    return job.archives().plan()


@router.put("/draft")
def send_draft(job: TheJob, body: Sending) -> dict[str, str]:
    """Create or update the draft in NMDC's portal."""
    return {
        "link": job.archives().send(body.token.get_secret_value(), body.study, body.seen, body.overwrite).link
    }
