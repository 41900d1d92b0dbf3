"""Steps that change what the rows are."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import groups, sorted_runs
from harmonizer.errors import Rejected
from harmonizer.limits import load_limits
from harmonizer.memo import remembered
from harmonizer.recipe.reshape.attaching import concatenate
from harmonizer.recipe.reshape.coding import coded, derived, extended, keys_of
from harmonizer.recipe.reshape.columns import plain_decimals
from harmonizer.recipe.steps import Distinct, Filter, Flag, Pivot, Unpivot
from harmonizer.tables import Column, Indices, Note, Table
from harmonizer.tables.origins import Origins
from harmonizer.values import is_missing
from harmonizer.values.bulk import floats, numbers_of
from harmonizer.wording import counted, listed

MOST_NEW_COLUMNS = 200


def filter_rows(step: Filter, table: Table) -> Table:
    column, listed = table.column(step.column), set(step.values)
    kept = np.array([(text in listed) == step.keep for text in column.values], bool)[column.codes]
    return keeping(np.flatnonzero(kept), table, "filtered", f"{step.describe()}: {{}} dropped.")


def distinct(step: Distinct, table: Table) -> Table:
    _, first_rows = groups(keys_of(coded(list(map(table.column, step.columns)))))
    return keeping(first_rows, table, "repeats-dropped", "Dropped {} that only repeated an earlier one.")


def keeping(rows: NDArray[np.integer], table: Table, code: str, message: str) -> Table:
    if len(rows) == table.row_count:
        return table
    before, _, after = message.rpartition("{}")
    note = Note(code, before + counted(table.row_count - len(rows), "row") + after)
    return extended(table.take(rows.astype(np.int32)), notes=[note])


@remembered
def no_reading(column: Column, sentinels: tuple[float, ...]) -> NDArray[np.bool_]:
    """For each of the column's values, whether it stands for no reading."""
    numbers = numbers_of(column.values, column.decimal_mark)
    absent = np.isin(numbers, [*sentinels, *numbers_of(column.missing_codes)])
    for code in np.flatnonzero(np.isnan(numbers)).tolist():
        absent[code] = is_missing(column.values[code]) or column.values[code] in column.missing_codes
    return absent


def unpivot(step: Unpivot, table: Table) -> Table:
    if len(set(step.columns)) < len(step.columns):
        raise Rejected("A column is named twice.")
    parts, rows, limits = [], [], load_limits()
    dropped, flagged = Counter[str](), {each: Counter[str]() for each in step.flags}
    for column in map(table.column, step.columns):
        absent = no_reading(column, step.sentinels)
        dropped.update(
            {column.values[code]: int(column.counts[code]) for code in np.flatnonzero(absent).tolist()}
        )
        kept_rows = ~absent[column.codes]
        for flag, mark, out in flagged_rows(step, table, column):
            flagged[flag][mark] += len(out)
            kept_rows[out] = False
        rows.append(np.flatnonzero(kept_rows).astype(np.int32))
        limits.check_shape(f"{table.name}, unpivoted,", sum(map(len, rows)), len(step.keep) + 2)
        part = column.take(rows[-1])
        parts.append(
            Column(
                step.values_into,
                plain_decimals(part),
                part.codes,
                part.lines,
                part.sources,
                part.source_codes,
            )
        )
    values = concatenate(parts)
    del parts
    filled = [(name, len(own)) for name, own in zip(step.columns, rows, strict=True) if len(own)]
    name_codes = np.repeat(np.arange(len(filled), dtype=np.int32), [count for _, count in filled])
    names = derived(step.names_into, [name for name, _ in filled], name_codes, values)
    all_rows = np.concatenate(rows)
    moved = {
        name: Origins.stacked(
            [each.take(own).under(header) for header, own in zip(step.columns, rows, strict=True)]
        )
        for name, each in table.origins.items()
    }
    repeated = tuple(table.column(name).take(all_rows) for name in step.keep)
    kept = replace(table, columns=repeated, moved=moved, joined=())
    return extended(kept, names, values, notes=[*_dropped(dropped, table), *_flagged(flagged, table)])


def flagged_rows(step: Unpivot, table: Table, column: Column) -> Iterator[tuple[Flag, str, Indices]]:
    """For each text of a flag, the rows of the column's readings that it is the first to withhold."""
    flags = [each for each in step.flags if column.name in each.of]
    if not flags:
        return
    is_left = ~no_reading(column, step.sentinels)[column.codes]
    for flag in flags:
        marks = table.column(flag.column)
        rows = np.flatnonzero(is_left & marks.rows_with(withholding(flag, marks))).astype(np.int32)
        is_left[rows] = False
        codes = marks.codes[rows]
        for code in np.unique(codes).tolist():
            yield flag, marks.values[code], rows[codes == code]


def withholding(flag: Flag, column: Column) -> list[str]:
    """The texts of a column of flags that withhold a reading."""
    others = () if flag.good is None else set(column.values) - {"", *flag.good, *flag.bad}
    return [*flag.bad, *sorted(others)]


def _flagged(flagged: Mapping[Flag, Counter[str]], table: Table) -> Iterator[Note]:
    for flag, counts in flagged.items():
        if counts:
            codes = ", ".join(f"{count:,} of {text!r}" for text, count in counts.most_common(8))
            readings = counted(counts.total(), "reading")
            yield Note("flagged", f"{table.name}: withheld {readings} that {flag.column!r} flags ({codes}).")
        if new := sorted(counts.keys() - set(flag.bad)):
            message = (
                f"{table.name}: the flags {listed(new)} of {flag.column!r} are new, and were taken as bad."
            )
            yield Note("unknown-flag", message, uncertain=True)


def _dropped(counts: Counter[str], table: Table) -> list[Note]:
    codes = ", ".join(
        f"{count:,} of {text!r}" if text else f"{count:,} blank" for text, count in counts.most_common()
    )
    message = f"{table.name}: dropped {counted(counts.total(), 'cell')} with no reading ({codes})."
    return [Note("no-reading", message)] if counts else []


def pivot(step: Pivot, table: Table) -> Table:
    by, names, values = list(map(table.column, step.by)), table.column(step.names), table.column(step.values)
    if "" in names.values:
        raise Rejected(f"{step.names!r} is blank in some rows. Give them a name, or filter them out.")
    if len(names.values) > MOST_NEW_COLUMNS:
        raise Rejected(f"{step.names!r} would give {len(names.values):,} columns. Choose another.")
    keys = keys_of([(_ranks(column.values)[column.codes], len(column.values)) for column in by])
    order, starts = sorted_runs(keys)
    del keys
    new_rows, name_codes = np.cumsum(starts, dtype=np.int32) - 1, names.codes[order]
    first_rows, columns, moved = order[starts], [], dict[str, Origins]()
    load_limits().check_shape(f"{table.name}, pivoted,", len(first_rows), len(by) + len(names.values))
    for code, name in sorted(enumerate(names.values), key=lambda pair: pair[1]):
        chosen = name_codes == code
        rows = np.full(len(first_rows), -1, np.int32)
        rows[new_rows[chosen]] = order[chosen]
        if np.count_nonzero(rows >= 0) < np.count_nonzero(chosen):
            raise Rejected(f"Several {name} values share {', '.join(step.by)}. Number the replicates first.")
        columns.append(replace(values.take(rows), name=name))
        moved |= {f"{earlier} {name}".strip(): each.take(rows) for earlier, each in table.origins.items()}
    # What a join has said about the key still holds of it.
    made = {*step.reads(), *names.values}
    joined = (each for each in table.columns if each.name in table.joined and each.name not in made)
    by += [each for each in joined if np.array_equal(each.codes[order], each.codes[first_rows][new_rows])]
    return extended(
        replace(table, columns=tuple(column.take(first_rows) for column in by), moved=moved), *columns
    )


def _ranks(texts: Sequence[str]) -> NDArray[np.int32]:
    """Each text's rank in sorted order: non-numbers first, as text, then numbers by value."""
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__), np.intp)
    if not all(map(str.endswith, texts, repeat("Z"))):  # Instants are many, and none is a number.
        order = order[np.argsort(np.nan_to_num(floats(texts), nan=-np.inf)[order], kind="stable")]
    ranks = np.empty(len(texts), np.int32)
    ranks[order] = np.arange(len(texts), dtype=np.int32)
    return ranks
