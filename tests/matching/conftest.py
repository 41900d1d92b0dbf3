import pytest

from harmonizer.prepass.matching import propose_mappings
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.steps import Map
from harmonizer.settings import load_settings
from harmonizer.tables import Table
from harmonizer.targets import load_target


class Proposal:
    """The decisions about a table, sorted by what they do."""

    def __init__(self, decisions):
        self.decisions = decisions
        self.steps = {each.action.slot: each.action for each in decisions if isinstance(each.action, Map)}
        self.mapped = {slot: step.columns for slot, step in self.steps.items()}
        refusals = [each for each in decisions if isinstance(each.action, Refusal)]
        self.open = {each.action.subject.removeprefix("column:"): each for each in refusals}
        self.questions = {
            name: [candidate.value for candidate in each.candidates]
            for name, each in self.open.items()
            if each.candidates
        }

    def slot_of(self, column):
        return next((slot for slot, step in self.steps.items() if column in step.columns), None)


@pytest.fixture(scope="session")
def target(clean_environment):
    return load_target("nmdc", load_settings())


@pytest.fixture(scope="session")
def propose(target):
    """Match a table, or columns given as texts with `|` between their cells."""

    def run(columns, interface="soil", context="", target=target):
        if not isinstance(columns, Table):
            columns = Table.from_columns({name: text.split("|") for name, text in columns.items()})
        return Proposal(propose_mappings(columns, target, context, interface))

    return run
