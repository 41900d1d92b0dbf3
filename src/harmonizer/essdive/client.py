"""Look packages up and download their files, through a cache."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote, urlencode

from httpx2 import Response

from harmonizer.errors import HarmonizerError, NotFound, UnreadableInput
from harmonizer.essdive.identifiers import parse_identifier
from harmonizer.essdive.package import Package, PackageFile, parse_package
from harmonizer.essdive.settings import PREFIX, EssDiveSettings
from harmonizer.essdive.transport import Refused, Transport, Unreachable
from harmonizer.files import atomic_path, write_atomically
from harmonizer.wording import listed

Progress = Callable[[str], None]
"""Called with a download's progress. It may raise to stop the download."""

MB = 2**20
FRESH_SECONDS = 3600
MAX_METADATA_BYTES = 50 * MB
MAX_VERSIONS = 100
PROGRESS_SECONDS = 0.5
FOUND = 20
BY_HAND = "download the package yourself and give its folder"


@dataclass(frozen=True)
class Resolved:
    package: Package
    notices: tuple[str, ...]
    """Warnings that do not prevent using the package."""


class Client:
    def __init__(self, settings: EssDiveSettings, cache_dir: Path, offline: bool = False) -> None:
        self.settings, self.offline = settings, offline
        self._cache = cache_dir / "ess-dive"
        self._transport = Transport(settings)

    def resolve(self, identifier: str, chosen: Mapping[str, Sequence[str]] = {}) -> Resolved:
        """Look a package up, with the files to fetch. Raises if those cannot be downloaded."""
        found = self.look_up(identifier)
        package = self.narrowed(found.package, chosen)
        self._check_files(package)
        skipped = [each.name for each in found.package.files if each not in package.files]
        notice = f"These files of {package.label} were not fetched: {listed(skipped)}."
        return Resolved(package, (*found.notices, *[notice] * bool(skipped)))

    def narrowed(self, package: Package, chosen: Mapping[str, Sequence[str]]) -> Package:
        """The package with only the files that are chosen for it or, by default, those likely to be data."""
        data = [each for each in package.files if not each.is_metadata]
        if (names := chosen.get(package.label, chosen.get(""))) is not None:
            kept = [
                each for each in data if any(each.name == name or fnmatch(each.name, name) for name in names)
            ]
            if not kept:
                raise HarmonizerError(
                    f"No file of {package.label} is chosen. It has {listed([each.name for each in data])}."
                )
        else:
            likely = sorted((each for each in data if not each.is_media), key=lambda each: each.size or 0)
            totals = accumulate(each.size or 0 for each in likely)
            kept = [
                each
                for each, total in zip(likely, totals, strict=True)
                if total <= self.settings.max_package_mb * MB
                and (each.size or 0) <= self.settings.max_file_mb * MB
            ]
            kept = kept or likely or data  # The check of their sizes then names the cause.
        return replace(
            package, files=tuple(each for each in package.files if each.is_metadata or each in kept)
        )

    def search(self, words: str) -> list[Package]:
        """The public packages that the archive finds first."""
        query = urlencode({"text": words.strip()[:200], "isPublic": "true", "pageSize": FOUND})
        try:
            if self.offline:
                raise Unreachable("HARMONIZER_OFFLINE is set")
            return self._transport.get(
                f"{str(self.settings.base_url).rstrip('/')}/packages?{query}", _read_hits
            )
        except (Refused, Unreachable) as error:
            if isinstance(error, Refused) and error.status == 404:  # That is how it says that it found none.
                return []
            raise Unreachable(f"ESS-DIVE could not be searched ({error}). Try again later.") from error

    def look_up(self, identifier: str) -> Resolved:
        """A DOI means a package's newest version."""
        identifier, notices = parse_identifier(identifier), list[str]()
        package = self._in_any_case(identifier, notices)
        for _ in range(MAX_VERSIONS if identifier.startswith("doi:") else 0):
            if package.superseded_by:
                package = self._metadata(package.superseded_by, notices)
        if package.superseded_by:
            notices.append(
                f"{package.id} is superseded by {package.superseded_by}. "
                "The older version is used, as asked. Give the DOI for the newest."
            )
        if package.external:
            notices.append(
                f"{package.label} also keeps data outside ESS-DIVE, which is not downloaded: "
                f"{', '.join(package.external[:3])}."
            )
        return Resolved(package, tuple(dict.fromkeys(notices)))

    def download(self, package: Package, progress: Progress = lambda _: None) -> list[tuple[str, Path]]:
        """Each file's name, made safe for a path, and its place in the cache."""
        files, room = [], self.settings.max_package_mb * MB
        for number, file in enumerate(package.files, 1):
            name, path = _safe_name(file.name), self._cached(package, file)
            if not path.exists():
                stage = f"Downloading {name} ({number} of {len(package.files)})"
                self._download(package, file, room, stage, progress)
            room -= path.stat().st_size
            files.append((name, path))
        return files

    def _in_any_case(self, identifier: str, notices: list[str]) -> Package:
        """DOIs know no case, but ESS-DIVE finds each only as it was registered."""
        doi = identifier.removeprefix("doi:")
        others = dict.fromkeys(
            f"doi:{each}" for each in (doi.upper(), doi.lower()) if each != doi != identifier
        )
        try:
            return self._metadata(identifier, notices)
        except (NotFound, Unreachable) as error:
            for other in others if isinstance(error, NotFound) or self.offline else ():
                with suppress(NotFound, Unreachable):
                    return self._metadata(other, notices)
            raise

    def _metadata(self, identifier: str, notices: list[str]) -> Package:
        url = f"{str(self.settings.base_url).rstrip('/')}/packages/{quote(identifier, safe='')}"
        path, cached = self._cache / "metadata" / f"{_digest(url)}.json", None
        with suppress(OSError, UnreadableInput):
            cached = parse_package(path.read_bytes())
        if cached and not (cached.is_public or self.settings.token):
            cached = None
        if cached and time.time() - path.stat().st_mtime < FRESH_SECONDS:
            return cached
        try:
            package = self._ask(url, identifier)
        except Unreachable as error:
            if not cached:
                raise self._unreachable(identifier, error) from error
            day = time.strftime("%Y-%m-%d", time.gmtime(path.stat().st_mtime))
            notices.append(f"ESS-DIVE was not reached, so {cached.label} is used as it was on {day}.")
            return cached
        write_atomically(path, json.dumps(package.response))
        return package

    def _ask(self, url: str, identifier: str) -> Package:
        if self.offline:
            raise Unreachable("offline")
        try:
            try:
                return self._transport.get(url, _read_package)
            except Refused:
                # Asked second, because a token that is not needed can get a public package refused.
                if not self.settings.token:
                    raise
                return self._transport.get(url, _read_package, with_token=True)
        except Refused as error:
            raise self._refusal(identifier, error.status) from error

    def _check_files(self, package: Package) -> None:
        if all(file.is_metadata for file in package.files):
            if package.external:
                raise HarmonizerError(
                    f"{package.label} keeps its data in external storage: {', '.join(package.external[:3])}. "
                    "Download the files from there and give their folder."
                )
            raise HarmonizerError(
                f"{package.label} lists no data files. They may be withdrawn, or kept on Globus. "
                "See the package's page."
            )
        room = self.settings.max_package_mb * MB
        for file in package.files:
            self._check_size(file, file.size or 0, room)
            room -= file.size or 0
            if not self._cached(package, file).exists():
                self._check_source(file)

    def _check_source(self, file: PackageFile) -> None:
        if self.offline:
            raise self._unreachable(file.name, Unreachable("offline"))
        if not file.url:
            raise HarmonizerError(f"ESS-DIVE gives no address for {file.name}. Instead, {BY_HAND}.")
        self._transport.check(file.url)

    def _check_size(self, file: PackageFile, size: int, room: float) -> None:
        if size > self.settings.max_file_mb * MB:
            what, limit, setting = file.name, self.settings.max_file_mb, "MAX_FILE_MB"
        elif size > room:
            what, limit, setting = "The package", self.settings.max_package_mb, "MAX_PACKAGE_MB"
        else:
            return
        raise HarmonizerError(
            f"{what} is over the limit of {limit:g} MB. Raise {PREFIX}{setting}, or {BY_HAND}."
        )

    def _download(
        self, package: Package, file: PackageFile, room: float, stage: str, progress: Progress
    ) -> None:
        def save(response: Response) -> None:
            size, told = 0, time.monotonic()
            with atomic_path(self._cached(package, file)) as scratch, scratch.open("wb") as stream:
                for chunk in response.iter_bytes():
                    size += stream.write(chunk)
                    self._check_size(file, size, room)
                    if time.monotonic() - told >= PROGRESS_SECONDS:
                        total = f" of {file.size / MB:.1f}" if file.size else ""
                        progress(f"{stage}: {size / MB:.1f}{total} MB")
                        told = time.monotonic()
                # The API gives no checksum. The size tells a cut file or an error page from the real one.
                if file.size and not file.is_metadata and abs(size - file.size) > 64:
                    raise Unreachable(f"{size:,} bytes came, not the {file.size:,} that the package lists")

        self._check_source(file)
        progress(stage)
        try:
            self._transport.get(file.url, save, with_token=not package.is_public)
        except Unreachable as error:
            raise self._unreachable(file.name, error) from error
        except Refused as error:
            raise HarmonizerError(
                f"ESS-DIVE refused {file.name} of {package.label} ({error}). Try again later, or {BY_HAND}."
            ) from error

    def _cached(self, package: Package, file: PackageFile) -> Path:
        """A file's path in the cache. It never expires, because a package's id names one fixed version."""
        return self._cache / "files" / _digest(f"{package.id} {file.url} {file.size}")

    def _unreachable(self, what: str, cause: Unreachable) -> Unreachable:
        if self.offline:
            return Unreachable(
                f"{what} is not in the cache, and HARMONIZER_OFFLINE is set. Unset it, or {BY_HAND}."
            )
        return Unreachable(
            f"Cannot get {what} from ESS-DIVE ({cause}). Check the network and try again, or {BY_HAND}."
        )

    def _refusal(self, identifier: str, status: int) -> HarmonizerError:
        has_token = self.settings.token is not None
        if status == 404:
            hint = "" if has_token else f" If the package is private, set {PREFIX}TOKEN."
            return NotFound(f"ESS-DIVE has no package {identifier}. Check the identifier.{hint}")
        if status == 401 and has_token:
            return HarmonizerError(
                f"ESS-DIVE rejected the token. Tokens expire within a day: renew {PREFIX}TOKEN."
            )
        if status in (401, 403):
            fix = "Ask its owner to share it with you." if has_token else f"Set {PREFIX}TOKEN to your token."
            filtered = " If it is public, a filter on the way refused us: " + BY_HAND + "."
            return HarmonizerError(f"{identifier} is private. {fix}{filtered * (status == 403)}")
        return HarmonizerError(f"ESS-DIVE refused {identifier} (HTTP status {status}). Check the identifier.")


def _body(response: Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_METADATA_BYTES:
            break
    return bytes(body)


def _read_hits(response: Response) -> list[Package]:
    try:
        return list(map(parse_package, json.loads(_body(response))["result"]))
    except (ValueError, LookupError, TypeError, UnreadableInput) as error:
        raise UnreadableInput(f"The answer from {response.url.host} is no list of packages.") from error


def _read_package(response: Response) -> Package:
    try:
        return parse_package(_body(response))
    except UnreadableInput as error:
        raise UnreadableInput(
            f"The answer from {response.url.host} is not a package. Check {PREFIX}BASE_URL and any proxy."
        ) from error


def _safe_name(name: str) -> str:
    """
    >>> _safe_name("../data/site 1.csv"), _safe_name("..")
    ('data/site 1.csv', 'file')
    """
    parts = (re.sub(r'[\x00-\x1f<>:"|?*]', "_", part).strip(". ") for part in re.split(r"[/\\]", name))
    short = (part.encode(errors="replace")[-200:].decode(errors="ignore") for part in parts if part)
    return "/".join(short) or "file"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
