"""Run as a script: reads a NetCDF file on standard input, and writes it as a table on standard output.

A damaged file can make the library abort, which must not take the server with it. `transform.py` gets a copy
of the function, so it imports what it needs itself.
"""

import csv
import io
import sys
from contextlib import suppress
from typing import Any


def netcdf_rows(data: bytes) -> list[list[str]]:
    """The variables over time, by the CF conventions: attributes, a header, and a row for each point."""
    import netCDF4
    import numpy as np

    def said(variable: Any, attribute: str) -> str:
        return " ".join(str(getattr(variable, attribute, "")).split())

    def texts_of(variable: Any) -> np.ndarray:
        values = variable[...]
        if values.dtype == "S1" if hasattr(values, "dtype") else False:
            return np.asarray(netCDF4.chartostring(values))
        values, units = np.ma.asarray(values), said(variable, "units")
        if " since " in units:
            calendar = said(variable, "calendar") or "standard"
            # Half a second is added, since times in days fall just short of theirs.
            moments = netCDF4.num2date(values.filled(0).ravel(), units, calendar, False, True)
            late = np.array(moments, "datetime64[ms]") + np.timedelta64(500, "ms")
            texts = np.datetime_as_string(late, "s", "UTC").reshape(values.shape)
        else:
            texts = values.data.astype(str)
        codes = np.atleast_1d(getattr(variable, "flag_values", [])).astype(str).tolist()
        meanings = dict(zip(codes, said(variable, "flag_meanings").split(), strict=False))
        texts = np.vectorize(lambda text: meanings.get(text, text), [object])(texts) if meanings else texts
        return np.where(np.ma.getmaskarray(values), "", texts)

    with netCDF4.Dataset("memory", memory=data) as file:
        variables = file.variables
        axes = {name: each.dimensions[: each.ndim - (each.dtype == "S1")] for name, each in variables.items()}
        bounds = {said(each, "bounds") for each in variables.values()}
        clock = next(
            name for name in variables if " since " in said(variables[name], "units") and name not in bounds
        )
        timed = (each for name, each in axes.items() if name not in bounds and set(each) >= set(axes[clock]))
        widest = max(timed, key=len)
        shape = [len(file.dimensions[each]) for each in widest]
        flagged = {
            each: name for name in variables for each in said(variables[name], "ancillary_variables").split()
        }
        columns = {}
        for name, variable in variables.items():
            if name in bounds or not set(axes[name]) <= set(widest):
                continue
            texts = texts_of(variable).transpose(np.argsort([widest.index(each) for each in axes[name]]))
            texts = texts.reshape(
                [size if each in axes[name] else 1 for each, size in zip(widest, shape, strict=True)]
            )
            meaning = said(variable, "standard_name").replace("_", " ") or said(variable, "long_name")
            is_plain = (
                said(variable, "axis") or name == clock or meaning in ("latitude", "longitude", "depth")
            )
            units = "" if name == clock else said(variable, "units")
            header = (meaning or name) if is_plain else f"{name} {meaning}".strip()
            header = "site" if said(variable, "cf_role") == "timeseries_id" else header
            is_flag = name in flagged and hasattr(variable, "flag_meanings")
            header = f"{flagged[name]} flag" if is_flag else header + f" ({units})" * bool(units)
            columns[header if header not in columns else name] = (
                np.broadcast_to(texts, shape).ravel().tolist()
            )
        lines = [[f"# {name}: {said(file, name)[:300]}"] for name in file.ncattrs()]
        return [*lines, list(columns), *map(list, zip(*columns.values(), strict=True))]


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Not every system has such limits.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows(netcdf_rows(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(out.getvalue().encode())
