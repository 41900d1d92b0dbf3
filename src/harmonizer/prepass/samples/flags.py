"""Finding the columns of flags that stand beside a sheet's results."""

from harmonizer.prepass.headers.cues import pattern, rank, says, words
from harmonizer.prepass.samples.drafting import TRIED, decided
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import Qualify
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, parse_number, split_header

MOST_FLAGS = 20


def propose_flags(table: Table) -> Decision | None:
    pairs = {
        values.name: flags.name
        for flags in table.columns
        if len(flags.values) <= MOST_FLAGS and says(flags.name, "result_flag")
        if (values := _results_of(flags, table))
    }
    if not pairs:
        return None
    step = Qualify(table=table.name, pairs=tuple(pairs.items()))
    return decided(step, "A result that is flagged as a limit, or as rejected, is no measurement.")


def _results_of(flags: Column, table: Table) -> Column | None:
    """The column that the header names or, if it names none, the one before it."""
    named = set(pattern("result_flag").sub(" ", words(flags.name.partition(" #")[0])).split())
    at = table.columns.index(flags)
    beside = [each for each in table.columns[max(at - 1, 0) : at + 2] if _holds_results(each)]
    if not named - {"result", "lab", "data", "value"}:
        is_alone = sum(says(each.name, "result_flag") for each in table.columns) == 1
        # One such column at the end of a row may be about the whole sample.
        is_of_row = rank(flags.name, "remark_columns") is not None and not {"<", ">"} & set(flags.values)
        return next(
            (each for each in beside if table.columns.index(each) < at and not (is_alone and is_of_row)), None
        )
    same = [each for each in table.columns if named in _names(each) and _holds_results(each)]
    same = same or [each for each in beside if named < _names(each)[0]]
    return next((each for each in (*beside, *same) if each in same), None)


def _names(column: Column) -> tuple[set[str], set[str]]:
    """The words of a header, with its unit and without."""
    return set(words(column.name).split()), set(words(split_header(column.name)[0]).split())


def _holds_results(column: Column) -> bool:
    texts = [text for text in column.values[:TRIED] if not is_missing(text)]
    numbers = sum(parse_number(text.lstrip("<> "), column.decimal_mark or ".") is not None for text in texts)
    return 2 * numbers > len(texts) and not says(column.name, "result_flag")
