"""A package, as the API describes it."""

import json
import math
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from harmonizer.errors import UnreadableInput

PACKAGE_FILE = "ess-dive-package.json"
"""The API's answer, kept among a job's inputs."""
_MEDIA = re.compile(
    r"(?i)\.(jpe?g|png|tiff?|gif|heic|mp4|mov|avi|wav|la[sz]|f(ast)?q(\.gz)?)$"
    r"|(photo(graph)?s?(?![a-z])|picture|image|video|movie).*\.(zip|tar|t?gz|7z)$"
)


@dataclass(frozen=True)
class Place:
    description: str
    corners: tuple[tuple[float, float], ...]
    """Latitude and longitude of a point, or of the corners of a box."""

    @property
    def point(self) -> tuple[float, float] | None:
        return self.corners[0] if len(set(self.corners)) == 1 else None


@dataclass(frozen=True)
class PackageFile:
    name: str
    url: str
    size: int | None
    """In bytes."""
    format: str = ""

    @property
    def is_metadata(self) -> bool:
        """Whether this is the package's own description in EML, which every package lists as a file."""
        return "ecoinformatics.org/eml" in self.format

    @property
    def is_media(self) -> bool:
        """Whether it holds pictures, films or sequences, going by its name and format."""
        return self.format.startswith(("image/", "video/", "audio/")) or bool(_MEDIA.search(self.name))


@dataclass(frozen=True)
class Package:
    id: str
    """Names one version. Blank if only the `dataset` part of the answer was given."""
    doi: str
    """As `doi:10.15485/1234567`, or blank. All versions share it."""
    title: str
    abstract: str
    keywords: tuple[str, ...]
    variables: tuple[str, ...]
    methods: tuple[str, ...]
    places: tuple[Place, ...]
    start_date: str
    end_date: str
    files: tuple[PackageFile, ...]
    external: tuple[str, ...]
    """Where the package keeps data outside the archive."""
    superseded_by: str
    """The id of the next version, or blank."""
    is_public: bool
    citation: str
    response: dict[str, Any] = field(repr=False, compare=False)

    @property
    def label(self) -> str:
        return self.doi or self.id


def parse_package(answer: str | bytes | dict[str, Any]) -> Package:
    """Read the API's answer for one package, or just its `dataset` member.

    >>> parse_package('{"dataset": {"name": "Snow", "description": ["Deep.", "Cold."]}}').abstract
    'Deep.\\n\\nCold.'
    """
    try:
        response = answer if isinstance(answer, dict) else json.loads(answer)
    except (ValueError, RecursionError) as error:
        raise UnreadableInput(f"The package's metadata is not JSON: {error}.") from error
    dataset = response.get("dataset", response) if isinstance(response, dict) else None
    if not isinstance(dataset, dict) or not _text(dataset.get("name")):
        raise UnreadableInput(
            "The package's metadata has no dataset with a name, as ESS-DIVE's answers have."
        )
    period = next(iter(_objects(dataset.get("temporalCoverage"))), {})
    doi = _text(dataset.get("@id"))
    return Package(
        id=_text(response.get("id")),
        doi=f"doi:{doi[doi.index('10.') :]}" if "doi" in doi.lower() and "10." in doi else "",
        title=_text(dataset["name"]),
        abstract=_text(dataset.get("description")),
        keywords=_texts(dataset.get("keywords")),
        variables=_texts(dataset.get("variableMeasured")),
        methods=_texts(dataset.get("measurementTechnique")),
        places=tuple(map(_place, _objects(dataset.get("spatialCoverage")))),
        start_date=_text(period.get("startDate")),
        end_date=_text(period.get("endDate")),
        files=tuple(map(_file, _objects(dataset.get("distribution")))),
        external=_texts(dataset.get("hasPart"), "url") or _texts(dataset.get("archivedAt"), "url"),
        superseded_by=unquote(_text(response.get("next")).rstrip("/").rpartition("/")[2]),
        is_public=response.get("isPublic") is not False,
        citation=_text(response.get("citation")) if response is not dataset else "",
        response=response,
    )


def _place(place: dict[str, Any]) -> Place:
    corners = [
        (_number(geo.get("latitude")), _number(geo.get("longitude"))) for geo in _objects(place.get("geo"))
    ]
    known = tuple((north, east) for north, east in corners if north is not None and east is not None)
    # One corner of a box must not pass for a point.
    return Place(_text(place.get("description")), known if len(known) == len(corners) else ())


def _file(entry: dict[str, Any]) -> PackageFile:
    kilobytes = _number(entry.get("contentSize"))
    return PackageFile(
        name=_text(entry.get("name")) or _text(entry.get("identifier")),
        url=_text(entry.get("contentUrl")),
        size=round(kilobytes * 1024) if kilobytes and 0 < kilobytes < 1e15 else None,
        format=_text(entry.get("encodingFormat")),
    )


def _each(value: Any) -> list[Any]:
    """A repeatable field as a list. The API gives either one value or a list."""
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in _each(value) if isinstance(each, dict)]


def _texts(value: Any, key: str = "name") -> tuple[str, ...]:
    items = (each.get(key) or each.get("name") if isinstance(each, dict) else each for each in _each(value))
    return tuple(text for each in items if isinstance(each, str | int) and (text := str(each).strip()))


def _text(value: Any) -> str:
    return "\n\n".join(_texts(value))


def _number(value: Any) -> float | None:
    try:
        return number if math.isfinite(number := float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None
