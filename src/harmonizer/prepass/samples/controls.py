"""Recognising blanks, mock communities and kit controls, but not an experiment's untreated plots."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

import numpy as np

from harmonizer.prepass.headers.cues import headers_of, rank, says
from harmonizer.prepass.samples.drafting import TRIED, decided, name_column
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.output import Mask
from harmonizer.recipe.outputs import rows_meant
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.selection import leaving_out
from harmonizer.recipe.steps import AnyStep, LeaveOut
from harmonizer.recipe.steps.samples import CONTROL
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing
from harmonizer.values.markers import STEMS, Strength, control_sign, is_marker
from harmonizer.wording import listed

USUALLY_FILLED = 0.8
LACKING = 0.4
"""The share of the usually filled columns in which a row must have nothing, to look like no sample."""
MOST_LIKELY = 0.5
"""With a larger share of rows called `mock` or `negative control`, those are an experiment's treatment."""


def propose_controls(shaped: Shaped, controls: Mask, settled: Sequence[AnyStep]) -> Decision | None:
    """Leave out the controls about which nobody has decided."""
    table = shaped.table
    for step in settled:
        controls = controls & ~rows_meant(table, step) if isinstance(step, LeaveOut) else controls
    if not (rows := np.flatnonzero(controls).tolist()):
        return None
    names = name_column(table)
    step = leaving_out(shaped, rows, [names.name] if names else [], CONTROL)
    signs = dict.fromkeys(
        text for row in rows[:20] for each in table.columns if control_sign(text := each.text(row))
    )
    assumption = (
        "They look like blanks, mock communities or other controls, which are not submitted as samples."
    )
    return decided(
        step.model_copy(update={"assumption": assumption}), f"Their rows say {listed(list(signs), 4)}."
    )


def find_controls(table: Table, kind_of: Callable[[str], str | None]) -> Mask:
    """`kind_of` says whether a text names a kind of sample, as `soil` does."""
    nowhere = np.zeros(table.row_count, bool)
    signs: dict[Strength, Mask] = defaultdict(lambda: nowhere)
    marked, treated = {}, nowhere
    names = {name_column(table), *map(table.column, headers_of(table.by_name, "sample_columns"))}
    for column in filter(_may_mark, table.columns):
        is_treatment = rank(column.name, "treatment_columns") is not None
        found = _signs(column, table, column in names)
        if found and column not in names and _lists_kinds(column, found, kind_of):
            found = {text: "likely" if sign == "maybe" else sign for text, sign in found.items()}
        if column not in names and column.rows_with(found).all():
            continue
        marked[column] = column.rows_with(found)
        treated = treated | marked[column] if is_treatment else treated
        for strength in set(found.values()):
            rows = column.rows_with(text for text, each in found.items() if each == strength)
            signs["maybe" if is_treatment else strength] = signs["maybe" if is_treatment else strength] | rows
    suspects = signs["sure"] | signs["likely"] | signs["maybe"]
    if not suspects.any():
        return nowhere
    likely = (
        signs["likely"] & ~treated if (signs["likely"] & ~signs["sure"]).mean() < MOST_LIKELY else nowhere
    )
    controls = signs["sure"] | likely | (suspects & _lacking(table, suspects, marked, names))
    return nowhere if controls.all() else controls


def _may_mark(column: Column) -> bool:
    joined = "\0".join(column.values).lower()
    return any(stem in joined for stem in STEMS)


def _signs(column: Column, table: Table, is_name: bool) -> dict[str, Strength]:
    """Outside a name, a text must be a marker and no more: `blank corrected` is a remark on a sample."""
    texts = (text for text in column.values if any(stem in text.lower() for stem in STEMS))
    signs = {text: sign for text in texts if len(text) < 100 and (sign := control_sign(text))}
    is_kind, is_own = says(column.name, "kind_of_row"), column.name not in table.joined
    if is_name and is_own:
        return signs

    def is_plain(text: str) -> bool:
        """`Blank 3` may be the blank that went with a sample, and `negative` the result of a test."""
        is_phrase = not text.isalpha() or text.upper() == "NTC"
        return (is_kind or (is_own and is_phrase)) and not any(map(str.isdigit, text))

    return {
        text: sign if is_plain(text) else "maybe"
        for text, sign in signs.items()
        if is_marker(text) or (is_kind and sign == "sure")
    }


def _lists_kinds(column: Column, markers: Collection[str], kind_of: Callable[[str], str | None]) -> bool:
    """Whether a column says what each row is, so that `control` stands where `soil` or `sample` would."""
    others = [text for text in column.values[:TRIED] if text and text not in markers]
    named = sum(bool(kind_of(text)) or says(text, "real_sample") for text in others)
    return says(column.name, "kind_of_row") and 2 * named > len(others)


def _lacking(table: Table, suspects: Mask, marked: dict[Column, Mask], names: set[Column | None]) -> Mask:
    """The rows that lack much of what samples have, or have a marker in its place."""
    gaps = []
    for column in (each for each in table.columns if each not in names and not suspects.all()):
        texts = (column.values[code] for code in np.unique(column.codes[suspects]).tolist())
        absent = column.rows_with(["", *filter(is_missing, texts)])
        # An untreated plot says `control` in a column or two, and has all else.
        if absent[~suspects].mean() <= 1 - USUALLY_FILLED:
            gaps.append((absent, marked.get(column, np.zeros_like(absent))))
    if not gaps:
        return np.zeros(table.row_count, bool)
    absent_count, marker_count = np.sum(gaps, axis=0)
    count = absent_count + np.where(marker_count > 2, marker_count, 0)
    return np.asarray((count >= LACKING * len(gaps)) & (count > 1))
