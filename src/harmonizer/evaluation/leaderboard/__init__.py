"""Turn scored runs into tables and a page."""
