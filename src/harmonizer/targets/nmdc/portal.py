"""`submission.xlsx`, as the NMDC Submission Portal imports it: a named sheet for each interface."""

from pathlib import Path

from harmonizer.report.context import ExportContext
from harmonizer.report.exports import ON_REQUEST_BEYOND, Writer
from harmonizer.report.workbook import why_no_workbook, write_workbook


def _write(context: ExportContext, path: Path) -> None:
    """Write the workbook.

    Required slots get a column even when empty, so that gaps can be seen and filled.
    """
    sheets = {
        output.interface: [
            output.column(name)
            for name, slot in output.interface.slots.items()
            if slot.required or name in output.columns
        ]
        for output in context.state.outputs.values()
    }
    write_workbook(sheets, path)


def _why_not(context: ExportContext) -> str | None:
    return next(filter(None, map(why_no_workbook, context.state.outputs.values())), None)


SUBMISSION = Writer(_write, _why_not, ON_REQUEST_BEYOND)
