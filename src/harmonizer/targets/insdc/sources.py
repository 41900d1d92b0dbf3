"""Reading the archives' own definition files into `Definitions`. No description is taken over."""

import ast
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from harmonizer.errors import UnreadableInput
from harmonizer.settings import Settings
from harmonizer.targets.insdc.definitions import (
    MISSING_TERMS,
    Definitions,
    Field,
    Package,
    load_definitions,
    names,
)
from harmonizer.values.gazetteer import fold_name

FILES = (
    "NCBI's attributes (*attributes*.xml), sra_controlled_lists.json, insdc_countries.json, "
    "or ENA's checklists (ERC*.json) with allowed_units.json"
)
_VERSION = re.compile(r"(.+?)\.(\d+)\.(\d+)")
_COUNTRY = "geographic location (country and/or sea)"
_NOT_ATTRIBUTES = ("alias", "title", "taxon_id", "scientific_name", "common_name", "sample_description")


def read_sources(folder: Path, settings: Settings, afresh: bool = False) -> dict[str, Definitions]:
    """By archive, its definitions with what the folder's files say in place of what they said before."""
    try:
        found = {"ncbi": dict(_ncbi(folder)), "ena": dict(_ena(folder))}
    except (OSError, ValueError, LookupError, TypeError, SyntaxError) as error:
        raise UnreadableInput(
            f"A file in {folder} is not as the archive publishes it ({error!r})."
        ) from error
    if not any(found.values()):
        raise UnreadableInput(f"{folder} holds none of the files that are read: {FILES}.")
    return {
        archive: Definitions.model_validate(
            ({} if afresh else dict(load_definitions(archive, settings))) | parts
        )
        for archive, parts in found.items()
        if parts
    }


def as_json(definitions: Definitions) -> str:
    """A line for each package and field, so that a newer version shows what changed."""

    def lines(part: object) -> str:
        if not isinstance(part, dict):
            return json.dumps(part, ensure_ascii=False)
        each = (
            f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(part[key], ensure_ascii=False)}"
            for key in part
        )
        return "{\n" + ",\n".join(each) + "}"

    parts = definitions.model_dump(mode="json", exclude_defaults=True).items()
    return "{\n" + ",\n".join(f'"{key}": {lines(part)}' for key, part in parts) + "}\n"


def _json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise UnreadableInput(
            f"{path} is missing, or is not JSON. Fetch it from the archive again."
        ) from error


def _ncbi(folder: Path) -> Iterator[tuple[str, object]]:
    for path in folder.rglob("*attributes*.xml*"):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        yield from _attributes(etree.fromstring(data, etree.XMLParser(resolve_entities=False)))
    for path in folder.rglob("sra_controlled_lists.json"):
        lists = _json(path)
        yield "instruments", lists["instrument_model"]
        yield (
            "lists",
            {name: lists[name] for name in ("library_strategy", "library_source", "library_selection")},
        )
    for path in folder.rglob("insdc_countries.json"):
        former = path.with_name("insdc_historical_countries.json")
        gone = _json(former) if former.exists() else ()
        yield "countries", [each for each in _json(path) if each not in gone]


def _attributes(root: Any) -> Iterator[tuple[str, object]]:
    kinds = [each for each, _ in names()["environments"].values() if each]
    wanted = {
        "Metagenome.environmental",
        *(f"{kind}.{each}" for kind in ("MIMS.me", "MIMARKS.survey") for each in kinds),
    }
    uses: dict[tuple[str, int, int], list[tuple[str, str, str]]] = defaultdict(list)
    fields, reserved = {}, set()
    for attribute in root.iter("Attribute"):
        name, form = attribute.findtext("HarmonizedName"), attribute.findtext("Format") or ""
        reserved |= {fold_name(each.text or "") for each in attribute.xpath("Name|HarmonizedName|Synonym")}
        listed = ast.literal_eval(form) if form.startswith("['") else ()
        fields[name] = Field(choices=tuple(each for each in listed if each and each not in MISSING_TERMS))
        for use in attribute.iter("Package"):
            if (version := _VERSION.fullmatch(use.text)) and version[1] in wanted:
                uses[version[1], int(version[2]), int(version[3])].append(
                    (name, use.get("use"), use.get("group_name"))
                )
    packages = {}
    for (stem, major, minor), own in sorted(uses.items()):  # The latest version comes last.
        groups = dict.fromkeys(group for _, use, group in own if use == "either_one_mandatory")
        packages[stem] = Package(
            name=f"{stem}.{major}.{minor}",
            mandatory=tuple(sorted(name for name, use, _ in own if use == "mandatory")),
            optional=tuple(sorted(name for name, use, _ in own if use != "mandatory")),
            either=tuple(
                tuple(name for name, use, at in own if at == group and "either" in use) for group in groups
            ),
        )
    if lacking := wanted - packages.keys():
        raise LookupError(f"it has no package {min(lacking)}")
    used = {name for each in packages.values() for name in (*each.mandatory, *each.optional)}
    yield from {"packages": packages, "reserved": sorted(reserved)}.items()
    yield "fields", {name: fields[name] for name in sorted(used) if fields[name].choices}


def _ena(folder: Path) -> Iterator[tuple[str, object]]:
    paths = {path.stem: path for path in folder.rglob("ERC*.json")}
    if not paths:
        return
    wanted, beside = sorted(names()["checklists"]), next(iter(paths.values())).with_name
    units = _json(beside("allowed_units.json"))
    listed = {name: _json(beside(f"{name}.json"))["sample"]["fields"] for name in wanted}
    listed = {
        name: [each for each in own if each["name"] not in _NOT_ATTRIBUTES] for name, own in listed.items()
    }
    fields = {name: {each["name"]: _field(each, units[name]) for each in own} for name, own in listed.items()}
    counts = Counter(item for own in fields.values() for item in own.items())
    usual = dict(item for item, _ in reversed(counts.most_common()))
    yield "countries", usual.pop(_COUNTRY).choices
    yield "fields", {name: usual[name] for name in sorted(usual) if usual[name] != Field()}
    yield (
        "packages",
        {
            name: Package(
                name=name,
                mandatory=tuple(each["name"] for each in own if each["cardinality"] == "mandatory"),
                optional=tuple(each["name"] for each in own if each["cardinality"] != "mandatory"),
                fields={key: each for key, each in fields[name].items() if each != usual.get(key, each)},
            )
            for name, own in listed.items()
        },
    )


def _field(stated: Mapping[str, Any], units: Mapping[str, list[str]]) -> Field:
    pattern, choices = stated["regex"], stated["cv"]
    is_limited = stated["cardinality"] == "mandatory" and (pattern or choices)
    terms = tuple(
        each for each in MISSING_TERMS if each in choices or (pattern and re.fullmatch(pattern, each))
    )
    return Field(
        choices=tuple(each for each in choices if each not in MISSING_TERMS),
        units=tuple(units.get(stated["name"]) or filter(None, [stated["units"]])),
        pattern=pattern,
        terms=terms if is_limited and terms != MISSING_TERMS[1:] else None,
    )
