"""The files of a job. Each is a view of the ledger, and can be written again at any time."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harmonizer.errors import HarmonizerError
from harmonizer.files import atomic_path
from harmonizer.recipe.output import Output
from harmonizer.report import data_files, series_files, sidecars, workbook
from harmonizer.report.dossier import Dossier
from harmonizer.report.html import render_report
from harmonizer.report.sssom import render_sssom

Writer = Callable[[Dossier, Path], object]


@dataclass(frozen=True)
class Export:
    name: str
    description: str
    writer: Writer
    why_not: Callable[[Dossier], str | None] = lambda _dossier: None
    row_limit: int | None = None
    """Beyond this, the file is written only on request."""

    def write(self, dossier: Dossier, folder: Path) -> None:
        if reason := self.why_not(dossier):
            raise HarmonizerError(f"There is no {self.name}. {reason}")
        with atomic_path(folder / self.name) as path:
            self.writer(dossier, path)

    def is_default(self, dossier: Dossier) -> bool:
        is_small = self.row_limit is None or dossier.state.table.row_count <= self.row_limit
        return is_small and not self.why_not(dossier)


def _rows(write: Callable[[Output, Path], None]) -> Writer:
    return lambda dossier, path: write(dossier.state.output, path)


def _text(render: Callable[[Dossier], str]) -> Writer:
    return lambda dossier, path: path.write_bytes(render(dossier).encode())


def _json(build: Callable[[Dossier], object]) -> Writer:
    return _text(lambda dossier: json.dumps(build(dossier), indent=2, ensure_ascii=False) + "\n")


def _why_no_workbook(dossier: Dossier) -> str | None:
    if not dossier.state.target.portal_workbook:
        return "This target has no portal."
    return workbook.why_no_workbook(dossier.state.output)


def _only_for_samples(dossier: Dossier) -> str | None:
    return "The readings of a series are in harmonized.csv." if dossier.state.target.series else None


def _only_for_series(dossier: Dossier) -> str | None:
    return None if dossier.state.target.series else "Only the soil-moisture target has one."


def _why_no_script(dossier: Dossier) -> str | None:
    is_empty = not dossier.state.work.rows.any()
    return _only_for_series(dossier) or ("The job has no readings." if is_empty else None)


def _write_table(dossier: Dossier, path: Path) -> None:
    if dossier.state.target.series:
        series_files.write_series_csv(dossier.state, path)
    else:
        data_files.write_rows_csv(dossier.state.output, path)


def _locations(dossier: Dossier) -> str:
    assessment = dossier.state.assessment
    rows = assessment.location_rows(dossier.source_filename) if assessment else ()
    return "".join(f"{data_files.csv_line(row)}\n" for row in rows)


def _script(dossier: Dossier) -> str:
    from harmonizer.report.script import render_script

    return render_script(dossier)


def _document(name: str, description: str) -> Export:
    def build(dossier: Dossier) -> object:
        assessment = dossier.state.assessment
        questions = [f"{each.question} {each.reason}" for each in dossier.review.placeholders]
        return assessment and assessment.document(name, dossier.source_filename, questions)

    return Export(name, description, _json(build), _only_for_series)


EXPORTS = {
    export.name: export
    for export in (
        Export(
            "submission.xlsx",
            "The workbook to import into the NMDC Submission Portal",
            _rows(workbook.write_submission),
            _why_no_workbook,
            workbook.DEFAULT_ROW_LIMIT,
        ),
        Export("curation_report.html", "The report for a reviewer", _text(render_report)),
        Export(
            "mapped_output.json",
            "The rows, as an instance of the schema",
            _rows(data_files.write_rows_json),
            _only_for_samples,
        ),
        Export("harmonized.csv", "The rows as a table", _write_table),
        Export(
            "harmonized.parquet",
            "The same table, typed and compressed",
            lambda dossier, path: series_files.write_series_parquet(dossier.state, path),
            _only_for_series,
        ),
        Export("locations.csv", "The coordinates of each site", _text(_locations), _only_for_series),
        Export("transform.py", "A pandas script that makes the same table", _text(_script), _why_no_script),
        _document("curator_bundle.json", "The package's files, and whether it is included"),
        _document("change_mapping.json", "Each variable's source columns and conversions"),
        Export(
            "unmapped.csv",
            "The columns that found no slot",
            _rows(data_files.write_unmapped_csv),
            _only_for_samples,
        ),
        Export(
            "withheld.csv", "Each cell that was not written, and why", _rows(data_files.write_withheld_csv)
        ),
        Export(
            "recipe.json",
            "The steps, to replay on the next file",
            _text(lambda each: each.state.recipe.to_json()),
        ),
        Export(
            "curation_report.json", "Placeholders, decisions and findings", _json(sidecars.curation_report)
        ),
        Export("mapping.sssom.tsv", "The column mapping as SSSOM", _text(render_sssom), _only_for_samples),
        Export("draft_mapping.json", "Each column's slot and candidates", _json(sidecars.draft_mapping)),
        Export(
            "curation_inputs.json", "The study context and column profiles", _json(sidecars.curation_inputs)
        ),
    )
}
