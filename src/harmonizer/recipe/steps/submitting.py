"""Steps about one submission. They are in ledgers only, since no other file shares them."""

from typing import Literal

from pydantic import Field

from harmonizer.recipe.model import Frozen
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.wording import counted


class ReadFiles(BaseStep):
    """List the files of sequence reads, which are paired with the samples by name."""

    op: Literal["read_files"] = "read_files"
    names: tuple[str, ...] = Field(description="The files' names, without their folders.")

    def claims(self) -> set[str]:
        return {self.op}

    def describe(self) -> str:
        return f"Use a listing of {counted(len(self.names), 'read file')}"


class Registered(Frozen):
    sample: str
    biosample: str = ""
    runs: tuple[str, ...] = ()
    bioproject: str = ""

    @property
    def cells(self) -> tuple[str, ...]:
        return self.sample, self.biosample, "; ".join(self.runs), self.bioproject


class Accessions(BaseStep):
    """Record the accessions that an archive gave the samples."""

    op: Literal["accessions"] = "accessions"
    samples: tuple[Registered, ...] = Field(description="Each sample's name, with its accessions.")

    def claims(self) -> set[str]:
        return {self.op}

    def describe(self) -> str:
        return f"Record the accessions of {counted(len(self.samples), 'sample')}"
