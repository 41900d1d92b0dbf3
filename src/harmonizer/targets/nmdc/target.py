"""Sample metadata for the NMDC Submission Portal."""

from collections.abc import Mapping
from pathlib import Path

from harmonizer.recipe.model import Candidate
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.settings import Settings
from harmonizer.targets.nmdc.rules import slot_rule
from harmonizer.targets.nmdc.schema import nmdc_schema
from harmonizer.targets.nmdc.terms import term_index


def nmdc_target(settings: Settings) -> Target:
    terms = term_index(settings)

    def suggest(interface: Interface, texts: Mapping[str, str]) -> dict[str, list[Candidate]]:
        from harmonizer.targets.nmdc.triad import suggest_triad

        return {
            slot: [
                Candidate(value=str(each.term), confidence=each.score, reason=each.reason) for each in found
            ]
            for slot, found in suggest_triad(texts, terms, interface.name).items()
        }

    return Target(
        name="nmdc",
        schema=nmdc_schema(),
        terms=terms,
        rule=slot_rule,
        vocabulary=Path(__file__).parent / "vocabulary",
        suggest=suggest,
        portal_workbook=True,
    )
