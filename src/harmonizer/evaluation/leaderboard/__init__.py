"""From scored runs to tables and a page."""
