"""The result of a comparison."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Counts:
    truth: int
    prediction: int
    matched: int

    @property
    def precision(self) -> float:
        return self.matched / self.prediction if self.prediction else float(not self.truth)

    @property
    def recall(self) -> float:
        return self.matched / self.truth if self.truth else float(not self.prediction)

    @property
    def f1(self) -> float:
        total = self.truth + self.prediction
        return 2 * self.matched / total if total else 1.0

    def to_dict(self) -> dict[str, float]:
        return asdict(self) | {"precision": self.precision, "recall": self.recall, "f1": self.f1}


@dataclass(frozen=True)
class CategoryPair:
    truth: str
    prediction: str
    rows: int
    accepted: bool
    """False where the prediction's label means something else."""


@dataclass(frozen=True)
class ColumnResult:
    truth: str
    prediction: str | None = None
    """The paired column of the prediction, or None if there is none."""
    correct: bool = False
    agreement: float = 0.0
    """The share of aligned rows that agree."""
    wrong: int = 0
    """Cells that hold another value."""
    missing: int = 0
    """Cells left blank that should have a value."""
    invented: int = 0
    """Cells with a value that should be blank."""
    mean_error: float | None = None
    max_error: float | None = None
    rounding: float = 0.0
    """The error that was forgiven as rounding."""
    diagnosis: str = ""
    examples: tuple[dict[str, str], ...] = ()
    categories: tuple[CategoryPair, ...] = ()


@dataclass(frozen=True)
class Ladder:
    """How well soil readings match, from the loosest test to the strictest."""

    distribution: float
    any_site: Counts
    sites_reconciled: Counts
    strict: Counts
    null_agreement: float
    sites: dict[str, str]
    """The prediction's name for each site that it names differently."""
    time_shift_hours: float | None
    """How much later the prediction's times are."""
    unit_factors: dict[str, float]
    """By column, the factor between the truth and the prediction."""

    @property
    def levels(self) -> dict[str, float]:
        return {
            "L0": self.distribution,
            "L1": self.any_site.f1,
            "L2": self.sites_reconciled.f1,
            "L3": self.strict.f1,
        }

    def to_dict(self) -> dict[str, Any]:
        return self.levels | {
            "readings": self.strict.to_dict(),
            "null_agreement": self.null_agreement,
            "sites": self.sites,
            "time_shift_hours": self.time_shift_hours,
            "unit_factors": self.unit_factors,
        }


@dataclass(frozen=True)
class Comparison:
    key: dict[str, str | None]
    """The truth's key columns, each with the prediction's."""
    rows: Counts
    columns: tuple[ColumnResult, ...]
    """The truth's other columns."""
    extra_columns: tuple[str, ...]
    tolerance: dict[str, float]
    ladder: Ladder | None = None

    @property
    def paired(self) -> list[ColumnResult]:
        return [column for column in self.columns if column.prediction is not None]

    @property
    def correctness(self) -> float:
        """The precision of the rows, times the share of paired columns that are correct."""
        if not self.columns:
            return self.rows.precision
        return self.rows.precision * sum(each.correct for each in self.paired) / max(len(self.paired), 1)

    @property
    def completeness(self) -> float:
        """The recall of the rows, times the share of the truth's columns that are paired."""
        return self.rows.recall * (len(self.paired) / len(self.columns) if self.columns else 1)

    @property
    def yield_(self) -> float:
        return self.correctness * self.completeness

    @property
    def cell_agreement(self) -> float:
        """The mean agreement of the paired columns, over aligned rows."""
        return sum(each.agreement for each in self.paired) / max(len(self.paired), 1)

    @property
    def scores(self) -> dict[str, float]:
        return {
            "correctness": self.correctness,
            "completeness": self.completeness,
            "yield": self.yield_,
            "cell_agreement": self.cell_agreement,
        }

    def to_dict(self) -> dict[str, Any]:
        return self.scores | {
            "key": self.key,
            "rows": self.rows.to_dict(),
            "columns": [asdict(column) for column in self.columns],
            "extra_columns": self.extra_columns,
            "tolerance": self.tolerance,
            "ladder": self.ladder.to_dict() if self.ladder else None,
        }
