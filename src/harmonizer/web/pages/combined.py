"""`/combined`: one dataset from several jobs of readings."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool

from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.jobs import status_label
from harmonizer.web.pages.widgets import Live, div, link, shortened, span, table, tag, url
from harmonizer.web.service.combined import Combined
from harmonizer.web.service.workbench import JobStatus
from harmonizer.wording import counted

SITES = 200
MOST_JOBS = 100


async def combined_page(frame: Frame) -> None:
    frame.title("Combined dataset")
    ids = list(dict.fromkeys(filter(None, frame.query.get("jobs", "").split(","))))[:MOST_JOBS]
    tag("h1", "", "Combined dataset")
    jobs, result, seen = Live(div("card flush")), Live(div("card stack")), None

    async def refresh() -> None:
        nonlocal seen
        statuses = await run_in_threadpool(lambda: [frame.service.job(each).status() for each in ids])
        jobs.show(statuses, partial(_draw_jobs, statuses))
        done = [each.id for each in statuses if each.status == "completed"]
        if any(each.is_active for each in statuses):
            result.show("waiting", partial(div, "quiet", "It is combined once these jobs have run."))
        elif seen != (now := [(each.status, each.version) for each in statuses]):
            seen = now
            combine = partial(frame.service.combined, done)
            if found := await frame.attempt(
                combine, lambda text: result.show(text, partial(div, "notice bad", text))
            ):
                result.show(found, partial(_draw_result, found, done, len(ids) - len(done)))

    await refresh()
    frame.poll(refresh)


def _draw_jobs(jobs: Sequence[JobStatus]) -> None:
    with table("Job", "Status", "Rows"):
        for job in jobs:
            with tag("tr"):
                with tag("td"):
                    link(shortened(job.source_filename, 90), url("job", job.id), "strong")
                with tag("td"):
                    text, tone = status_label(job)
                    span(f"pill {tone}", text)
                tag("td", "", f"{job.summary.rows:,}" if job.summary else "")


def _draw_result(found: Combined, ids: Sequence[str], lacking: int) -> None:
    with div("row spread"):
        tag("h2", "", f"{counted(found.rows, 'row')} at {counted(found.places, 'place')}")
        link(
            "Download the dataset",
            f"/api/combined.zip?{urlencode({'job': ids}, True)}",
            "btn primary",
            download="",
        )
    for text in [f"{counted(lacking, 'job')} did not complete, and is not part of it."] * bool(
        lacking
    ) + found.warnings:
        div("notice", text)
    for packages, count in found.shared.items():
        div("notice", f"{counted(count, 'reading is', 'readings are')} in each of: {packages}.")
    if not found.shared:
        div("quiet", "No reading is in several of them.")
    with table("Site", "From", "Latitude", "Longitude", "Sites at this place"):
        for site in found.sites[:SITES]:
            with tag("tr"):
                for name in ("site_id", "source_dataset_id", "latitude", "longitude", "n_records_in_uuid"):
                    tag("td", "", shortened(site[name], 60))
    if found.sites[SITES:]:
        div("quiet", f"The download has {len(found.sites) - SITES:,} more.")
