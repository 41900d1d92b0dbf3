"""Decode a file's bytes, in the encoding that was stated or that chardet detects."""

import codecs
import re
from dataclasses import dataclass

from harmonizer.errors import UnreadableInput
from harmonizer.tables.cells import normalize
from harmonizer.tables.model import Note
from harmonizer.tables.other_formats import refuse_binary, refuse_markup

WESTERN = "cp1252"
MIXED = "a mix of UTF-8 and "
"""Before a code page's name: each line is UTF-8 if it can be, and otherwise in that code page."""
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"),
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp932", "gb18030", "cp949"),
)
"""With rarer encodings to choose from, chardet misreads more Western files.

UTF-16 with no byte-order mark is left out, because chardet often swaps its byte order.
"""
_SPELLINGS = {"ascii": "utf-8", "mac-roman": "mac_roman"}


@dataclass(frozen=True)
class Guess:
    """The encoding that a file is read in when nobody states one."""

    encoding: str
    uncertain: bool = False


def guess_encoding(data: bytes) -> Guess:
    """Detect an encoding. Any but Unicode and Windows Western is uncertain."""
    import chardet

    found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) or 1, compat_names=False)
    name = found["encoding"] or "utf-8"
    encoding = _SPELLINGS.get(name, name)
    return Guess(encoding, uncertain=not encoding.startswith(("utf", WESTERN)))


def decode(
    data: bytes, name: str, encoding: str | None = None, guess: Guess | None = None
) -> tuple[str, list[Note]]:
    """Return a file's text with `\\n` line ends, and notes on what was assumed.

    A stated `encoding` comes first, then an earlier `guess`, then detection. Raises `UnreadableInput`
    if the stated encoding does not fit, or if the file is binary or markup.
    """
    notes: list[Note] = []
    if encoding:
        text = _decode_stated(data, name, encoding)
    else:
        text, notes = _decode_guessed(data, name, guess or guess_encoding(data))
    if "\0" in text:
        text = text.replace("\0", "")
        notes.append(Note("nul-characters", f"{name}: removed NUL characters, which pad or damage text."))
    text = normalize(text).removesuffix("\x1a")
    refuse_markup(text, name)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, notes


def encoding_note(name: str, text: str, guess: Guess) -> Note:
    """Say how a file was decoded, with a word to check.

    Do not reword this: the id of its question, which ledgers and recipes store, is a checksum of the message.
    """
    word = re.search(r"\w{0,12}[^\x00-\x7f]\w{0,12}", text)
    message = f"{name} is not UTF-8. It was read as {guess.encoding}, which gives {word and word[0]!r}."
    advice = " If that is wrong, name the encoding or save as UTF-8." if guess.uncertain else ""
    return Note("encoding", message + advice, guess.uncertain)


def to_text(data: bytes, encoding: str, errors: str = "replace") -> str:
    """Decode with a Python codec, or with a `MIXED` one."""
    if not encoding.startswith(MIXED):
        return data.decode(encoding, errors)
    lines, other = data.splitlines(keepends=True), encoding.removeprefix(MIXED)
    return "".join(line.decode("utf-8" if is_utf8(line) else other, errors) for line in lines)


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def has_utf8_lines(data: bytes) -> bool:
    """Whether a line with accents or symbols is valid UTF-8, which rarely happens by chance."""
    return any(is_utf8(line) for line in data.splitlines() if not line.isascii())


def _decode_stated(data: bytes, name: str, encoding: str) -> str:
    try:
        text = to_text(data, encoding, "strict")
        text.encode()
    except UnicodeError as error:
        raise UnreadableInput(
            f"{name} is not valid {encoding} text. Choose another encoding, or save it again as UTF-8."
        ) from error
    except (LookupError, ValueError) as error:
        raise UnreadableInput(f"{encoding!r} is not an encoding. Try utf-8, cp1252 or utf-16.") from error
    return text


def _decode_guessed(data: bytes, name: str, guess: Guess) -> tuple[str, list[Note]]:
    if not guess.encoding.startswith(("utf-16", "utf-32")):
        refuse_binary(data, name)
    text = to_text(data.removeprefix(codecs.BOM_UTF8), guess.encoding)
    has_lost_bytes = "\ufffd" in text and not is_utf8(data)
    if has_lost_bytes or (guess.encoding == WESTERN and has_utf8_lines(data)):
        guess = Guess(guess.encoding, uncertain=True)
    is_plain = guess.encoding.startswith("utf") and not guess.uncertain
    return text, [] if is_plain or text.isascii() else [encoding_note(name, text, guess)]
