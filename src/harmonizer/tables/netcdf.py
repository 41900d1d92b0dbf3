"""Read a NetCDF file of series as delimited text."""

import subprocess
import sys
from pathlib import Path

from harmonizer.errors import UnreadableInput


def is_netcdf(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) in (b"CDF\x01", b"CDF\x02", b"CDF\x05", b"\x89HDF")


def netcdf_text(data: bytes, name: str) -> str:
    command = [sys.executable, "-P", str(Path(__file__).with_name("netcdf_process.py"))]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=True, timeout=30 + len(data) / 1e5
        )
    except subprocess.SubprocessError as error:
        raise UnreadableInput(
            f"{name} is damaged or too large, or is no NetCDF file with a time by the CF conventions. "
            "Save the table as CSV."
        ) from error
    return done.stdout.decode()
