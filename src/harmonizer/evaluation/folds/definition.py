"""Datasets, their clusters, and folds: a target dataset with those that are held out for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from harmonizer.errors import HarmonizerError, NotFound, did_you_mean
from harmonizer.evaluation.documents import read_document


class Dataset(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(pattern=r"^\w[^/\\]*$")
    index: int | None = None
    cluster: str | None = None
    """None for a cluster of its own."""
    identifier: str | None = None
    doi: str | None = None
    excluded: bool = False

    @property
    def group(self) -> str:
        return self.cluster or self.name

    @property
    def names(self) -> list[str]:
        """The name, identifier and DOI by which a text may refer to the dataset."""
        return [name for name in (self.name, self.identifier, (self.doi or "").removeprefix("doi:")) if name]


@dataclass(frozen=True)
class Fold:
    target: Dataset
    held_out: tuple[Dataset, ...]


class Folds(BaseModel):
    model_config = ConfigDict(extra="forbid")

    datasets: list[Dataset]

    def fold(self, holdout: Sequence[str], target: str | None = None) -> Fold:
        """Hold out datasets with their whole clusters. The target may be left out if only one is named."""
        named = list(dict.fromkeys(dataset for text in holdout for dataset in self._find(text)))
        if excluded := next((each for each in named if each.excluded), None):
            raise HarmonizerError(f"{excluded.name} is excluded, so it has no answer to hold out.")
        groups = {each.group for each in named}
        held_out = tuple(each for each in self.datasets if each.group in groups)
        targets = self._find(target) if target else named
        if len(targets) != 1:
            choices = ", ".join(each.name for each in held_out)
            raise HarmonizerError(f"Name one held-out dataset with --target: {choices}.")
        if targets[0] not in held_out:
            raise HarmonizerError(f"The target {targets[0].name} is not held out. Add it to --holdout.")
        return Fold(targets[0], held_out)

    def _find(self, text: str) -> list[Dataset]:
        text = text.strip()
        found = [each for each in self.datasets if text in (*each.names, each.doi, str(each.index))]
        if found := found or [each for each in self.datasets if each.cluster == text]:
            return found
        known = [name for each in self.datasets for name in (each.name, each.group)]
        raise NotFound(f"The folds have no dataset or cluster {text!r}.{did_you_mean(text, known)}")


def load_folds(path: Path) -> Folds:
    folds = read_document(path, Folds)
    names = Counter(each.name for each in folds.datasets)
    names.update(f"index {each.index}" for each in folds.datasets if each.index is not None)
    if twice := [name for name, count in names.items() if count > 1]:
        raise HarmonizerError(f"{path} lists {twice[0]} twice. A dataset belongs to one cluster.")
    return folds
