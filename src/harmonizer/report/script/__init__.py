"""`transform.py`: a stand-alone pandas script that makes the same table as the job."""

from harmonizer.report.script.render import render_script

__all__ = ["render_script"]
