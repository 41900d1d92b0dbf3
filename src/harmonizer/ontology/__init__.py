"""One offline index of ontology terms, and the releases that fill it."""

from harmonizer.ontology.index import TermIndex
from harmonizer.ontology.install import add_release, fetch_release
from harmonizer.ontology.model import Branch, Match, Resolution, Term
from harmonizer.ontology.releases import DOWNLOADS, Release, list_releases

__all__ = [
    "DOWNLOADS",
    "Branch",
    "Match",
    "Release",
    "Resolution",
    "Term",
    "TermIndex",
    "add_release",
    "fetch_release",
    "list_releases",
]
