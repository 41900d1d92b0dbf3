"""Harmonizer: messy environmental spreadsheets in, valid archive data and a curation report out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from harmonizer.errors import HarmonizerError
from harmonizer.version import VERSION

if TYPE_CHECKING:
    from harmonizer.api import Result, run

__version__ = VERSION
__all__ = ["HarmonizerError", "Result", "run"]


def __getattr__(name: str) -> Any:
    """Import the pipeline only when it is used, so that every command starts quickly."""
    if name in __all__:
        return getattr(import_module("harmonizer.api"), name)
    raise AttributeError(f"module 'harmonizer' has no attribute {name!r}")
