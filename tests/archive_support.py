"""A study that lacks nothing that NMDC needs, and the reading of the archives' sheets."""

import csv

HEADER = (
    "sample name,collection date,latitude,longitude,geo_loc_name,depth (cm),elevation (m),pH,"
    "env_broad_scale,env_local_scale,env_medium,analysis_type,growth facility,storage conditions,"
    "sample storage temperature (C)"
)
_REST = (
    "grassland biome [ENVO:01000177],prairie [ENVO:00000260],soil [ENVO:00001998],"
    "amplicon sequencing assay,field,frozen,-80"
)
ROWS = [
    f'S1,2021-06-14,39.1021,-96.5632,"USA: Kansas, Konza",0-10,340,6.1,{_REST}',
    f'S2,2021-06-14,39.1022,-96.5632,"USA: Kansas, Konza",10-20,340,6.4,{_REST}',
    f'S10,2021-06-15,39.1023,-96.5632,"USA: Kansas, Konza",0-10,341,6.6,{_REST}',
]
SHEET = "\n".join([HEADER, *ROWS, ""])
BIOSAMPLES, WEBIN = "biosample.MIMARKS.survey.soil.6.0.tsv", "ena_samples.ERC000022.tsv"


def with_column(header, *texts, sheet=SHEET):
    return "".join(
        f"{line},{text}\n" for line, text in zip(sheet.splitlines(), (header, *texts), strict=True)
    )


def rows_in(result, name):
    """The rows of a sheet. That of ENA's units comes first."""
    lines = result.file(name).read_text("ascii").splitlines()
    header, *rows = csv.reader(lines[name.startswith("ena") :], delimiter="\t")
    return [dict(zip((each.lstrip("*") for each in header), row, strict=True)) for row in rows]


def blocking(result):
    return [each["id"] for each in result.placeholders if each["blocking"]]
