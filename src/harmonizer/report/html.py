"""`curation_report.html`: one self-contained page for a reviewer."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from harmonizer.ledger.samples import left_out
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import AddTab, Divide, Reshape
from harmonizer.report.context import ExportContext
from harmonizer.report.findings import archive_findings
from harmonizer.report.plot import series_plot
from harmonizer.wording import counted

if TYPE_CHECKING:
    from jinja2 import Template

TEMPLATES = Path(__file__).parent / "templates"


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
    )
