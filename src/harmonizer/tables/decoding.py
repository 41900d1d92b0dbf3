"""From bytes to text, in whichever encoding a file was saved."""

import codecs
import re

from harmonizer.errors import UnreadableInput
from harmonizer.tables.cells import normalize
from harmonizer.tables.model import Note

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x1f\x8b": "compressed with gzip",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
    b"\x89HDF": "an HDF5 or NetCDF file",
    b"CDF\x01": "a NetCDF file",
    b"CDF\x02": "a NetCDF file",
    b"SQLite format": "a database",
    b"{\\rtf": "a rich text document",
}
_MARKUP = re.compile(r'\s*(<[?!]\w|<(html|table|meta|head)\b|\{\s*"[^"\n]*"\s*:|\[\s*[\[{])', re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 65536
_FIX = "Save the table as CSV or XLSX."

# The letters of each code page's languages. Earlier code pages win a tie.
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ"
_LATIN = {
    "cp1252": _WESTERN + "ðþýš",
    "mac_roman": _WESTERN,
    "cp1250": "áäâăąćčçďéěęëíîĺľłńňóôöőŕřśšşťţúůűüýźżžđ",
    "cp850": _WESTERN,
}
_NON_LATIN = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "big5", "euc_kr"]
_SYMBOLS = "°µ±²³‰×·–—‘’“”…€£§©®™º½¼¾•\xa0"


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, list[Note]]:
    """The text of a file with `\\n` line ends, and what was assumed to get it."""
    notes: list[Note] = []
    encoding = encoding or _wide_encoding(data)
    if encoding:
        text = _decode_as(data, name, encoding)
    else:
        _refuse_binary(data, name)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text, note = _guess(data.removeprefix(codecs.BOM_UTF8), name)
            notes.append(note)
    if "\0" in text:
        text = text.replace("\0", "")
        notes.append(Note("nul-characters", f"{name}: removed NUL characters, which pad or damage text."))
    text = normalize(text).removesuffix("\x1a")
    if _MARKUP.match(text):
        raise UnreadableInput(f"{name} holds HTML, XML or JSON, not a table. {_FIX}")
    return (
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    ), notes


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        text = data.decode(encoding)
        text.encode()
    except UnicodeError as error:
        raise UnreadableInput(f"{name} is not valid {encoding} text. Save it again as UTF-8.") from error
    except (LookupError, ValueError) as error:
        raise UnreadableInput(f"{encoding!r} is not an encoding. Try utf-8, cp1252 or utf-16.") from error
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2], data[1:2000:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > 0.6 * len(high) and len(_CONTROL.findall(low)) < 0.02 * len(low):
            return encoding
    return None


def _refuse_binary(data: bytes, name: str) -> None:
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise UnreadableInput(f"{name} is {kind}, not a table. {_FIX}")
    sample = data[:_SAMPLE].rstrip(b"\0") or data[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + 0.02 * len(sample):
        raise UnreadableInput(f"{name} is a binary file, not a table. {_FIX}")


def _guess(data: bytes, name: str) -> tuple[str, Note]:
    lines = [line for line in data.splitlines() if not line.isascii()][:500]
    foreign = [line for line in lines if not _is_utf8(line)]
    encoding, sure = _best_encoding(b"\n".join(foreign)[:_SAMPLE], old_mac=b"\n" not in data)
    # Rows pasted together from two systems: most are valid UTF-8, which rarely happens by chance.
    if encoding in _LATIN and len(foreign) < len(lines):
        parts = data.splitlines(keepends=True)
        text = "".join(part.decode("utf-8" if _is_utf8(part) else encoding, "replace") for part in parts)
        encoding = f"a mix of UTF-8 and {encoding}"
    else:
        text = data.decode(encoding, "replace")
    example = re.search(r"\w{0,12}[^\x00-\x7f]\w{0,12}", text)
    message = f"{name} is not UTF-8. It was read as {encoding}, which gives {example and example[0]!r}."
    if sure and "\ufffd" not in text:
        return text, Note("encoding", message)
    return text, Note("encoding", f"{message} If that is wrong, name the encoding or save as UTF-8.", True)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _best_encoding(sample: bytes, old_mac: bool) -> tuple[str, bool]:
    """Statistical detectors misjudge a few accents in ASCII, so those are judged by spelling."""
    in_runs = sum(map(len, re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?){3,}", sample)))
    high = len(re.findall(rb"[\x80-\xff]", sample))
    oddness = {encoding: _oddness(sample.decode(encoding, "replace"), encoding) for encoding in _LATIN}
    best = min(oddness, key=lambda encoding: (oddness[encoding], not (old_mac and encoding == "mac_roman")))
    if in_runs > 0.6 * high and oddness[best]:
        from charset_normalizer import from_bytes

        runs = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", sample))
        if match := from_bytes(runs, cp_isolation=_NON_LATIN).best():
            return match.encoding, False
    return best, best == "cp1252" and not oddness[best]


def _oddness(text: str, encoding: str) -> int:
    """How many characters would surprise a reader."""
    odd = len(re.findall(r"[^\x00-\x7f]{4}", text))
    for match in re.finditer(r"[^\x00-\x7f]", text):
        char, at = match[0], match.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if char.lower() in _LATIN[encoding]:
            odd += (char.isupper() and before.islower()) or not (before.isalpha() or after.isalpha())
        elif char == "’" and before.isalpha() and after.islower():
            odd += after not in "st" and before not in "dlDL"
        elif char in _SYMBOLS:
            odd += before.isalpha() and after.islower() and char not in "\xa0·µ"
        else:
            odd += 2
    return odd
