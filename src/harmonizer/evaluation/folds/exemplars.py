"""The shipped exemplar recipes, each tagged with the dataset that it solves."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harmonizer.evaluation.documents import read_document
from harmonizer.evaluation.folds.definition import Fold

EXEMPLARS = "exemplars"


@dataclass(frozen=True)
class Exemplar:
    path: Path
    names: tuple[str, ...]
    cluster: str | None

    def is_held_out(self, fold: Fold) -> bool:
        return any(
            self.cluster == each.group or not set(each.names).isdisjoint(self.names) for each in fold.held_out
        )


def exemplars_in(skills: Path) -> list[Exemplar]:
    found = []
    for path in sorted(skills.glob(f"*/{EXEMPLARS}/*.json")):
        tags = read_document(path, dict[str, Any])
        names = [path.stem, *(str(tags[key]) for key in ("dataset", "identifier", "doi") if tags.get(key))]
        found.append(Exemplar(path, tuple(name.removeprefix("doi:") for name in names), tags.get("cluster")))
    return found
