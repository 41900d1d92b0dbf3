"""The companion dataset: the columns that the archive does not take, in ESS-DIVE's reporting formats."""

import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harmonizer.ledger.accessions import accessions_of
from harmonizer.ledger.state import State
from harmonizer.recipe.problems import as_written
from harmonizer.recipe.reshape.keys import holds_dates
from harmonizer.recipe.steps import Describe
from harmonizer.report.data_files import UNSTORED, csv_line, left_over
from harmonizer.tables import Column
from harmonizer.values import format_number, infer_decimal_mark, parse_number, parse_unit, split_header
from harmonizer.values.dates import parse_date, possible_orders
from harmonizer.values.missing import is_missing, is_plainly_missing
from harmonizer.values.unreadable import Unreadable

DATA, DICTIONARY, FILES = "samples.csv", "dd.csv", "flmd.csv"
NO_NUMBER, NO_TEXT = "-9999", "N/A"
CSV_FORMAT = "ESS-DIVE CSV v1"


@dataclass(frozen=True)
class Field:
    """A column of the dataset, with its line of the dictionary."""

    header: str
    texts: Sequence[str]
    """Blank for no value."""
    definition: str
    unit: str = ""
    data_type: str = "text"

    @property
    def missing(self) -> str:
        return NO_NUMBER if self.data_type == "numeric" else NO_TEXT


def companion_columns(state: State) -> list[Column]:
    """The columns that have values which go nowhere else, whether or not they are to be published."""
    names = {
        each.name
        for columns in left_over(state, (*UNSTORED, "detection-limit")).values()
        for each in columns
        if any(each.values)
    }
    return [column for column in state.table.columns if column.name in names]


def description_of(column: Column, state: State) -> Describe:
    """What a curator has said of a column, or else what its files say. Without a header, it is kept back."""
    bracketed = re.findall(r"[(\[]([^()\[\]]+)[)\]]$", column.name)
    in_header = (parse_unit(column.name) if "/" in column.name else None) or split_header(column.name)[1]
    stated = Describe(
        column=column.name,
        definition=column.definition,
        unit=column.unit or in_header or next(filter(None, map(parse_unit, bracketed)), ""),
        publish=not re.fullmatch(r"column [A-Z]+", column.name),
    )
    decision = state.standing.on(min(stated.claims()))
    return decision.action if decision and isinstance(decision.action, Describe) else stated


def why_no_companion(state: State) -> str | None:
    is_empty = not any(description_of(each, state).publish for each in companion_columns(state))
    return "No column is left over to publish." if is_empty else None


def write_companion(state: State, path: Path) -> None:
    fields = _fields(state)
    names = column_names(each.header for each in fields)
    data = [names, *zip(*([text or each.missing for text in each.texts] for each in fields), strict=True)]
    dictionary = [
        (
            "column_or_row_name",
            "unit",
            "definition",
            "column_or_row_long_name",
            "data_type",
            "missing_value_code",
        ),
        *(
            (name, each.unit or NO_TEXT, each.definition, each.header, each.data_type, each.missing)
            for name, each in zip(names, fields, strict=True)
        ),
    ]
    about = {
        DATA: "What was recorded about each sample besides the metadata that was submitted, by sample name.",
        DICTIONARY: f"The data dictionary of {DATA}.",
        FILES: "The file-level metadata of this dataset.",
    }
    files = [
        (
            "file_name",
            "file_description",
            "standard",
            "data_orientation",
            "header_rows",
            "column_or_row_name_position",
        ),
        *(
            (name, text, CSV_FORMAT if name == DATA else "ESS-DIVE FLMD v1", "horizontal", "1", "1")
            for name, text in about.items()
        ),
    ]
    with zipfile.ZipFile(path, "w") as archive:
        for name, rows in ((DATA, data), (DICTIONARY, dictionary), (FILES, files)):
            # An entry has a fixed date by default, so the same rows give the same bytes.
            text = "".join(f"{csv_line(row)}\n" for row in rows)
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)


def _fields(state: State) -> list[Field]:
    outputs = state.sample_outputs
    rows = np.concatenate([state.allotment.rows[key] for key in outputs])
    order = np.argsort(rows)
    names = [name for each in outputs.values() for name in each.sample_names(list(range(each.row_count)))]
    kinds = [each.interface.label for each in outputs.values() for _ in range(each.row_count)]
    fields = [
        Field("sample_name", [names[at] for at in order], "The name of the sample, as it was submitted.")
    ]
    if len(outputs) > 1:
        fields.append(
            Field("environment", [kinds[at] for at in order], "The kind of sample, as it was submitted.")
        )
    if known := accessions_of(state):
        numbers = [known[names[at]].biosample if names[at] in known else "" for at in order]
        fields.append(Field("biosample_accession", numbers, "The sample's BioSample accession."))
    described = ((each, description_of(each, state)) for each in companion_columns(state))
    return fields + [field_of(each.take(rows[order]), step) for each, step in described if step.publish]


def field_of(column: Column, step: Describe) -> Field:
    texts = [
        "" if text in column.missing_codes or is_plainly_missing(text) else as_written(text)
        for text in column.values
    ]
    data_type, plain = "text", texts
    if numbers := _as_numbers(texts, column.decimal_mark):
        data_type, plain = "numeric", numbers
    elif holds_dates(column) and (dates := _as_dates(texts)):
        data_type, plain = "date", dates
    files = " and ".join(dict.fromkeys(each.file for each in column.sources if each.file))
    definition = step.definition or f"As recorded under '{column.name}'{f' in {files}' if files else ''}."
    unit = step.unit or ("YYYY-MM-DD" if data_type == "date" else "")
    return Field(column.name, [plain[code] for code in column.codes.tolist()], definition, unit, data_type)


def _as_numbers(texts: Sequence[str], decimal_mark: str) -> list[str] | None:
    """The texts with decimal points, if all are numbers. A label such as `007` is none."""
    mark, found = decimal_mark or infer_decimal_mark(texts), []
    for text in texts:
        number = parse_number(text, mark)
        if re.match(r"0\d", text) or (number is None and text and not is_missing(text)):
            return None
        # The digits stay as they were written, unless they are grouped.
        is_plain = re.fullmatch(rf"-?\d*[{mark or '.'}]?\d+([eE][-+]?\d+)?", text)
        found.append("" if number is None else text.replace(",", ".") if is_plain else format_number(number))
    return found if any(found) else None


def _as_dates(texts: Sequence[str]) -> list[str] | None:
    """The texts as ISO dates, if all are dates whose order is certain."""
    orders = possible_orders(texts) or []
    try:
        return [text and parse_date(text, orders[0] if len(orders) == 1 else None) for text in texts]
    except Unreadable:
        return None


def column_names(headers: Iterable[str]) -> list[str]:
    """Distinct names of only letters, digits and underscores.

    >>> column_names(["Sand (%)", "δ13C", "sand %", "2nd µg/L"])
    ['Sand_percent', 'delta13C', 'sand_percent_2', 'column_2nd_ug_per_L']
    """
    names: dict[str, str] = {}
    for header in headers:
        spelled = header.translate(
            str.maketrans({"%": " percent ", "/": " per ", "µ": "u", "μ": "u", "δ": "delta", "°": " deg"})
        )
        plain = unicodedata.normalize("NFKD", spelled).encode("ascii", "ignore").decode()
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", plain))
        name = stem = stem if stem[:1].isalpha() else f"column_{stem}".rstrip("_")
        number = 1
        while name.casefold() in names:
            number += 1
            name = f"{stem}_{number}"
        names[name.casefold()] = name
    return list(names.values())
