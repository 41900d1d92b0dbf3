"""Views of a job: its summary, findings, sidecars, report and data files."""
