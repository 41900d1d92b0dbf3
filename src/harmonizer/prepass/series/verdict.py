"""Whether a package belongs in the dataset."""

import re
from collections.abc import Mapping

from harmonizer.prepass.headers.cues import headers_of, named, pattern, says, words
from harmonizer.prepass.series.channels import Layout, is_key
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.filters import controls, treatment_column
from harmonizer.prepass.series.prose import Prose, sentences
from harmonizer.prepass.series.time_columns import is_dated, time_sources
from harmonizer.recipe.reshape.columns import short_name
from harmonizer.tables import Table
from harmonizer.values import parse_number

INCLUDE, EXCLUDE, FLAG = ("INCLUDE", "EXCLUDE", "FLAG_FOR_REVIEW")
DECISIONS = {INCLUDE: "Included", EXCLUDE: "Excluded", FLAG: "To be reviewed"}
HANDFUL = 10


def settle_decision(draft: SeriesDraft, payload: Mapping[Table, Layout]) -> tuple[str, str]:
    """The decision, and the reason for it."""
    guess, why = _excluding(draft, payload) or _flagging(draft, payload) or (INCLUDE, "")
    why = why or f"It holds direct, dated readings of {draft.series.subject}."
    labels = {INCLUDE: "Yes, include it", EXCLUDE: "No, exclude it", FLAG: "Flag it for review"}
    question = f"Does this package belong in the dataset of {draft.series.subject}?"
    decision = draft.choices.pick(
        "decision", question, guess, why, labels, certain=guess == INCLUDE, blocking=guess == FLAG
    )
    return decision, why if decision == guess else "So decided on review."


def manipulations(prose: Prose) -> list[str]:
    return named(_affirmed(prose.study), "manipulations")


def _affirmed(text: str) -> str:
    return pattern("denial").sub(" ", words(text))


def _excluding(draft: SeriesDraft, payload: Mapping[Table, Layout]) -> tuple[str, str] | None:
    package, study = draft.prose.package, _affirmed(draft.prose.study)
    says, subject = draft.variables.cues.says, draft.series.subject
    if package and package.superseded_by:
        return EXCLUDE, f"This version is superseded by {package.superseded_by}."
    if not draft.tables:
        return EXCLUDE, " ".join(note.message for note in draft.given.inputs.notes)
    said = (pattern("model_input").sub(" ", _affirmed(each)) for each in sentences(draft.prose.study))
    is_observed = any(says(each, "observed") for each in said)
    if payload and not is_observed and all(says(short_name(table), "modelled_column") for table in payload):
        return EXCLUDE, "The files' names say that the values are modelled, not observed."
    for cue, what in (("modelled", "modelled, not observed"), ("indirect", "a proxy, an index or a summary")):
        quotes = [each for each in sentences(draft.prose.study) if says(_affirmed(each), cue)]
        if quotes and not is_observed:
            return EXCLUDE, f"The values are {what}: {quotes[0]}"
    if not payload and any(says(short_name(table), "laboratory") for table in draft.tables):
        return EXCLUDE, "It holds retention curves from the laboratory, and no field readings."
    if not payload:
        is_mentioned = says(study, *draft.variables.entries)
        is_doubtful = is_mentioned and not says(study, "modelled", "indirect") and _has_unknown_series(draft)
        titles = [short_name(table) for table in draft.tables if not time_sources(table)]
        is_doubtful |= any(
            draft.variables.named_in(title) and not draft.variables.is_vague(title) for title in titles
        )
        why = f"No column of {subject} has readings."
        return (
            (FLAG, f"{why} Yet the description or a file's name mentions {subject}.")
            if is_doubtful
            else (EXCLUDE, why)
        )
    doubts = [each.doubt for layout in payload.values() for each in layout.channels]
    if doubts and set(doubts) == {draft.variables.look_alike} and not draft.prose.about("soil"):
        return EXCLUDE, f"{draft.variables.look_alike} Nothing mentions soil."
    is_answered = any(value and name.startswith("time") for name, value in draft.choices.answers.items())
    mentions_date = re.search(
        r"(?<!\d)(19|20)\d\d", " ".join([draft.prose.study, *(t.name for t in payload)])
    )
    may_be_dated = any(says(name, "time", "calendar") for table in payload for name in table.by_name)
    if not (
        any(map(is_dated, payload))
        or may_be_dated
        or is_answered
        or (mentions_date and not says(study, "summary"))
    ):
        return EXCLUDE, "The readings are not dated."
    columns = [treatment_column(table) for table in payload]
    if all(
        each and not controls(each) and all(named(t, "manipulations") for t in each.values)
        for each in columns
    ):
        return EXCLUDE, "All readings are from experimental treatments, with no controls."
    return None


def _has_unknown_series(draft: SeriesDraft) -> bool:
    """Whether a dated table has numbers that are not plainly something else, or a table has no header."""
    return any(not table.header_row for table in draft.tables) or any(
        parse_number(text) is not None
        for table in draft.tables
        if (times := time_sources(table))
        for column in table.columns
        if column.name not in times[0]
        and not draft.variables.is_other(column.name)
        and not is_key(column.name)
        for text in column.values[:20]
    )


def _flagging(draft: SeriesDraft, payload: Mapping[Table, Layout]) -> tuple[str, str] | None:
    if not any(layout.channels for layout in payload.values()):
        return FLAG, f"No column is known to hold {draft.series.subject} yet. Say which ones do."
    if kinds := manipulations(draft.prose):
        return (
            FLAG,
            f"The study mentions a manipulation ({', '.join(kinds)}). Only controls belong in the dataset.",
        )
    if quotes := [
        each
        for each in sentences(draft.prose.study)
        if draft.variables.cues.says(_affirmed(each), "modelled", "indirect", "laboratory")
    ]:
        return FLAG, f"Some values may not be direct observations: {quotes[0]}"
    for table in payload:
        for name in headers_of(table.by_name, "material_columns"):
            if others := [text for text in table.column(name).values if says(text, "not_soil")]:
                return (
                    FLAG,
                    f"Some rows may not be soil. Those whose {name!r} is {others[0]!r} can be left out.",
                )
    if sum(table.row_count * len(layout.channels) for table, layout in payload.items()) < HANDFUL:
        return FLAG, "It has only a handful of readings."
    return None
