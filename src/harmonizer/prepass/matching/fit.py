"""Whether a column's values and unit suit a slot."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from harmonizer.prepass.headers.lexicon import fold, listed, stem
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.vocabulary import Entry, Environment
from harmonizer.recipe.rules import SlotRule
from harmonizer.schema import Slot, compiled_pattern
from harmonizer.values import dimension, is_concentration, looks_like_coordinate, looks_like_time
from harmonizer.values.coordinates import is_point, packing_of
from harmonizer.values.places import parse_place

MOST = 0.6
"""The share of a column's values that must pass a test for the column to pass."""
WRONG = 0.42
"""A score factor that turns a sure header into a question, and rules out any other."""
RATE = 0.25
DOUBTFUL = 0.6
UNUSUAL = 0.76
"""A score factor that leaves a sure header settled, and turns any other into a question."""

_RANGE = re.compile(
    r"(?i)[<>]? ?[-−]?[\d.,]+ ?[a-z]{0,2} ?(?:-|–|—|to| [aà] |bis|_|\.\.|/) ?[-−]?[\d.,]+\D{0,12}"
    r"|\d+ ?\+\D{0,4}"
)
_YEAR = re.compile(r"(?:18|19|20)\d\d(?:\.0)?|[0129]\d")
_MONTH = re.compile(
    r"(?i)(?:0?[1-9]|1[0-2])(?:\.0)?|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
)
_CLOCK_WITHIN = re.compile(r"(?<!\d)\d\d?:\d\d")
_DATE_WITHIN = re.compile(r"(?:19|20)\d\d|^\d{5,6}(?:\.\d+)?$|^\d\d?[-/._ ]\w+[-/._ ]\d\d\b")
_ANGLE = re.compile(r"(?i)[-−+]?[NSEWO]? ?\d{1,3}[\d\s.,:°º˚'′’\"″”dms_?�-]*([NSEWOL][a-zü]{0,4})?")
_PAIR = re.compile(r"\d[.,°º]\s?\d.*?[\s,;/NS_]\D*\d+[.,°º]\s?\d")
_CAPITALISED = re.compile(r"(?<![^\W_])[^\W\d_a-z][^\W\d_A-Z]{2}")
_DATED = frozenset({"date", "year"})
_YES_NO = frozenset(["yes", "no", "y", "n", "true", "false", "t", "f", "0", "1"])

_EXPECTED_BY_KIND = {
    "number": "number",
    "quantity": "number",
    "interval": "interval",
    "date": "date",
    "datetime": "date",
    "time": "time",
    "coordinates": "coordinates",
    "boolean": "yes or no",
    "place": "words",
    "term": "words",
}


@dataclass(frozen=True)
class Fit:
    factor: float = 1
    remark: str = ""
    telling: bool = False
    """Whether the values alone point to the slot."""


def fit_values(
    profile: Profile, entry: Entry, slot: Slot, rule: SlotRule, commonplace: frozenset[str]
) -> Fit:
    if not profile.texts:
        return Fit()
    if (unlike := entry.get("unlike")) and profile.share(compiled_pattern(unlike).search) >= MOST:
        return Fit(WRONG, f"values such as {profile.texts[0]!r} are something else")
    codes = entry.get("codes")
    if is_typical(profile, entry) or (codes and profile.share(compiled_pattern(codes).fullmatch) == 1):
        return Fit(1, f"values such as {profile.texts[0]!r} are typical of it", telling=True)
    expected = entry.get("values") or _EXPECTED_BY_KIND.get(rule.kind, "any")
    if slot.enum:
        return _fit_members(profile, slot, rule, strictly=expected == "members")
    if expected == "members":  # This interface has no list to tell by.
        return Fit() if profile.numeric < 0.5 else Fit(WRONG, "its values are numbers")
    if expected == "proper names":
        return _fit_names(profile, commonplace)
    if expected == "typical":
        return Fit(WRONG, f"values such as {profile.texts[0]!r} are not typical of it")
    if expected == "any":
        return _fit_pattern(profile, slot, rule)
    share, noun = _SHAPES[expected][0](profile), _SHAPES[expected][1]
    if share < 0.5:
        return Fit(DOUBTFUL if share > 0.2 else WRONG, f"values such as {profile.texts[0]!r} are not {noun}")
    if expected in ("number", "interval") and not _is_plausible(profile, entry, slot, rule):
        return Fit(0.5, f"values around {profile.median:g} are not plausible for it")
    if any(map(is_concentration, rule.other_units)) and _are_doses(profile):
        return Fit(DOUBTFUL, "the values look like the levels of a treatment")
    return Fit(1, f"the values are {noun}")


def fit_unit(profile: Profile, entry: Entry, slot: Slot, rule: SlotRule, environment: Environment) -> Fit:
    wanted = [
        unit
        for unit in (slot.unit, rule.unit, *slot.storage_units, *rule.other_units, *listed(entry.get("in")))
        if unit
    ]
    unit = profile.unit
    if other := profile.wording.unit_words.union([unit or ""]).intersection(listed(entry.get("not_in"))):
        return Fit(0.45, f"in {min(other)} it is another quantity")
    if unit is None:
        if profile.wording.is_rate and not any(unit.count("/") > 1 or "/m2" in unit for unit in wanted):
            return Fit(RATE, "its unit is that of a rate or a stock")
        return Fit()
    if not wanted or entry.role or entry.get("values") == "any" or "1" in wanted or "[pH]" in wanted:
        return Fit()
    if (
        environment.solid
        and is_concentration(unit)
        and dimension(unit).endswith("/volume")
        and any(map(is_concentration, wanted))
    ):
        return Fit(0.96, f"in {unit} it is of an extract or of porewater")
    # Concentrations by mass and by volume are one quantity; whether they convert is asked with the values.
    if dimension(unit) in map(dimension, wanted) or (
        is_concentration(unit) and any(map(is_concentration, wanted))
    ):
        return Fit(1, f"its unit, {unit}, suits it")
    is_rate = dimension(unit).endswith(("/time", "/area"))
    return Fit(RATE if is_rate else 0.5, f"its unit, {unit}, does not measure what {wanted[0]} does")


def is_typical(profile: Profile, entry: Entry) -> bool:
    if (looks := entry.get("looks")) and profile.share(compiled_pattern(looks).search) >= MOST:
        return True
    if entry.get("names_countries") and profile.numeric < 0.5 and profile.share(_names_country) >= MOST:
        return True
    if not entry.typical or profile.numeric >= 0.5:
        return False
    words = profile.value_words
    return (
        profile.share(lambda text: len(words[text]) < 5 and entry.typical.intersection(words[text])) >= MOST
    )


def is_telling(profile: Profile, expected: str) -> bool:
    """Whether the values have a shape that little else has."""
    if expected == "date":
        return profile.dates >= 0.9 and profile.numeric < 0.5
    return (
        expected == "coordinates" and profile.share(looks_like_coordinate) >= 0.9 and _pairs(profile) >= 0.9
    )


def member_share(profile: Profile, slot: Slot, rule: SlotRule) -> float:
    members = _members((*slot.enum, *dict(slot.value_aliases), *rule.spellings))
    return profile.share(lambda text: all(stem(fold(part)) in members for part in re.split("[;|]", text)))


def has_times(profile: Profile) -> bool:
    return profile.share(_CLOCK_WITHIN.search) >= MOST and not all(
        re.search(r"[T ]0?0:00(:00)?(\.0+)?Z?$", text) for text in profile.texts
    )


@cache
def _members(spellings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(stem(fold(text)) for text in spellings)


def _fit_members(profile: Profile, slot: Slot, rule: SlotRule, strictly: bool) -> Fit:
    share = member_share(profile, slot, rule)
    if share >= MOST:
        return Fit(1, "the values are among those that it allows", telling=_yes_no(profile) < MOST)
    factor = 0.4 if strictly or profile.numeric > 0.5 else 0.9 if share else UNUSUAL
    return Fit(factor, f"it does not allow values such as {profile.texts[0]!r} as they stand")


def _fit_pattern(profile: Profile, slot: Slot, rule: SlotRule) -> Fit:
    if rule.kind == "text" and slot.pattern and not profile.share(compiled_pattern(slot.pattern).search):
        return Fit(UNUSUAL, f"values such as {profile.texts[0]!r} are not in its form")
    return Fit()


def _fit_names(profile: Profile, commonplace: frozenset[str]) -> Fit:
    def is_name(text: str) -> bool:
        return any(
            len(word) > 2 and word.isalpha() and word not in commonplace for word in profile.value_words[text]
        )

    def is_proper(text: str) -> bool:
        return len(_CAPITALISED.findall(text)) > (not is_name(text))

    if profile.share(is_proper) >= MOST:
        return Fit(1, "the values look like names of places")
    if profile.share(lambda text: is_name(text) and len(text) > 4) >= MOST:
        return Fit(UNUSUAL, f"values such as {profile.texts[0]!r} may be codes")
    return Fit(WRONG, f"values such as {profile.texts[0]!r} are not names of places")


def _are_doses(profile: Profile) -> bool:
    numbers = profile.numbers
    return 1 < len(numbers) <= min(4, len(profile.column) / 2) and 0 in numbers and profile.is_whole


def _is_plausible(profile: Profile, entry: Entry, slot: Slot, rule: SlotRule) -> bool:
    if profile.median is None:
        return True
    if entry.get("range"):
        low, high = map(float, listed(entry.get("range")))
    elif profile.unit in (None, rule.unit) or not rule.unit:
        low, high = rule.plausible or (
            -math.inf if slot.minimum is None else slot.minimum,
            math.inf if slot.maximum is None else slot.maximum,
        )
        if profile.unit is None and (rule.other_units or len(slot.storage_units) > 1):
            low, high = min(low, low * 10), max(high, high * 10)  # It may be in a smaller unit.
    else:
        return True
    # Allow a little below the minimum, since blank-corrected readings can be just under zero.
    return low - 1 <= profile.median <= high


def _names_country(text: str) -> bool:
    return bool(re.search("[:,]", text) and parse_place(text).country)


def _dates(profile: Profile) -> float:
    if "date" not in profile.wording.written and profile.numeric >= 0.5:
        return profile.dates
    return max(profile.dates, profile.share(_DATE_WITHIN.search) if profile.wording.words & _DATED else 0)


def _times(profile: Profile) -> float:
    return profile.share(looks_like_time)


def _pairs(profile: Profile) -> float:
    return 0 if profile.numeric >= 0.5 else profile.share(lambda text: _PAIR.search(text) or is_point(text))


def _angles(profile: Profile) -> float:
    # Up to 360 for either, so that swapped columns are mapped and then flagged.
    bare = [text.strip("NSEW ") for text in profile.texts]
    if profile.wording.words & {"latitude", "longitude"} and packing_of(bare, 180):
        return 1
    return profile.within(-360, 360) if profile.numeric >= 0.5 else profile.share(_ANGLE.fullmatch)


def _yes_no(profile: Profile) -> float:
    return profile.share(lambda text: text.lower() in _YES_NO)


def _intervals(profile: Profile) -> float:
    # A spreadsheet turns the range 5-10 into a date.
    return profile.numeric + profile.share(_RANGE.fullmatch) + profile.dates


_SHAPES: dict[str, tuple[Callable[[Profile], float], str]] = {
    "number": (lambda profile: profile.numeric, "numbers"),
    "interval": (_intervals, "numbers or ranges"),
    "words": (lambda profile: 1 - max(profile.numeric, profile.dates, _yes_no(profile) - 0.4), "words"),
    "yes or no": (_yes_no, "yes or no"),
    "date": (_dates, "dates"),
    "time": (_times, "times of day"),
    "year": (lambda profile: profile.share(_YEAR.fullmatch), "years"),
    "month": (lambda profile: profile.share(_MONTH.fullmatch), "months"),
    "day": (lambda profile: float(profile.within(1, 31) == 1), "days of a month"),
    "angle": (_angles, "degrees"),
    "coordinates": (_pairs, "pairs of coordinates"),
}
"""For each value of the vocabulary's `values` key: the share of a column that has the shape, and its name."""
