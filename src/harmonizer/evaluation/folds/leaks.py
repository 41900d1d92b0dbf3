"""Search a workspace for held-out answers."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from harmonizer.evaluation.cases import ANSWER_FILES, READINGS
from harmonizer.evaluation.documents import checksum, files_under

SAMPLED_ROWS = 60
TELLING_ROWS = 3
"""How many rows of an answer count as a leak. A single row can match by chance."""
DEEPEST_ARCHIVE = 3
TOKEN = re.compile(r"[\w.:+-]+")

Row = frozenset[str | float]


@dataclass
class Answers:
    """The names and files that would reveal the held-out datasets."""

    names: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """Expected tables, labels and recipes."""


def find_leaks(workspace: Path, answers: Answers, inputs: str, briefs: Sequence[str]) -> list[str]:
    """Describe each leak. Only the target's `inputs` and its `briefs` may name it or locate its sites."""
    expected = [_Expected(path) for path in answers.files]
    named = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, answers.names))})(?![\w-])", re.IGNORECASE)
    leaks = []
    for path in files_under(workspace):
        relative = path.relative_to(workspace)
        is_given = relative.parts[0] in (inputs, *briefs)
        for name, content in _unpacked(relative.as_posix(), path.read_bytes()):
            text, digest = _as_text(name, content), hashlib.sha256(content).hexdigest()
            reasons = [reason for each in expected if (reason := each.found_in(text, digest, is_given))]
            if Path(name).name in ANSWER_FILES:
                reasons.append("is named like an answer")
            if answers.names and not is_given and (mention := named.search(f"{name}\n{text}")):
                reasons.append(f"names the held-out {mention[0]}")
            leaks += [f"{name} {reason}" for reason in reasons[:1]]
    return leaks


class _Expected:
    def __init__(self, path: Path) -> None:
        self.path, self.digest = path, checksum(path)
        self.label = f"{path.parent.name}/{path.name}"
        text = path.read_text("utf-8", errors="replace")
        lines = [line for line in dict.fromkeys(text.splitlines()[1:]) if TOKEN.search(line)]
        sample = lines[:TELLING_ROWS] + lines[TELLING_ROWS :: len(lines) // SAMPLED_ROWS + 1]
        self.rows = {_row(line): _search_key(line) for line in sample} if path.suffix == ".csv" else {}
        self.document = _document(text)

    def found_in(self, text: str, digest: str, is_given: bool) -> str | None:
        if is_given and self.path.suffix == ".csv" and self.path.name != READINGS:
            return None
        if digest == self.digest or (self.document and self.document == _document(text)):
            return f"is a copy of {self.label}"
        found = sum(any(row <= _row(line) for line in _lines(text, word)) for row, word in self.rows.items())
        return f"holds rows of {self.label}" if found and found >= min(TELLING_ROWS, len(self.rows)) else None


def _row(line: str) -> Row:
    """Normalize a line, ignoring its delimiter, the order of its columns and the spelling of its numbers."""

    def value(token: str) -> str | float:
        try:
            return float(f"{float(token):.6g}")
        except ValueError:
            return token.casefold().removesuffix("z").removesuffix("+00:00").removesuffix(":")

    return frozenset(map(value, TOKEN.findall(re.sub(r"(?<=\d)T(?=\d\d:)|(?<=\"):", " ", line))))


def _search_key(line: str) -> str:
    """Pick a substring that any copy of the row has, so that most lines of a large file need no parsing."""
    words = re.findall(r"\d{4}-\d\d-\d\d|[^\W\d][\w-]*", line)
    return str(words[0]) if words else max(TOKEN.findall(line), key=len)[:5]


def _lines(text: str, word: str) -> Iterator[str]:
    end = 0
    while (found := text.find(word, end)) >= 0:
        start, end = text.rfind("\n", 0, found) + 1, text.find("\n", found) % (len(text) + 1)
        yield text[start:end]


def _document(text: str) -> object:
    """Parse JSON for comparison. A recipe is reduced to its steps, so that a renamed copy still matches."""
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
        if isinstance(document, dict):
            return document.get("steps") or document
    return None


def _unpacked(name: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, bytes]]:
    yield name, content
    if depth == DEEPEST_ARCHIVE:
        return
    # A job cannot unpack this either, so it cannot leak.
    with suppress(zipfile.BadZipFile, OSError, EOFError, RuntimeError):
        if content.startswith(b"\x1f\x8b"):
            yield from _unpacked(name.removesuffix(".gz"), gzip.decompress(content), depth + 1)
        elif name.lower().endswith(".zip"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            for member in archive.namelist():
                yield from _unpacked(f"{name}/{member}", archive.read(member), depth + 1)


def _as_text(name: str, content: bytes) -> str:
    suffix = Path(name).suffix.lower()
    if suffix in (".parquet", ".xlsx", ".xls", ".ods"):
        import pandas as pd

        with suppress(Exception):  # Each reader has errors of its own. A broken file is searched as text.
            if suffix == ".parquet":
                return pd.read_parquet(io.BytesIO(content)).to_csv(index=False)
            sheets = pd.read_excel(io.BytesIO(content), engine="calamine", sheet_name=None, header=None)
            return "".join(sheet.to_csv(index=False) for sheet in sheets.values())
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
