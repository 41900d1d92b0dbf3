"""The questions that both archives raise about their files as a whole."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.questions.archive import BrokenRule
from harmonizer.questions.base import Assumption, Placeholder, Remedy, sample_values
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import SeveralOf
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import AnyStep, Confirm, Describe
from harmonizer.report.companion import companion_columns, description_of
from harmonizer.targets.insdc.accessions import RUN
from harmonizer.targets.insdc.samples import is_missing_term, samples_of
from harmonizer.targets.insdc.spelling import as_ascii, split_country
from harmonizer.wording import counted, listed

LONGEST_NAME = 100
SHOWN = 40


class CustomAttributes(Assumption):
    id: str = "note:custom-attributes"
    topic: str = "other columns"
    wanted: str = "publish?"
    no_value: str = "Yes, publish them all"
    remedies: tuple[Remedy, ...] = ("map_columns",)
    for_curator: bool = Field(True, exclude=True)
    described: tuple[Describe, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return self.described

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        if not (private := SeveralOf(texts=self.columns).read(value)):
            raise Rejected(f"Name the columns to hold back, among {listed(self.columns)}.")
        return [each.model_copy(update={"publish": each.column not in private}) for each in self.described]


class Accepting(Assumption):
    """Something that the files do to the values. It is asked again only about what is new."""

    for_curator: bool = Field(True, exclude=True)
    confirmations: tuple[Confirm, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return self.confirmations


def unconfirmed(state: State, code: str, statements: Iterable[str]) -> tuple[Confirm, ...]:
    steps = (Confirm(subject=subjects.note(code, each), about=each) for each in dict.fromkeys(statements))
    return tuple(each for each in steps if not is_confirmed(state, each.subject))


def is_confirmed(state: State, subject: str) -> bool:
    return any(isinstance(each.action, Confirm) for each in state.standing.holding(subject))


def shared_questions(state: State) -> Iterator[Placeholder]:
    yield from _custom_attributes(state)
    yield from _respelled(state)
    yield from _names(state)
    yield from _countries(state)
    yield from _deposited(state)


def _deposited(state: State) -> Iterator[Placeholder]:
    columns = (each for each in state.table.columns if any(map(RUN.fullmatch, each.values[:20])))
    column = next(columns, None)
    if column and (steps := unconfirmed(state, "deposited", ["Submit samples whose reads are deposited"])):
        yield Accepting(
            id="note:deposited",
            topic="deposited reads",
            question=f"{column.name!r} has run accessions, so the reads are deposited already. Go on?",
            reason="NCBI, ENA and DDBJ share their records, so the samples may be registered twice.",
            no_value="Yes, go on",
            confirmations=steps,
        )


def _custom_attributes(state: State) -> Iterator[Placeholder]:
    steps = {each: description_of(each, state) for each in companion_columns(state)}
    new = {
        each: step
        for each, step in steps.items()
        if step.publish and not state.standing.on(min(step.claims()))
    }
    if new:
        headers = tuple(each.name for each in new)
        yield CustomAttributes(
            question=f"{counted(len(new), 'column has', 'columns have')} values that no slot takes. "
            "Publish them as custom attributes?",
            reason="Anyone can read them in the archive. A column that you hold back is left out whole.",
            forms=(SeveralOf(label="Hold some back", action="Hold these back", texts=headers),),
            columns=headers,
            details=tuple(f"{each.name}: {', '.join(sample_values(each, 3))}" for each in new),
            described=tuple(new.values()),
        )


def _respelled(state: State) -> Iterator[Placeholder]:
    samples = samples_of(state)
    values = (
        value for each in samples for value in (each.name, *each.values.values(), *each.others.values())
    )
    texts = dict.fromkeys(map(as_text, dict.fromkeys(values)))
    changes = (f"Write {text!r} as {plain!r}" for text in texts if (plain := as_ascii(text)) != text)
    if steps := unconfirmed(state, "ascii", changes):
        yield Accepting(
            id="note:ascii",
            topic="plain letters",
            question="The archive takes only plain ASCII on one line. "
            f"Respell {counted(len(steps), 'text')}?",
            reason="If one would be wrong, correct that value, or hold its column back.",
            details=tuple(each.about for each in steps[:SHOWN]),
            confirmations=steps,
        )


def _names(state: State) -> Iterator[Placeholder]:
    """Names that are shared within one kind of sample are already asked about."""
    samples = samples_of(state)
    within = {(each.interface.name, each.name, each.control and each.row) for each in samples if each.name}
    uses = Counter(as_ascii(name).casefold() for _, name, _ in within)
    plain = {each.name: as_ascii(each.name) for each in samples}
    faults = {
        ("shared-name", "are used twice, counting controls, whatever the case or accents"): [
            name for name, text in plain.items() if uses[text.casefold()] > 1
        ],
        ("long-name", f"are longer than {LONGEST_NAME} characters"): [
            name for name, text in plain.items() if len(text) > LONGEST_NAME
        ],
    }
    for (code, fault), wrong in faults.items():
        if wrong:
            yield BrokenRule(
                id=subjects.rule(code, "samples"),
                question=f"These names {fault}: {listed(wrong)}.",
                reason="Rename the samples, map other columns, or leave some out.",
                topic="sample name",
                slot="samp_name",
                rows=len(wrong),
                remedies=("remap", "samples"),
            )


def _countries(state: State) -> Iterator[Placeholder]:
    places = dict.fromkeys(each.values.get("geo_loc_name") for each in samples_of(state))
    countries = state.target.definitions.countries
    if unknown := [
        str(each)
        for each in places
        if each and not is_missing_term(each) and not split_country(each, countries)[0]
    ]:
        yield BrokenRule(
            id=subjects.rule("unlisted-country", "samples"),
            question=f"The archive's list of countries and oceans has none for {listed(unknown)}.",
            reason="Start the place with a country or an ocean, and put the rest after a colon.",
            topic="place",
            slot="geo_loc_name",
            columns=tuple(each.name for each in state.column("geo_loc_name").sources),
            remedies=("remap", "show_rows", "sites"),
        )
