"""`/job/<id>`: the curator's workbench. Each tab is a `Panel` over one shared `Session`."""
