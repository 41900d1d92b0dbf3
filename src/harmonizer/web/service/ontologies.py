"""Downloading ontologies in the background."""

import logging
import threading

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError, NotFound
from harmonizer.ontology import DOWNLOADS, fetch_release, list_releases
from harmonizer.settings import Settings

logger = logging.getLogger(__name__)


class OntologyStatus(BaseModel):
    prefix: str
    version: str | None = None
    """None while only the built-in terms are known."""
    downloading: bool = False
    received: int = 0
    total: int | None = None
    error: str | None = None


class Ontologies:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._downloads: dict[str, OntologyStatus] = {}
        self._lock = threading.Lock()

    def statuses(self) -> list[OntologyStatus]:
        versions = {each.prefix: each.version for each in list_releases(self._settings.ontology_dir)}
        return [
            self._downloads.get(prefix, OntologyStatus(prefix=prefix)).model_copy(
                update={"version": versions.get(prefix)}
            )
            for prefix in dict.fromkeys([*DOWNLOADS, *versions])
        ]

    def download(self, name: str) -> None:
        """Start a download, unless it is under way."""
        prefix = next((each for each in DOWNLOADS if each.lower() == name.lower()), None)
        if prefix is None:
            raise NotFound(f"There is no download for {name!r}. Choose from {', '.join(DOWNLOADS)}.")
        with self._lock:
            if prefix in self._downloads and self._downloads[prefix].downloading:
                return
            status = self._downloads[prefix] = OntologyStatus(prefix=prefix, downloading=True)
        threading.Thread(target=self._fetch, args=(status,), daemon=True).start()

    def _fetch(self, status: OntologyStatus) -> None:
        def progress(received: int, total: int | None) -> None:
            status.received, status.total = received, total

        settings = self._settings
        try:
            fetch_release(
                status.prefix,
                settings.ontology_dir,
                settings.cache_dir,
                offline=settings.offline,
                progress=progress,
            )
        except (HarmonizerError, OSError) as error:
            status.error = str(error)
        except Exception as error:
            logger.exception("Downloading %s failed", status.prefix)
            status.error = f"An internal error: {error!r}. Please report it."
        finally:
            status.downloading = False
