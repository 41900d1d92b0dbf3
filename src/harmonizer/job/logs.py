"""Logs on standard error, as text or JSON lines. Whatever is logged during a run names its job."""

import json
import logging
from datetime import UTC, datetime

from harmonizer.database.fence import current_fence
from harmonizer.settings import Settings
from harmonizer.wording import printable


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fence = current_fence()
        job_id = getattr(record, "job_id", fence and fence.job_id)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        trace = self.formatException(record.exc_info) if record.exc_info else None
        if self.as_json:
            fields = {"time": time, "level": record.levelname, "logger": record.name, "job_id": job_id}
            fields |= {"pid": record.process, "message": record.getMessage(), "exception": trace}
            return json.dumps({name: value for name, value in fields.items() if value is not None})
        message = printable(" ".join(record.getMessage().splitlines()))
        line = " ".join(filter(None, [time, record.levelname, job_id and f"job={job_id}", message]))
        return f"{line}\n{trace}" if trace else line


def configure_logs(settings: Settings) -> None:
    """Set up logging for a server. Libraries log only warnings and errors."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(as_json=settings.log_format == "json"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("harmonizer").setLevel(logging.INFO)
