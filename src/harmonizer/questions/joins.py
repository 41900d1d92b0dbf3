"""Questions about the keys that a join leaves over, and the steps that settle them."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import numpy as np
from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.questions.base import Assumption, Remedy
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import ForEach, Form, OneOf, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.reshape import Applied
from harmonizer.recipe.reshape.joining import Joining, joining
from harmonizer.recipe.reshape.keys import Key, has_positions, key_text
from harmonizer.recipe.steps import AnyStep, Confirm, Join
from harmonizer.tables import Table
from harmonizer.wording import listed

ON_A_FORM = 50
OPTIONS = 200
COMPARED = 500
SLIP = 0.72
"""How alike two keys must be for one to be offered as a misspelling of the other."""


class Leftovers(Assumption):
    wanted: str = "leftover keys"
    no_value: str = "Go on without them"
    remedies: tuple[Remedy, ...] = ("tables",)
    step: Join = Field(exclude=True)
    ours: tuple[Key, ...] = Field(exclude=True)
    theirs: tuple[Key, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [Confirm(subject=self.id, about=f"Go on without the leftover keys of {self.step.table}")]

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        if (pick := value.strip().casefold()) in ("mean", "nearest"):
            return [Join.model_validate(dict(self.step) | {"pick": pick})]
        given = ForEach(items=tuple(map(key_text, self.ours)), noun="key").read(value)
        return [with_pairs(self.step, given, self.ours, self.theirs)]


def with_pairs(step: Join, given: Mapping[str, str], ours: Sequence[Key], theirs: Sequence[Key]) -> Join:
    """Add pairs of keys, each given as people see it, to a join."""
    own, others = ({key_text(key): key for key in keys} for keys in (ours, theirs))
    if unknown := [text for text in given.values() if text and text not in others]:
        raise Rejected(f"{step.table} has no key {unknown[0]!r}. Choose among {listed(list(others))}.")
    pairs = {own[item]: others[text] for item, text in given.items() if text}
    if not pairs:
        raise Rejected("Pair at least one key, or go on without them.")
    return step.model_copy(update={"pairs": tuple((dict(step.pairs) | pairs).items())})


def picks(step: Join, table: Table, is_repeated: bool, is_unmatched: bool) -> dict[str, str]:
    """The other ways to pick rows that might give more samples a value, each with its label."""
    last = step.key_pairs[-1][0]
    can_be_near = is_unmatched and bool(step.also_on) and has_positions(table.column(last))
    found = (
        {"mean": "Take the mean of the rows that share a key"} if is_repeated and step.pick == "only" else {}
    )
    found |= (
        {"nearest": f"Take the row with the nearest {last!r}, however far that is"} if can_be_near else {}
    )
    return {name: label for name, label in found.items() if name != step.pick}


def partners(key: Key, found: Joining) -> list[Key]:
    """The other table's keys that a leftover one could mean: its equally near rows, then the most alike."""
    matches = found.matches
    tied = [matches.other_keys[row] for row in matches.found[matches.keys.index(key)]]
    unused = sorted(matches.unused[:COMPARED], key=lambda other: -_likeness(key, other))
    return list(dict.fromkeys([*tied * (len(set(tied)) > 1), *unused]))[:OPTIONS]


def _likeness(key: Key, other: Key) -> float:
    """Of the first texts, which name a site or a sample. Dates and depths are spelled too freely."""
    return SequenceMatcher(None, key[0].casefold(), other[0].casefold()).ratio()


def _misspelt(ours: Sequence[Key], theirs: Sequence[Key]) -> dict[str, str]:
    """Pair each key with the one leftover that differs from it by a slip in its letters."""
    found = {}
    for key in ours[:ON_A_FORM]:
        digits = re.findall(r"\d+", key[0])
        alike = [
            each
            for each in theirs[:OPTIONS]
            if SLIP <= _likeness(key, each) < 1 and re.findall(r"\d+", each[0]) == digits
        ]
        if len(alike) == 1 and sum(each[0] == key[0] for each in ours) == 1:
            found[key_text(key)] = key_text(alike[0])
    return found


def outcome_of(applied: Applied, state: State) -> Joining:
    assert isinstance(applied.step, Join)
    return joining(applied.before, state.shaped.prepared(applied.step.table), applied.step)


def unmatched_keys(applied: Applied, state: State) -> list[Key]:
    """The keys that take nothing, without those that only left-out samples have."""
    found, kept = outcome_of(applied, state), state.allotment.kept
    if applied.before.row_count != len(kept) or kept.all():
        return found.unmatched
    present = {
        found.matches.keys[code] for code in np.unique(found.matches.codes[kept]).tolist() if code >= 0
    }
    return [key for key in found.unmatched if key in present]


@remembered
def about_notes(state: State) -> dict[str, Leftovers | None]:
    """The question for each join's note, by subject. None if the note is only about left-out samples."""
    questions = {}
    for applied in state.shaped.chains.get(None, ()) if state.target.prepass.has_samples else ():
        step = applied.step
        if isinstance(step, Join) and step.key_pairs and (note := outcome_of(applied, state).note):
            subject = subjects.note(note.code, note.message)
            questions[subject] = _leftovers(subject, note.message, step, applied, state)
    return questions


def _leftovers(subject: str, message: str, step: Join, applied: Applied, state: State) -> Leftovers | None:
    found, ours = outcome_of(applied, state), unmatched_keys(applied, state)
    if (step.spare_rows or step.bring) and not ours:
        return None
    repeated = set(found.repeated)
    lone, theirs = [key for key in ours if key not in repeated], found.matches.unused
    forms: list[Form] = []
    pairing = ForEach(
        label="Pair them by hand",
        items=tuple(map(key_text, lone[:ON_A_FORM])),
        options=options_of(map(key_text, partners(lone[0], found) if lone else ())),
        example="ITS KEY",
        noun="key",
    )
    slips = _misspelt(lone, theirs)
    if ways := picks(step, applied.before, bool(repeated), bool(lone) and not slips):
        forms.append(OneOf(label="Join more of them", options=options_of(ways)))
    forms += [pairing] if pairing.options else []
    why = "; ".join(f"{one!r} with {other!r}" for one, other in slips.items())
    return Leftovers(
        id=subject,
        question=f"Some keys of {step.table} and the samples do not pair up. Go on without them?",
        reason=message,
        details=(f"Samples that take nothing from it: {listed(list(map(key_text, ours)), 10)}.",)
        if ours and not step.spare_rows
        else (),
        topic=step.table,
        forms=tuple(forms),
        candidates=(Candidate(value=pairing.spell(slips), reason=f"Pair {why}"),) if slips else (),
        rows=state.table.row_count,
        step=step,
        ours=tuple(ours),
        theirs=tuple(dict.fromkeys(found.matches.other_keys)),
    )
