"""Harmonizer: messy environmental spreadsheets in, valid archive data and a curation report out."""

__version__ = "0.1.0"
