"""Sending a job to the NMDC Submission Portal as a draft, which a person then submits there."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel

from harmonizer.errors import Conflict, HarmonizerError, NotFound, Rejected, Unavailable
from harmonizer.job.job import Job
from harmonizer.report.review import Review
from harmonizer.schema import compile_schema
from harmonizer.targets.nmdc import draft
from harmonizer.targets.nmdc.client import SCHEMA, Portal

OURS = ("templates", "sample_environment_form", "sample_data")
"""The fields of a sample set that an update replaces."""
PAGE = 100


class Sent(BaseModel):
    """What the job remembers of the portal."""

    portal: str = ""
    submission: str = ""
    sample_set: str = ""
    digests: list[str] = []
    """Of what the portal holds unless a person changed it: the last rows that arrived, or went out."""
    version: int | None = None

    @property
    def link(self) -> str:
        return f"{self.portal}/submission/{self.submission}/sample_set/{self.sample_set}/samples" * bool(
            self.sample_set
        )


class Study(BaseModel):
    name: str = ""
    pi_name: str = ""
    pi_email: str = ""
    is_test: bool = False


class Plan(BaseModel):
    """What would be sent."""

    version: int
    portal: str
    link: str
    """The draft that would be updated. Blank if a new one would be made."""
    description: str
    tables: dict[str, int]
    """The rows of each tab."""
    withheld: int
    """The number of source cells that are not among them."""
    differences: list[str]
    """Between these rows and the schema that the portal runs."""
    sample_set: dict[str, Any]


class ChangedInPortal(Conflict):
    """The draft is no longer as it was sent."""


class DeletedInPortal(ChangedInPortal):
    """A new submission is needed."""


def sent_so_far(job: Job) -> Sent:
    sent = Sent.model_validate(job.row().options.portal or {})
    return sent if sent.portal == str(job.settings.nmdc_url).rstrip("/") else Sent()


def plan_sending(job: Job) -> Plan:
    """It fetches the portal's schema, which needs no token, and sends nothing."""
    review, portal = _ready(job), Portal(job.settings)
    outputs = review.state.row_outputs
    try:
        found = list(draft.differences(outputs, compile_schema(portal.call("GET", SCHEMA))))
    except Unavailable:
        raise
    except (HarmonizerError, AttributeError, LookupError, TypeError):
        found = ["The portal's schema could not be read, so it was not compared with ours."]
    return Plan(
        version=review.state.version,
        portal=portal.url,
        link=sent_so_far(job).link,
        description=job.row().context,
        tables={each.interface.label: each.row_count for each in outputs.values()},
        withheld=review.summary.cells_withheld,
        differences=found,
        sample_set=draft.sample_set(_set_name(job), outputs),
    )


def send(job: Job, token: str, study: Study, seen: int | None = None, overwrite: bool = False) -> Sent:
    """Create the draft, or update its rows. `seen` is the version of the plan that was shown."""
    review, portal = _ready(job), Portal(job.settings)
    if seen not in (None, review.state.version):
        raise Conflict("The job has changed since you looked at what would be sent. Look again first.")
    body = draft.sample_set(_set_name(job), review.state.row_outputs)
    with _alone(job):
        sender = _Sender(job, portal, overwrite)
        if not sender.sent.submission and not (
            study.name.strip() and study.pi_name.strip() and "@" in study.pi_email
        ):
            raise Rejected(
                "A new submission needs the study's name, and the name and e-mail address of its PI."
            )
        portal.log_in(token)
        submission = sender.submission(study)
        with portal.lock(sender.sent.submission):
            sender.write(submission, body)
        return sender.remember(digests=[_digest(body)], version=review.state.version)


class _Sender:
    """Each id is stored before the next request, and each answer that got lost is looked for."""

    def __init__(self, job: Job, portal: Portal, overwrite: bool) -> None:
        self.job, self.portal, self.overwrite, self.sent = job, portal, overwrite, sent_so_far(job)
        self.mark = f"Made by Harmonizer from job {job.id} of {job.row().created_at:%Y-%m-%d %H:%M}."

    def remember(self, **changes: object) -> Sent:
        self.sent = self.sent.model_copy(update={"portal": self.portal.url, **changes})
        self.job.set_options(portal=self.sent.model_dump())
        return self.sent

    def submission(self, study: Study) -> Mapping[str, Any]:
        if self.sent.submission:
            try:
                return self.portal.submission("GET", f"/{self.sent.submission}")
            except NotFound:
                if not (self.overwrite and study.name):
                    raise DeletedInPortal(
                        "The submission was deleted in the portal. Overwrite it to make a new one."
                    ) from None
        found = self._lost_submission() if self.sent.portal and not self.sent.submission else None
        if found is None:
            self.remember(submission="", sample_set="", digests=[])
            form = draft.study_form(
                study.name, study.pi_name, study.pi_email, self.job.row().context, self.mark
            )
            found = self.portal.submission(
                "POST", "", {"study_form": form, "is_test_submission": study.is_test}
            )
        self.remember(submission=str(found["id"]))
        return found

    def write(self, submission: Mapping[str, Any], body: dict[str, Any]) -> None:
        sets = submission.get("sample_sets") or ()
        ids = [
            str(each["id"])
            for each in sets
            if self.sent.sample_set == str(each["id"]) or each.get("name") == body["name"]
        ]
        if not ids and self.sent.sample_set and not self.overwrite:
            raise ChangedInPortal("The samples were deleted in the portal. Overwrite them to send them anew.")
        if not ids:
            self.remember(digests=[_digest(body)])
            self.remember(
                sample_set=str(self.portal.submission("POST", f"/{submission['id']}/sample_set", body)["id"])
            )
            return
        own = self.sent.sample_set if self.sent.sample_set in ids else ids[0]
        there = self.portal.submission("GET", f"/sample_set/{own}")
        if there.get("status", "InProgress") not in ("InProgress", "UpdatesRequired"):
            raise Conflict(
                "These samples have been submitted, so the portal takes no change. Ask NMDC to reopen them."
            )
        if _digest(there) not in (*self.sent.digests, _digest(body)) and not self.overwrite:
            raise ChangedInPortal(
                "The samples were changed in the portal since they were sent. Overwriting them loses that."
            )
        self.remember(sample_set=own, digests=[_digest(there), _digest(body)])
        if _digest(there) != _digest(body):
            # What a person has added to this form stays, unless a tab needs it otherwise.
            needed = {key: value for key, value in body["multi_omics_form"].items() if value not in ("", [])}
            form = {
                "multi_omics_form": body["multi_omics_form"] | (there.get("multi_omics_form") or {}) | needed
            }
            self.portal.submission("PATCH", f"/sample_set/{own}", {key: body[key] for key in OURS} | form)

    def _lost_submission(self) -> Mapping[str, Any] | None:
        offset = 0
        while listed := self.portal.submission("GET", f"/slim?offset={offset}&limit={PAGE}").get("results"):
            for each in listed:
                found = self.portal.submission("GET", f"/{each['id']}")
                if self.mark in str((found.get("study_form") or {}).get("notes")):
                    return found
            if len(listed) != PAGE:
                break
            offset += PAGE
        return None


def _ready(job: Job) -> Review:
    review = job.review()
    if "drafts" not in review.state.target.delivery.takes:
        raise Rejected(f"Only NMDC takes drafts, and this is the job for {review.state.target.name}.")
    if not review.summary.ready:
        raise Conflict("The job is not ready. Answer its blocking questions first.")
    return review


def _set_name(job: Job) -> str:
    return f"Samples of Harmonizer job {job.id}"


def _digest(sample_set: Mapping[str, Any]) -> str:
    """Validating in the browser changes no cell, but it can store blank ones and numbers as text."""
    data = (sample_set.get("sample_data") or {}).get("data") or {}
    tables = {
        key: [
            {
                slot: str(value).removesuffix(".0")
                for slot, value in row.items()
                if value not in (None, "", [])
            }
            for row in rows
        ]
        for key, rows in data.items()
        if rows
    }
    return hashlib.sha256(
        json.dumps([tables, sorted(sample_set.get("templates") or ())], sort_keys=True).encode()
    ).hexdigest()


@contextmanager
def _alone(job: Job) -> Iterator[None]:
    try:
        with FileLock(job.folder / ".sending", timeout=0):
            yield
    except Timeout:
        raise Conflict("The job is being sent right now. Wait for that to end.") from None
