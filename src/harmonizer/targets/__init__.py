"""The registry of targets: those shipped here, those that an admin has installed, and a user's own.

Only this package knows a target or a slot by name.
"""

import json
from pathlib import Path

from harmonizer.errors import Conflict, NotFound, UnreadableInput
from harmonizer.files import write_atomically
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings
from harmonizer.targets.building import build_target, shipped_layer
from harmonizer.targets.declaration import DECLARATION_FILE, shipped
from harmonizer.targets.portable import KEPT_FILES, KEPT_SCHEMA, kept_name, portable_target, portable_text

__all__ = [
    "DECLARATION_FILE",
    "DEFAULT_TARGET",
    "KEPT_FILES",
    "KEPT_SCHEMA",
    "available_targets",
    "built_in",
    "install_schema",
    "is_built_in_series",
    "keep_target",
    "kept_files",
    "kept_target",
    "load_target",
    "remove_schema",
    "schema_file",
    "title_of",
]

DEFAULT_TARGET = "nmdc"


def built_in() -> list[str]:
    return sorted(
        (name for name in shipped() if shipped_layer(name)[0].name), key=lambda name: name != DEFAULT_TARGET
    )


def title_of(name: str) -> str:
    """A target's name for people."""
    delivery = shipped_layer(name)[0].delivery if _is_built_in(name) else None
    return (delivery and delivery.title) or name


def is_built_in_series(name: str) -> bool:
    return _is_built_in(name) and shipped_layer(name)[0].series is not None


def available_targets(settings: Settings) -> list[str]:
    return [*built_in(), *sorted(path.stem for path in _installed(settings).glob("*.json"))]


def load_target(name: str | Path, settings: Settings) -> Target:
    """Load a target.

    A `Path` is a LinkML file or a target's folder; text, as from the web, is only a name.
    """
    if _is_built_in(name):
        return build_target(shipped_layer(str(name)), settings)
    return portable_target(_text(name, settings), settings)


def schema_file(target: str | None, recipe: Path | None = None) -> Path | None:
    """The file or folder that a local user means as the target, if any. Never pass it a web client's text.

    With no target, a recipe replays with the copy that its job left beside it.

    >>> schema_file("nmdc"), schema_file("birds.yaml").name
    (None, 'birds.yaml')
    """
    if not target:
        return next(iter(kept_files(recipe.parent)), None) if recipe else None
    is_path = Path(target).suffix.lower() in (".yaml", ".yml", ".json") or "/" in target
    return (
        Path(target)
        if is_path or (not _is_built_in(target) and (Path(target) / DECLARATION_FILE).is_file())
        else None
    )


def kept_files(folder: Path) -> list[Path]:
    return [folder / name for name in KEPT_FILES if (folder / name).is_file()]


def keep_target(name: str | Path, folder: Path, settings: Settings) -> Target:
    """Load a target for a new job, leaving a copy of one that is not built in in the job's folder."""
    if not _is_built_in(name):
        text = _text(name, settings)
        write_atomically(folder / kept_name(text), text)
    return kept_target(str(name), folder, settings)


def kept_target(name: str, folder: Path, settings: Settings) -> Target:
    """Load the target of the job in `folder`, from the job's own copy if it has one."""
    for path in kept_files(folder):
        return portable_target(path.read_text(encoding="utf-8"), settings)
    if not _is_built_in(name):
        raise NotFound(
            f"The job's copy of the target {name} is missing from {folder.name}. Restore it from a backup."
        )
    return load_target(name, settings)


def install_schema(path: Path, settings: Settings, replace: bool = True) -> str:
    """Install a schema or a folder as a target, in place of any earlier version. Returns its name."""
    text = _text(path, settings)
    name = portable_target(text, settings).name
    _check_name(name)
    if not replace and name in available_targets(settings):
        raise Conflict(f"A schema named {name} is installed already. Jobs that use it keep their own copy.")
    write_atomically(_installed(settings) / f"{name}.json", text)
    return name


def remove_schema(name: str, settings: Settings) -> None:
    """Remove an installed target. Jobs that use it keep their own copy."""
    if _is_built_in(name):
        raise NotFound(f"{name} is built in. Only an installed schema can be removed.")
    _installed_file(name, settings).unlink()


def _is_built_in(name: str | Path) -> bool:
    return isinstance(name, str) and name in shipped() and bool(shipped_layer(name)[0].name)


def _text(name: str | Path, settings: Settings) -> str:
    if isinstance(name, str):
        return _installed_file(name, settings).read_text(encoding="utf-8")
    text = portable_text(name, settings)
    if kept_name(text) == KEPT_SCHEMA:
        _check_name(json.loads(text)["name"])
    return text


def _check_name(name: str) -> None:
    if _is_built_in(name):
        raise UnreadableInput(
            f"A target cannot be named {name!r}, which is built in. Give it a name of its own."
        )


def _installed_file(name: str, settings: Settings) -> Path:
    if name not in (known := available_targets(settings)):
        raise NotFound(f"There is no target {name!r}. Use one of: {', '.join(known)}.")
    return _installed(settings) / f"{name}.json"


def _installed(settings: Settings) -> Path:
    """The folder of installed targets.

    It is among the jobs, which all workers share; no job id has a leading dot.
    """
    return settings.jobs_root / ".schemas"
