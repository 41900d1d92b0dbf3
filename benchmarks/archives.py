"""Make each sheet of the corpus ready for NCBI and ENA, check the files, and compare with authors' own.

    uv run python benchmarks/archives.py CORPUS [PART_OF_A_NAME]

A script plays the curator, so the values that it adds are made up: this measures form, not truth.
It exits with 1 on any fault, any sheet that is not made ready, and any difference that is not explained.
"""

import csv
import json
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from archive_checks import Ena, Ncbi, Row, rows_of

import harmonizer
from harmonizer.errors import HarmonizerError
from harmonizer.tables import Column, Table, distinct_rows

MADE_UP = {
    "analysis_type": "amplicon sequencing assay",
    "project_name": "A study",
    "env_medium": "soil",
    "instrument_model": "Illumina MiSeq",
    "design_description": "Amplicons",
    "country": "USA",
    "abs_air_humidity": "0.01 kg/kg",
}
TRIES = 3
UPLOADED = 5
"""`ena-upload-cli` is slow to start, so it gets one in this many sheets, and all the submissions."""
NOT_SUBMITTED = {"snowbrush-fir-roots": ("amplicon", "18S")}
_CODE = "The authors joined several columns into a code. Those columns go along as attributes."
_CONTROLS = "A control gets none of its row's other columns."
EXPLAINED = {
    ("clover-local-adaptation", "isolation_source"): _CODE,
    ("clover-urban", "isolation_source"): _CODE,
    ("clover-urban", "sample_name"): "The authors renamed R12 to Root_12. The sheet's names are kept.",
    ("palm-oil-soil", "sample_title"): "The authors gave their mock communities titles that no sheet has.",
    ("palm-oil-soil", "organism"): "The authors called their controls soil metagenomes.",
    ("palm-oil-soil", "amplicon_region"): _CONTROLS,
    ("snowbrush-fir-roots", "sample_name"): "The authors took most names from the column of titles.",
    ("snowbrush-fir-roots", "height"): "The sheet gives no unit, so the heights wait for an answer.",
}


def make_ready(result: harmonizer.Result) -> None:
    """Confirm what is assumed. Otherwise take a made-up value, a suggestion, `not collected`, or nothing."""
    tries: Counter[str] = Counter()
    while True:
        review = result._job.review()
        question = next(
            (each for each in review.placeholders if each.blocking and tries[each.id] < TRIES), None
        )
        if question is None:
            return
        tries[question.id] += 1
        slot = review.state.slots.get(question.slot or "")
        suggested = [each.value for each in question.candidates[:1] if tries[question.id] == 1]
        values = [MADE_UP.get(question.id.rpartition(":")[2]), *suggested, "not collected"]
        values += [*slot.enum[:1], "1"] if slot and question.kind == "required" else []
        for value in [None] if question.confirms else [*filter(None, values), None]:
            with suppress(HarmonizerError):
                result.answer(question.id, value)
                break
        else:
            if question.slot == "samp_name":
                name_samples(result, review.state.table)


def name_samples(result: harmonizer.Result, table: Table) -> None:
    """Join the few short columns that tell most rows apart."""
    short = [each for each in table.columns if max(map(len, each.values)) <= 25 and all(each.values)]
    chosen: list[Column] = []
    while len(chosen) < 4 and (not chosen or len(distinct_rows(chosen)[0][0]) < table.row_count):
        chosen.append(
            max(short, key=lambda each: (len(distinct_rows([*chosen, each])[0][0]), each not in chosen))
        )
    result.apply(
        {"op": "map", "slot": "samp_name", "columns": [each.name for each in chosen], "shared": True}
    )


@cache
def checkers(corpus: Path) -> tuple[Ncbi, Ena]:
    return Ncbi(corpus / "archive-definitions"), Ena(corpus / "archive-definitions")


def faults_of(folder: Path, with_uploader: bool) -> list[str]:
    case, (ncbi, ena) = json.loads((folder / "case.json").read_text()), checkers(folder.parent.parent)
    options = {"context": case.get("context", ""), "sheet": case.get("sheet"), "agent": False}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            HARMONIZER_JOBS_ROOT=scratch, HARMONIZER_DATABASE_URL=f"sqlite:///{scratch}/jobs.db"
        )
        result = harmonizer.run(sorted(folder.glob("input*")), target="ncbi", **options)
        if folder.name in NOT_SUBMITTED:
            column, text = NOT_SUBMITTED[folder.name]
            result.leave_out(text, reason="The authors did not submit these.", column=column)
        found = []
        for archive in ("ncbi", "ena"):
            make_ready(result := result.for_archive(archive))
            files = result.file("recipe.json").parent
            if not result.ready:
                found += [
                    f"Not ready for {archive}: {each['id']}: {each['question']} {each['reason']}"
                    for each in result.placeholders
                    if each["blocking"]
                ]
            elif archive == "ena":
                found += ena.faults(files, with_uploader)
            else:
                found += [
                    *ncbi.faults(files),
                    *(differences(folder, case, files) if "derivable" in case else ()),
                ]
    return list(dict.fromkeys(found))


def differences(folder: Path, case: dict[str, Any], files: Path) -> Iterator[str]:
    """Compare each derivable column of the authors with the one of ours that agrees with it best."""
    ours = {row["sample_name"]: row for path in files.glob("biosample.*.tsv") for row in rows_of(path)}
    for library in rows_of(path) if (path := files / "sra_metadata.tsv").exists() else ():
        ours.get(library.get("sample_name") or library["library_ID"], {}).update(library)
    ours |= {row["sample_title"]: row for row in ours.values()}
    with (folder / "submitted.tsv").open(newline="") as text:
        theirs = list(csv.DictReader(text, delimiter="\t"))
    # The authors of one study spelled out the first letter of its names.
    pairs = [
        (row, ours.get(row["sample_name"]) or ours.get(re.sub(r"(?<=^.)[a-z]+_", "", row["sample_name"]), {}))
        for row in theirs
    ]
    columns = {name for row in ours.values() for name in row}
    for name in ("sample_name", *case["derivable"]):
        stated: list[tuple[Row, Row]] = [
            pair for pair in pairs if pair[0][name].strip() not in ("", "NA", "Blank")
        ]
        agree = max(sum(is_same(row[name], own.get(each, "")) for row, own in stated) for each in columns)
        print(
            f"{folder.name}: {name} agrees in {agree} of {len(stated)}. "
            f"{EXPLAINED.get((folder.name, name), '')}"
        )
        if agree < len(stated) and (folder.name, name) not in EXPLAINED:
            yield f"{name} differs from the authors' in {len(stated) - agree} rows."


def is_same(theirs: str, ours: str) -> bool:
    """Numbers may be rounded and have gained their unit, and a factor may stand under its header."""
    first, second = theirs.split(), ours.rpartition(": ")[2].split()
    with suppress(ValueError):
        pairs = list(zip(first, second[: len(first)], strict=True))
        return all(one == other or abs(float(one) - float(other)) <= 1e-4 for one, other in pairs)
    return False


def main(corpus: Path, part: str = "") -> int:
    cases = (
        path
        for kind in ("submissions", "sheets", "field-sheets")
        for path in sorted(corpus.glob(f"{kind}/*/case.json"))
    )
    folders = [each.parent for each in cases if part in str(each)]
    uploads = [at % UPLOADED == 0 or each.parent.name == "submissions" for at, each in enumerate(folders)]
    with ProcessPoolExecutor(2) as pool:
        faults = dict(zip(folders, pool.map(faults_of, folders, uploads), strict=True))
    for folder, own in faults.items():
        for each in own[:5]:
            print(f"FAULT {folder.name}: {each}")
    print(f"studies={len(faults)} faultless={sum(not each for each in faults.values())}")
    return int(not faults or any(faults.values()))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
