"""A job whose rows are readings in time: its verdict, its plot, and what was chosen on the way."""

from pydantic import BaseModel

from harmonizer.errors import NotFound
from harmonizer.questions.base import Placeholder
from harmonizer.questions.choices import choice_placeholders
from harmonizer.recipe.steps import Reshape
from harmonizer.report.plot import has_readings, series_plot
from harmonizer.report.review import Review
from harmonizer.web.service.source_columns import SourceColumn, source_columns
from harmonizer.web.service.spans import Doubtful, Withheld, doubtful_spans, withheld_spans


class Readings(BaseModel):
    verdict: str
    exclusion: str | None
    plot: str
    """SVG, or blank if no reading is written."""
    choices: list[Placeholder]
    """The target's own questions. Each takes another answer, whether it is open or not."""
    steps: list[str]
    columns: list[SourceColumn]
    doubtful: list[Doubtful]
    """Flat lines, spikes and jumps in any series, drawn or not."""
    withheld: list[Withheld]


def readings(review: Review) -> Readings:
    state = review.state
    if not has_readings(state):
        raise NotFound(f"The target {state.target.name} has no readings in time.")
    return Readings(
        verdict=state.assessment.verdict,
        exclusion=review.exclusion,
        plot=series_plot(state),
        choices=[each for each in choice_placeholders(state) if not each.chosen.startswith("own-")],
        columns=source_columns(state),
        doubtful=doubtful_spans(state),
        withheld=withheld_spans(state),
        steps=[step.describe() for step in state.standing.steps() if isinstance(step, Reshape)],
    )
