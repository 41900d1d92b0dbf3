"""The pre-pass's own questions. Each has a best guess, which stands as an assumption until it is answered."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.forms import AnyForm, OneOf, SeveralOf, options_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.tables import Table
from harmonizer.wording import listed

TOPICS = {
    "decision": "whether it belongs",
    "role": "what a file holds",
    "header": "missing header",
    "join": "join",
    "columns": "other columns",
    "variable": "what is measured",
    "unit": "unit",
    "time": "time",
    "date-order": "order of day and month",
    "year": "year",
    "zone": "time zone",
    "file-zone": "time zone",
    "site": "site",
    "depth": "depth",
    "depth-unit": "unit of depth",
    "depth-dates": "depths that became dates",
    "flag": "quality flags",
    "treatment": "treatments",
    "filter": "rows to leave out",
    "repeats": "repeated readings",
    "series": "series or campaign",
    "utm-zone": "UTM zone",
    "coordinates": "coordinates",
    "new-columns": "new columns",
    "new-labels": "new labels",
    "values": "unreadable values",
}
"""The topic for each kind of subject. A subject is its kind, then any `:table`, `:column` or `:site`."""
YES_OR_NO = {"yes": "Yes", "no": "No"}


class Choices:
    def __init__(self, steps: Iterable[AnyStep]) -> None:
        self.answers = {step.subject: step.value for step in steps if isinstance(step, Choose)}
        self._asked: dict[str, Decision] = {}
        self._shared: dict[Hashable, str] = {}
        self._tables: dict[str, dict[str, None]] = defaultdict(dict)

    def ask(
        self,
        subject: str,
        question: str,
        guess: str | None,
        why: str,
        *forms: AnyForm,
        certain: bool = False,
        likely: Iterable[str] | Mapping[str, str] = (),
        slot: str | None = None,
        blocking: bool = True,
        source: str = "sheet",
    ) -> str | None:
        """Record a question, and return its answer or else the guess.

        An answer to a bare kind, such as `unit`, holds for all subjects of that kind. `likely` holds the
        answers to suggest after the guess, or the reason for each by answer.
        """
        kind, _, about = subject.partition(":")
        guess = self.answers.get(kind, guess) if about else guess
        if subject not in self._asked:
            reasons = likely if isinstance(likely, Mapping) else dict.fromkeys(likely, "")
            offered = dict.fromkeys(filter(None, [guess, *reasons]))
            step = Choose(
                subject=subject,
                value=guess,
                question=question,
                topic=f"{TOPICS[kind]} ({about.replace(':', ', ')})" if about else TOPICS[kind],
                forms=forms,
                slot=slot,
                blocking=blocking,
                assumption="" if certain or kind in self.answers else why,
            )
            self._asked[subject] = Decision(
                action=step,
                author="prepass",
                evidence=(Evidence(source=source, quote_or_paraphrase=why),),
                candidates=tuple(Candidate(value=value, reason=reasons.get(value, "")) for value in offered),
            )
        return self.answers.get(subject, guess)

    def pick(
        self,
        subject: str,
        question: str,
        guess: str | None,
        why: str,
        options: Iterable[str] | Mapping[str, str],
        *,
        certain: bool = False,
        slot: str | None = None,
        blocking: bool = True,
    ) -> str:
        """As `ask`, for an answer that must be one of the options. A mapping gives their labels."""
        form = OneOf(options=options_of(options))
        values = [each.value for each in form.options]
        answer = self.ask(
            subject, question, guess, why, form, certain=certain, likely=values, slot=slot, blocking=blocking
        )
        return form.read(answer)

    def about(self, kind: str, table: Table, guess: Hashable, detail: str = "") -> str:
        """The subject of a question about a table.

        Tables with the same headers and guess share the first's.
        """
        own = ":".join(filter(None, (kind, table.name, detail)))
        shared = self._shared.setdefault((kind, tuple(table.by_name), guess, detail), own)
        subject = own if own in self.answers else shared
        self._tables[subject][table.name] = None
        return subject

    def keep_only(self, *kinds: str) -> None:
        self._asked = {name: each for name, each in self._asked.items() if name.partition(":")[0] in kinds}

    def decisions(self) -> list[Decision]:
        """The questions. Each says which other tables its answer changes, and which columns it does not."""
        found = []
        for subject, decision in self._asked.items():
            others, apart = list(self._tables[subject])[1:], self._set_apart(subject)
            if (others or apart) and isinstance(step := decision.action, Choose):
                question = step.question + f" The answer holds for {listed(others, 3)} too." * bool(others)
                question += f" It does not change what was set under Readings: {apart}." * bool(apart)
                decision = decision.model_copy(
                    update={"action": step.model_copy(update={"question": question})}
                )
            found.append(decision)
        return found

    def _set_apart(self, subject: str) -> str:
        """The columns that have their own answer to a question, with that answer."""
        kind, _, about = subject.partition(":")
        start = f"own-{kind.removeprefix('file-')}:"
        places = [about, *self._tables[subject]] if kind not in ("unit", "variable") else [about]
        found = [
            f"{name.split(':', 2)[-1]!r} has {value}"
            for name, value in self.answers.items()
            if name.startswith(start)
            and (not about or any(f"{name}:".startswith(f"{start}{each}:") for each in places))
        ]
        return ", ".join(found[:3]) + f" and {len(found) - 3:,} more" * (len(found) > 3)


def columns_form(table: Table, label: str = "Columns") -> SeveralOf:
    return SeveralOf(label=label, texts=tuple(table.by_name), separator=" + ")
