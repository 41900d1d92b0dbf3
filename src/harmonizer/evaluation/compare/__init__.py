"""Compare a table with the truth: forgiving about form, strict about meaning."""

from harmonizer.evaluation.compare.result import CategoryPair, ColumnResult, Comparison, Counts, Ladder
from harmonizer.evaluation.compare.scoring import compare_tables

__all__ = ["CategoryPair", "ColumnResult", "Comparison", "Counts", "Ladder", "compare_tables"]
