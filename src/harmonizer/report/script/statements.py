"""One step as pandas. Text from a file or a person enters the script only as a literal or a comment."""

import csv
import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

import numpy as np

from harmonizer.coded import picked, unusual
from harmonizer.ledger.state import State
from harmonizer.recipe import steps
from harmonizer.recipe.reshape import Applied
from harmonizer.recipe.reshape.coding import combinations
from harmonizer.recipe.reshape.columns import plain_decimals, short_name
from harmonizer.recipe.reshape.rows import no_reading, withholding
from harmonizer.recipe.reshape.spans import rows_in_span, runs, withheld_rows
from harmonizer.recipe.reshape.timestamps import clock_of
from harmonizer.tables import Table
from harmonizer.tables.decoding import MIXED, to_text
from harmonizer.tables.netcdf import is_netcdf
from harmonizer.values.bulk import floats
from harmonizer.values.zones import NAMED_ZONES
from harmonizer.wording import printable

WIDTH = 100


def comment(text: str) -> str:
    return textwrap.fill(printable(text), WIDTH, initial_indent="# ", subsequent_indent="# ", max_lines=6)


def literal(value: object) -> str:
    """
    >>> print(literal({'5" pot': (1.5, None)}))
    {"5\\" pot": (1.5, None)}
    """
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if value.isprintable() else ascii(value)
    if isinstance(value, Mapping):
        return _enclosed("{", [f"{literal(key)}: {literal(each)}" for key, each in value.items()], "}")
    if isinstance(value, tuple):
        return _enclosed("(", list(map(literal, value)), ",)" if len(value) == 1 else ")").replace(
            ",\n,)", ",\n)"
        )
    return _enclosed("[", list(map(literal, value)), "]") if isinstance(value, list) else repr(value)


def _enclosed(opening: str, items: list[str], closing: str) -> str:
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= WIDTH - 12 and "\n" not in line:
        return line
    return f"{opening}\n" + "".join(textwrap.indent(f"{item},\n", "    ") for item in items) + closing


def call(function: str, *code: str, **values: object) -> str:
    return _enclosed(
        f"{function}(", [*code, *(f"{name}={literal(each)}" for name, each in values.items())], ")"
    )


def reading(state: State, name: str) -> Iterator[str]:
    table = state.shaped.sources[name]
    path = f"folder / {literal(table.file)}"
    if is_netcdf(state.given.files[table.file]):
        yield call("cells = read_netcdf", path)
    elif table.sheet:
        yield call("cells = read_sheet", path, sheet=table.sheet)
    else:
        encoding, delimiter = _dialect(
            table, state.given.files[table.file], state.given.encodings.get(table.file, "utf-8")
        )
        yield call("cells = read_text", path, encoding=encoding, delimiter=delimiter)
    lines = table.columns[0].lines
    breaks = np.flatnonzero(np.diff(lines) != 1)
    runs = list(zip(lines[np.r_[0, breaks + 1]].tolist(), lines[np.r_[breaks, -1]].tolist(), strict=True))
    needed = _needed(state, name)
    columns = {
        each.name: each.sources[0].position for each in table.columns if needed is None or each.name in needed
    }
    yield call("table = select", "cells.T" if table.transposed else "cells", rows=runs, columns=columns)
    for column in table.columns:
        if column.decimal_mark == "," and column.name in _numeric(state, name):
            pairs = zip(column.values, plain_decimals(column), strict=True)
            grouped = {text: plain for text, plain in pairs if plain != text.replace(",", ".")}
            texts = _column(column.name) + (f".replace({literal(grouped)})" if grouped else "")
            yield f'{_column(column.name)} = {texts}.str.replace(",", ".")'


def _needed(state: State, name: str) -> set[str] | None:
    """The columns of a table that the script must load.

    None for all, as when they are renamed or all kept.
    """
    chain = [each.step for each in state.shaped.chains[name]]
    if any(isinstance(step, steps.BorrowHeader) for step in chain) or not any(
        isinstance(step, steps.Unpivot) for step in chain
    ):
        return None
    keys = {step.on or "" for step in chain if isinstance(step, steps.Join)}
    return keys | {column for step in chain if isinstance(step, steps.Rework) for column in step.reads()}


def _numeric(state: State, name: str) -> set[str]:
    chain = [each.step for each in state.shaped.chains[name]]
    scaled = {step.column for step in chain if isinstance(step, steps.Scale)}
    return scaled | {each for step in chain if isinstance(step, steps.Unpivot) for each in step.columns}


def _dialect(table: Table, path: Path, codec: str) -> tuple[str, str | None]:
    """The encoding and delimiter under which the file's first row of data has the table's cells."""
    with path.open("rb") as stream:
        head = stream.read(1_000_000)
    head = head[: head.rfind(b"\n") + 1] if len(head) == 1_000_000 and b"\0" not in head else head
    text = to_text(head, codec).removeprefix("\ufeff")
    encoding = next(
        (
            each
            for each in ("utf-8-sig", codec.removeprefix(MIXED))
            if head.decode(each, "replace").split() == text.split()
        ),
        "utf-8-sig",
    )
    cells = [(cell, each.text(0)) for each in table.columns if (cell := each.cell(0))]

    def matches(delimiter: str | None) -> int:
        lines = text.splitlines()
        rows = (
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            if delimiter
            else map(str.split, lines)
        )
        grid = dict(enumerate(islice(rows, max(cell.row for cell, _ in cells)), start=1))
        return sum(
            [each.strip() for each in grid.get(cell.row, [])[cell.column - 1 : cell.column]] == [wanted]
            for cell, wanted in cells
        )

    return encoding, max((",", "\t", ";", "|", None), key=matches)


def _column(name: str) -> str:
    return f"table[{literal(name)}]"


def can_write(step: steps.AnyStep) -> bool:
    """False for the steps and options that are meant for tables of samples."""
    if isinstance(step, steps.Join):
        return not (step.also_on or step.loose or step.pairs or step.only or step.pick != "only")
    is_for_samples = isinstance(
        step, steps.Allotting | steps.FillDown | steps.Qualify | steps.Results | steps.Split
    )
    return not is_for_samples and not (isinstance(step, steps.Stack) and step.renamed)


def statements(applied: Applied, state: State, functions: Mapping[str, str]) -> list[str]:
    step = applied.step
    described = step.model_copy(update={"table": None}) if isinstance(step, steps.Rework) else step
    return [
        "",
        comment(f"{described.describe()}."),
        _for_tables(applied, state, functions) or _for_columns(applied),
    ]


def _for_tables(applied: Applied, state: State, functions: Mapping[str, str]) -> str | None:
    step, before, after = applied.step, applied.before, applied.after
    match step:
        case steps.BorrowHeader():
            return f"table.columns = {literal(list(after.by_name))}"
        case steps.Join():
            suffix = f" ({state.shaped.sources[step.table].name})"
            names = {
                each.name.removesuffix(suffix): each.name for each in after.columns[len(before.columns) :]
            }
            other = f"{functions[step.table]}(folder)"
            return call("table = join", "table", other, on=step.on, other_on=step.other_on, names=names)
        case steps.Filter():
            test = f"{'' if step.keep else '~'}{_column(step.column)}.isin({literal(list(step.values))})"
            return f"table = table[{test}].reset_index(drop=True)"
        case steps.Span():
            if not (out := withheld_rows(step, before)).any() and step.digest:
                return "# A span of time that no longer means the readings it did withholds nothing."
            if not np.array_equal(out, rows_in_span(step, before)):
                found = literal(list(runs(np.flatnonzero(out).astype(np.int32))))
                return (
                    f"table = table.drop([at for first, last in {found} for at in range(first, last + 1)])"
                    ".reset_index(drop=True)"
                )
            tests = [f"{_column(step.time)}.between({literal(step.start)}, {literal(step.end)})"]
            tests += [f"({_column(name)} == {literal(text)})" for name, text in step.where]
            return f"table = table[~({' & '.join(tests)})].reset_index(drop=True)"
        case steps.Distinct():
            return call("table = table.drop_duplicates", subset=list(step.columns), ignore_index=True)
        case steps.Unpivot():
            missing = {
                text
                for column in map(before.column, step.columns)
                for text in picked(plain_decimals(column), np.flatnonzero(no_reading(column, step.sentinels)))
            }
            flags = [
                (each.column, each.of, withholding(each, before.column(each.column))) for each in step.flags
            ]
            return call(
                "table = unpivot",
                "table",
                columns=list(step.columns),
                keep=list(step.keep),
                names=step.names_into,
                values=step.values_into,
                missing=sorted(missing | {""}),
                **{"flags": flags} if flags else {},
            )
        case steps.Pivot():
            return call("table = pivot", "table", by=list(step.by), names=step.names, values=step.values)
        case steps.Lookup():
            rows = {row[0]: list(row[1:]) for row in step.rows}
            return call("table = look_up", "table", column=step.column, into=list(step.into), rows=rows)
    return None


def _for_columns(applied: Applied) -> str:
    step, before = applied.step, applied.before
    assert isinstance(step, steps.Rework)
    into = ", ".join(map(_column, step.makes()))
    match step:
        case steps.Constant():
            return f"{into} = {literal(step.value)}"
        case steps.Capture():
            texts = (
                _column(step.column)
                if step.column
                else f"pd.Series({literal(short_name(before))}, table.index)"
            )
            return f'{into} = {texts}.str.extract({literal(step.pattern)}).iloc[:, 0].fillna("")'
        case steps.Combine() if len(step.columns) == 1:
            return f"{into} = {_column(step.columns[0])}"
        case steps.Combine():
            return call(f"{into} = combine", "table", columns=list(step.columns), separator=step.separator)
        case steps.Scale():
            by = _column(step.by) if step.by else '""'
            return call(f"{into} = scale", _column(step.column), by, **_conversions(step, applied.after))
        case steps.Midpoint():
            metres = {each[:-1]: each[-1] for each in _distinct(applied.after, *step.columns, step.into)}
            return call(f"{into} = middle", "table", columns=list(step.columns), metres=metres)
        case steps.Timestamp():
            return call(f"{into} = timestamp", "table", columns=list(step.columns), **_times(step, before))
        case steps.Number():
            return call(
                f"{into} = number",
                "table",
                by=list(step.by),
                label=step.label,
                once_per=list(step.once_per),
                apart=list(step.apart or ()),
            )
    assert isinstance(step, steps.Spacing)
    return call(f"{into} = spacing", "table", time=step.time, by=list(step.by), is_series=step.is_series)


def _distinct(table: Table, *columns: str) -> list[tuple[str, ...]]:
    return combinations(list(map(table.column, columns)))[0]


def _conversions(step: steps.Scale, after: Table) -> dict[str, object]:
    """The arguments of `helpers.scale`, with what the engine made of each text that is no plain number."""
    column = after.column(step.column)
    texts, irregular = plain_decimals(column), defaultdict[str, dict[str, str]](dict)
    places, suspects = unusual(texts)
    rows = np.flatnonzero(np.isin(column.codes, np.array(places, np.int32)[np.isnan(floats(suspects))]))
    for row in rows.tolist():
        if text := texts[column.codes[row]]:
            irregular[after.column(step.by).text(row) if step.by else ""][text] = after.column(
                step.into
            ).text(row)
    found = {"cases": step.conversions, "irregular": irregular}
    return {name: value for name, value in found.items() if value or name == "cases"}


def _times(step: steps.Timestamp, before: Table) -> dict[str, object]:
    """The arguments of `helpers.timestamp`, with the time of each text that only the general parser reads."""
    clock = clock_of(step, before)
    # pandas spells a workbook's dates and times in its own way.
    typed = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d 00:00:00 %H:%M:%S"] if before.sheet else []
    optional = {
        "hours": NAMED_ZONES if any("%z" in each for each in step.formats) else {},
        "zones": step.zone_by and (step.zone_by, dict(step.zones)),
        "irregular": {
            clock.written[at]: f"{clock.times[at]}{'Z' * int(clock.is_utc[at])}" for at in clock.irregular
        },
    }
    formats = list(dict.fromkeys([*step.formats, *typed]))
    stated: dict[str, object] = {"formats": formats, "zone": step.zone, "series": list(step.series)}
    return stated | {name: value for name, value in optional.items() if value}
