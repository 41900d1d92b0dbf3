"""Connecting to SQLite or Postgres, with migrations applied."""

import atexit
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from harmonizer.errors import HarmonizerError

Database = sessionmaker[Session]

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 0x4841524D


def connect(url: str) -> Database:
    try:
        parsed = make_url(url)
        if parsed.drivername == "postgres":
            parsed = parsed.set(drivername="postgresql")
        if parsed.get_backend_name() == "sqlite" and parsed.database:
            parsed = parsed.set(database=str(Path(parsed.database).resolve()))
        return _connect(parsed)
    except (ArgumentError, DBAPIError, OSError, ImportError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise HarmonizerError(f"Cannot open the database: {cause}. Check HARMONIZER_DATABASE_URL.") from error


def url_of(database: Database) -> str:
    """The database's URL, with its password, valid from any working directory."""
    return str(database.kw["bind"].url.render_as_string(hide_password=False))


@cache
def _connect(url: URL) -> Database:
    engine = _sqlite_engine(url) if url.get_backend_name() == "sqlite" else _postgres_engine(url)
    # Closing folds SQLite's write-ahead log back into the database's one file.
    atexit.register(engine.dispose)
    with engine.connect() as connection:
        current = _revision(connection)
    if current != _revisions()[-1]:
        _migrate(engine, current)
    return sessionmaker(engine, expire_on_commit=False)


def _sqlite_engine(url: URL) -> Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": 60})

    @event.listens_for(engine, "connect")
    def enforce_foreign_keys(connection: Any, _record: Any) -> None:
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA synchronous=FULL")

    return engine


def _postgres_engine(url: URL) -> Engine:
    engine = create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 10})

    @event.listens_for(engine, "connect")
    def limit_idle_transactions(connection: Any, _record: Any) -> None:
        # Otherwise a worker that froze within a transaction would lock its job's row for ever.
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        connection.commit()

    return engine


def _revisions() -> list[str]:
    """List the migrations by their file names, because importing Alembic would slow every start."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _migrate(engine: Engine, current: str | None) -> None:
    from alembic import command
    from alembic.config import Config

    if current and current not in _revisions():
        raise HarmonizerError(f"The database has format {current}, from a later release. Upgrade Harmonizer.")
    with engine.begin() as connection:
        # Processes that start together migrate one after the other.
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": MIGRATION_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
    if engine.dialect.name == "sqlite":
        with engine.connect() as connection:
            # Readers then never wait for a writer. The file remembers the mode.
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
