"""`harmonizer doctor`: check what a job depends on."""

import tempfile
from typing import TYPE_CHECKING, Literal

import typer

from harmonizer.errors import HarmonizerError
from harmonizer.wording import printable

if TYPE_CHECKING:
    from harmonizer.settings import Settings

Verdict = Literal["ok", "off", "FAIL"]
"""`off` means that an optional part is not set up."""

COLOURS: dict[Verdict, str] = {"ok": "green", "off": "yellow", "FAIL": "red"}


def doctor() -> None:
    """Check the database, the jobs folder, the ontologies, the sandbox and the model's provider."""
    from harmonizer.settings import load_settings

    settings, failed = load_settings(), False
    checks = {
        "database": _database,
        "jobs folder": _jobs_folder,
        "ontologies": _ontologies,
        "sandbox": _sandbox,
        "provider": _provider,
    }
    for name, check in checks.items():
        try:
            verdict, message = check(settings)
        except (HarmonizerError, OSError) as error:
            verdict, message, failed = "FAIL", str(error), True
        typer.echo(f"{typer.style(verdict.ljust(4), fg=COLOURS[verdict])}  {name:<11}  {printable(message)}")
    if failed:
        raise typer.Exit(1)


def _database(settings: "Settings") -> tuple[Verdict, str]:
    from harmonizer.database import connect

    return "ok", connect(settings.database_url).kw["bind"].url.render_as_string(hide_password=True)


def _jobs_folder(settings: "Settings") -> tuple[Verdict, str]:
    root = settings.jobs_root.resolve()
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        raise HarmonizerError(
            f"Cannot write in {root}: {error.strerror}. Check HARMONIZER_JOBS_ROOT."
        ) from error
    return "ok", str(root)


def _ontologies(settings: "Settings") -> tuple[Verdict, str]:
    from harmonizer.ontology import list_releases

    if releases := list_releases(settings.ontology_dir):
        return "ok", ", ".join(f"{release.prefix} {release.version}" for release in releases)
    return "off", "Only the built-in terms are known. Run `harmonizer ontology fetch` for the rest."


def _sandbox(_settings: "Settings") -> tuple[Verdict, str]:
    from harmonizer.agent.sandbox import sandbox_problem

    if problem := sandbox_problem():
        return "off", f"The agent cannot run code. {problem}"
    return "ok", "bubblewrap works, so the agent can run code."


def _provider(settings: "Settings") -> tuple[Verdict, str]:
    from harmonizer.agent.probe import probe
    from harmonizer.agent.providers import NoKey, load_provider_settings

    chosen = load_provider_settings()
    try:
        provider = chosen.chosen()
    except NoKey as error:
        if "provider" in chosen.model_fields_set:
            raise
        return "off", f"Jobs run without the agent. {error}"
    if settings.offline:
        return "ok", f"Set to {provider.describe()}, which was not contacted because of HARMONIZER_OFFLINE."
    return "ok", probe(provider)
