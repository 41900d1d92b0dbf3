"""The accessions that a job's samples have been given."""

from harmonizer.ledger.state import State
from harmonizer.recipe.steps import Accessions, Registered


def accessions_of(state: State) -> dict[str, Registered]:
    """By the sample's name."""
    return {
        each.sample: each for step in state.steps if isinstance(step, Accessions) for each in step.samples
    }
