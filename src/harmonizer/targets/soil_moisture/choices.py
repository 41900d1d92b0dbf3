"""The target's questions. Each has a best guess, which stands as an assumption until someone answers."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from harmonizer.errors import Rejected, did_you_mean
from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.tables import Table

KINDS = (
    *("decision", "role", "header", "join", "columns", "variable", "unit", "time", "date-order", "year"),
    *("zone", "site", "depth", "depth-unit", "treatment", "filter", "repeats", "series", "utm-zone"),
    *("file-zone", "new-columns", "new-labels", "depth-dates", "coordinates", "values"),
)
"""What a subject starts with. After a colon, it names the table, column or site that it is about."""


class Choices:
    def __init__(self, steps: Iterable[AnyStep]) -> None:
        self.answers = {step.subject: step.value for step in steps if isinstance(step, Choose)}
        self.asked: dict[str, Decision] = {}
        self._shared: dict[Hashable, str] = {}
        for subject in self.answers:
            if (kind := subject.partition(":")[0]) not in KINDS:
                raise Rejected(f"There is no question {subject!r}.{did_you_mean(kind, KINDS)}")

    def ask(
        self,
        subject: str,
        question: str,
        guess: str | None,
        why: str,
        *,
        certain: bool = False,
        options: Iterable[str] | Mapping[str, str] = (),
        slot: str | None = None,
        blocking: bool = True,
        source: str = "sheet",
    ) -> str | None:
        """The answer if there is one, else the guess. An answer on the bare kind holds for all of it."""
        kind = subject.partition(":")[0]
        is_open = not certain and kind not in self.answers
        guess = self.answers.get(kind, guess) if kind != subject else guess
        reasons = options if isinstance(options, Mapping) else dict.fromkeys(options, "")
        offered = dict.fromkeys(filter(None, [guess, *reasons]))
        step = Choose(
            subject=subject,
            value=guess,
            question=question,
            slot=slot,
            blocking=blocking,
            assumption=why if is_open else "",
        )
        decision = Decision(
            action=step,
            author="prepass",
            evidence=(Evidence(source=source, quote_or_paraphrase=why),),
            candidates=tuple(Candidate(value=value, reason=reasons.get(value, "")) for value in offered),
        )
        self.asked.setdefault(subject, decision)
        return self.answers.get(subject, guess)

    def about(self, kind: str, table: Table, guess: Hashable, detail: str = "") -> str:
        """A subject that tables with the same headers and the same guess share, named after the first."""
        own = ":".join(filter(None, (kind, table.name, detail)))
        shared = self._shared.setdefault((kind, tuple(table.by_name), guess, detail), own)
        return own if own in self.answers else shared

    def keep_only(self, *kinds: str) -> None:
        self.asked = {name: each for name, each in self.asked.items() if name.partition(":")[0] in kinds}


def one_of(answer: str | None, allowed: Iterable[str]) -> str:
    options = list(allowed)
    for option in options:
        if option.casefold() == (answer or "").strip().casefold():
            return option
    raise Rejected(f"{answer or ''!r} is not one of: {', '.join(options)}.")


def columns_named(answer: str, table: Table) -> Sequence[str]:
    """The columns of an answer such as `Site + Plot`; none if any is not in the table."""
    names = [answer] if answer in table.by_name else [name.strip() for name in answer.split(" + ")]
    return names if all(name in table.by_name for name in names) else ()
