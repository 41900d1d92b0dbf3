"""`locations.csv`: the sites' output, with each coordinate in a column and a flag for where it came from."""

from dataclasses import dataclass

from harmonizer.prepass.series.assessment import POSITION, SITES, SeriesAssessment
from harmonizer.prepass.series.locations import REGISTRY, UNRESOLVED, Location
from harmonizer.prepass.series.prose import prose_of
from harmonizer.report.context import ExportContext
from harmonizer.report.data_files import csv_line
from harmonizer.report.exports import text_writer

COLUMNS = ("site_id", "latitude", "longitude", "source_dataset_id", "qc_flag")
FLAGS = {REGISTRY: "g1", UNRESOLVED: "g2"}


@dataclass(frozen=True)
class Site:
    location: Location
    degrees: tuple[float, ...]
    """Empty where none were found, or they are withheld."""

    @property
    def source(self) -> str:
        return self.location.source if self.degrees else UNRESOLVED


def sites_of(context: ExportContext) -> list[Site]:
    assessment, column = context.state.assessment, context.state.column(POSITION, SITES)
    assert isinstance(assessment, SeriesAssessment)
    points = (tuple(map(float, str(column.value(row) or "").split())) for row in range(len(column.codes)))
    return list(map(Site, assessment.locations, points))


def dataset_id(context: ExportContext) -> str:
    package = prose_of(context.state.given).package
    return (package and (package.id or package.doi)) or context.source_filename


def _render(context: ExportContext) -> str:
    rows = [
        (
            each.location.site,
            *(map(str, each.degrees or ("", ""))),
            dataset_id(context),
            FLAGS.get(each.source, ""),
        )
        for each in sites_of(context)
    ]
    return "".join(f"{csv_line(row)}\n" for row in (COLUMNS, *rows))


LOCATIONS = text_writer(_render)
