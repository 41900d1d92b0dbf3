"""How a job stands with one archive."""

from harmonizer.recipe.model import Frozen


class Verdict(Frozen):
    name: str
    title: str
    ready: bool
    blocking: int = 0
    problem: str = ""
    """Why the archive can take nothing of the job as it is now."""

    @property
    def in_words(self) -> str:
        return "ready" if self.ready else f"{self.blocking:,} to answer" if self.blocking else "not ready"
