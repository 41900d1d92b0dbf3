"""The text of manuscripts, protocols and READMEs. A line is a paragraph, or a line of a PDF's page."""

import io
import re
import threading
import unicodedata
import zipfile
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from harmonizer.errors import TooLarge, UnreadableInput
from harmonizer.limits import load_limits
from harmonizer.tables.archive import DAMAGE
from harmonizer.tables.decoding import decode
from harmonizer.tables.options import DETECT, ReadOptions

PAGE_BREAK = "\f"
MAX_LENGTH = 2_000_000
FORMATS = "PDF, DOCX, Markdown, R Markdown, LaTeX, HTML or text"

_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once."""
_BLOCKS = ["p", "div", "li", "tr", "br", "section", "title", "caption", *(f"h{n}" for n in range(1, 7))]
_WORD_TEXTS = (
    "(.//w:t | .//m:t | .//w:sym | .//w:noBreakHyphen | .//w:r/w:tab | .//w:br)[not(ancestor::w:moveFrom)]"
)
"""A paragraph's own `text` lacks equations, symbols and tracked insertions, where temperatures often are."""
_SIGNS = str.maketrans(
    dict.fromkeys("º˚∘◦⁰\uf0b0", "°") | dict.fromkeys("−‐‑\uf02d", "-") | {"″": '"', "′": "'"}
)
_LINE_NUMBERS = (
    re.compile(r"^(\d{1,4})(?: |$)", re.MULTILINE),
    re.compile(r"(?:^| )(\d{1,4}) ?$", re.MULTILINE),
)


def is_document(name: str) -> bool:
    """Whether a file's name says that it is a document. Other text files are told by what they hold."""
    file = PurePosixPath(name.lower())
    is_readme = file.suffix in ("", ".txt") and "readme" in file.stem
    return is_readme or file.suffix in (*_BINARY, *_MARKED_UP, ".rst")


def document_text(data: bytes, name: str, options: ReadOptions = DETECT) -> str:
    """Raises `UnreadableInput` for a document that is damaged, or has no text."""
    suffix = PurePosixPath(name.lower()).suffix
    if suffix in _BINARY:
        text = _BINARY[suffix](data, name)
    else:
        text = decode(data, name, options.encoding, options.guess)[0]
        _check_length(text, name)
        text = _MARKED_UP.get(suffix, str)(text.replace("\r\n", "\n").replace("\r", "\n"))
    _check_length(text, name)
    if not text.strip():
        raise UnreadableInput(f"{name} has no text. If it is a scan, run text recognition on it first.")
    return plain_signs(text)


def plain_signs(text: str) -> str:
    """One sign for minus and one for degrees, letters for ligatures, and one kind of line end."""
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).replace("\r\n", "\n").replace("\r", "\n")


def _check_length(text: str, name: str) -> None:
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"{name} has over {MAX_LENGTH:,} characters. Give only the part with the methods.")


def _from_pdf(data: bytes, name: str) -> str:
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            pages = [page.get_textpage().get_text_bounded() for page in document]
    except pypdfium2.PdfiumError as error:
        cause = (
            "is protected by a password" if "password" in str(error).lower() else "is damaged, or is no PDF"
        )
        raise UnreadableInput(f"{name} {cause}. Save it again as a plain PDF.") from error
    # PDFium marks a hyphen that only breaks a word at the end of a line.
    pages = [re.sub(r"[\x02\ufffe]\s*", "", page.replace("\r\n", "\n")) for page in pages]
    return PAGE_BREAK.join(map(_without_line_numbers, pages))


def _without_line_numbers(page: str) -> str:
    r"""
    >>> _without_line_numbers("7 were\n8 stored at\n9 4 °C\n10 for\n11 days")
    'were\nstored at\n4 °C\nfor\ndays'
    """
    for pattern in _LINE_NUMBERS:
        numbers = list(map(int, pattern.findall(page)))
        if sum(after == before + 1 for before, after in pairwise(numbers)) > max(page.count("\n") / 2, 2):
            return re.sub(r"\n+", "\n", pattern.sub("", page))
    return page


def _from_docx(data: bytes, name: str) -> str:
    import docx
    from docx.opc.exceptions import OpcError

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        load_limits().check_unpacked(name, len(parts), sum(part.file_size for part in parts))
        body = docx.Document(io.BytesIO(data)).element.body
    except UnreadableInput:
        raise
    except (*DAMAGE, OpcError, KeyError, SyntaxError) as error:
        raise UnreadableInput(f"{name} is damaged, or is no Word document. Save it again as DOCX.") from error
    return "\n\n".join("".join(map(_word_text, each.xpath(_WORD_TEXTS))) for each in body.xpath(".//w:p"))


def _word_text(element: Any) -> str:
    """A symbol is stored by its code in the Symbol font."""
    codes = [value for key, value in element.items() if key.endswith("}char")]
    if element.tag.endswith(("}tab", "}br")):
        return " "
    return (
        {"F02D": "-", "F0B0": "°"}.get(codes[0].upper(), "")
        if codes
        else element.text or "-" * ("Hyphen" in element.tag)
    )


def _from_html(text: str) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(re.sub(r"\s+", " ", text), "lxml")
    for unread in page(["script", "style", "pre", "nav", "del", "s"]):
        unread.decompose()
    for block in page(_BLOCKS):
        block.insert_before("\n\n")
        block.append("\n\n")
    for cell in page(["td", "th"]):
        cell.append(" ")
    return page.get_text()


def _from_markdown(text: str) -> str:
    """Manuscripts in R Markdown also hold code, which is left out, and pieces of LaTeX."""
    from markdown_it import MarkdownIt

    plain = _from_html(
        MarkdownIt().enable(["table", "strikethrough"]).render(re.sub(r"`r [^`]*`", "…", text))
    )
    return "\n".join(
        _from_latex(re.sub(r"[%&#]", r"\\\g<0>", line)) if re.search(r"\\[a-zA-Z]{2}|\$.+\$", line) else line
        for line in plain.split("\n")
    )


def _from_latex(text: str) -> str:
    parsing, writer = _latex()
    plain = writer.latex_to_text(text.split(r"\begin{document}")[-1], latex_context=parsing)
    paragraphs = re.split(r"\n\s*\n", re.sub(r"\^\s*(?=[∘°])", "", plain))
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


@cache
def _latex() -> tuple[Any, Any]:
    """pylatexenc's parsing rules and its writer, with the macros in which papers give quantities."""
    from pylatexenc import latex2text, latexwalker, macrospec

    def angle(node: Any, l2tobj: Any) -> str:
        parts = l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:] if node.nodeargd else []).split(";")
        return "".join(part + sign for part, sign in zip(parts, "°'\"", strict=False) if part)

    words = {"degreeCelsius": "°C", "celsius": "°C", "degree": "°", "textcelsius": "°C", "textminus": "-"}
    words |= {"centi": "c", "milli": "m", "kilo": "k", "metre": "m", "meter": "m", "cm": "cm", "m": "m"}
    words |= {"micro": "µ", "nano": "n", "gram": "g", "litre": "L", "liter": "L", "percent": "%"}
    macros: dict[str, tuple[str, object]] = {
        "ang": ("[{", angle),
        **dict.fromkeys(("num", "si", "unit"), ("[{", "%(2)s")),
        **dict.fromkeys(("SI", "qty"), ("[{{", "%(2)s %(3)s")),
        **dict.fromkeys(("SIrange", "qtyrange"), ("[{{{", "%(2)s-%(3)s %(4)s")),
        **dict.fromkeys(("section", "subsection", "subsubsection", "paragraph"), ("*[{", "\n\n%(3)s\n\n")),
        **dict.fromkeys(("hypertarget", "href"), ("{{", "%(2)s")),
        "texorpdfstring": ("{{", "%(1)s"),
        **{name: ("", text) for name, text in words.items()},
    }
    parsing, writing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    specs = [macrospec.MacroSpec(name, arguments) for name, (arguments, _) in macros.items()]
    texts = [latex2text.MacroTextSpec(name, text) for name, (_, text) in macros.items()]
    parsing.add_context_category("quantities", macros=specs, prepend=True)
    writing.add_context_category("quantities", macros=texts, prepend=True)
    return parsing, latex2text.LatexNodes2Text(latex_context=writing)


_BINARY: dict[str, Callable[[bytes, str], str]] = {".pdf": _from_pdf, ".docx": _from_docx}
_MARKED_UP: dict[str, Callable[[str], str]] = {
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), _from_markdown),
    **dict.fromkeys((".html", ".htm"), _from_html),
    ".tex": _from_latex,
}
