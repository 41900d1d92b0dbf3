"""The encoding of each of a job's files: detected once, and then kept in the job's options.

Release 0.1.0 kept none, and used another detector. What it chose is recovered from its notes.
"""

import codecs
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sqlalchemy import select

from harmonizer.database import Database, EntryRow, JobRow
from harmonizer.recipe import subjects
from harmonizer.tables.decoding import (
    MIXED,
    WESTERN,
    Guess,
    encoding_note,
    guess_encoding,
    has_utf8_lines,
    is_utf8,
    to_text,
)
from harmonizer.tables.reading import read_bytes

_QUESTION_ID = re.compile(r"note:encoding:[0-9a-f]{8}")
_LATIN = (WESTERN, "mac_roman", "cp1250", "cp850")
_NAMED_IN_NOTES = (
    *_LATIN,
    *(MIXED + each for each in _LATIN),
    *("cp1251", "koi8_r", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("cp932", "gb18030", "big5", "euc_kr", "cp949"),
)


def detect_encodings(files: Mapping[str, Path], recipe_json: str = "") -> dict[str, Guess]:
    """Guess the encodings of a new job. An encoding that its recipe confirmed for the same file holds."""
    ids = set(_QUESTION_ID.findall(recipe_json))
    contents = ((name, read_bytes(path, name)) for name, path in files.items())
    return {name: _from_notes(name, data, ids) or guess_encoding(data) for name, data in contents}


def as_option(encodings: Mapping[str, Guess]) -> dict[str, Any]:
    return {name: asdict(guess) for name, guess in encodings.items()}


def from_option(option: Mapping[str, Any]) -> dict[str, Guess]:
    return {name: Guess(**fields) for name, fields in option.items()}


def recover_encodings(row: JobRow, folder: Path, database: Database) -> dict[str, Guess]:
    """Find the encodings of a job that has not kept them, from its ledger and its last report."""
    with database() as session:
        ledger = session.scalars(select(EntryRow.body).filter_by(job_id=row.id)).all()
    ids = {*_QUESTION_ID.findall("".join(ledger)), *_reported_ids(folder / "curation_report.json")}
    paths = {name: folder / path for name, path in row.options.files.items()}
    contents = ((name, read_bytes(path, name)) for name, path in paths.items())
    return {name: _from_notes(name, data, ids) or _without_note(data, row) for name, data in contents}


def _reported_ids(report: Path) -> set[str]:
    try:
        findings = json.loads(report.read_bytes())["findings"]
    except (FileNotFoundError, ValueError):
        return set()  # Downloading one file after a change removes the others.
    return {subjects.note("encoding", each["message"]) for each in findings if each["code"] == "encoding"}


def _from_notes(name: str, data: bytes, ids: set[str]) -> Guess | None:
    """Find the encoding whose note has one of these ids. An id is a checksum, so each is tried."""
    if not ids or is_utf8(data):
        return None
    for encoding in _NAMED_IN_NOTES:
        text = to_text(data.removeprefix(codecs.BOM_UTF8), encoding)
        for guess in (Guess(encoding), Guess(encoding, uncertain=True)):
            if subjects.note("encoding", encoding_note(name, text, guess).message) in ids:
                return guess
    return None


def _without_note(data: bytes, row: JobRow) -> Guess:
    """Infer how 0.1.0 read a file of which no note is left."""
    has_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    for encoding, high_bytes in (("utf-16-le", data[1:2000:2]), ("utf-16-be", data[:2000:2])):
        if not has_mark and high_bytes.count(0) > 0.6 * len(high_bytes):
            return Guess(encoding)
    if is_utf8(data):
        return Guess("utf-8")
    guess = guess_encoding(data)
    if has_mark or row.summary is None:
        return guess
    if row.summary["blocking"]:
        return replace(guess, uncertain=True)
    # Any other encoding would have left a blocking question or a confirmation.
    return Guess(MIXED + WESTERN if has_utf8_lines(data) else WESTERN)
