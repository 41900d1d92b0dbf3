"""`curation_report.html`: one self-contained page for a reviewer."""

from pathlib import Path

from harmonizer.report.dossier import Dossier
from harmonizer.report.plot import series_plot
from harmonizer.wording import counted

TEMPLATES = Path(__file__).parent / "templates"


def render_report(dossier: Dossier) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("report.html")
    return template.render(
        job=dossier,
        review=dossier.review,
        summary=dossier.review.summary,
        assessment=dossier.state.assessment,
        plot=series_plot(dossier.state),
        counted=counted,
    )
