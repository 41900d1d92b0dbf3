"""Who is asking. Every page and API route gets its `Desk` here."""

from urllib.parse import unquote

from fastapi import Request

from harmonizer.web.service.desk import Desk
from harmonizer.web.service.installation import Installation
from harmonizer.wording import printable

NAME_COOKIE = "harmonizer_name"
NAME_HEADER = "X-Harmonizer-Name"
NAME_LENGTH = 80


def desk_for(request: Request, installation: Installation) -> Desk:
    """There is no login: the name is whatever the person says, and only labels their decisions."""
    return Desk(
        installation, clean_name(request.headers.get(NAME_HEADER) or request.cookies.get(NAME_COOKIE))
    )


def clean_name(name: str | None) -> str:
    return printable(unquote(name or "")).strip()[:NAME_LENGTH]
