"""Checks of the files for NCBI and ENA against those archives' own definitions. They use none of our code."""

import ast
import csv
import gzip
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from lxml import etree

Row = dict[str, str]

PLAIN = ("missing", "not applicable", "not collected", "not provided", "restricted access")
_DAY = r"\d{4}(-\d\d(-\d\d)?)?"
_NUMBER = r"-?\d+(\.\d+)?(e-?\d+)?"
_TERM = r"[^|]+ \[[A-Z]+:\d+\]"
NCBI_FORMATS = {
    "lat_lon": r"\d{1,2}(\.\d+)? [NS] \d{1,3}(\.\d+)? [EW]",
    "collection_date": rf"{_DAY}(/{_DAY})?",
    "depth": rf"{_NUMBER}(-{_NUMBER})? m",
    "elev": rf"{_NUMBER} m",
    **dict.fromkeys(("env_broad_scale", "env_local_scale", "env_medium"), rf"{_TERM}(\|{_TERM})*"),
}
UPLOADER = ("uv", "tool", "run", "--from", "ena-upload-cli==0.11.0", "ena-upload-cli")
"""It gets an environment of its own, since it pins its libraries."""
NOT_TELLING = ("sample_name", "sample_title", "bioproject_accession", "description")


def lines_of(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def rows_of(path: Path) -> list[Row]:
    header, *rows = lines_of(path)
    return [dict(zip((each.lstrip("*") for each in header), row, strict=True)) for row in rows]


class Ncbi:
    def __init__(self, folder: Path) -> None:
        root = etree.fromstring(gzip.decompress((folder / "ncbi_attributes.xml.gz").read_bytes()))
        self.attributes = {each.findtext("HarmonizedName"): each for each in root}
        self.synonyms = {
            _folded(text.text): name
            for name, each in self.attributes.items()
            for text in each.xpath("Name | HarmonizedName | Synonym")
        }
        self.countries = json.loads((folder / "insdc_countries.json").read_text())
        self.taxa = json.loads((folder / "metagenome_taxa.json").read_text())
        self.lists = json.loads((folder / "sra_controlled_lists.json").read_text())

    def faults(self, folder: Path) -> Iterator[str]:
        sheets = sorted(folder.glob("biosample.*.tsv"))
        yield from ["There is no sheet."] * (not sheets)
        names = [row["sample_name"] for path in sheets for row in rows_of(path)]
        yield from _repeats("name", names)
        for path in sheets:
            yield from self._sheet(path, path.stem.partition(".")[2])
        if (path := folder / "sra_metadata.tsv").exists():
            yield from self._libraries(rows_of(path), names)

    def _sheet(self, path: Path, package: str) -> Iterator[str]:
        uses = {
            name: use
            for name, each in self.attributes.items()
            for use in each.xpath("Package[text() = $package]", package=package)
        }
        mandatory = [name for name, use in uses.items() if use.get("use") == "mandatory"]
        either = [name for name, use in uses.items() if use.get("use") == "either_one_mandatory"]
        header, rows = [each.lstrip("*") for each in lines_of(path)[0]], rows_of(path)
        yield from [f"{package} is no package."] * (not uses)
        yield from _repeats("column", [self.synonyms.get(_folded(each), each) for each in header])
        yield from _repeats(
            "row", [str([row[each] for each in row if each not in NOT_TELLING]) for row in rows]
        )
        for row in rows:
            yield from (f"{row['sample_name']} has no {name}." for name in mandatory if not row.get(name))
            yield from [f"{row['sample_name']} has none of {either}."] * bool(
                either and not any(map(row.get, either))
            )
            for name, text in row.items():
                if text and not self._fits(name, text, name in mandatory):
                    yield f"{name} cannot be {text!r}."

    def _fits(self, name: str, text: str, is_mandatory: bool) -> bool:
        if name in self.attributes and (text in PLAIN or text.startswith("missing: ")):
            return is_mandatory and (text in PLAIN or name in ("collection_date", "geo_loc_name"))
        form = self.attributes[name].findtext("Format") or "" if name in self.attributes else ""
        return {
            "sample_name": len(text) <= 100,
            "organism": text in self.taxa and text.endswith("metagenome"),
            "geo_loc_name": text.partition(":")[0] in self.countries,
            "collection_date": text[:10] <= date.today().isoformat(),
        }.get(name, not form.startswith("['") or text in ast.literal_eval(form)) and bool(
            re.fullmatch(NCBI_FORMATS.get(name, ".*"), text)
        )

    def _libraries(self, rows: list[Row], samples: list[str]) -> Iterator[str]:
        yield from _repeats("library", [row["library_ID"] for row in rows])
        yield from _repeats(
            "file", [row[each] for row in rows for each in row if "filename" in each and row[each]]
        )
        for row in rows:
            allowed = {name: each for name, each in self.lists.items() if name != "columns"}
            allowed["instrument_model"] = self.lists["instrument_model"].get(row["platform"], ())
            allowed |= {"sample_name": samples} if "sample_name" in row else {}
            yield from (
                f"SRA's {name} cannot be {row[name]!r}." for name in allowed if row[name] not in allowed[name]
            )
            yield from (
                f"A library has no {name}."
                for name in ("title", "design_description", "filename")
                if not row[name]
            )


class Ena:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "ena"
        self.xsd = etree.XMLSchema(etree.parse(self.folder / "SRA.sample.xsd"))
        self.units = json.loads((self.folder / "allowed_units.json").read_text())
        self.taxa = json.loads((folder / "metagenome_taxa.json").read_text())

    def faults(self, folder: Path, with_uploader: bool) -> Iterator[str]:
        tree = etree.parse(folder / "ena_samples.xml")
        yield from () if self.xsd.validate(tree) else map(str, self.xsd.error_log)
        in_xml = {
            sample.get("alias"): {
                each.findtext("TAG"): (each.findtext("VALUE"), each.findtext("UNITS") or "")
                for each in sample.iter("SAMPLE_ATTRIBUTE")
            }
            for sample in tree.getroot()
        }
        for path in folder.glob("ena_samples.*.tsv"):
            (_, checklist, *_), header, units, *rows = lines_of(path)
            yield from _repeats("column", header)
            listed = json.loads((self.folder / f"{checklist}.json").read_text())["sample"]["fields"][6:]
            fields = {each["name"]: each for each in listed}
            for row in rows:
                cells = {
                    name: (text, unit)
                    for name, text, unit in list(zip(header, row, units, strict=True))[5:]
                    if text
                }
                if in_xml.pop(row[2], None) != {"ENA-CHECKLIST": (checklist, ""), **cells}:
                    yield f"{row[2]} differs between the sheet and the XML."
                yield from [f"{row[1]} is not the taxon {row[0]}."] * (str(self.taxa.get(row[1])) != row[0])
                yield from self._cells(cells, fields, self.units[checklist])
            yield from _uploader(checklist, header, rows) if with_uploader else ()
        yield from (f"{each} is in no sheet." for each in in_xml)

    @staticmethod
    def _cells(
        cells: dict[str, tuple[str, str]], fields: dict[str, dict], units: dict[str, list[str]]
    ) -> Iterator[str]:
        for name, field in fields.items():
            text, unit = cells.get(name, ("", ""))
            if not text:
                yield from [f"A sample has no {name}."] * (field["cardinality"] == "mandatory")
            elif (field["regex"] and not re.fullmatch(field["regex"], text)) or (
                field["cv"] and text not in field["cv"]
            ):
                yield f"{name} cannot be {text!r}."
            elif unit not in (units.get(name) or [field["units"]]):
                yield f"{name} cannot be in {unit!r}."


def _uploader(checklist: str, header: list[str], rows: list[list[str]]) -> Iterator[str]:
    """With both taxon columns, `ena-upload-cli --draft` opens no connection."""
    names = ["taxon_id", "scientific_name", "alias", "title", "sample_description", *header[5:]]
    with tempfile.TemporaryDirectory() as scratch:
        with (Path(scratch) / "samples.tsv").open("w", newline="") as out:
            csv.writer(out, delimiter="\t").writerows(
                [names, *([each.replace("#", "") for each in row] for row in rows)]
            )
        command = [*UPLOADER, "--action", "add", "--center", "test"]
        command += ["--sample", "samples.tsv", "--checklist", checklist, "--draft"]
        own = {"ENA_USERNAME": "dummy", "ENA_PASSWORD": "dummy", "TMPDIR": scratch}
        done = subprocess.run(
            command, cwd=scratch, env=os.environ | own, capture_output=True, text=True, check=False
        )
    if done.returncode:
        yield f"ena-upload-cli refuses {checklist}: {(done.stdout + done.stderr)[-300:]}"


def _repeats(noun: str, texts: list[str]) -> Iterator[str]:
    return (f"The {noun} {text[:80]} is repeated." for text, count in Counter(texts).items() if count > 1)


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
