"""`harmonizer validate`."""

from pathlib import Path
from typing import Annotated

import typer

from harmonizer.errors import UnreadableInput
from harmonizer.wording import counted, printable


def validate(
    file: Annotated[Path, typer.Argument(help="JSON or YAML in the shape of mapped_output.json.")],
    target: Annotated[
        str, typer.Option(metavar="NAME", help="What to validate against.", show_default="nmdc")
    ] = "",
) -> None:
    """Check finished data against the schema and common sense. Exits with 1 if it has faults."""
    import json

    import yaml

    from harmonizer.recipe.validation import validate as find_faults
    from harmonizer.settings import load_settings
    from harmonizer.targets import DEFAULT_TARGET, load_target, schema_file

    try:
        data = json.loads(file.read_bytes()) if file.suffix == ".json" else yaml.safe_load(file.read_bytes())
    except (ValueError, yaml.YAMLError) as error:
        raise UnreadableInput(f"{file} is not JSON or YAML: {error}") from error
    faults = list(
        find_faults(data, load_target(schema_file(target) or target or DEFAULT_TARGET, load_settings()))
    )
    for fault in faults:
        typer.echo(printable(f"{fault.path}: {fault.message} [{fault.code}]"))
    typer.echo(f"{file}: {counted(len(faults), 'fault') if faults else 'valid'}")
    raise typer.Exit(bool(faults))
