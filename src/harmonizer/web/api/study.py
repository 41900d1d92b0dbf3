"""Routes for a study's tables, samples and sites. Steps for them go to `steps`."""

from fastapi import APIRouter
from pydantic import Field

from harmonizer.ledger import samples
from harmonizer.recipe.steps import Step
from harmonizer.web.api.common import Limit, Offset, TheJob
from harmonizer.web.api.curation import Body, Deciding
from harmonizer.web.service import sites, tables
from harmonizer.web.service.change import Change
from harmonizer.web.service.pasted_sites import Pasted, read_paste

router = APIRouter(prefix="/jobs/{job_id}", tags=["Study"])


class Tried(Body):
    step: Step


class Samples(Deciding):
    values: list[str] = Field(min_length=1, description="The samples' names, or their texts in `column`.")
    column: str | None = None


class Leaving(Samples):
    reason: str


class SiteValues(Deciding):
    by: str | None = Field(None, description="The column that names the sites, if not the likeliest.")
    values: dict[str, dict[str, str]] = Field(description="By site, and then by the id of a column.")


class Paste(Body):
    by: str | None = None
    output: str | None = None
    text: str = Field(description="Cells as a spreadsheet copies them, with the sites' names.")
    columns: dict[str, str] | None = Field(None, description="Where a header does not say it, a column's id.")


@router.get("/tables")
def list_tables(job: TheJob) -> tables.Tables:
    """The job's tables, how each is used, and the keys that their joins leave over."""
    return tables.describe_tables(job.review().state)


@router.post("/tables/preview")
def preview_step(job: TheJob, body: Tried) -> tables.Glimpse:
    """What a step that joins, stacks or reshapes a table would make. Changes nothing."""
    return tables.try_step(job.review().state, body.step)


@router.get("/groups")
def list_kinds(job: TheJob, by: str | None = None) -> list[samples.GroupKind]:
    """The samples grouped by a column, or else by table, with the interface of each group."""
    return samples.group_kinds(job.review().state, by)


@router.get("/left-out")
def list_left_out(job: TheJob) -> list[samples.LeftOut]:
    return samples.left_out(job.review().state)


@router.post("/left-out")
def leave_out(job: TheJob, body: Leaving) -> Change:
    return job.apply(
        [samples.leave_out(job.review().state, body.values, body.column, body.reason)], body.seen
    )


@router.post("/brought-back")
def bring_back(job: TheJob, body: Samples) -> Change:
    return job.apply([samples.leave_out(job.review().state, body.values, body.column, None)], body.seen)


@router.get("/sites")
def list_sites(
    job: TheJob,
    by: str | None = None,
    offset: Offset = 0,
    limit: Limit = 100,
    q: str = "",
    problems: bool = False,
    output: str | None = None,
) -> sites.Sites:
    """The sites, with what their samples share. `problems` keeps those that lack a required value."""
    return sites.page_of_sites(job.review().state, by, offset, limit, q, problems, output)


@router.put("/sites")
def change_sites(job: TheJob, body: SiteValues) -> Change:
    """Give sites values, for all of their samples."""
    return job.apply(sites.site_steps(job.review().state, body.by, body.values), body.seen)


@router.post("/sites/preview")
def preview_paste(job: TheJob, body: Paste) -> Pasted:
    """Read pasted cells into the `values` that `PUT sites` takes. Changes nothing."""
    return read_paste(job.review().state, body.by, body.text, body.columns, body.output)


@router.post("/elevations")
def fill_elevations(job: TheJob, body: Deciding | None = None) -> Change:
    """Send the coordinates that lack an elevation to the elevation service, and write what it answers."""
    seen = body.seen if body and body.seen is not None else job.status().version
    return job.take(job.look_up_elevations(), seen)
