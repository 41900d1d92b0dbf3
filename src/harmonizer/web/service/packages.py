"""ESS-DIVE's packages, as a person chooses among them and their files."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from harmonizer.job.packages import likely_files
from harmonizer.settings import Settings

if TYPE_CHECKING:
    from harmonizer.essdive import Package


class ListedFile(BaseModel):
    name: str
    size: int | None
    is_likely: bool
    """Whether it is fetched unless other files are chosen."""


class Listed(BaseModel):
    identifier: str
    title: str
    abstract: str
    files: list[ListedFile]
    """A search may give none."""

    @classmethod
    def of(cls, package: "Package", settings: Settings) -> "Listed":
        likely = likely_files(package, settings)
        files = [
            ListedFile(name=each.name, size=each.size, is_likely=each in likely)
            for each in package.files
            if not each.is_metadata
        ]
        return cls(identifier=package.label, title=package.title, abstract=package.abstract, files=files)
