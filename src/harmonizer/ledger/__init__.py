"""The ledger of decisions, the gate that guards it, and the questions that are still open."""
