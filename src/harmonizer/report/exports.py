"""The files of a job. Each is a view of the ledger, and can be written again at any time."""

import json
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from harmonizer.errors import HarmonizerError
from harmonizer.files import atomic_path
from harmonizer.ledger.accessions import accessions_of
from harmonizer.recipe.output import Output
from harmonizer.report import arrow_files, companion, data_files, sidecars
from harmonizer.report.changes import changes_of
from harmonizer.report.context import ExportContext
from harmonizer.report.html import render_report
from harmonizer.report.row_map import write_row_map
from harmonizer.report.sssom import render_sssom

OTHER_OUTPUT = "harmonized.{}.csv"
"""The table of each output but the main one."""
ON_REQUEST_BEYOND = 10_000
"""The row limit of the files that are slow to write."""


@dataclass(frozen=True)
class Writer:
    write: Callable[[ExportContext, Path], object]
    why_not: Callable[[ExportContext], str | None] = lambda _context: None
    row_limit: int | None = None
    """With more rows than this, the file is written only on request."""


@dataclass(frozen=True)
class Family:
    """Files whose number follows from the job. Their declared name has `{}` for each one's own part."""

    texts: Callable[[ExportContext], Mapping[str, Callable[[], str]]]


@dataclass(frozen=True)
class Export:
    name: str
    description: str
    writer: Writer

    def write(self, context: ExportContext, folder: Path) -> None:
        if reason := self.writer.why_not(context):
            raise HarmonizerError(f"There is no {self.name}. {reason}")
        with atomic_path(folder / self.name) as path:
            self.writer.write(context, path)

    def is_default(self, context: ExportContext) -> bool:
        is_small = self.writer.row_limit is None or context.state.table.row_count <= self.writer.row_limit
        return is_small and not self.writer.why_not(context)


def exports_of(context: ExportContext) -> dict[str, Export]:
    """The job's exports by name: those that its target declares, and a table for each further output."""
    state = context.state
    found = [export for name in state.target.exports for export in _declared(name, context)]
    found += [
        Export(
            OTHER_OUTPUT.format(key),
            f"The output {output.interface.label} as a table",
            _rows(data_files.write_rows_csv, key),
        )
        for key, output in list(state.outputs.items())[1:]
    ]
    return {export.name: export for export in found}


def delivered(context: ExportContext) -> list[str]:
    """The files that go to the archive."""
    name = context.state.target.delivery.file
    return [each.name for each in _declared(name, context)] if "{}" in name else [name]


def _declared(name: str, context: ExportContext) -> list[Export]:
    declared = context.state.target.exports[name]
    writer = WRITERS.get(declared.writer) or pkgutil.resolve_name(declared.writer)
    if not isinstance(writer, Family):
        return [Export(name, declared.description, writer)]

    def member(render: Callable[[], str]) -> Writer:
        return text_writer(lambda _context: render())

    return [
        Export(name.format(part), declared.description, member(each))
        for part, each in writer.texts(context).items()
    ]


def text_writer(render: Callable[[ExportContext], str]) -> Writer:
    return Writer(lambda context, path: path.write_bytes(render(context).encode()))


def json_writer(build: Callable[[ExportContext], object]) -> Writer:
    return text_writer(lambda context: json.dumps(build(context), indent=2, ensure_ascii=False) + "\n")


def _rows(write: Callable[[Output, Path], None], key: str | None = None) -> Writer:
    return Writer(lambda context, path: write(context.state.outputs[key or context.state.key], path))


def _script(context: ExportContext) -> str:
    from harmonizer.report.script import render_script

    return render_script(context)


def _why_no_script(context: ExportContext) -> str | None:
    from harmonizer.report.script.statements import can_write

    if step := next((each for each in context.state.steps if not can_write(each)), None):
        return f"A script cannot do this step: {step.describe()}."
    return None if context.state.output.complete.any() else "The job has no readings."


WRITERS = {
    "report": text_writer(render_report),
    "report_json": json_writer(sidecars.curation_report),
    "json": Writer(lambda context, path: data_files.write_rows_json(context.state.outputs, path)),
    "csv": _rows(data_files.write_rows_csv),
    "full_csv": _rows(arrow_files.write_full_csv),
    "parquet": _rows(arrow_files.write_parquet),
    "script": Writer(text_writer(_script).write, _why_no_script),
    "unmapped": Writer(lambda context, path: data_files.write_unmapped_csv(context.state, path)),
    "companion": Writer(
        lambda context, path: companion.write_companion(context.state, path),
        lambda context: companion.why_no_companion(context.state),
        ON_REQUEST_BEYOND,
    ),
    "left_out": Writer(
        lambda context, path: data_files.write_left_out_csv(context.state, path),
        lambda context: None if context.state.allotment.left_out else "No sample is left out.",
    ),
    "accessions": Writer(
        lambda context, path: data_files.write_accessions_csv(context.state, path),
        lambda context: None if accessions_of(context.state) else "No accession report was given yet.",
    ),
    "changes": Writer(
        lambda context, path: data_files.write_changes_csv(context.state, path),
        lambda context: None if changes_of(context.state) else "No value differs from its source.",
        ON_REQUEST_BEYOND,
    ),
    "withheld": Writer(lambda context, path: data_files.write_withheld_csv(context.state, path)),
    "row_map": Writer(lambda context, path: write_row_map(context.state, path)),
    "recipe": text_writer(lambda context: context.state.recipe.to_json()),
    "sssom": text_writer(render_sssom),
    "draft_mapping": json_writer(sidecars.draft_mapping),
    "curation_inputs": json_writer(sidecars.curation_inputs),
}
"""The general writers, by the names that declarations use."""
