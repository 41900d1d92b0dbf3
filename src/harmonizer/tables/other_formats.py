"""Refuse files that are not tables, with a message that says what they are."""

import re

from harmonizer.errors import UnreadableInput

_OTHER_FORMATS = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x1f\x8b": "compressed with gzip",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
    b"SQLite format": "a database",
    b"{\\rtf": "a rich text document",
}
_MARKUP = re.compile(r'\s*(<[?!]\w|<(html|table|meta|head)\b|\{\s*"[^"\n]*"\s*:|\[\s*[\[{])', re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 65536
_FIX = "Save the table as CSV or XLSX."


def refuse_binary(data: bytes, name: str) -> None:
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise UnreadableInput(f"{name} is {kind}, not a table. {_FIX}")
    sample = data[:_SAMPLE].rstrip(b"\0") or data[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + 0.02 * len(sample):
        raise UnreadableInput(
            f"{name} is a binary file, not a table. {_FIX} If it is UTF-16 text, choose that encoding."
        )


def refuse_markup(text: str, name: str) -> None:
    if _MARKUP.match(text):
        raise UnreadableInput(f"{name} holds HTML, XML or JSON, not a table. {_FIX}")
