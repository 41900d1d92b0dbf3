"""What a table of readings takes from the package's other tables: a header, dates, depths or sites."""

import re
from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.headers.cues import says, words
from harmonizer.prepass.series.channels import is_key
from harmonizer.prepass.series.choices import YES_OR_NO
from harmonizer.prepass.series.depths import (
    depth_columns,
)
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.flags import flag_columns
from harmonizer.prepass.series.formats import known_header
from harmonizer.prepass.series.headers import depth_of
from harmonizer.prepass.series.site_names import folded
from harmonizer.prepass.series.sites import site_columns
from harmonizer.prepass.series.time_columns import is_dated, time_sources
from harmonizer.prepass.series.variables import Channel
from harmonizer.recipe.reshape.attaching import with_header
from harmonizer.recipe.reshape.columns import combine, lookup
from harmonizer.recipe.reshape.joining import join
from harmonizer.recipe.steps import BorrowHeader, Combine, Join, Lookup
from harmonizer.tables import Column, Table

NONE, AS_LISTED, KEY = "none", "yes", "[key]"
MOST_RESPELLED = 2000
"""Keys with more values are not respelled: they are times or serial numbers, which have one spelling."""


def with_borrowed_header(draft: SeriesDraft, table: Table) -> Table:
    by_name = draft.by_name
    for step in draft.settled:
        if isinstance(step, BorrowHeader) and step.table == table.name:
            return with_header(table, by_name.get(step.like or ""), step.names)
    if table.header_row:
        return table
    if known := known_header(table):
        draft.add(
            BorrowHeader(table=table.name, names=known[1]), f"The file is laid out as {known[0]} writes it."
        )
        return with_header(table, None, known[1])
    models = [each for each in draft.tables if each.header_row and len(each.columns) == len(table.columns)]
    if not models:
        return _with_header_from_prose(draft, table)
    options = [*(each.name for each in models), NONE]
    question = f"{table.name} has no header. Which table has the same columns?"
    why = f"{options[0]} has as many columns."
    answer = draft.choices.pick(f"header:{table.name}", question, options[0], why, options)
    if answer == NONE:
        return table
    draft.add(BorrowHeader(table=table.name, like=answer), why)
    return with_header(table, by_name[answer], ())


def _with_header_from_prose(draft: SeriesDraft, table: Table) -> Table:
    for sentence in draft.prose.sentences:
        text = re.sub(r"(?i)^.*?\b(columns|fields|headers?)( are:?|:) ", "", sentence).rstrip(".")
        headers = tuple(re.split(r" ?[,;\t] ?(?:and )?| and " if re.search(r"[,;\t]", text) else r" +", text))
        if len(set(headers) - {""}) == len(headers) == len(table.columns) and any(
            map(draft.variables.named_in, headers)
        ):
            question = f"{table.name} has no header. Are its columns {', '.join(headers)}?"
            why, options = "The package's text lists as many names.", {AS_LISTED: "Yes", NONE: "No"}
            if draft.choices.pick(f"header:{table.name}", question, AS_LISTED, why, options) == NONE:
                break
            draft.add(BorrowHeader(table=table.name, names=headers), why)
            return with_header(table, None, headers)
    return table


def with_joined_columns(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], auxiliaries: Sequence[Table]
) -> Table:
    by_name = draft.by_name
    stated = [step for step in draft.settled if isinstance(step, Join) and step.to == table.name]
    for step in stated:
        if (
            step.table in by_name
            and step.on in (None, *table.by_name)
            and step.other_on in (None, *by_name[step.table].by_name)
        ):
            table = join(table, by_name[step.table], step)
    for auxiliary in auxiliaries:
        wanted = _wanted(table, channels, auxiliary)
        if not wanted or auxiliary.name in (step.table for step in stated):
            continue
        keys = [name for name in table.by_name if name in auxiliary.by_name and is_key(name)]
        times = time_sources(table)[0] if _holds_flags_of(auxiliary, table) else ()
        keys += [name for name in times if name not in keys]
        keying: list[Combine | Lookup]
        combining = [
            Combine(table=each.name, into=KEY, columns=tuple(keys)) for each in (table, auxiliary) if keys[1:]
        ]
        on: str | None
        other_on: str | None
        if combining and KEY not in table.by_name:
            # Join on all the shared keys together: a port's number means nothing without its logger.
            keying, on, other_on = [*combining], KEY, KEY
            ours, theirs = combine(combining[0], table), combine(combining[1], auxiliary)
        else:
            keying, ours, theirs = [], table, auxiliary
            on, other_on = (
                (times[0], times[0]) if times else _shared_key(table, auxiliary, wanted) or (None, None)
            )
            if (
                on
                and other_on
                and KEY not in table.by_name
                and (respell := _respelling(table, on, auxiliary, other_on))
            ):
                keying, ours, on = [respell], lookup(respell, table), KEY
        is_aligned = (
            not time_sources(table)
            and bool(time_sources(auxiliary))
            and auxiliary.row_count == table.row_count
        )
        if not on and not is_aligned:
            continue
        try:
            joined = join(ours, theirs, Join(table=theirs.name, on=on, other_on=other_on, bring=wanted))
        except Rejected:
            continue
        why = (
            f"Its {other_on} holds the values of {on}." if on else "They share no key, but have as many rows."
        )
        answer = draft.choices.pick(
            f"join:{table.name}:{auxiliary.name}",
            f"Does {auxiliary.name} give the {', '.join(wanted)} of the rows of {table.name}?",
            "yes",
            why,
            YES_OR_NO,
            certain=bool(on) and folded(on or "") == folded(other_on or ""),
        )
        if answer == "yes":
            step = Join(
                table=auxiliary.name,
                columns=tuple(auxiliary.by_name),
                to=table.name,
                on=on,
                other_on=other_on,
                bring=wanted,
            )
            for each in keying:
                draft.add(each, why)
            draft.add(step, why)
            table = joined
    return table


def _respelling(table: Table, on: str, auxiliary: Table, other_on: str) -> Lookup | None:
    """A lookup step that respells a key as the other table has it. None if no spelling differs."""
    theirs = auxiliary.column(other_on).values
    if len(theirs) > MOST_RESPELLED:
        return None
    spellings = {folded(text): text for text in theirs} | {text: text for text in theirs}
    ours = filter(None, table.column(on).values)
    rows = tuple((text, spellings.get(text) or spellings.get(folded(text), text)) for text in ours)
    is_needed = any(text != spelled for text, spelled in rows)
    return Lookup(table=table.name, column=on, into=(KEY,), rows=rows) if is_needed else None


def _wanted(table: Table, channels: Sequence[Channel], auxiliary: Table) -> tuple[str, ...]:
    has_depth = depth_columns(table) or all(depth_of(each.name) for each in channels)
    wanted = [
        *(() if is_dated(table) else next(iter(time_sources(auxiliary)), ())),
        *(() if has_depth else depth_columns(auxiliary)),
        *(() if site_columns(table, channels) else site_columns(auxiliary)[:1]),
        *(flag_columns(auxiliary) if _holds_flags_of(auxiliary, table) else ()),
    ]
    return tuple(name for name in wanted if name not in table.by_name)


def _holds_flags_of(auxiliary: Table, table: Table) -> bool:
    """Whether a file is named as the flags of a table of readings, and has its time columns."""
    times = next(iter(time_sources(table)), None)
    more = set(words(auxiliary.name).split()) - set(words(table.name).split())
    is_named = bool(more) and all(says(word, "flag_words") for word in more)
    return bool(times and is_named and auxiliary.by_name.keys() >= set(times))


def _shared_key(table: Table, auxiliary: Table, wanted: Sequence[str]) -> tuple[str, str] | None:
    def share(ours: Column, theirs: Column) -> float:
        texts = set(ours.values) - {""}
        # Any two tables can count 1, 2, 3: numbers are a key only under the same header.
        if not texts or (
            folded(ours.name) != folded(theirs.name) and not any(map(str.isalpha, "".join(texts)))
        ):
            return 0
        if len(theirs.values) > MOST_RESPELLED:
            return len(texts.intersection(theirs.values)) / len(texts)
        return len(set(map(folded, texts)) & set(map(folded, theirs.values))) / len(texts)

    keys = [
        each
        for each in table.columns
        if is_key(each.name) or says(each.name, "about_readings") or each.name in auxiliary.by_name
    ]
    scored = [
        (share(ours, theirs), len(theirs.values), ours.name, theirs.name)
        for ours in keys
        if len(ours.values) <= 2 * auxiliary.row_count
        for theirs in auxiliary.columns
        if theirs.name not in wanted
    ]
    best = max((each for each in scored if each[0] >= 0.5), key=lambda each: (each[1], each[0]), default=None)
    return best and best[2:]
