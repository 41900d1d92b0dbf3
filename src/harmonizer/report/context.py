"""Everything that a job's files are written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from harmonizer.ledger.handover import Handover
from harmonizer.ledger.state import State
from harmonizer.report.review import Review
from harmonizer.report.verdicts import Verdict
from harmonizer.version import VERSION


@dataclass(frozen=True)
class ExportContext:
    review: Review
    job_id: str
    source_filename: str
    context: str
    checksums: Mapping[str, str]
    """The SHA-256 of each upload, by name."""
    agent: Mapping[str, Any]
    """What the agent did, with at least `status` and `message`."""
    name: str = ""
    """What a curator has called the job."""
    verdicts: Sequence[Verdict] = ()
    """How it stands with each archive, if it goes to several."""
    handover: Handover = field(default_factory=Handover)

    @property
    def state(self) -> State:
        return self.review.state

    @property
    def versions(self) -> dict[str, Any]:
        target = self.state.target
        return {
            "harmonizer": VERSION,
            "schema": {"name": target.schema.name, "version": target.schema.version},
            "ontologies": target.terms.versions(),
        }
