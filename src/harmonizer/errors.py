"""The errors that a user can mend. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class HarmonizerError(ValueError):
    """Work cannot continue. The command line exits with 2; the API answers 4xx."""


class UnreadableInput(HarmonizerError):
    """A file holds no table that can be read."""


class NotFound(HarmonizerError):
    """A job, file, sheet, column, interface or slot does not exist."""


class Rejected(HarmonizerError):
    """The gate refused a decision."""


class Conflict(HarmonizerError):
    """The request clashes with what someone else did, or with the job's state."""


class Unavailable(HarmonizerError):
    """The disk is full, or the database is away. The same request can work later."""


class NotLoggedIn(HarmonizerError):
    """The password, session or token is missing, wrong or revoked."""


class Forbidden(HarmonizerError):
    """The user's role does not allow this."""


class TooLarge(UnreadableInput):
    """An input is past one of the limits."""


class TooMany(HarmonizerError):
    """Too many logins have failed, or too many jobs are waiting. The same request can work later."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about an unknown name, or nothing.

    >>> did_you_mean("dept", ["depth", "elev"])
    " Did you mean 'depth'?"
    """
    by_folded = {candidate.casefold(): candidate for candidate in known}
    close = get_close_matches(name.casefold(), by_folded, n=3)
    return f" Did you mean {' or '.join(repr(by_folded[match]) for match in close)}?" if close else ""
