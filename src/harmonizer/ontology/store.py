"""Terms in SQLite, with an exact index and a full-text index of their names."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from harmonizer.files import atomic_path
from harmonizer.ontology.model import Term
from harmonizer.ontology.names import fold, likeness, words
from harmonizer.ontology.releases import Release

# Part of each cache file's name. Raise it when the tables, the readers, `fold` or `words` change.
_FORMAT = 3
_SEPARATOR = "\x1f"
_BATCH = 20_000
_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE term (id TEXT, label, definition, synonyms, obsolete, replaced_by, related, parents);
    CREATE TABLE name (term INTEGER, kind INTEGER, folded TEXT, words TEXT);
    CREATE VIRTUAL TABLE name_search USING fts5(words, content=name, detail=none, tokenize=ascii);
    CREATE VIRTUAL TABLE vocabulary USING fts5vocab(name_search, row);
"""
_INDEXES = """
    CREATE INDEX term_by_id ON term (id);
    CREATE INDEX name_by_folded ON name (folded);
    INSERT INTO name_search (name_search) VALUES ('rebuild');
"""
_NAMES = "SELECT term.id, kind, words FROM name JOIN term ON term.rowid = name.term"


class Kind(IntEnum):
    LABEL = 0
    SYNONYM = 1
    RELATED = 2


class Name(NamedTuple):
    term_id: str
    kind: int
    words: str


class Store:
    """One ontology's terms. Safe to share between threads."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        self.has_hierarchy = bool(self._rows("SELECT 1 FROM term WHERE parents != '' LIMIT 1"))

    def __del__(self) -> None:
        self._connection.close()

    @classmethod
    def temporary(cls, terms: Iterable[Term], is_named: Callable[[Term], bool] = lambda _: True) -> "Store":
        # With no file name, SQLite works in memory and spills to a temporary file only if it must.
        connection = sqlite3.connect("", check_same_thread=False)
        _fill(connection, terms, is_named)
        return cls(connection)

    @classmethod
    def of(cls, release: Release, cache_dir: Path, installed_as: Path | None = None) -> "Store":
        """Open a release's cached index, building it first if it is missing or damaged.

        `installed_as` is the path to which the release's file is about to be moved.
        """
        stat = release.path.stat()
        place = hashlib.sha256(bytes((installed_as or release.path).resolve())).hexdigest()[:16]
        cached = cache_dir / "ontologies" / f"{place}-{stat.st_size}-{stat.st_mtime_ns}-{_FORMAT}.sqlite"
        with suppress(sqlite3.DatabaseError):
            return cls._open(cached)
        try:
            with atomic_path(cached) as scratch, closing(sqlite3.connect(scratch)) as connection:
                _fill(connection, release.terms(), release.owns)
            for stale in set(cached.parent.glob(f"{place}-*.sqlite")) - {cached}:
                stale.unlink(missing_ok=True)
            return cls._open(cached)
        except (OSError, sqlite3.OperationalError):
            return cls.temporary(release.terms(), release.owns)

    @classmethod
    def _open(cls, path: Path) -> "Store":
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        return cls(sqlite3.connect(uri, uri=True, check_same_thread=False))

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, parameters).fetchall()

    def get(self, term_id: str) -> Term | None:
        rows = self._rows("SELECT * FROM term WHERE id = ? ORDER BY rowid LIMIT 1", _storable(term_id))
        if not rows:
            return None
        _, label, definition, synonyms, obsolete, replaced_by, related, parents = rows[0]
        return Term(
            term_id,
            label,
            definition,
            _split(synonyms),
            bool(obsolete),
            replaced_by,
            _split(related),
            _split(parents),
        )

    def named(self, text: str) -> list[Name]:
        """The names that equal `text`, case and spacing aside."""
        return [Name(*row) for row in self._rows(f"{_NAMES} WHERE folded = ?", _storable(fold(text)))]

    def labelled(self, texts: Iterable[str]) -> list[tuple[str, str]]:
        """Those of many folded texts that are a term's label, each with that term's id."""
        query = (
            "SELECT folded, term.id FROM name JOIN term ON term.rowid = name.term "
            f"WHERE folded IN (SELECT value FROM json_each(?)) AND kind = {Kind.LABEL:d}"
        )
        return self._rows(query, json.dumps([_storable(text) for text in texts]))

    def similar(self, query: Sequence[str], limit: int) -> list[Name]:
        """Names with every word of the query or a word much like it, then names with any."""
        groups = ["(" + " OR ".join(f'"{form}"' for form in self._forms(word)) + ")" for word in query]
        names: list[Name] = []
        for expression in dict.fromkeys([" AND ".join(groups), " OR ".join(groups)]):
            if expression and len(names) < limit:
                best = "SELECT rowid FROM name_search WHERE name_search MATCH ? ORDER BY rank LIMIT ?"
                rows = self._rows(f"{_NAMES} WHERE name.rowid IN ({best})", expression, limit)
                names += (Name(*row) for row in rows)
        return names

    def _forms(self, word: str) -> list[str]:
        if len(word) < 4 or not word.isalpha():
            return [word]
        start = word[:2]
        known = self._rows(
            "SELECT term FROM vocabulary WHERE term >= ? AND term < ?", start, start + "\uffff"
        )
        alike = sorted((-score, other) for (other,) in known if (score := likeness(word, other)))
        return [word, *(other for _, other in alike[:8] if other != word)]


def _fill(connection: sqlite3.Connection, terms: Iterable[Term], is_named: Callable[[Term], bool]) -> None:
    """Create and fill the tables. Terms that are not `is_named` link the hierarchy, but are not searched."""
    connection.executescript(_TABLES)
    numbered = enumerate(terms, start=1)
    while batch := list(islice(numbered, _BATCH)):
        connection.executemany("INSERT INTO term VALUES (?,?,?,?,?,?,?,?)", (_row(term) for _, term in batch))
        connection.executemany(
            "INSERT INTO name VALUES (?,?,?,?)",
            (
                (number, int(kind), fold(name), " ".join(words(name)))
                for number, term in batch
                if is_named(term)
                for kind, name in _names(term)
                if name
            ),
        )
    connection.executescript(_INDEXES)


def _row(term: Term) -> tuple[object, ...]:
    synonyms, related, parents = map(_SEPARATOR.join, (term.synonyms, term.related, term.parents))
    return term.id, term.label, term.definition, synonyms, term.obsolete, term.replaced_by, related, parents


def _names(term: Term) -> list[tuple[Kind, str]]:
    return [
        (Kind.LABEL, term.label.removeprefix("obsolete ") if term.obsolete else term.label),
        *((Kind.SYNONYM, name) for name in term.synonyms),
        *((Kind.RELATED, name) for name in term.related),
    ]


def _split(joined: str) -> tuple[str, ...]:
    return tuple(joined.split(_SEPARATOR)) if joined else ()


def _storable(text: str) -> str:
    """Make text safe for SQLite, which refuses the lone surrogates of badly decoded text."""
    return text.encode(errors="replace").decode()
