"""The names of the columns in formats that have no header."""

import re

from harmonizer.tables import Table

_ISMN_FILE = re.compile(r"(?i)_([a-z-]+)_-?\d+\.\d+_-?\d+\.\d+_")
_ISMN_SENSOR = re.compile(rf"{_ISMN_FILE.pattern}(.+)_\d{{8}}_\d{{8}}\.stm$")
_ISMN_VARIABLES = {
    **dict.fromkeys(("sm", "soil-moisture"), "volumetric soil moisture (m3/m3)"),
    **dict.fromkeys(("ts", "soil-temperature"), "soil temperature (°C)"),
    **dict.fromkeys(("su", "soil-suction"), "soil suction (kPa)"),
}
_ISMN_FLAGS = ("ISMN flag", "provider's mark")
_ISMN_STATION = (
    *("date (UTC)", "time (UTC)", "day of entry", "clock of entry"),
    *("experiment", "network", "station", "latitude", "longitude", "elevation (m)"),
)
_TMS = (
    "soil temperature 6 cm (°C)",
    "air temperature at the surface (°C)",
    "air temperature (°C)",
    "TMS volumetric moisture 0-15 cm raw count",
)
_NUMBER = r"-?[\d.,]+"
_TMS_TIME = r"[\d.]{8,10}( \d\d?:\d\d(:\d\d)?)?"


def sensor_of(table: Table) -> str | None:
    """The sensor that an ISMN file is named after."""
    return found[2] if (found := _ISMN_SENSOR.search(table.file)) else None


def known_header(table: Table) -> tuple[str, tuple[str, ...]] | None:
    """The name of the table's format, and its headers."""
    # Any one row may have a gap, and a spreadsheet may have added `.0` to whole numbers.
    rows = [
        ";".join(each.text(at).removesuffix(".0") for each in table.columns)
        for at in range(min(table.row_count, 5))
    ]
    variable = _ISMN_FILE.search(table.file)
    reading = _ISMN_VARIABLES.get(variable[1].lower(), "other variable") if variable else "value"
    moment = r"\d{4}/\d\d/\d\d;\d\d:\d\d;"
    formats = {
        rf"{moment}{_NUMBER};[CDGMU][\dCD,]*(;.*)?": (
            "ISMN",
            ("date (UTC)", "time (UTC)", reading, *_ISMN_FLAGS),
        ),
        rf"({moment}){{2}}([^;]+;){{3}}({_NUMBER};){{6}}[CDGMU].*": (
            "ISMN",
            (
                *_ISMN_STATION,
                *("depth from (m)", "depth to (m)", reading, *_ISMN_FLAGS),
            ),
        ),
        rf"({moment}){{2}}([^;]+;){{3}}({_NUMBER};){{3}}-;{_NUMBER}(;{_NUMBER};[CDGMU][\dCD,]*){{2}}": (
            "ISMN",
            (
                *_ISMN_STATION,
                *("dash", "depth (m)", _ISMN_VARIABLES["ts"], "soil temperature ISMN flag"),
                *(_ISMN_VARIABLES["sm"], "volumetric soil moisture ISMN flag"),
            ),
        ),
        rf"\d+;{_TMS_TIME};-?\d+;({_NUMBER};){{3}}\d{{3,4}};\d+;\d+": (
            "TOMST",
            ("record", "time (UTC)", "quarters of an hour to local", *_TMS, "shake", "error flag"),
        ),
        rf"\d+;[^;]+\.csv;[^;]+;{_TMS_TIME};({_NUMBER};){{3}}\d{{3,4}};[^;]*;\d+": (
            "JoinTMS",
            (
                "record",
                "file",
                "origin",
                "time (UTC)",
                *_TMS,
                "volumetric moisture 0-15 cm (m3/m3)",
                "error flag",
            ),
        ),
    }
    for pattern, (name, headers) in formats.items():
        if any(re.fullmatch(pattern, row) for row in rows):
            more = (f"column {at + 1}" for at in range(len(headers), len(table.columns)))
            return name, (*headers[: len(table.columns)], *more)
    return None
