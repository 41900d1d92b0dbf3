"""Compare a table with the truth, ignoring differences of form but not of meaning."""

from harmonizer.evaluation.compare.result import CategoryPair, ColumnResult, Comparison, Counts, Ladder
from harmonizer.evaluation.compare.scoring import compare_tables

__all__ = ["CategoryPair", "ColumnResult", "Comparison", "Counts", "Ladder", "compare_tables"]
