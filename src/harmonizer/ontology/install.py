"""Installing releases. A file takes its place only once it has been read to the end and indexed."""

import shutil
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from harmonizer.destination import Destination
from harmonizer.errors import HarmonizerError, NotFound, did_you_mean
from harmonizer.files import scratch_directory
from harmonizer.ontology.releases import (
    DOWNLOADS,
    SUFFIXES,
    Release,
    UnreadableRelease,
    describe,
    usual_spelling,
)
from harmonizer.ontology.store import Store

Progress = Callable[[int, int | None], None]
"""Called with the bytes received so far and, if the server says, the total."""

_CHUNK = 1 << 16


def fetch_release(
    name: str,
    ontology_dir: Path,
    cache_dir: Path,
    *,
    offline: bool,
    url: str | None = None,
    progress: Progress | None = None,
    timeout: float = 60,
) -> Release:
    """Download and install one of `DOWNLOADS`. `timeout` is the longest silence to bear, in seconds."""
    prefix = usual_spelling(name)
    if prefix not in DOWNLOADS:
        raise NotFound(
            f"There is no download for {name!r}.{did_you_mean(name, DOWNLOADS)} Choose from "
            f"{', '.join(DOWNLOADS)}, or install a file with `harmonizer ontology add FILE`."
        )
    url = url or DOWNLOADS[prefix]
    if offline:
        raise HarmonizerError(
            f"Cannot download {prefix}, because HARMONIZER_OFFLINE is set. Unset it, or get {url} "
            "on another machine and run `harmonizer ontology add FILE`."
        )
    with _staging(ontology_dir, url) as staged:
        _download(url, staged, progress, timeout)
        release = _identify(staged)
        if release.prefix != prefix:
            raise HarmonizerError(f"{url} holds {release.prefix}, not {prefix}. Check the address.")
        return _install(release, ontology_dir, cache_dir)


def add_release(source: str | Path, ontology_dir: Path, cache_dir: Path, *, offline: bool = False) -> Release:
    """Install an OBO file, NCBI's taxonomy dump, or the ontology that an OAK selector names."""
    path = Path(source)
    is_selector = isinstance(source, str) and ":" in source[2:]
    if not path.is_file() and not is_selector:
        raise NotFound(f"There is no file {source}. Give an OBO file, taxdump.tar.gz or an OAK selector.")
    with _staging(ontology_dir, source) as staged:
        if path.is_file():
            shutil.copyfile(path, staged)
        else:
            from harmonizer.ontology.oak import export_obo

            export_obo(str(source), staged, offline=offline)
        return _install(_identify(staged), ontology_dir, cache_dir, [path] if path.is_file() else [])


@contextmanager
def _staging(ontology_dir: Path, source: object) -> Iterator[Path]:
    """A scratch file on the same disk as the releases, so that moving it into place is atomic."""
    try:
        ontology_dir.mkdir(parents=True, exist_ok=True)
        with scratch_directory(ontology_dir) as folder:
            yield folder / "release"
    except UnreadableRelease as error:
        raise HarmonizerError(
            f"{source} is not a readable OBO file or NCBI taxonomy dump ({error.cause}), so nothing was "
            "installed. Check that it is complete. Other formats, such as OWL, need an OAK selector."
        ) from error
    except OSError as error:
        raise HarmonizerError(
            f"Cannot install {source} in {ontology_dir} ({error}). "
            "Set HARMONIZER_ONTOLOGY_DIR to a writable folder with room for it."
        ) from error


def _download(url: str, path: Path, progress: Progress | None, timeout: float) -> None:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    if not url.startswith(("http://", "https://")):
        raise HarmonizerError(f"{url} is not a web address. For a file, run `harmonizer ontology add FILE`.")
    with path.open("wb") as out:
        try:
            with urlopen(Request(url, headers={"User-Agent": "harmonizer"}), timeout=timeout) as response:
                total = response.length
                while chunk := response.read(_CHUNK):
                    out.write(chunk)
                    if progress:
                        progress(out.tell(), total)
            # Half an OBO file still parses, so only its length shows that it was cut short.
            if total is not None and out.tell() != total:
                raise HTTPException(f"it stopped after {out.tell():,} of {total:,} bytes")
        except (OSError, HTTPException, ValueError) as error:
            raise HarmonizerError(
                f"Could not download {url} ({error}). Nothing was changed. Try again, or get the file "
                "another way and run `harmonizer ontology add FILE`."
            ) from error


def _identify(staged: Path) -> Release:
    """Give a staged file the suffix that its content calls for, whatever it was called."""
    with staged.open("rb") as content:
        is_gzip = content.read(2) == b"\x1f\x8b"
    try:
        is_archive = tarfile.is_tarfile(staged)
    except EOFError as error:
        raise UnreadableRelease(staged, str(error)) from error
    suffix = ".tar.gz" if is_archive else ".obo.gz" if is_gzip else ".obo"
    return describe(staged.rename(staged.with_suffix(suffix)))


def _install(staged: Release, ontology_dir: Path, cache_dir: Path, inputs: Sequence[Path] = ()) -> Release:
    stem = staged.prefix.lower()
    name, formats = stem + "".join(staged.path.suffixes), [stem + suffix for suffix in SUFFIXES]
    alternative = "set HARMONIZER_ONTOLOGY_DIR to another folder"
    destination = Destination(ontology_dir, "harmonizer ontology", inputs, alternative=alternative)
    destination.check(formats, {name: staged.path})
    Store.of(staged, cache_dir, installed_as=ontology_dir / name)
    destination.move_in({name: staged.path}, superseded=formats)
    return replace(staged, path=ontology_dir / name)
