"""A card that shows how a file is read, and lets a person correct it."""

from collections.abc import Callable
from functools import partial

from harmonizer.recipe.steps import Read
from harmonizer.tables.decoding import MIXED, WESTERN
from harmonizer.web.pages.widgets import Handler, button, checkbox, chips, div, select, span, tag, text_input
from harmonizer.web.service.previews import Preview
from harmonizer.wording import counted

DELIMITERS = {"": "Detected", ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space"}
ENCODINGS = {
    "": "Detected",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    WESTERN: "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    MIXED + WESTERN: "Western mixed with UTF-8",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic (Windows)",
    "koi8_r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "big5": "Chinese (traditional)",
    "cp949": "Korean",
}
MARKS = {"hidden_rows": "Hidden rows", "struck_rows": "Struck-through rows"}
FATES = {"": "Ask me", "keep": "Keep", "skip": "Leave out"}
MEMBERS_SHOWN = 12


def reading_card(
    preview: Preview, on_change: Callable[[Read], object], remove: Handler | None = None
) -> None:
    def change(**stated: object) -> object:
        read = preview.read.model_copy(update=stated)
        return on_change(read) if read != preview.read else None

    with div("row spread"):
        with div("row baseline"):
            tag("h3", "", preview.file)
            if preview.headers:
                span(
                    "quiet", f"{counted(preview.row_count, 'row')}, {counted(len(preview.headers), 'column')}"
                )
        if remove:
            button("Remove", remove, "btn plain", aria_label=f"Remove {preview.file}")
    if preview.error:
        div("notice bad", preview.error)
    if preview.words is not None:
        div(
            "quiet",
            f"A document of {counted(preview.words, 'word')}. It is read for facts that the tables lack.",
        )
        return
    if preview.members:
        div(
            "quiet",
            f"An archive of {counted(len(preview.members), 'file')}. It is unpacked when the job starts.",
        )
        chips(preview.members[:MEMBERS_SHOWN])
        return
    if preview.rows or preview.sheets or preview.read != Read(file=preview.file):
        _controls(preview, change)
    if preview.rows:
        _rows(preview, change)
    for note in preview.notes:
        div("quiet", note)


def _controls(preview: Preview, change: Callable[..., object]) -> None:
    read = preview.read

    def set_header(text: str) -> object:
        is_new = text.isascii() and text.isdigit() and int(text) != preview.header_row
        return change(header_row=int(text), sheet=preview.sheet) if is_new else None

    def set_fate(option: str, fate: str) -> object:
        return change(**{option: fate or None})

    with div("row controls"):
        if len(preview.sheets) > 1:
            with tag("label", "row tight", "Sheet"):
                others = f" and {len(preview.other_tables)} more" if preview.other_tables else ""
                detected = "Detected" if read.sheet else f"{preview.sheet or 'Detected'}{others}"
                sheets = {"": detected} | {name: f"Only {name}" for name in preview.sheets}
                select(sheets, read.sheet, lambda name: change(sheet=name or None, header_row=None), "Sheet")
        with tag("label", "row tight", "Header column" if preview.transposed else "Header row"):
            shown = "" if preview.header_row is None else str(preview.header_row)
            text_input(shown, set_header, "Header row", kind="number", min=0, title="0 if there is no header")
        if not preview.sheets:
            with tag("label", "row tight", "Separator"):
                select(DELIMITERS, read.delimiter, lambda mark: change(delimiter=mark or None), "Separator")
            with tag("label", "row tight", "Encoding"):
                # The command line and recipes can state an encoding that the list lacks.
                stated = read.encoding or ""
                names = ENCODINGS | {stated: ENCODINGS.get(stated, stated)}
                select(names, stated, lambda name: change(encoding=name or None), "Encoding")
        for option, label in MARKS.items():
            if (fate := getattr(read, option)) or option in preview.marked:
                with tag("label", "row tight", label):
                    select(FATES, fate, partial(set_fate, option), label)
        checkbox(
            "Samples are in columns",
            preview.transposed,
            lambda is_on: change(transposed=is_on, header_row=None, sheet=preview.sheet),
        )


def _rows(preview: Preview, change: Callable[..., object]) -> None:
    header = preview.header_row or 0
    with (
        div("sheet", tabindex=0, role="region", aria_label=f"First rows of {preview.file}"),
        tag("table"),
        tag("tbody"),
    ):
        for number, cells in enumerate(preview.rows, start=1):
            role = (
                ""
                if preview.transposed
                else "head"
                if number == header
                else "above"
                if number < header
                else ""
            )
            with tag("tr", role):
                with tag("th", scope="row"):
                    make_header = partial(change, header_row=number, sheet=preview.sheet, transposed=False)
                    button(str(number), make_header, "line", title=f"Use row {number} as the header")
                for position, cell in enumerate(cells, start=1):
                    tag("td", "head" if preview.transposed and position == header else "", cell)
