"""The `harmonizer` command. Each subcommand imports what it needs when it runs."""

import atexit
import gc
import os
import platform
import sys
from typing import NoReturn

import typer

from harmonizer.cli import (
    archives,
    compare,
    doctor,
    evaluation,
    merge,
    ontology,
    run,
    submitting,
    transfer,
    user,
    validate,
    web,
    worker,
)
from harmonizer.errors import HarmonizerError
from harmonizer.wording import printable

app = typer.Typer(
    help="Turn messy environmental spreadsheets into valid archive data, with a report of every decision.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(web.web)
app.command()(validate.validate)
app.command()(compare.compare)
app.command()(merge.merge)
app.command()(worker.worker)
app.command()(transfer.export)
app.command("import")(transfer.import_)
app.command()(submitting.send)
app.command()(submitting.accessions)
app.command()(archives.archives)
app.command()(doctor.doctor)
app.add_typer(evaluation.app, name="eval")
app.add_typer(ontology.app, name="ontology")
app.add_typer(user.app, name="user")


def main() -> None:
    # Starting up makes many objects that live for good, and searching them for cycles slows a small job.
    # A server keeps the usual threshold, or it would never free the cycles that its jobs and pages leave.
    if sys.argv[1:2] not in (["web"], ["worker"]):
        gc.set_threshold(1_000_000)
    if sys.argv[1:2] == ["run"] and platform.libc_ver()[0] == "glibc":
        _reuse_freed_memory()
    atexit.register(gc.freeze)
    # Arrow's own pool would keep memory that nothing else can use.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    try:
        app()
    except (HarmonizerError, OSError) as error:
        _fail(str(error))
    except Exception as error:
        from harmonizer.job.transient_errors import transient_cause

        if cause := transient_cause(error):
            _fail(cause)
        raise


def _reuse_freed_memory() -> None:
    """Have glibc keep freed memory. Mapping and zeroing each large array afresh slows a long series."""
    import ctypes

    trim_threshold, mmap_max, mallopt = -1, -4, ctypes.CDLL(None).mallopt
    mallopt(mmap_max, 0)
    mallopt(trim_threshold, 2**31 - 1)


def _fail(message: str) -> NoReturn:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
