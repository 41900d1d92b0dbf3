"""Carrying a series' answers over to a job that reads the same files for another variable."""

from contextlib import suppress

from harmonizer.errors import Rejected
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.state import State
from harmonizer.questions.choices import asked_choices
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.web.service.source_columns import OF_FILES, describing, given_to_file, source_columns

KINDS = (
    *("header", "join", "treatment", "filter", "time", "date-order", "year"),
    *("zone", "file-zone", "site", "utm-zone", "coordinates"),
)
"""The questions whose answers do not depend on what is measured. An earlier one can raise a later one."""


def carry_answers(earlier: State, curation: Curation, actor: str) -> None:
    """Give a new job the earlier one's answers. One that does not fit leaves its question open."""

    def decide(steps: list[AnyStep]) -> None:
        curation.require(by_curator(steps, "Answered for these files in another job."), actor)

    def answer(kinds: tuple[str, ...]) -> None:
        for step in (each for kind in kinds for each in answers if each.subject.partition(":")[0] == kind):
            with suppress(Rejected):
                decide([step] if step.subject in asked_choices(curation.state()) else [])

    given = (each for _, each in earlier.standing.items() if each.author == "curator")
    answers = [each.action for each in given if isinstance(each.action, Choose) and each.action.value]
    answer(KINDS[:-1])
    for table in curation.state().shaped.stacked:
        for kind in OF_FILES:
            if value := given_to_file(earlier, table, kind):
                state = curation.state()
                own = [
                    (table, each.name)
                    for each in source_columns(state)
                    if each.table == table and each.variable
                ]
                with suppress(Rejected):
                    decide(describing(state, own, kind, value))
    answer(KINDS[-1:])
