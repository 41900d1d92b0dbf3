"""The ledger's entries in batches: one for each click, however many steps that took."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.entries import Entry, describe_entry, not_undone, structural
from harmonizer.ledger.state import State
from harmonizer.report.sidecars import decision_records

Record = dict[str, Any]


def batch_starts(entries: Sequence[Entry]) -> dict[int, int]:
    """Map each entry to the first of its batch: consecutive entries by one curator with the same evidence."""

    def reason(entry: Entry) -> object:
        decision = entry.decision
        if decision and decision.author == "curator" and decision.evidence:
            return entry.actor, decision.evidence[0]
        return entry.number

    starts = {}
    for _, run in groupby(entries, reason):
        numbers = [entry.number for entry in run]
        starts.update(dict.fromkeys(numbers, numbers[0]))
    return starts


def batch_of(entries: Sequence[Entry], number: int) -> list[Entry]:
    """The entries to undo with this one."""
    starts = batch_starts(entries)
    if number not in starts:
        raise NotFound(f"The ledger has no entry {number}.")
    asked = entries[number - 1]
    if asked.rejection:
        raise Rejected(f"There is nothing to undo, as this was rejected: {describe_entry(entries, number)}.")
    live = (each for each in not_undone(entries) if starts[each.number] == starts[number])
    return [each for each in live if not each.rejection] or [asked]


def own_changes(entries: Sequence[Entry], actor: str, archive: str) -> list[int]:
    """The first entry of each change that a curator made under an archive and can undo, oldest first."""
    starts, found = batch_starts(entries), dict[int, int]()
    for each in not_undone(entries):
        is_own = (each.actor, each.archive) == (actor, archive)
        if is_own and each.decision and each.decision.author == "curator" and not each.rejection:
            found.setdefault(starts[each.number], each.number)
    return list(found.values())


def history(state: State) -> list[Record]:
    """The job's decision records, oldest first. Those with the same `batch` are undone together."""
    starts = batch_starts(state.entries)
    # A job always needs its tables and an interface.
    fixed = {entry.number for entry in structural(state.entries) if entry.scope}
    return [
        record | {"batch": starts[record["number"]], "can_undo": record["number"] not in fixed}
        for record in decision_records(state)
    ]
