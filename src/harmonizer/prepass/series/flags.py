"""Quality flags: which columns hold them, which readings they are about, and which of them are bad."""

import re
from collections.abc import Iterator, Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.headers.cues import pattern, rank, says, words
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.time_columns import time_sources
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import OneOf, SeveralOf, options_of
from harmonizer.recipe.steps import Flag
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, parse_number
from harmonizer.wording import listed

ALL, NONE = "all", "none"
MOST_FLAGS = 200
_TRUE, _FALSE = {"1", "1.0", "true", "t", "yes", "y", "x"}, {"0", "0.0", "false", "f", "no", "n"}
_TRUE, _FALSE = _TRUE | {"oui", "sí", "si", "sim", "ja"}, _FALSE | {"non", "não", "nein"}
_SIGNS = ("flag_words", "removal_words", "keeping_words")
_NEUTRAL = {"data", "value", "reading", "result", "measurement", "mean", "avg", "is", "to", "row"}
_ZERO_IS_GOOD = re.compile(
    r"(?i)QF(SciRvw)?$|_F(_MDS)?(_\d+)*_QC$|^(TS|SWC)(_\d+)+_QC$|^error flag$|^SOIL_\w+_FLAG$"
)
"""The flags of NEON, FLUXNET and ICOS, TOMST and USCRN."""
_PERIOD = re.compile(r"_(DD|WW|MM|YY)[_.]")


def settle_flags(draft: SeriesDraft, table: Table, readings: Sequence[str]) -> tuple[Flag, ...]:
    # A curator who has filtered by a column of flags, or taken that filter out, has the last word on it.
    by_hand = {subject for step in draft.settled for subject in step.claims()}
    found = (
        _settled(draft, table, column, of)
        for column, of in _flag_columns(table, readings)
        if subjects.step(table.name, f"filter {column.name}") not in by_hand
    )
    return tuple(each for each in found if each)


def _flag_columns(table: Table, readings: Sequence[str]) -> Iterator[tuple[Column, tuple[str, ...]]]:
    timing = {name for source in time_sources(table) for name in source}
    flags = [each for each in table.columns if each.name not in (*readings, *timing) and _is_flag(each)]
    others = [each.name for each in table.columns if each not in flags]
    bare = [table.columns.index(each) for each in flags if not _subject(each.name)]
    is_one_each = len(bare) > 1 and (len(readings) > 1 or bare[-1] - bare[0] >= len(bare))
    for flag in flags:
        if _is_remarks(flag):
            about = list(readings)
        elif subject := _subject(flag.name):
            same = [name for name in others if _subject(name) == subject]
            about = same or [name for name in others if _holds(_subject(name), subject)]
        elif is_one_each and not says(flag.name, "removal_words", "keeping_words"):
            about = [each.name for each in table.columns[: table.columns.index(flag)] if each.name in others][
                -1:
            ]
        else:
            about = list(readings)
        if of := tuple(name for name in about if name in readings):
            yield flag, of


def _is_flag(column: Column) -> bool:
    if _is_remarks(column):
        return len(column.values) <= MOST_FLAGS and any(says(text, "bad_remark") for text in column.values)
    named = re.sub(r"\b(final|code|ismn|sci rvw)\b", " ", words(column.name))
    if not says(named, *_SIGNS) or "land use" in named:
        return False
    return len(column.values) <= MOST_FLAGS or _is_share(column)


def _is_remarks(column: Column) -> bool:
    return rank(column.name, "remark_columns") is not None and not says(column.name, "flag_words")


def _subject(header: str) -> list[str]:
    """The words of a header that are not about flags, nor its unit."""
    text = words(re.sub(r" #\d+$|(?<=flag)\.\d+$| \(.*\)$", "", header))
    for entry in _SIGNS:
        text = pattern(entry).sub(" ", text)
    return [word for word in text.split() if word not in _NEUTRAL]


def _holds(whole: Sequence[str], part: Sequence[str]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)


def _is_share(column: Column) -> bool:
    """Whether it holds the share of a period that was measured, as FLUXNET's daily files do."""
    numbers = [parse_number(text) for text in column.values if not is_missing(text)]
    known = [each for each in numbers if each is not None and 0 <= each <= 1]
    return len(known) == len(numbers) and any(each % 1 for each in known)


def _is_by_period(table: Table) -> bool:
    """Whether FLUXNET's rows are days or longer, as its file's name or its times without an hour show."""
    times = (each for each in table.columns if each.name.upper().startswith("TIMESTAMP"))
    return bool(_PERIOD.search(table.file)) or any(
        re.fullmatch(r"\d{4,8}", each.text(0)) for each in times if len(each)
    )


def _settled(draft: SeriesDraft, table: Table, column: Column, of: tuple[str, ...]) -> Flag | None:
    texts = [text for text in column.values if not is_missing(text)]
    if _ZERO_IS_GOOD.search(column.name) and (_is_share(column) or _is_by_period(table)):
        return _by_share(draft, table, column, of)
    legend = " ; ".join([column.definition, *draft.prose.about("flag_words")])
    verdicts = {text: _verdict(column, text, legend) for text in texts[:MOST_FLAGS]}
    unknown = [text for text, each in verdicts.items() if each is None]
    commonest = max(texts, key=lambda text: column.counts[column.values.index(text)], default="")
    usual = ["0", "0.0"] if {"0", "0.0"} & set(unknown) else [commonest] * (not any(verdicts.values()))
    is_sparse = len(texts) < len(column.values)  # Only the odd readings are then marked.
    good = [
        text
        for text, each in verdicts.items()
        if each or (each is None and text in usual and (not is_sparse or text in _FALSE))
    ]
    form = SeveralOf(label="Flags of good readings", texts=tuple(verdicts))
    guess = form.spell(good) or NONE
    why = "Its flags follow a convention. Bad and gap-filled readings are withheld."
    if _is_remarks(column):
        why = f"The readings with {listed([each for each in verdicts if each not in good])} were withheld."
    elif unknown:
        why = f"It is not known what is meant by {listed(unknown)}. {column.definition}".strip()
        if out := [each for each in unknown if each not in good]:
            why += f" The readings with {listed(out)} were withheld."
    answer = draft.choices.ask(
        draft.choices.about("flag", table, guess, column.name),
        f"Which flags in {column.name!r} of {table.name} mark good readings?",
        guess,
        why,
        form,
        OneOf(options=options_of({ALL: "All: withhold nothing", NONE: "Only a blank one"})),
        certain=(not unknown or set(texts) <= _FALSE) and not _is_remarks(column),
        likely=[ALL],
    )
    if answer == ALL:
        return None
    kept = [] if answer in (None, NONE) else form.parts(answer or "")
    if kept and not set(kept) & set(column.values):
        raise Rejected(f"No row of {column.name!r} says {listed(kept)}.")
    blank = [text for text in column.values if text and is_missing(text)]
    return Flag(
        column=column.name,
        of=of,
        bad=tuple(each for each in verdicts if each not in kept),
        good=(*kept, *blank),
    )


def _by_share(draft: SeriesDraft, table: Table, column: Column, of: tuple[str, ...]) -> Flag:
    shares = {text: share for text in column.values if (share := parse_number(text)) is not None}
    least = "any"
    if any(0 < each < 1 for each in shares.values()):
        least = draft.choices.pick(
            draft.choices.about("flag", table, least, column.name),
            f"How much of a period must be measured or well filled, by {column.name!r} of {table.name}?",
            least,
            "Some periods were mostly or partly filled in. Those with any measurement are written.",
            {"any": "Any of it", "0.5": "Half", "0.8": "Four fifths", "1": "All of it"},
            blocking=False,
        )
    poor = (text for text, share in shares.items() if 0 < share < (parse_number(least) or 0))
    return Flag(column=column.name, of=of, bad=("0", "0.0", *poor))


def _verdict(column: Column, text: str, legend: str) -> bool | None:
    """Whether a flag marks a good reading: as a legend such as `Q = questionable` says, or by convention."""
    if _is_remarks(column):
        return not says(text, "bad_remark")
    meanings = re.findall(rf"(?<![\w.-]){re.escape(text)} ?= ?([^;,.=]+?)(?= *(?:[;,.]|$))", legend)
    said = {_is_good("", each) for each in meanings}
    return said.pop() if len(said) == 1 and None not in said else _is_good(column.name, text)


def flag_columns(table: Table) -> list[str]:
    return [each.name for each in table.columns if _is_flag(each) and not _is_remarks(each)]


def _is_good(header: str, text: str) -> bool | None:
    """None if no convention says.

    >>> _is_good("remove", "TRUE"), _is_good("VSWCFinalQF", "0"), _is_good("QC", "1")
    (False, True, None)
    """
    is_true, is_false = text.lower() in _TRUE, text.lower() in _FALSE
    if (is_true or is_false) and says(header, "removal_words", "keeping_words"):
        return is_true != says(header, "removal_words")
    if _ZERO_IS_GOOD.search(header) and (number := parse_number(text)) is not None:
        return number in (0, -1)  # NEON writes -1 where a test could not be run.
    if rank(text, "bad_flag") is not None or (header.endswith("ISMN flag") and text == "M"):
        return False
    return True if rank(text, "good_flag") is not None else None
