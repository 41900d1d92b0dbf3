"""Parse DOIs, package ids and landing pages."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from harmonizer.errors import HarmonizerError
from harmonizer.wording import listed

ADDRESS = re.compile(
    r"(?:https?://)?(?:(?:dx\.|www\.)?doi\.org/"
    r"|[\w-]+\.ess-dive\.lbl\.gov/(?:catalog/)?#?/?(?:view|datasets|packages)/)(?P<identifier>[^?#]+).*",
    re.IGNORECASE,
)
DOI = re.compile(r"(?:doi:\s*)?(10\.\d{4,9}/[!-~]{1,200})", re.IGNORECASE | re.ASCII)
PACKAGE_ID = re.compile(r"ess[-_]dive[-_]([0-9a-f]{15})[-_](\d{8}T\d{9}(?:\d{3})?)", re.IGNORECASE | re.ASCII)
START = re.compile(r"https?://|doi:|10\.\d{4,9}/|ess[-_]dive[-_][0-9a-f]{6}", re.IGNORECASE)


def parse_identifier(text: str) -> str:
    """Return an identifier as the API takes it. An address is parsed, and never visited.

    >>> parse_identifier("https://data.ess-dive.lbl.gov/view/doi%3A10.15485%2F1234567")
    'doi:10.15485/1234567'
    """
    bare = text.strip().strip("<>\"'").rstrip(".,;/")
    if address := ADDRESS.fullmatch(bare):
        bare = address["identifier"].rstrip("/")
    bare = unquote(bare)
    if doi := DOI.fullmatch(bare):
        return f"doi:{doi[1]}"
    if package := PACKAGE_ID.fullmatch(bare):
        return f"ess-dive-{package[1].lower()}-{package[2].upper()}"
    raise _not_identifiers([text])


def parse_identifiers(texts: Iterable[str]) -> list[str]:
    """Parse identifiers. Each text may be a pasted list of them.

    >>> parse_identifiers(["doi: 10.15485/1, 10.15485/2", "doi.org/10.15485/1"])
    ['doi:10.15485/1', 'doi:10.15485/2']
    """
    joined = re.sub(r"(?i)\bdoi:\s+", "doi:", " ".join(texts))
    found, bad = dict[str, str](), []
    for text in filter(None, re.split(r"[\s,;]+", joined)):
        try:
            found.setdefault((identifier := parse_identifier(text)).upper(), identifier)
        except HarmonizerError:
            bad.append(text)
    if bad:
        raise _not_identifiers(bad)
    return list(found.values())


def _not_identifiers(texts: Sequence[str]) -> HarmonizerError:
    verb = "are not ESS-DIVE identifiers" if texts[1:] else "is not an ESS-DIVE identifier"
    return HarmonizerError(
        f"{listed(texts, 20)} {verb}. Give a DOI such as 10.15485/1234567, "
        "a package id that starts with ess-dive-, or the address of the package's page."
    )


def looks_like_identifier(text: str) -> bool:
    """Whether this was meant as an identifier, even a mistyped one, and not as the name of a file."""
    return bool(START.match(text) or ADDRESS.match(text))
