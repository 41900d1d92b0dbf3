"""Resolve paths, and check that they stay in the workspace."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

HARMLESS = re.compile(r"/dev/(null|zero|u?random|std(in|out|err)|tty|fd/\d+)|(/usr(/local)?)?/s?bin/[\w.+-]+")
URL = re.compile(r"(https?|ftps?|s3|gs|ssh|git)://\S+", re.IGNORECASE)
NETWORK = "uses the network"
UNKNOWN = "cannot be shown to stay in the workspace"
MOST_MATCHES = 1000


@dataclass(frozen=True)
class OutsideAccess:
    target: str
    reason: str


class AllowedPaths:
    def __init__(self, workspace: Path, allowed: Iterable[Path] = ()) -> None:
        self.workspace = _real(workspace)
        self._roots = [self.workspace, *map(_real, allowed)]

    def check(self, text: str, cwd: Path) -> Iterator[OutsideAccess]:
        """Report a path or pattern that leads outside. It need not exist: a failed attempt counts too."""
        path = self.locate(text, cwd)
        if self._is_outside(path) and not HARMLESS.fullmatch(os.path.normpath(_expanded(text))):
            is_link = not self._is_outside(Path(os.path.normpath(cwd / _expanded(text))))
            yield OutsideAccess(
                text, f"{'follows a link' if is_link else 'leads'} out of the workspace, to {path}"
            )
        elif glob.has_magic(text):
            matches = islice(glob.iglob(_expanded(text), root_dir=cwd), MOST_MATCHES)  # noqa: PTH207
            if stray := next((each for each in matches if self._is_outside(_real(cwd / each))), None):
                yield OutsideAccess(text, f"matches {stray}, which leads out of the workspace")

    def locate(self, text: str, cwd: Path) -> Path:
        return _real(cwd / _expanded(text))

    def stray_links(self) -> Iterator[OutsideAccess]:
        """Report links that lead outside, which a recursive search would follow without naming them."""
        for folder, subfolders, files in os.walk(self.workspace):
            for link in (Path(folder, name) for name in sorted(subfolders + files)):
                is_stray = link.is_symlink() and self._is_outside(_real(link))
                if is_stray and not HARMLESS.fullmatch(str(_real(link))):
                    name = str(link.relative_to(self.workspace))
                    yield OutsideAccess(name, f"is a link out of the workspace, to {_real(link)}")

    def _is_outside(self, path: Path) -> bool:
        return not any(path.is_relative_to(root) for root in self._roots)


def _expanded(text: str) -> str:
    usable = text.removeprefix("file://").replace("\0", "").encode(errors="replace").decode()
    return os.path.expanduser(usable)  # noqa: PTH111


def _real(path: Path) -> Path:
    """Resolve links. Unlike `Path.resolve`, this survives a loop of them."""
    return Path(os.path.realpath(path))
