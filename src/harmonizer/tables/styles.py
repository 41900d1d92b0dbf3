"""Read what calamine leaves out of a workbook: formats, errors, hidden and struck cells, and ODS merges."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree import ElementTree

from harmonizer.tables.display import as_text, carries_meaning, date_parts

OLE = b"\xd0\xcf\x11\xe0"
Position = tuple[int, int]

_BUILT_IN = {
    2: "0.00",
    9: "0%",
    10: "0.00%",
    14: "m/d/yy",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    22: "m/d/yy h:mm",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_DEFAULT_STYLE = f"{_TABLE}default-cell-style-name"
_COLUMNS = 16_384
_HIDDEN = rb"""(?=[^>]*?\s(?:hidden=["'](?:1|true)|(?:ht|width)=["']0(?:\.0*)?)["'])[^>]*>"""
_FORMULA = rb"(?:<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</(?:\w+:)?f>))"
_VALUE = _FORMULA + rb"?<(?:\w+:)?v>"


@dataclass
class Styles:
    formats: dict[Position, str] = field(default_factory=dict)
    """Number formats that carry meaning, by row and column."""
    texts: dict[Position, str] = field(default_factory=dict)
    """Texts that replace what calamine read, such as `#N/A`."""
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    uncalculated: list[Position] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    """Hidden by hand, by a filter or in a folded group."""
    hidden_columns: list[range] = field(default_factory=list)
    struck: set[Position] = field(default_factory=set)
    """The cells in which some text is struck through."""


def read_styles(data: bytes) -> dict[str, Styles]:
    """Return the styles of each sheet, by its name."""
    if data.startswith(OLE):
        return dict(_xls(data))
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if "content.xml" in book.namelist():
            return dict(_ods(book))
        return dict(_xlsx(book)) if "xl/workbook.xml" in book.namelist() else {}


def _xlsx(book: zipfile.ZipFile) -> Iterator[tuple[str, Styles]]:
    parts = {name.lower().replace("\\", "/"): name for name in book.namelist()}

    def find(part: str, path: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(book.read(parts[part])).findall(path) if part in parts else []

    custom = find("xl/styles.xml", "{*}numFmts/{*}numFmt")
    known = _BUILT_IN | {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in custom}
    cell_styles = find("xl/styles.xml", "{*}cellXfs/{*}xf")
    codes = [known.get(int(each.get("numFmtId", 0)), "") for each in cell_styles]
    fonts = _struck_among(find("xl/styles.xml", "{*}fonts/{*}font"))
    struck_styles = {at for at, each in enumerate(cell_styles) if int(each.get("fontId", 0)) in fonts}
    texts = "xl/sharedstrings.xml"
    has_struck_text = texts in parts and re.search(rb"[<:]strike\b", book.read(parts[texts]))
    struck_texts = _struck_among(find(texts, "{*}si")) if has_struck_text else set()
    targets = {each.get("Id"): each.get("Target", "") for each in find("xl/_rels/workbook.xml.rels", "*")}
    for sheet in find("xl/workbook.xml", "{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        part = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/").lower()
        if part in parts:
            xml = book.read(parts[part])
            styles = _xlsx_sheet(xml, codes)
            _add_xlsx_marks(xml, struck_styles, struck_texts, styles)
            yield sheet.get("name", ""), styles


def _struck_among(elements: Iterable[ElementTree.Element]) -> set[int]:
    """The positions of the fonts, or of the rich texts, that have strike-through."""
    return {
        at
        for at, element in enumerate(elements)
        if any(each.get("val") not in ("0", "false") for each in element.iterfind(".//{*}strike"))
    }


def _add_xlsx_marks(xml: bytes, struck_styles: set[int], struck_texts: set[int], styles: Styles) -> None:
    for match in re.finditer(rb"<(?:\w+:)?(row|col)\b" + _HIDDEN, xml):
        numbers = {name: int(value) for name, value in re.findall(rb"""(\w+)=["'](\d+)["']""", match[0])}
        if match[1] == b"col":
            styles.hidden_columns.append(range(numbers[b"min"] - 1, numbers[b"max"]))
        elif b"r" in numbers:
            styles.hidden_rows.append(range(numbers[b"r"] - 1, numbers[b"r"]))
    if struck_styles:
        styles.struck.update(position for position, _ in _cells(xml, _styled(struck_styles), b""))
    if struck_texts:
        shared = _cells(xml, b't="(s)"', _VALUE + rb"(\d+)<")
        styles.struck.update(position for position, match in shared if int(match[4]) in struck_texts)


def _styled(numbers: Iterable[int]) -> bytes:
    return b's="(%b)"' % b"|".join(b"%d" % number for number in numbers)


def _xlsx_sheet(xml: bytes, codes: list[str]) -> Styles:
    """Find a sheet's styled and error cells by searching its XML, which is much faster than parsing it."""
    styles = Styles()
    if meaningful := [number for number, code in enumerate(codes) if carries_meaning(code)]:
        for position, match in _cells(xml, _styled(meaningful), b""):
            styles.formats[position] = codes[int(match[1])]
    if dated := [number for number, code in enumerate(codes) if date_parts(code) & {"y", "d"}]:
        # -9999 or 6.5 in a cell formatted as a date is that number, not a day in 1900.
        for position, match in _cells(xml, _styled(dated), _VALUE + rb"(-\d+\.?\d*|\d\d?(?:\.\d+)?)<"):
            if not re.search(rb'\bt="[^n]', match[0]):
                styles.texts[position] = as_text(float(match[4]))
    if b't="e"' in xml:
        for position, match in _cells(xml, b't="(e)"', _VALUE + rb"([^<]*)<"):
            styles.texts[position] = match[4].decode()
    if b"</f>" in xml:
        unsaved = _cells(xml, b"()", _FORMULA + rb"(?:<v ?/>|<v></v>)?</c>")
        styles.uncalculated = [position for position, match in unsaved if b't="str"' not in match[0]]
    return styles


def _cells(xml: bytes, attribute: bytes, content: bytes) -> Iterator[tuple[Position, re.Match[bytes]]]:
    pattern = rb'<(?:\w+:)?c (?=[^>]*?\b%b)[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>\s*%b' % (attribute, content)
    for match in re.finditer(pattern, xml):
        column = 0
        for letter in match[2]:
            column = column * 26 + letter - ord("A") + 1
        yield (int(match[3]) - 1, column - 1), match


def _xls(data: bytes) -> Iterator[tuple[str, Styles]]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    known = {key: each.format_str or "" for key, each in book.format_map.items()}
    codes = [known.get(style.format_key, "") for style in book.xf_list]
    struck_fonts = {at for at, font in enumerate(book.font_list) if font.struck_out}
    for sheet in book.sheets():
        styles = Styles(
            hidden_rows=[range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden],
            hidden_columns=[range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden],
            struck={
                position
                for position, runs in sheet.rich_text_runlist_map.items()
                if any(font in struck_fonts for _, font in runs)
            },
        )
        for row in range(sheet.nrows):
            for at, cell in enumerate(sheet.row(row)):
                code = codes[cell.xf_index]
                if book.xf_list[cell.xf_index].font_index in struck_fonts:
                    styles.struck.add((row, at))
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    styles.texts[row, at] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype == xlrd.XL_CELL_DATE and cell.value < 100 and date_parts(code) & {"y", "d"}:
                    styles.texts[row, at] = as_text(cell.value)
                elif carries_meaning(code):
                    styles.formats[row, at] = code
        yield sheet.name, styles


def _ods(book: zipfile.ZipFile) -> Iterator[tuple[str, Styles]]:
    is_struck: dict[str | None, bool] = {}
    if "styles.xml" in book.namelist():
        for style in ElementTree.fromstring(book.read("styles.xml")).iter(f"{_STYLE}style"):
            _note_ods_style(style, is_struck)
    styles, row, column_styles = Styles(), 0, list[str | None]()
    with book.open("content.xml") as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == f"{_STYLE}style":
                _note_ods_style(element, is_struck)
            elif element.tag == f"{_TABLE}table":
                yield element.get(f"{_TABLE}name", ""), styles
                styles, row, column_styles = Styles(), 0, []
            elif element.tag == f"{_TABLE}table-column":
                columns = _repeated(element, "columns", len(column_styles))
                styles.hidden_columns += [columns] * _is_hidden(element)
                column_styles += [element.get(_DEFAULT_STYLE)] * len(columns[: _COLUMNS - columns.start])
            elif element.tag == f"{_TABLE}table-row":
                rows, columns = _repeated(element, "rows", row), range(0)
                styles.hidden_rows += [rows] * _is_hidden(element)
                for cell in element:
                    columns = _repeated(cell, "columns", columns.stop)
                    _ods_cell(cell, rows, columns, styles)
                    if len(cell) and any(is_struck.values()):
                        own = cell.get(f"{_TABLE}style-name") or element.get(_DEFAULT_STYLE)
                        spans = [each.get(f"{_TEXT}style-name") for each in cell.iterfind("{*}p//{*}span")]
                        for at in columns:
                            names = [own] if own else column_styles[at : at + 1]
                            if any(map(is_struck.get, [*names, *spans])):
                                styles.struck.update(product(rows, [at]))
                row = rows.stop
                element.clear()


def _repeated(element: ElementTree.Element, what: str, start: int) -> range:
    return range(start, start + int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _is_hidden(element: ElementTree.Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _note_ods_style(style: ElementTree.Element, is_struck: dict[str | None, bool]) -> None:
    """Record whether a style strikes text through. If it does not say, its parent does."""
    text = style.find(f"{_STYLE}text-properties")
    line = None if text is None else text.get(f"{_STYLE}text-line-through-style")
    inherited = is_struck.get(style.get(f"{_STYLE}parent-style-name"), False)
    is_struck[style.get(f"{_STYLE}name", "")] = line != "none" if line else inherited


def _ods_cell(cell: ElementTree.Element, rows: range, columns: range, styles: Styles) -> None:
    """Record an ODS cell's merge and format. The format is inferred from the text that was shown."""
    height, width = (int(cell.get(f"{_TABLE}number-{what}-spanned", 1)) for what in ("rows", "columns"))
    if height * width > 1:
        styles.merges.append((rows[0], columns[0], rows[0] + height - 1, columns[0] + width - 1))
    shown = "".join(text for paragraph in cell.findall("{*}p") for text in paragraph.itertext())
    kind, code = cell.get(f"{_OFFICE}value-type"), ""
    if kind == "percentage":
        code = "0%"
    elif kind == "float" and re.fullmatch(r"0\d+|\d+\.\d*0", shown):
        code = re.sub(r"\d", "0", shown)
    elif kind == "date" and re.fullmatch(r"[^\W\d]+\W+\d{2,4}|\d\d?\W\d{4}|\d{4}\W\d\d", shown):
        code = "mmm-yy"
    elif shown.startswith(("#", "Err:")) and f"{_TABLE}formula" in cell.attrib:
        styles.texts.update(dict.fromkeys(product(rows, columns), shown))
    if code:
        styles.formats.update(dict.fromkeys(product(rows, columns), code))
