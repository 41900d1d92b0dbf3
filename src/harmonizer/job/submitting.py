"""Giving a job what follows its curation: a listing of read files, and an archive's accessions."""

import tempfile
from pathlib import Path

from harmonizer.errors import Rejected
from harmonizer.job.job import Job
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.entries import Entry
from harmonizer.ledger.samples import row_names
from harmonizer.recipe.steps import ReadFiles
from harmonizer.targets.insdc.accessions import filling_slots, read_report
from harmonizer.targets.ncbi.reads import names_in_listing
from harmonizer.wording import counted, listed


def listing_step(job: Job, text: str) -> ReadFiles:
    if "read files" not in job.curation.target.delivery.takes:
        raise Rejected("Only NCBI takes read files. Add that archive, and give the listing there.")
    return read_files_in(text)


def read_files_in(listing: str) -> ReadFiles:
    return ReadFiles(names=names_in_listing(listing))


def take_accessions(job: Job, data: bytes, name: str, actor: str = "") -> tuple[str, list[Entry]]:
    """Record a report's accessions for all the job's archives. It returns what was done, and the entries."""
    if not job.curation.target.archives:
        raise Rejected(f"The target {job.curation.target.name} has no accessions.")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "report")).write_bytes(data)
        step, unknown = read_report(path, name, job.curation.state())
    why = f"Taken from the accession report {name}."
    entries = job.curation.require(by_curator([step], why), actor)
    for view in map(job.for_archive, job.archives()):
        entries += view.curation.decide(by_curator(filling_slots(view.curation.state()), why), actor)
    known = {each.sample for each in step.samples}
    lacking = [each for each in row_names(job.curation.state()) if each not in known]
    remarks = {"The report also names": unknown, "Still without one": lacking}
    told = (f"{start}: {listed(names)}" for start, names in remarks.items() if names)
    return ". ".join([f"Recorded the accessions of {counted(len(known), 'sample')}", *told]), entries
