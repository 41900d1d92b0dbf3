"""What a laboratory's flag makes of a result."""

import re
from dataclasses import replace

from harmonizer.recipe.problems import Unread
from harmonizer.recipe.steps import Qualify
from harmonizer.tables import Column, Table
from harmonizer.values import format_number, is_missing, parse_number, split_header
from harmonizer.values.unreadable import Unreadable

_FLAGS = {
    "<": r"<=?|≤|u|uj|n\.?d\.?|b\.?d\.?l?\.?|<? ?(lo[dq]|m?dl|[mp]?[rq]l)|lt|(not|non)[ -]?detect.*|below .*"
    r"|.*less than.*",
    ">": r">=?|≥|gt|above .*|.*greater than.*",
    "": r"=|ok|good|valid|accepted|final|pass(ed)?|detect(ed)?|none|0",
}
"""What laboratories write beside a result that is a limit, or a plain measurement."""

_REJECTED = re.compile(
    r"(?i)r|[34]|(reject|suspect|invalid|fail|contaminat|questionable|doubtful|bad|poor).*"
)
"""3 and 4 mark doubtful and bad values in WOCE, Argo, SeaDataNet and QARTOD alike."""


def qualify(step: Qualify, table: Table) -> Table:
    changed = {values: _qualified(table.column(values), table.column(flags)) for values, flags in step.pairs}
    return replace(table, columns=tuple(changed.get(each.name, each) for each in table.columns))


def _qualified(column: Column, flags: Column) -> Column:
    """Other flags, such as J for an estimate, leave a result as it is."""
    telling = {flag for flag in flags.values if _sign(flag) or _REJECTED.fullmatch(flag)}
    if not telling:
        return column
    unit, cells = (
        column.unit or split_header(column.name)[1] or "",
        zip(column.texts(), flags.texts(), strict=True),
    )
    read = Column.from_texts(
        "",
        (flagged(text, flag, unit, column.decimal_mark) if flag in telling else text for text, flag in cells),
    )
    return replace(column, values=read.values, codes=read.codes)


def _sign(flag: str) -> str | None:
    return next((sign for sign, each in _FLAGS.items() if re.fullmatch(each, flag, re.IGNORECASE)), None)


def flagged(text: str, flag: str, unit: str = "", decimal_mark: str = "") -> str:
    """
    >>> flagged("0.05", "U"), flagged("0.05", "="), flagged("0.05", "R").problem.code
    ('<0.05', '0.05', 'flagged')
    """
    sign = _sign(flag)
    if is_missing(text) or text.startswith(("<", ">")) or isinstance(text, Unread):
        return text
    if sign is not None or is_missing(flag):
        return (sign or "") + text
    message = f"The laboratory flags {text!r} as {flag!r}."
    number = parse_number(text, decimal_mark or None)
    likely = (
        {} if number is None else {f"{format_number(number)} {unit}".strip(): "As the laboratory gives it."}
    )
    return Unread(
        text, flag, Unreadable("flagged", message, "Give the value with its unit, or leave it out.", likely)
    )
