"""`harmonizer archives`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def archives(
    folder: Annotated[Path, Argument(help="A folder with definition files of NCBI, SRA or ENA.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write ncbi.json and ena.json here, and install nothing.")
    ] = None,
) -> None:
    """Install the fields, units and permitted values of newer definition files of NCBI and ENA."""
    from harmonizer.destination import Destination
    from harmonizer.files import write_atomically
    from harmonizer.settings import load_settings
    from harmonizer.targets.ena.schema import ena_schema
    from harmonizer.targets.insdc.definitions import installed_file
    from harmonizer.targets.insdc.sources import as_json, read_sources
    from harmonizer.targets.ncbi.schema import ncbi_schema

    settings = load_settings()
    found = read_sources(folder, settings, afresh=bool(out))
    for archive, definitions in found.items():
        {"ncbi": ncbi_schema, "ena": ena_schema}[archive](definitions)  # Raises for a field that has no slot.
    if out:
        with Destination(out, "harmonizer archives").staging() as scratch:
            for archive, definitions in found.items():
                (scratch / f"{archive}.json").write_bytes(as_json(definitions).encode())
    for archive, definitions in found.items():
        if not out:
            write_atomically(installed_file(archive, settings), as_json(definitions))
        typer.echo(f"{archive}: {', '.join(each.name for each in definitions.packages.values())}")
