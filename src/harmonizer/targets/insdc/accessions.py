"""Reading an archive's report of accessions, and the steps that carry them into a job."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from harmonizer.errors import Rejected
from harmonizer.ledger.accessions import accessions_of
from harmonizer.ledger.edits import edit_cell
from harmonizer.ledger.samples import row_names
from harmonizer.ledger.state import State
from harmonizer.recipe.steps import Accessions, Edit, Registered
from harmonizer.tables.options import DETECT
from harmonizer.tables.reading import read_grids
from harmonizer.targets.insdc.spelling import as_ascii
from harmonizer.values.gazetteer import fold_name
from harmonizer.wording import listed

_NAMES = ("samplename", "spuid", "alias", "samplealias")
_BIOSAMPLE, RUN, _BIOPROJECT = map(
    re.compile, (r"SAM[NED][A-Z]?\d+|ERS\d+", r"[SED]RR\d+", r"PRJ[NED][A-Z]\d+")
)


def read_report(path: Path, name: str, state: State) -> tuple[Accessions, list[str]]:
    """The job's accessions with those of the report, and the report's names that no sample has."""
    ours = {text: each for each in row_names(state) for text in (as_ascii(each), each)}
    known, unknown, count = accessions_of(state), [], 0
    for sample, cells in _lines(path, name):
        biosample, run, bioproject = (
            next(filter(each.fullmatch, cells), "") for each in (_BIOSAMPLE, RUN, _BIOPROJECT)
        )
        # SRA's report for registered samples may have no names.
        own = ours.get(sample) or next(
            (each.sample for each in known.values() if biosample and each.biosample == biosample), None
        )
        if own is None:
            unknown += [sample or biosample] * bool(biosample or run)
        elif biosample or run:
            before, count = known.get(own) or Registered(sample=own), count + 1
            if biosample and before.biosample not in ("", biosample):
                raise Rejected(
                    f"{name} gives {own!r} {biosample}, but it has {before.biosample}. "
                    "Undo the earlier report first."
                )
            runs = tuple(dict.fromkeys(filter(None, (*before.runs, run))))
            known[own] = Registered(
                sample=own,
                biosample=biosample or before.biosample,
                runs=runs,
                bioproject=bioproject or before.bioproject,
            )
    if not count:
        named = f" It names {listed(unknown, 3)}." if unknown else ""
        raise Rejected(f"{name} has no accession for any of this job's samples.{named}")
    return Accessions(samples=tuple(known.values())), unknown


def filling_slots(state: State) -> Iterator[Edit]:
    """Edits that put the accessions into the slots that take them, where those are empty."""
    known = accessions_of(state)
    for key, output in state.row_outputs.items():
        for row, name in enumerate(output.sample_names(list(range(output.row_count)))):
            for slot, value in _identifiers(known[name]).items() if name in known else ():
                if value and key in state.keys_with(slot) and output.column(slot).empty[row]:
                    yield edit_cell(state, row, slot, value, key)


def _identifiers(each: Registered) -> Mapping[str, str]:
    return {
        "source_mat_id": f"biosample:{each.biosample}" * each.biosample.startswith("SAM"),
        "insdc_run_identifiers": "; ".join(f"insdc.run:{run}" for run in each.runs),
        "insdc_bioproject_identifiers": each.bioproject and f"bioproject:{each.bioproject}",
    }


def _lines(path: Path, name: str) -> Iterator[tuple[str, list[str]]]:
    """Each line's sample name, and its cells under a header that speaks of accessions."""
    for grid in read_grids(path, DETECT, name):
        rows = map(grid.row, grid.used_rows.tolist())
        folded = (list(map(fold_name, row)) for row in rows)
        header = next((row for row in folded if any("accession" in each for each in row)), None)
        if header is None:
            continue
        named = next((header.index(each) for each in _NAMES if each in header), None)
        numbered = [at for at, each in enumerate(header) if re.search("accession|bioproject", each)]
        yield from (("" if named is None else row[named], [row[at] for at in numbered]) for row in rows)
