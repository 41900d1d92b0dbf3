"""What NCBI would refuse of rows whose every value is valid, and what its files do to them."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.questions.archive import BrokenRule
from harmonizer.questions.base import SAMPLES, Placeholder
from harmonizer.questions.gaps import required
from harmonizer.recipe import subjects
from harmonizer.recipe.constraints import Gap
from harmonizer.recipe.output import Output
from harmonizer.recipe.problems import Problem, Remark
from harmonizer.targets.insdc.questions import SHOWN, Accepting, shared_questions, unconfirmed
from harmonizer.targets.insdc.samples import samples_of
from harmonizer.targets.ncbi.biosample import REPLICATE, records_of
from harmonizer.targets.ncbi.sra import NEEDED, libraries_of, listing_of
from harmonizer.wording import counted, listed

MOST_ROWS = 1000


def questions(state: State) -> Iterator[Placeholder]:
    yield from shared_questions(state)
    yield from _identical(state)
    yield from _registered(state)
    yield from _listing(state)
    yield from _libraries(state)


def remarks(outputs: Mapping[str, Output]) -> Iterator[Remark]:
    for key, output in outputs.items():
        if output.row_count > MOST_ROWS:
            message = f"NCBI is said to take at most {MOST_ROWS:,} samples in one submission."
            yield Remark(
                Problem("many-samples", message, "If it refuses the file, split it.", "warning"), key
            )


def _identical(state: State) -> Iterator[Placeholder]:
    alike = [
        each.sample.name for each in records_of(state) if REPLICATE in each.cells and not each.sample.control
    ]
    steps = unconfirmed(state, "replicates", ["Number the samples that differ only in name as replicates"])
    if alike and steps:
        yield Accepting(
            id="note:replicates",
            topic="identical samples",
            question=f"NCBI refuses samples that differ only in name, as {len(alike):,} do. "
            "Number them as replicates?",
            reason="If they are no replicates, give them the values in which they differ.",
            no_value="Yes, number them",
            rows=len(alike),
            samples=tuple(alike[:SAMPLES]),
            confirmations=steps,
        )


def _registered(state: State) -> Iterator[Placeholder]:
    count = sum(
        int(each.column("biosample_accession").written.sum()) for each in state.sample_outputs.values()
    )
    if count and (
        steps := unconfirmed(state, "registered", ["Write BioSample's sheet for registered samples"])
    ):
        yield Accepting(
            id="note:registered",
            topic="registered samples",
            question=f"The sheet gives {counted(count, 'sample')} a BioSample accession already. Go on?",
            reason="Uploading BioSample's sheet would register them twice. "
            "SRA's sheet uses their accessions.",
            no_value="Yes, go on",
            confirmations=steps,
        )


def _listing(state: State) -> Iterator[Placeholder]:
    listing, libraries = listing_of(state), libraries_of(state)
    having = {each.sample.row for each in libraries}
    lone = [each.files[0] for each in libraries if each.is_paired and len(each.files) % 2]
    lone += [
        each.files[0]
        for each in libraries
        if not each.is_paired and each.sample.name in listing.libraries and listing.paired
    ]
    told = [
        *(f"Take {file} for the sample {name}" for file, name in listing.loose.items()),
        *(f"Leave out {file}, which fits no sample" for file in listing.unmatched),
        *(f"Leave out {file}, as a column gives {name} other files" for file, name in listing.spare.items()),
        *(f"Submit {file} without its other half" for file in lone),
        *(
            f"Submit no reads for {each.name}"
            for each in samples_of(state)
            if having and each.row not in having
        ),
    ]
    if steps := unconfirmed(state, "reads", told):
        yield Accepting(
            id="note:reads",
            topic="read files",
            question=f"{counted(len(steps), 'file or sample does', 'files or samples do')} not pair up "
            "plainly. Go on like this?",
            reason="Otherwise correct the listing on the Submit tab, or give a sample its read file."
            + " To go by the listing alone, leave out the columns of files." * bool(listing.spare),
            details=(
                *(each.about for each in steps[:SHOWN]),
                *[f"and {len(steps) - SHOWN:,} more"] * (len(steps) > SHOWN),
            ),
            confirmations=steps,
        )


def _libraries(state: State) -> Iterator[Placeholder]:
    libraries, gaps = libraries_of(state), set()
    for slot in NEEDED:
        lacking = [each.sample.row for each in libraries if slot not in each.facts]
        asked = {}
        for key, output in state.sample_outputs.items():
            rows = np.isin(state.allotment.rows[key], lacking) & output.column(slot).empty
            # While the analysis type is open, its answer will say what kind of library it is.
            rows &= output.column("analysis_type").written | (not slot.startswith("library_"))
            if rows.any():
                asked[key] = required(
                    Gap(output.interface.slots[slot], rows, "SRA needs it for each library."), state, key
                )
        if asked:
            first = next(iter(asked.values()))
            yield first.merged(asked, state) if len(state.sample_outputs) > 1 else first
        elif set(lacking) <= {each.row for each in samples_of(state) if each.control}:
            gaps |= {slot} if lacking else set()
    faults = {
        f"controls lack {listed(sorted(gaps))}, in which the samples differ": sorted(gaps),
        "files are named for several libraries": _repeated(file for each in libraries for file in each.files),
        "library IDs are used twice": _repeated(each.id for each in libraries if each.id != each.sample.name),
    }
    for fault, names in faults.items():
        if names:
            yield BrokenRule(
                id=subjects.rule(f"sra-{fault.split()[0]}", "samples"),
                question=f"SRA would refuse its sheet: {fault}.",
                reason=f"That holds for {counted(len(names), 'name')}. Correct the cells, or map another "
                "column. Or leave out the columns of files, and paste a listing on the Submit tab.",
                topic="read files",
                slot="read_file",
                samples=tuple(names[:SAMPLES]),
            )


def _repeated(names: Iterator[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
