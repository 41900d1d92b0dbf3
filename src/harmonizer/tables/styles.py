"""Read what calamine leaves out of a workbook: number formats, error cells, and the merged cells of ODS."""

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
    codes = [
        known.get(int(each.get("numFmtId", 0)), "") for each in find("xl/styles.xml", "{*}cellXfs/{*}xf")
    ]
    targets = {each.get("Id"): each.get("Target", "") for each in find("xl/_rels/workbook.xml.rels", "*")}
    for sheet in find("xl/workbook.xml", "{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        part = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/").lower()
        if part in parts:
            yield sheet.get("name", ""), _xlsx_sheet(book.read(parts[part]), codes)


def _xlsx_sheet(xml: bytes, codes: list[str]) -> Styles:
    """Find a sheet's styled and error cells by searching its XML, which is much faster than parsing it."""

    def styled(numbers: Iterable[int]) -> bytes:
        return b's="(%b)"' % b"|".join(b"%d" % number for number in numbers)

    styles = Styles()
    if meaningful := [number for number, code in enumerate(codes) if carries_meaning(code)]:
        for position, match in _cells(xml, styled(meaningful), b""):
            styles.formats[position] = codes[int(match[1])]
    if dated := [number for number, code in enumerate(codes) if date_parts(code) & {"y", "d"}]:
        # -9999 or 6.5 in a cell formatted as a date is that number, not a day in 1900.
        for position, match in _cells(xml, styled(dated), _VALUE + rb"(-\d+\.?\d*|\d\d?(?:\.\d+)?)<"):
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
    for sheet in book.sheets():
        styles = Styles()
        for row in range(sheet.nrows):
            for at, cell in enumerate(sheet.row(row)):
                code = codes[cell.xf_index]
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    styles.texts[row, at] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype == xlrd.XL_CELL_DATE and cell.value < 100 and date_parts(code) & {"y", "d"}:
                    styles.texts[row, at] = as_text(cell.value)
                elif carries_meaning(code):
                    styles.formats[row, at] = code
        yield sheet.name, styles


def _ods(book: zipfile.ZipFile) -> Iterator[tuple[str, Styles]]:
    styles, row = Styles(), 0
    with book.open("content.xml") as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == f"{_TABLE}table":
                yield element.get(f"{_TABLE}name", ""), styles
                styles, row = Styles(), 0
            elif element.tag == f"{_TABLE}table-row":
                rows = range(row, row := row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                at = 0
                for cell in element:
                    columns = range(at, at := at + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                    _ods_cell(cell, rows, columns, styles)
                element.clear()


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
