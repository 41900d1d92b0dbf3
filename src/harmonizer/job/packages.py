"""The stage of a job that downloads its ESS-DIVE packages."""

from harmonizer.errors import HarmonizerError
from harmonizer.job.job import Job, Progress


def fetch_packages(job: Job, enter: Progress) -> None:
    if job.row().options.get("identifiers"):
        raise HarmonizerError("Download the package from ESS-DIVE, and give its folder.")
