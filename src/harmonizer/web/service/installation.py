"""What all users of one server share."""

import logging
import shutil
import tempfile
import threading

from sqlalchemy import select

from harmonizer.accounts.users import Users
from harmonizer.database import JobRow
from harmonizer.errors import Unavailable
from harmonizer.job.manager import JobManager
from harmonizer.job.store import JobStore
from harmonizer.job.transient_errors import DISK_FULL, transient_as_unavailable
from harmonizer.limits import MB, load_limits
from harmonizer.settings import Settings
from harmonizer.targets import DEFAULT_TARGET, load_target
from harmonizer.web.service.drafts import remove_old_drafts
from harmonizer.web.service.intake import Intake
from harmonizer.web.service.ontologies import Ontologies

logger = logging.getLogger(__name__)

FREE_BYTES = 50 * MB


class Installation:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.limits = settings, load_limits()
        self.store = JobStore(settings)
        self.manager = JobManager(self.store)
        self.ontologies = Ontologies(settings)
        self.drafts_folder = settings.cache_dir / "drafts"
        self.intake = Intake()
        # Load the default schema in the background, so that the first visitor does not wait for it.
        self._warming = threading.Thread(target=load_target, args=(DEFAULT_TARGET, settings), daemon=True)

    def start(self) -> None:
        self.manager.recover()
        remove_old_drafts(self.drafts_folder)
        self._warming.start()
        if self.settings.needs_login and not Users(self.store.database).all():
            logger.warning("Nobody can log in yet. Run: harmonizer user add NAME --role admin")

    def check_ready(self) -> None:
        if self._warming.is_alive():
            raise Unavailable("The server is still loading its schema.")
        root = self.settings.jobs_root
        try:
            with transient_as_unavailable(), self.store.database() as session:
                session.scalar(select(JobRow.id).limit(1))
                root.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=root).close()
        except OSError as error:
            raise Unavailable(f"The jobs folder cannot be written: {error.strerror}.") from error
        if shutil.disk_usage(root).free < FREE_BYTES:
            raise Unavailable(DISK_FULL)
