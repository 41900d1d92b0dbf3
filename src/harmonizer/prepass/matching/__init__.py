"""Match the columns of a table to the slots of a target, by meaning. See docs/matching.md."""

from harmonizer.prepass.matching.proposing import propose_mappings, rank_slots
from harmonizer.prepass.matching.search import search_slots, synonyms

__all__ = ["propose_mappings", "rank_slots", "search_slots", "synonyms"]
