"""Recognising blanks, mock communities and kit controls, but not an experiment's untreated plots."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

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
from harmonizer.values.markers import Strength, control_sign, control_signs, is_marker
from harmonizer.wording import listed

USUALLY_FILLED = 0.6
LACKING = 0.4
"""The share of the usually filled columns in which a row must have nothing, to look like no sample."""
MOST_LIKELY = 0.5
"""With a larger share of rows called `mock` or `negative control`, those are an experiment's treatment."""
TRUE = ("true", "t", "yes", "y", "x", "1")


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
    names = {name_column(table), *map(table.column, headers_of(table.by_name, "sample_columns"))}
    signs: dict[Strength, Mask] = dict.fromkeys(get_args(Strength), nowhere)
    marked = {}
    for column in table.columns:
        found = _signs(column, table, column in names, kind_of) or _ticks(column)
        if found and (column in names or not column.rows_with(found).all()):
            marked[column] = column.rows_with(found)
            for strength in set(found.values()):
                signs[strength] = signs[strength] | column.rows_with(
                    text for text in found if found[text] == strength
                )
    if not marked:
        return nowhere
    treated = np.logical_or.reduce([nowhere, *(rows for each, rows in marked.items() if _is_treatment(each))])
    is_rare = (signs["likely"] & ~signs["sure"]).mean() < MOST_LIKELY
    suspects = signs["sure"] | signs["likely"] | signs["maybe"]
    controls = (
        signs["sure"]
        | (signs["likely"] & ~treated & is_rare)
        | (suspects & _lacking(table, suspects, marked, names))
    )
    return nowhere if controls.all() else controls


def _is_treatment(column: Column) -> bool:
    return rank(column.name, "treatment_columns") is not None


def _ticks(column: Column) -> dict[str, Strength]:
    """The texts that say yes under a header such as `is_blank`."""
    sign = (
        len(column.values) <= 3
        and is_marker(re.sub(r"(?i)^is[\W_]*", "", column.name))
        and control_sign(column.name)
    )
    return {text: sign for text in column.values if text.lower() in TRUE} if sign else {}


def _signs(
    column: Column, table: Table, is_name: bool, kind_of: Callable[[str], str | None]
) -> dict[str, Strength]:
    """Outside a name, a text must be a marker and no more: `blank corrected` is a remark on a sample."""
    signs, is_own = control_signs(column.values), column.name not in table.joined
    if not signs or (is_name and is_own):
        return signs
    is_kind = says(column.name, "kind_of_row") and not _is_treatment(column)
    # A title may go on after its marker: `Negative control: sample N1`.
    heads = {text: text.partition(":")[0] if control_sign(text.partition(":")[0]) else text for text in signs}
    signs = {
        text: sign for text, sign in signs.items() if is_marker(heads[text]) or (is_kind and sign == "sure")
    }
    # `control` is more than a hint where it stands in place of `soil` or `sample`.
    others = [text for text in column.values[:TRIED] if text and text not in signs]
    lists_kinds = is_kind and 2 * sum(
        bool(kind_of(text)) or says(text, "real_sample") for text in others
    ) > len(others)

    def weighed(text: str, sign: Strength) -> Strength:
        """`Blank 3` may be the blank that went with a sample, and `negative` the result of a test."""
        is_phrase = is_own and (not text.isalpha() or text.upper() == "NTC")
        is_plain = (is_kind or is_phrase) and not any(map(str.isdigit, text))
        return sign if is_plain and sign != "maybe" else "likely" if lists_kinds else "maybe"

    return {text: weighed(heads[text], sign) for text, sign in signs.items()}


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
    return np.asarray((count >= LACKING * len(gaps)) & (count >= min(2, len(gaps))))
