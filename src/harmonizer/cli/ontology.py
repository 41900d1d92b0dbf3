"""`harmonizer ontology`: install ontology releases and search them."""

from typing import Annotated

import typer

from harmonizer.errors import HarmonizerError

app = typer.Typer(help="Install ontology releases and search their terms.", no_args_is_help=True)

_SMALL_ONTOLOGIES = ["envo", "po", "uberon"]


@app.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="Any of envo, po, uberon and ncbitaxon. Default: all but ncbitaxon, which is large."
        ),
    ] = None,
    url: Annotated[str | None, typer.Option(help="Download from this mirror or older release.")] = None,
) -> None:
    """Download and install the current release of ontologies."""
    if url and len(names or []) != 1:
        raise HarmonizerError("--url gives the address of one ontology. Name that one, as in `fetch envo`.")
    for name in names or _SMALL_ONTOLOGIES:
        _fetch_one(name, url)


def _fetch_one(name: str, url: str | None) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeElapsedColumn

    from harmonizer.ontology import fetch_release
    from harmonizer.settings import Settings

    settings = Settings()
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        DownloadColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(f"Downloading {name}", total=None)

        def show(received: int, total: int | None) -> None:
            if received == total:
                bar.update(task, visible=False)
                bar.add_task(f"Indexing {name}", total=None, completed=received)
            bar.update(task, completed=received, total=total)

        release = fetch_release(
            name, settings.ontology_dir, settings.cache_dir, offline=settings.offline, url=url, progress=show
        )
    typer.echo(f"Installed {release.prefix} {release.version} as {release.path}")


@app.command()
def add(
    source: Annotated[
        str,
        typer.Argument(help="An OBO file, NCBI's taxdump.tar.gz, or an OAK selector (needs the oak extra)."),
    ],
) -> None:
    """Install an ontology from a file, or through OAK."""
    from harmonizer.ontology import add_release
    from harmonizer.settings import Settings

    settings = Settings()
    release = add_release(source, settings.ontology_dir, settings.cache_dir, offline=settings.offline)
    typer.echo(f"Installed {release.prefix} {release.version} as {release.path}")


@app.command("list")
def list_installed() -> None:
    """Show which releases are installed."""
    from harmonizer.ontology import DOWNLOADS, list_releases
    from harmonizer.settings import Settings

    installed = {release.prefix: release for release in list_releases(Settings().ontology_dir)}
    for prefix in dict.fromkeys([*DOWNLOADS, *installed]):
        if release := installed.get(prefix):
            typer.echo(f"{prefix:<10} {release.version:<11} {release.path}")
        else:
            typer.echo(f"{prefix:<10} built-in terms only; run `harmonizer ontology fetch {prefix.lower()}`")


@app.command()
def search(
    text: Annotated[list[str], typer.Argument(help="Words, or a term's id.")],
    ontology: Annotated[str | None, typer.Option(help="Search only this ontology, such as envo.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most terms to show.")] = 10,
) -> None:
    """Find terms by label, synonym or id, best first."""
    from harmonizer.errors import NotFound
    from harmonizer.ontology import DOWNLOADS, Branch
    from harmonizer.settings import Settings
    from harmonizer.targets import DEFAULT_TARGET, load_target

    index = load_target(DEFAULT_TARGET, Settings()).terms
    known = {prefix.lower(): prefix for prefix in (*DOWNLOADS, *index.versions())}
    if ontology and ontology.lower() not in known:
        raise NotFound(f"{ontology!r} is not installed. Choose from {', '.join(known)}, or add it.")
    matches = index.search(" ".join(text), Branch((known[ontology.lower()],)) if ontology else None, limit)
    for match in matches:
        typer.echo(f"{match.score:.2f}  {match.term}")
    if not matches:
        typer.echo(
            "No term matches. `harmonizer ontology list` shows which ontologies are installed.", err=True
        )
