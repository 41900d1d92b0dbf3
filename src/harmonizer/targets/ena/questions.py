"""What ENA would refuse of rows whose every value is valid, and what its files do to them."""

from collections.abc import Iterator, Mapping

from harmonizer.ledger.state import State
from harmonizer.questions.archive import BrokenRule
from harmonizer.questions.base import SAMPLES, Placeholder
from harmonizer.recipe import subjects
from harmonizer.recipe.output import Output
from harmonizer.recipe.problems import Problem, Remark
from harmonizer.targets.ena.records import COUNTRY, records_of
from harmonizer.targets.insdc.questions import Accepting, shared_questions, unconfirmed
from harmonizer.targets.insdc.schema import slot_of
from harmonizer.wording import counted


def questions(state: State) -> Iterator[Placeholder]:
    yield from shared_questions(state)
    records, unfit = records_of(state), dict[str, list[str]]()
    for each in records:
        for name in each.checklist.mandatory:
            if name not in each.cells and name != COUNTRY and slot_of(name) in each.sample.values:
                unfit.setdefault(name, []).append(each.sample.name)
    for name, samples in unfit.items():
        yield BrokenRule(
            id=subjects.rule("unfit", slot := slot_of(name) or ""),
            question=f"ENA cannot take the {name} of {counted(len(samples), 'sample')}, for its sign, "
            "unit or form.",
            reason="Correct the values, or give a missing-value term in their place.",
            topic=name,
            slot=slot,
            columns=tuple(each.name for each in state.column(slot).sources),
            rows=len(samples),
            samples=tuple(samples[:SAMPLES]),
        )
    registered = [
        each.sample.name for each in records if each.sample.registered.biosample.startswith(("SAMN", "SAMD"))
    ]
    if registered and (
        steps := unconfirmed(state, "registered", ["Register samples with ENA that have a BioSample"])
    ):
        yield Accepting(
            id="note:registered",
            topic="registered samples",
            question=f"{counted(len(registered), 'sample has', 'samples have')} a BioSample already. "
            "Register anew?",
            reason="NCBI, DDBJ and ENA exchange their samples, so each would then exist twice. If not, "
            "remove ENA from the job, or leave those samples out.",
            no_value="Yes, register them again",
            samples=tuple(registered[:SAMPLES]),
            confirmations=steps,
        )


def remarks(outputs: Mapping[str, Output]) -> Iterator[Remark]:
    for key, output in outputs.items():
        depths = output.column("depth") if "depth" in output.columns else None
        ranges = (
            [at for at, each in enumerate(depths.values) if " - " in str(each) and depths.counts[at]]
            if depths
            else []
        )
        if depths and ranges:
            rows = counted(int(depths.counts[ranges].sum()), "range")
            message = f"ENA takes one number as a depth, so for {rows} it is the middle, in metres."
            yield Remark(
                Problem("depth-middle", message, "The attribute 'depth range' has both ends.", "warning"), key
            )
