"""Writing a job's steps out as pandas."""

import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import pandas as pd

from harmonizer.ledger.state import State
from harmonizer.recipe.output import PART_SEPARATOR, OutputColumn, as_text
from harmonizer.recipe.reshape import vectorised
from harmonizer.recipe.reshape.coding import combinations
from harmonizer.recipe.steps import Edit, Replace, Set
from harmonizer.report.context import ExportContext
from harmonizer.report.data_files import FORMULA
from harmonizer.report.script import helpers
from harmonizer.report.script.statements import call, comment, literal, reading, statements
from harmonizer.schema import Slot
from harmonizer.tables import netcdf_process
from harmonizer.values.bulk import floats
from harmonizer.version import VERSION

TEMPLATE = '''\
"""Harmonize readings from their original files, with pandas alone.

    python transform.py INPUT [OUTPUT.csv]

INPUT is the zip, or a folder with the files and zips, as given to Harmonizer. At the end the script
checks its table against counts and sums of the one that Harmonizer wrote, and exits with 1 if they differ.
Cells stay text until `harmonize` checks them against the schema. Columns in [brackets] are made on the way.
"""

{about}

import csv
import re
import sys
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# For each column of Harmonizer's table, how many values it has, and their sum.
{expected}


{functions}


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        table = harmonize(unpacked(Path(sys.argv[1]), Path(scratch)))
    output = sys.argv[2] if sys.argv[2:] else "harmonized.csv"
    texts = {{name: as_text(table[name], {formula}) for name in {texts}}}
    table.assign(**texts).to_csv(
        output, index=False, lineterminator="\\n", float_format=lambda x: str(x + 0).removesuffix(".0")
    )
    tallies = {{name: tally(table[name], is_time=name in {time}) for name in table}}
    differing = [name for name in table if not np.allclose(tallies[name], EXPECTED[name], rtol=1e-9)]
    print(f"Wrote {{len(table):,}} rows to {{output}}.")
    print(f"Unlike Harmonizer's: {{', '.join(differing)}}." if differing else "They match Harmonizer's.")
    return 1 if differing else 0


# The general functions that the steps above are made of.


{helpers}


if __name__ == "__main__":
    sys.exit(main())
'''


def render_script(context: ExportContext) -> str:
    state = context.state
    functions = _function_names(state)
    parts = [_table_function(state, name, functions) for name in functions]
    body = "\n\n\n".join([*parts, _harmonize_function(state, functions)])
    about = [f"Written by Harmonizer {VERSION} for {context.source_filename}."]
    about += [f"Not confirmed: {each.question} {each.reason}" for each in context.review.blockers[:20]]
    expected = {slot: _tally(state.output.column(slot), state) for slot in state.interface.slots}
    return TEMPLATE.format(
        about="\n".join(map(comment, about)),
        expected=f"EXPECTED = {literal(expected)}",
        functions=body,
        time=literal([name for name, slot in state.interface.slots.items() if slot.type == "datetime"]),
        formula=literal(FORMULA.pattern),
        texts=literal([name for name, slot in state.interface.slots.items() if slot.type == "string"]),
        helpers=_helpers(f"{body} tally( as_text( unpacked("),
    )


def _function_names(state: State) -> dict[str, str]:
    functions: dict[str, str] = {}
    for name in filter(None, state.shaped.chains):
        words = re.findall(r"[a-z0-9]+", name.rpartition("/")[2].lower())
        stem = "_".join(["load", *words])[:50].rstrip("_")
        numbered = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        functions[name] = next(each for each in numbered if each not in functions.values())
    return functions


def _function(signature: str, lines: Sequence[str]) -> str:
    return f"def {signature} -> pd.DataFrame:\n" + textwrap.indent("\n".join(lines), "    ")


def _table_function(state: State, name: str, functions: dict[str, str]) -> str:
    lines = list(reading(state, name))
    for applied in state.shaped.chains[name]:
        lines += statements(applied, state, functions)
    return _function(f"{functions[name]}(folder: Path)", [*lines, "return table"])


def _harmonize_function(state: State, functions: dict[str, str]) -> str:
    loads = "".join(f"    {functions[name]}(folder),\n" for name in state.shaped.stacked)
    lines = [f"parts = [\n{loads}]", 'table = pd.concat(parts, ignore_index=True).fillna("")']
    for applied in state.shaped.chains[None]:
        lines += statements(applied, state, functions)
    lines += ["", "# Into the columns of the schema, without the values that it does not allow."]
    lines.append("result = pd.DataFrame(index=table.index)")
    for slot in state.interface.slots:
        lines += _fill(state.output.column(slot), state)
    lines += ["", "# A row needs a time, a site and at least one reading."]
    lines += [call("result = result.dropna", subset=list(group), how="all") for group in state.output.needs]
    lines.append("return result")
    return _function("harmonize(folder: Path)", lines)


def _fill(column: OutputColumn, state: State) -> Iterator[str]:
    slot, target = column.slot, f"result[{literal(column.slot.name)}]"
    if column.mapping is None:
        yield f"{target} = pd.Series(index=table.index, dtype={'float' if slot.type == 'float' else 'str'})"
    else:
        source = f" + {literal(PART_SEPARATOR)} + ".join(
            f"table[{literal(each.name)}]" for each in column.sources
        )
        yield call(f"{target} = checked", source, kind=slot.type, **_bounds(slot))
        if special := _special_values(column, state):
            yield "# These texts were withheld or read otherwise, by a rule or by a decision."
            yield f"special = {literal(special)}"
            yield f"{target} = {target}.mask(({source}).isin(special), ({source}).map(special))"
    for step in _overrides(column):
        rows = [f"(table[{literal(name)}] == {literal(text)})" for name, text in getattr(step, "where", ())]
        if isinstance(step, Set) and step.only_missing:
            rows.append(f"{target}.isna()")
            rows += [f'(table[{literal(each.name)}] == "")' for each in column.sources]
        chosen = (
            literal(state.engine.rows_edited(step)) if isinstance(step, Edit) else " & ".join(rows) or ":"
        )
        yield comment(f"{step.describe()}.")
        yield f"result.loc[{chosen}, {literal(slot.name)}] = {literal(_plain(state.engine.answer(step)[0]))}"


def _bounds(slot: Slot) -> dict[str, float]:
    return {
        name: bound for name, bound in (("low", slot.minimum), ("high", slot.maximum)) if bound is not None
    }


def _overrides(column: OutputColumn) -> list[Set | Edit]:
    """The column's `Set` and `Edit` steps, in the order in which the engine applied them."""
    return [step for _, step in sorted(column.overrides.items()) if isinstance(step, Set | Edit)]


def _plain(value: object) -> object:
    return as_text(value) if isinstance(value, bool) else value


def _special_values(column: OutputColumn, state: State) -> dict[str, object]:
    """The texts for which the engine's converter or a replacement gives another value than `checked` does."""
    assert column.mapping is not None
    mapped, slot = state.engine.mapped(column.mapping), column.slot
    if len(column.sources) == 1:
        texts, values = column.sources[0].values, mapped.values
    else:
        distinct, codes = combinations(column.sources)
        texts = list(map(PART_SEPARATOR.join, distinct))
        values = [mapped.value(row) for row in np.unique(codes, return_index=True)[1].tolist()]
    if slot.type == "float":  # Most values are just their text's number, and need no closer look.
        numbers = mapped.numbers if values is mapped.values else np.array(values, float)
        odd = np.flatnonzero(floats(texts) != numbers).tolist()
        texts, values = [texts[at] for at in odd], [values[at] for at in odd]
    plainly = helpers.checked(pd.Series(texts, dtype=str), slot.type, **_bounds(slot))
    ours = pd.Series(list(map(_plain, values)) if slot.type == "boolean" else values, dtype=plainly.dtype)
    differing = np.flatnonzero((ours != plainly) & (ours.notna() | plainly.notna())).tolist()
    replaced = [step for step in column.overrides.values() if isinstance(step, Replace)]
    special = {texts[at]: _plain(values[at]) for at in differing}
    return special | {step.source: _plain(state.engine.answer(step)[0]) for step in replaced}


def _tally(column: OutputColumn, state: State) -> tuple[int, float]:
    """The same count and sum as `helpers.tally`, computed from the distinct values."""
    counts = column.counts - np.bincount(column.codes[~state.output.complete], minlength=len(column.values))
    if column.slot.type == "datetime":
        instants = column.instants
        weights = np.where(np.isnat(instants), np.nan, instants.astype(np.int64) % 86_399)
    elif column.slot.type == "float":
        weights = column.numbers
    else:
        weights = np.array(
            [np.nan if each is None else sum(as_text(each).encode()) for each in column.values]
        )
    present = ~np.isnan(weights)
    return int(counts.sum(where=present)), float(f"{(counts * weights)[present].sum():.12g}")


def _helpers(body: str) -> str:
    """The source of each helper that the body calls, directly or not."""
    sources = {
        name: inspect.getsource(function).rstrip()
        for module in (helpers, vectorised, netcdf_process)
        for name, function in vars(module).items()
        if inspect.isfunction(function) and function.__module__ == module.__name__
    }
    used: set[str] = set()
    while more := {name for name in sources.keys() - used if re.search(rf"(?<![\w.]){name}\(", body)}:
        used |= more
        body = "".join(sources[name] for name in more)
    return "\n\n\n".join(source for name, source in sources.items() if name in used)
