"""The slots of a job for NCBI, and the package that each sample gets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from harmonizer.schema import Schema, Slot
from harmonizer.settings import Settings
from harmonizer.targets.insdc.definitions import (
    MISSING_TERMS,
    PLAIN_TERMS,
    Definitions,
    Field,
    Package,
    load_definitions,
    names,
)
from harmonizer.targets.insdc.schema import archive_schema, with_required

GENERAL = "Metagenome.environmental"
AMPLICONS = "amplicon sequencing assay"
SHOTGUN = ("metagenomics", "metagenomics_long_read", "metatranscriptomics")
READ_FILE = r"(?i)^[^/\\\s]+\.(f(ast)?q|bam|sff)(\.(gz|bz2))?$"


def ncbi_definitions(settings: Settings) -> Definitions:
    return load_definitions("ncbi", settings)


def package_for(definitions: Definitions, interface: str, analyses: Sequence[str]) -> Package:
    environment = names()["environments"][interface][0]
    kind = "MIMS.me" if set(analyses) & set(SHOTGUN) else "MIMARKS.survey" if AMPLICONS in analyses else ""
    return definitions.packages[f"{kind}.{environment}" if kind and environment else GENERAL]


def null_words(attribute: str, _field: Field | None = None) -> Sequence[str]:
    """Only the date and the place are known to take a term with a reason."""
    return MISSING_TERMS if attribute in ("collection_date", "geo_loc_name") else PLAIN_TERMS


@lru_cache(maxsize=2)
def ncbi_schema(definitions: Definitions) -> Schema:
    def package_of(interface: str) -> Package:
        return package_for(definitions, interface, SHOTGUN)

    schema = archive_schema("ncbi-biosample", definitions, package_of, null_words, _sra_slots(definitions))
    # The analysis chooses the package, and the general one takes the medium as its source.
    return replace(
        schema,
        interfaces={
            name: with_required(each, "analysis_type", "env_medium")
            for name, each in schema.interfaces.items()
        },
    )


def _sra_slots(definitions: Definitions) -> list[Slot]:
    instruments = tuple(each for own in definitions.instruments.values() for each in own)
    short = tuple((name.removeprefix("Illumina "), name) for name in instruments)
    return [
        Slot(
            "read_file",
            "read file",
            "The file of reads, or of the forward reads.",
            pattern=READ_FILE,
            examples=("S1_R1.fastq.gz",),
        ),
        Slot(
            "read_file_2",
            "second read file",
            "The file of reverse reads.",
            pattern=READ_FILE,
            examples=("S1_R2.fastq.gz",),
        ),
        Slot("library_id", "library ID", "The library's own name. Without one, it is the sample's."),
        *(
            Slot(
                name,
                name.replace("_", " "),
                "For SRA. Without one, it follows from the analysis type.",
                enum=values,
            )
            for name, values in definitions.lists.items()
        ),
        Slot(
            "instrument_model",
            "instrument model",
            "The sequencer that made the reads.",
            enum=instruments,
            value_aliases=short,
        ),
        Slot(
            "design_description", "design description", "How the libraries were made, in a sentence or two."
        ),
    ]
