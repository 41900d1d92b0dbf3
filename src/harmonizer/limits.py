"""How large things may be. docs/limits.md says why."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings

from harmonizer.errors import TooLarge
from harmonizer.settings import Settings, load

MB = 2**20
DOCUMENT_BYTES = 32 * MB
"""Of a recipe, a schema or any other request that is held in memory whole."""


class Limits(BaseSettings):
    model_config = Settings.model_config

    max_upload_mb: float = Field(1024, gt=0, allow_inf_nan=False)
    max_unpacked_mb: float = Field(20_480, gt=0, allow_inf_nan=False)
    max_files: int = Field(20_000, gt=0)
    max_rows: int = Field(50_000_000, gt=0)
    max_columns: int = Field(20_000, gt=0)
    max_cells: int = Field(300_000_000, gt=0)
    max_cell_length: int = Field(100_000, gt=0)
    max_queued_jobs: int = Field(500, gt=0)

    def check_upload(self, size: int) -> None:
        if size > self.max_upload_mb * MB:
            fault = f"The upload is larger than {self.max_upload_mb:,g} MB. Zip or split the files"
            raise _over("MAX_UPLOAD_MB", fault)

    def check_unpacked(self, name: str, files: int, size: int) -> None:
        if files > self.max_files:
            fault = f"{name} unpacks to more than {self.max_files:,} files. Give only the data files"
            raise _over("MAX_FILES", fault)
        if size > self.max_unpacked_mb * MB:
            fault = f"{name} unpacks to more than {self.max_unpacked_mb:,g} MB. Give only the data files"
            raise _over("MAX_UNPACKED_MB", fault)

    def check_shape(self, name: str, rows: int, columns: int) -> None:
        if rows > self.max_rows:
            raise _over("MAX_ROWS", f"{name} has more than {self.max_rows:,} rows. Split it")
        if columns > self.max_columns:
            raise _over("MAX_COLUMNS", f"{name} has more than {self.max_columns:,} columns. Split it")
        if rows * columns > self.max_cells:
            raise _over("MAX_CELLS", f"{name} spans more than {self.max_cells:,} cells. Split it")

    def check_cell(self, name: str, length: int) -> None:
        if length > self.max_cell_length:
            fault = f"{name} has a cell of more than {self.max_cell_length:,} characters. Shorten it"
            raise _over("MAX_CELL_LENGTH", fault)


def load_limits() -> Limits:
    """Read anew only when the environment changes, because each table and step asks."""
    return _limits(
        Path.cwd(), *(os.environ.get(f"HARMONIZER_{name.upper()}") for name in Limits.model_fields)
    )


@lru_cache(maxsize=1)
def _limits(*_environment: object) -> Limits:
    return load(Limits)


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise TooLarge(f"{name} does not fit in memory. Split it, or give Harmonizer more.") from error


def _over(setting: str, fault_and_fix: str) -> TooLarge:
    return TooLarge(f"{fault_and_fix}, or raise HARMONIZER_{setting}.")
