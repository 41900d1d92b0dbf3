"""`harmonizer merge`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from harmonizer.destination import Destination
from harmonizer.errors import HarmonizerError
from harmonizer.wording import counted, printable


def merge(
    jobs: Annotated[list[str], Argument(metavar="JOB...", help="Ids of jobs, or folders with their files.")],
    out: Annotated[Path, Option(metavar="DIR", help="Write the dataset here, keeping its sites' UUIDs.")],
) -> None:
    """Combine jobs of readings into one dataset, and report the readings that they share."""
    from harmonizer.job.combining import NEEDED
    from harmonizer.targets.series.merge import UUID
    from harmonizer.targets.series.merge import merge as merge_folders

    names = {_folder(name): name for name in jobs}
    if out.resolve() in names or (out / "curator_bundle.json").exists():
        raise HarmonizerError(f"{out} holds a job's own files. Give --out another folder.")
    inputs = [folder / name for folder in names for name in NEEDED]
    destination = Destination(out, "harmonizer merge", inputs)
    earlier = out / "locations.csv"
    is_merged = earlier.is_file() and UUID.encode() in earlier.read_bytes()
    if not is_merged:
        destination.check([earlier.name])
    merged = merge_folders({name: folder for folder, name in names.items()}, earlier if is_merged else None)
    with destination.staging() as scratch:
        merged.write(scratch)
    places = merged.locations["harmonized_location_uuid"].nunique()
    typer.echo(f"Wrote {counted(len(merged.readings), 'row')} at {counted(places, 'place')} to {out}.")
    for packages, count in merged.shared["source_dataset_ids"].value_counts().items():
        typer.echo(printable(f"{counted(count, 'reading is', 'readings are')} in each of: {packages}."))
    for warning in merged.warnings:
        typer.secho(printable(warning), fg="yellow")


def _folder(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name).resolve()
    from harmonizer.job.combining import written_folder
    from harmonizer.job.store import JobStore
    from harmonizer.settings import load_settings

    return written_folder(JobStore(load_settings()).open(name))
