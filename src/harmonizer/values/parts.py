"""From one example of a part of a text, a pattern that finds that part in texts of the same build."""

import re
from itertools import pairwise

_RUNS = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|.", re.DOTALL)


def places_of(part: str, text: str) -> list[int]:
    """Where a part starts in a text. Places that cut no word or number come before all others.

    >>> places_of("1", "N10_1"), places_of("10", "N_10_10")
    ([4], [2, 5])
    """
    edges = {0, *(run.end() for run in _RUNS.finditer(text))}
    places = [at for at in range(len(text)) if text.startswith(part, at)]
    whole = [at for at in places if {at, at + len(part)} <= edges]
    fields = [at for at in whole if not (text[at - 1 : at] + text[at + len(part) :][:1]).strip("_- ./:")]
    return fields or whole or places


def pattern_like(text: str, start: int, end: int) -> str:
    """A pattern whose group is `text[start:end]`, and the same part of any text with as many fields.

    >>> re.match(pattern_like("N1_0-10cm_May", 3, 7), "South12_20-30cm_June")[1]
    '20-30'
    >>> re.match(pattern_like("A1210518", 2, 8), "B7220601")[1]
    '220601'
    >>> re.match(pattern_like("N1_0_10", 3, 4), "Blank_1")
    """
    before, after = (re.findall(r"[\W_]", _without_points(each)) for each in (text[:start], text[end:]))
    marks = re.escape("".join(sorted({*before[-1:], *after[:1]})))
    pattern = ""
    for field in re.finditer(rf"[^{marks}]+|." if marks else ".+", text, re.DOTALL):
        is_cut = any(field.start() < edge < field.end() for edge in (start, end))
        if marks and not is_cut:
            is_mark = re.fullmatch(f"[{marks}]", field[0])
            pieces = [(*field.span(), re.escape(field[0]) if is_mark else f"[^{marks}]+")]
        else:
            pieces = _pieces(field, start, end)
        pattern += "".join("(" * (at == start) + each + ")" * (to == end) for at, to, each in pieces)
    return f"^{pattern}$"


def _without_points(text: str) -> str:
    return re.sub(r"(?<=\d)\.(?=\d)", "", text)


def _pieces(field: re.Match[str], start: int, end: int) -> list[tuple[int, int, str]]:
    """The span and pattern of each word, number and mark. One that the part cuts has a fixed width."""
    pieces = []
    for run in _RUNS.finditer(field.string, *field.span()):
        edges = [run.start(), *(edge for edge in (start, end) if run.start() < edge < run.end()), run.end()]
        kind = r"[\d.]" if run[0][0].isdigit() else r"[^\W\d_]" if run[0].isalpha() else ""
        for at, to in pairwise(edges):
            width = f"{{{to - at}}}" if len(edges) > 2 else "+"
            pieces.append((at, to, kind + width if kind else re.escape(run[0])))
    return pieces
