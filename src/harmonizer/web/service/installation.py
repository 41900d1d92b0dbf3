"""What all users of one server share."""

import threading

from harmonizer.job.manager import JobManager
from harmonizer.job.store import JobStore
from harmonizer.settings import Settings
from harmonizer.targets import DEFAULT_TARGET, load_target
from harmonizer.web.service.drafts import remove_old_drafts
from harmonizer.web.service.ontologies import Ontologies


class Installation:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = JobStore(settings)
        self.manager = JobManager(self.store)
        self.ontologies = Ontologies(settings)
        self.drafts_folder = settings.cache_dir / "drafts"

    def start(self) -> None:
        self.manager.recover()
        remove_old_drafts(self.drafts_folder)
        # So that the first visitor does not wait for the schema.
        threading.Thread(target=load_target, args=(DEFAULT_TARGET, self.settings), daemon=True).start()
