"""SRA's sheet: a row for each library, from columns of file names or from a listing."""

from collections import Counter
from dataclasses import dataclass

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import ReadFiles
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import Writer, text_writer
from harmonizer.targets.insdc.samples import Sample, samples_of
from harmonizer.targets.insdc.spelling import as_ascii, as_tsv
from harmonizer.targets.ncbi.reads import Pairing, pair
from harmonizer.targets.ncbi.schema import AMPLICONS

KIND = ("library_strategy", "library_source", "library_selection")
USUAL = {
    AMPLICONS: ("AMPLICON", "METAGENOMIC", "PCR"),
    "metagenomics": ("WGS", "METAGENOMIC", "RANDOM"),
    "metagenomics_long_read": ("WGS", "METAGENOMIC", "RANDOM"),
    "metatranscriptomics": ("RNA-Seq", "METATRANSCRIPTOMIC", "cDNA"),
}
"""What an analysis type says about its libraries."""
NEEDED = (*KIND, "instrument_model", "design_description")


@dataclass(frozen=True)
class Library:
    sample: Sample
    id: str
    files: list[str]
    is_paired: bool
    facts: dict[str, str]
    """Those of `NEEDED` that are known."""


@remembered
def listing_of(state: State) -> Pairing:
    """The listed files that no column names, paired with the samples for which none does."""
    samples = samples_of(state)
    named = {file for each in samples for file in _own_files(each)}
    files = (
        name
        for step in state.steps
        if isinstance(step, ReadFiles)
        for name in step.names
        if name not in named
    )
    found = pair(files, [each.name for each in samples if each.name])
    for each in filter(_own_files, samples):
        extra = [file for files in found.libraries.pop(each.name, {}).values() for file in files]
        found.spare |= dict.fromkeys(extra, each.name)
        found.loose = {file: name for file, name in found.loose.items() if file not in extra}
    return found


@remembered
def libraries_of(state: State) -> list[Library]:
    found, listing, samples = [], listing_of(state), samples_of(state)
    facts = {each.row: _facts(each) for each in samples}
    # A control was sequenced as the samples were, if they all were alike.
    alike = Counter(item for each in samples if not each.control for item in facts[each.row].items())
    shared = {name: value for name, value in alike if sum(other == name for other, _ in alike) == 1}
    for each in samples:
        own = (shared if each.control else {}) | facts[each.row]
        name = as_text(each.values.get("library_id")) or each.name
        if files := _own_files(each):
            found.append(Library(each, name, files, len(files) > 1, own))
        for stem, files in (listed := listing.libraries.get(each.name, {})).items():
            is_paired = not listing.paired.isdisjoint(files)
            found.append(Library(each, name if len(listed) == 1 else stem, files, is_paired, own))
    return found


def _own_files(sample: Sample) -> list[str]:
    return [str(sample.values[slot]) for slot in ("read_file", "read_file_2") if slot in sample.values]


def _facts(sample: Sample) -> dict[str, str]:
    kinds = {USUAL[each] for each in sample.analyses if each in USUAL}
    usual = dict(zip(KIND, kinds.pop(), strict=True)) if len(kinds) == 1 else {}
    return usual | {slot: str(sample.values[slot]) for slot in NEEDED if slot in sample.values}


def _sheet(context: ExportContext) -> str:
    libraries = libraries_of(context.state)
    platforms = {
        name: platform
        for platform, own in context.state.target.definitions.instruments.items()
        for name in own
    }
    is_registered = all(each.sample.registered.biosample for each in libraries)
    width = max(4, *(len(each.files) for each in libraries))
    header = [
        "biosample_accession" if is_registered else "sample_name",
        *(
            "library_ID",
            "title",
            *KIND,
            "library_layout",
            "platform",
            "instrument_model",
            "design_description",
            "filetype",
        ),
        *("filename", *(f"filename{at}" for at in range(2, width + 1)), "assembly", "fasta_file"),
    ]
    rows = []
    for each in libraries:
        strategy, source, selection, instrument, design = (each.facts.get(name, "") for name in NEEDED)
        title = f"{strategy or 'Sequencing'} of {each.sample.organism[0]}: {each.id}"
        filetype = next((kind for kind in ("bam", "sff") if f".{kind}" in each.files[0].lower()), "fastq")
        first = each.sample.registered.biosample if is_registered else each.sample.name
        cells = [first, each.id, title, strategy, source, selection, "paired" if each.is_paired else "single"]
        cells += [platforms.get(instrument, ""), instrument, design, filetype, *each.files]
        rows.append([*map(as_ascii, cells), *[""] * (len(header) - len(cells))])
    return as_tsv([header, *rows])


def _why_not(context: ExportContext) -> str | None:
    return (
        None
        if libraries_of(context.state)
        else "No sample has read files. Map a column of them, or paste a listing."
    )


SRA = Writer(text_writer(_sheet).write, _why_not)
