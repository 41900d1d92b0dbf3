"""`harmonizer user`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo, prompt

if TYPE_CHECKING:
    from harmonizer.accounts.users import Users

app = Typer(help="Manage who may log in to the web app.", no_args_is_help=True)

Role = Literal["curator", "reviewer", "admin"]
Name = Annotated[str, Argument(metavar="NAME", help="The user's name.")]
FromStdin = Annotated[bool, Option("--password-stdin", help="Read the password from standard input.")]


@app.command()
def add(
    name: Name,
    role: Annotated[Role, Option(help="What the user may do.")] = "curator",
    from_stdin: FromStdin = False,
) -> None:
    """Add a user."""
    user = _users().add(name, _password(from_stdin), role)
    echo(f"Added {user.name} as {user.role}.")


@app.command("list")
def list_() -> None:
    """Print each user's name and role."""
    for user in _users().all():
        echo(f"{user.name}\t{user.role}")


@app.command()
def remove(name: Name) -> None:
    """Remove a user. Their jobs and decisions stay."""
    _users().remove(name)


@app.command()
def passwd(name: Name, from_stdin: FromStdin = False) -> None:
    """Set a user's password, which ends their sessions and tokens."""
    users = _users()
    users.set_password(users.named(name).name, _password(from_stdin))


@app.command("role")
def set_role(name: Name, role: Annotated[Role, Argument(help="What the user may do.")]) -> None:
    """Give a user another role."""
    _users().set_role(name, role)


@app.command()
def token(name: Name, label: Annotated[str, Option(help="What the token is for.")] = "command line") -> None:
    """Print a new API token for a user."""
    from harmonizer.accounts.credentials import Credentials

    users = _users()
    echo(Credentials(users.database).new_token(users.named(name), label).secret)


def _users() -> Users:
    from harmonizer.accounts.users import Users
    from harmonizer.database import connect
    from harmonizer.settings import load_settings

    return Users(connect(load_settings().database_url))


def _password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(prompt("Password", hide_input=True, confirmation_prompt=True))
