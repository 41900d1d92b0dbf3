"""The client of the ESS-DIVE archive. Import `harmonizer.essdive.client` only when a package is wanted."""

from harmonizer.essdive.identifiers import looks_like_identifier, parse_identifier, parse_identifiers
from harmonizer.essdive.package import PACKAGE_FILE, Package, PackageFile, Place, parse_package

__all__ = [
    "PACKAGE_FILE",
    "Package",
    "PackageFile",
    "Place",
    "looks_like_identifier",
    "parse_identifier",
    "parse_identifiers",
    "parse_package",
]
