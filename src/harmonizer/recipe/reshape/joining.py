"""Adding the columns of one table to the rows of another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.recipe.reshape.keys import Key, Matches, key_text, match_keys
from harmonizer.recipe.reshape.repeats import merged_rows
from harmonizer.recipe.steps import Join
from harmonizer.tables import Column, Indices, Note, Table
from harmonizer.values import is_missing
from harmonizer.wording import quoted

SHOWN = 10


@dataclass(frozen=True, eq=False)
class Joining:
    """How the keys of a join came out."""

    matches: Matches
    taken: list[list[int]]
    """For each key, the rows that it takes its values from. None, if they disagree."""
    note: Note | None
    """About what is left over, if a person should look at that."""

    @property
    def unmatched(self) -> list[Key]:
        """The keys that take nothing. A blank one is not among them."""
        pairs = zip(self.matches.keys, self.taken, strict=True)
        return [key for key, rows in pairs if not rows and not all(map(is_missing, key))]

    @property
    def repeated(self) -> list[Key]:
        """The keys that have several rows, which disagree."""
        keys = zip(self.matches.keys, self.matches.found, self.taken, strict=True)
        return [key for key, found, taken in keys if found and not taken]


def join(table: Table, other: Table, step: Join) -> Table:
    """Add the columns of `other` to the table, by key or else by position."""
    wanted = _wanted(other, step)
    notes: tuple[Note, ...] = ()
    if not step.key_pairs:
        rows = _rows_by_position(table, other)
        brought = [each.take(rows) for each in wanted]
    else:
        found = joining(table, other, step)
        notes = (found.note,) if found.note else ()
        if step.pick == "mean":
            brought = [merged_rows(each, found.taken, mean=True).take(found.matches.codes) for each in wanted]
        else:
            rows = np.array([*(each[0] if each else -1 for each in found.taken), -1], np.int32)[
                found.matches.codes
            ]
            brought = [each.take(rows) for each in wanted]
    # A key that is only near the sample's own is worth keeping, but must not pass for it.
    near = step.key_pairs[-1][1] if step.pick == "nearest" else None
    brought = [
        replace(each, name=f"Nearest {each.name}", is_aside=True) if each.name == near else each
        for each in brought
    ]
    columns = tuple(
        replace(column, name=f"{column.name} ({other.name})") if column.name in table.by_name else column
        for column in brought
        if step.bring or column.name not in table.by_name or not _repeats(column, table.by_name[column.name])
    )
    return replace(
        table,
        columns=table.columns + columns,
        preamble=table.preamble + other.preamble,
        notes=table.notes + other.notes + notes,
        joined=table.joined + tuple(each.name for each in columns),
    )


@remembered
def joining(table: Table, other: Table, step: Join) -> Joining:
    """Match the keys. One whose rows in `other` disagree takes none, since any choice could be wrong."""
    matches, wanted = match_keys(table, other, step), _wanted(other, step)
    if not any(matches.found) and not step.also_on:
        raise Rejected(f"No value of {step.on!r} is in {step.other_on!r} of {other.name}. Choose others.")

    def agree(rows: Sequence[int]) -> bool:
        may_repeat = step.bring or step.loose or step.also_on
        return bool(may_repeat) and all(len(set(each.codes[rows].tolist())) == 1 for each in wanted)

    taken = [
        rows if step.pick == "mean" or len(rows) < 2 else rows[:1] if agree(rows) else []
        for rows in matches.found
    ]
    note = _not_found if step.bring or step.spare_rows else _rows_left_out
    return Joining(matches, taken, note(matches, taken, other, step))


def _wanted(other: Table, step: Join) -> list[Column]:
    keys = [theirs for _, theirs in step.key_pairs][: -1 if step.pick == "nearest" else None]
    return list(map(other.column, step.bring)) or [each for each in other.columns if each.name not in keys]


def _rows_by_position(table: Table, other: Table) -> Indices:
    if table.row_count != other.row_count:
        raise Rejected(
            f"{table.name} has {table.row_count} rows and {other.name} has {other.row_count}, "
            "so they do not line up. Join them on a key."
        )
    return np.arange(table.row_count, dtype=np.int32)


def _repeats(column: Column, original: Column) -> bool:
    return all(text in ("", known) for text, known in zip(column.texts(), original.texts(), strict=True))


def _not_found(matches: Matches, taken: list[list[int]], other: Table, step: Join) -> Note | None:
    lacking = [repr(key_text(key)) for key, rows in zip(matches.keys, taken, strict=True) if not rows]
    shown = ", ".join(lacking[:SHOWN]) + (", ..." if lacking[SHOWN:] else "")
    keys = quoted((ours for ours, _ in step.key_pairs), " and ")
    fault = "two that are equally near" if step.pick == "nearest" else "rows that disagree"
    message = f"{other.name} has no row, or {fault}, for these values of {keys}: {shown}."
    return Note("not-looked-up", message, uncertain=True) if lacking else None


def _rows_left_out(matches: Matches, taken: list[list[int]], other: Table, step: Join) -> Note | None:
    used = {row for found, rows in zip(matches.found, taken, strict=True) if rows for row in found}
    rows, lines = (
        [row for row in range(other.row_count) if row not in used],
        other.column(step.key_pairs[0][1]).lines,
    )
    shown = ", ".join(f"{key_text(matches.other_keys[row])!r} (line {lines[row]})" for row in rows[:SHOWN])
    keys = quoted((theirs for _, theirs in step.key_pairs), " and ")
    message = (
        f"{len(rows)} of the rows of {other.name} were left out, because their {keys} matches no "
        f"sample or is repeated: {shown}{', ...' if rows[SHOWN:] else ''}."
    )
    return Note("rows-not-joined", message, uncertain=True) if rows else None
