"""`curation_report.html`: one self-contained page for a reviewer."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from harmonizer.ledger.answers import CHOSE
from harmonizer.ledger.samples import left_out
from harmonizer.ledger.state import State
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import AddTab, Divide, Reshape
from harmonizer.report.changes import changes_of
from harmonizer.report.context import ExportContext
from harmonizer.report.findings import archive_findings
from harmonizer.report.map_points import find_places
from harmonizer.report.maps import draw_map
from harmonizer.report.plain import author_in_words, plain
from harmonizer.report.plot import series_plot
from harmonizer.report.second_look import second_looks
from harmonizer.report.spreads import spreads_of
from harmonizer.wording import counted, unit_in_words

if TYPE_CHECKING:
    from jinja2 import Template

TEMPLATES = Path(__file__).parent / "templates"
OUTLINES = Path(__file__).parents[1] / "web" / "static" / "countries.svg"
MOST_PLACES, LEAST_DEGREES = 1000, 6


@cache
def _template() -> "Template":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plain": plain, "in_words": unit_in_words}
    return environment.get_template("report.html")


def render_report(context: ExportContext) -> str:
    return _template().render(
        job=context,
        review=context.review,
        summary=context.review.summary,
        state=context.state,
        is_reshaped=any(step.op == "unpivot" for step in context.state.steps)
        or bool(context.review.exclusion),
        from_archive=list(archive_findings(context.state)),
        left_out=left_out(context.state),
        layout=[
            each
            for _, each in context.state.standing.items()
            if isinstance(each.action, Reshape | Divide | AddTab)
        ],
        as_text=as_text,
        plot=series_plot(context.state),
        counted=counted,
        looks=second_looks(context.review),
        changes=sorted(
            changes_of(context.state), key=lambda each: (not each.overwrites, each.origin == "curator")
        ),
        spreads=spreads_of(context.state),
        map=_map(context.state),
        who=author_in_words,
        with_unit=partial(_with_unit, context.state),
        status=_status(context.state),
        chose=CHOSE,
    )


def _status(state: State) -> str:
    """Whether a package belongs in a dataset, in words. Blank for a sheet."""
    if not state.assessment.verdict:
        return ""
    from harmonizer.prepass.series.verdict import DECISIONS

    return DECISIONS[state.assessment.verdict].lower()


def _map(state: State) -> str:
    """A map of the sites as SVG that is safe to embed, with the outlines that it uses."""
    if not (places := find_places(state, most=MOST_PLACES).places):
        return ""
    drawn = draw_map(dict(enumerate(places[: 2 * MOST_PLACES])), LEAST_DEGREES, outlines="")
    land = OUTLINES.read_text().partition("-->")[2].removesuffix("\n").removesuffix("</svg>")
    return f'<svg width="0" height="0" aria-hidden="true"><defs>{land}</defs></svg>{drawn}'


def _with_unit(state: State, slot: str, text: str) -> str:
    """A written value, with the unit that its slot leaves unsaid."""
    interface = state.engine_with(slot).interface
    rule = state.target.rule(interface, interface.slot(slot))
    is_bare = (
        rule.kind in ("number", "interval") and text[-1:].isdigit() and rule.unit not in ("", "1", "[pH]")
    )
    return f"{text} {unit_in_words(rule.unit)}" if is_bare else text
