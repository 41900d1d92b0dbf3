"""The JSON files that explain a job. Their keys are a public contract."""

from collections.abc import Mapping
from typing import Any

from harmonizer.coded import places_of
from harmonizer.ledger.entries import Entry, describe_entry, not_undone
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.lapsed import lapsed_steps
from harmonizer.recipe.output import Output
from harmonizer.recipe.steps import Edit, Replace
from harmonizer.report.changes import changes_of
from harmonizer.report.context import ExportContext
from harmonizer.report.second_look import second_looks

Json = dict[str, Any]
CELLS_LISTED = 3
"""Of each change. Its `rows` name all, and `changes.csv` spells them out."""


def draft_mapping(context: ExportContext) -> Json:
    columns = {
        column.header: {
            "proposed_slot": column.slot,
            "confidence": column.confidence or 0.0,
            "status": "resolved" if column.fate in ("mapped", "dropped") else "placeholder",
            "candidates": [{"slot": each.value, "confidence": each.confidence} for each in column.candidates],
        }
        for column in context.review.columns
    }
    outputs = {
        key: {"interface": output.interface.name, "columns": _columns_in(output, columns)}
        for key, output in context.state.outputs.items()
    }
    main = outputs[context.state.key]["columns"]
    return _heading(context) | {
        "source_filename": context.source_filename,
        "columns": main,
        "outputs": outputs,
    }


def _columns_in(output: Output, columns: Mapping[str, Json]) -> dict[str, Json]:
    """The column entries for one output. A column whose slot is only in another output is a placeholder."""
    slots = {source.name: slot for slot, each in reversed(output.columns.items()) for source in each.sources}
    found = {}
    for header in output.table.by_name:
        entry = columns.get(
            header,
            {"proposed_slot": slots.get(header), "confidence": 1.0, "status": "resolved", "candidates": []},
        )
        if entry["proposed_slot"] not in (None, *output.interface.slots):
            entry = entry | {
                "proposed_slot": slots.get(header),
                "status": "resolved" if header in slots else "placeholder",
            }
        found[header] = entry
    return found


def curation_inputs(context: ExportContext) -> Json:
    profiles = []
    for fate, column in zip(context.review.columns, context.state.table.columns, strict=True):
        blank = int(column.counts[places_of(column.values, [""])].sum())
        profiles.append(
            {
                "header": column.name,
                "proposed_slot": fate.slot,
                "confidence": fate.confidence or 0.0,
                "samples": fate.samples,
                "distinct": len(column.values) - bool(blank),
                "blank": blank,
                "unit": column.unit or None,
                "definition": column.definition or None,
            }
        )
    rows = context.state.table.row_count
    return _heading(context) | {"study_context": context.context, "rows": rows, "columns": profiles}


def curation_report(context: ExportContext) -> Json:
    review = context.review
    return _heading(context) | {
        "summary": review.summary.model_dump(),
        "placeholders": [*map(placeholder_record, review.placeholders), *map(answer_record, review.answers)],
        "decisions": decision_records(review.state),
        "findings": [finding.model_dump() for finding in review.findings],
        "version": review.state.version,
        "name": context.name or None,
        "second_look": second_looks(review),
        "changes": [each.record(CELLS_LISTED) for each in changes_of(review.state)],
        "review": {
            "stage": context.handover.stage,
            "events": [each.model_dump(mode="json") for each in context.handover.told],
        },
        "agent": dict(context.agent),
        "versions": context.versions,
        "inputs": [{"name": name, "sha256": checksum} for name, checksum in context.checksums.items()],
    }


def placeholder_record(placeholder: Placeholder) -> Json:
    return {
        "row_id": "*",
        "column": ", ".join(placeholder.columns) or None,
        "proposed_slot": placeholder.slot,
        "confidence": placeholder.candidates[0].confidence if placeholder.candidates else None,
    } | placeholder.model_dump(exclude={"slot"})


def answer_record(entry: Entry) -> Json:
    """A decision, in the shape of the placeholder that it settled."""
    assert entry.decision is not None
    decision, step = entry.decision, entry.decision.action
    columns = () if step.op == "refuse" else step.source_columns()
    return {
        "row_id": str(step.row) if isinstance(step, Edit) else "*",
        "column": ", ".join(columns) or None,
        "proposed_slot": getattr(step, "slot", None),
        "confidence": decision.confidence,
        "id": min(step.claims()),
        "value": getattr(step, "value", None),
        "source_value": step.source if isinstance(step, Replace) else None,
        "evidence": [item.model_dump() for item in decision.evidence],
        "outcome": "validator_rejected"
        if entry.rejection
        else "left_placeholder"
        if step.op == "refuse"
        else "resolved",
        "reason": entry.rejection or (step.reason if step.op == "refuse" else step.describe()),
    }


def decision_records(state: State) -> list[Json]:
    """The ledger as records, without the pre-pass's refusals and its entries for earlier layouts."""
    in_force = dict(state.standing.items())
    live = {entry.number for entry in not_undone(state.entries)}
    lapsed = {**state.misfits} | {number: reason for number, (_, reason) in lapsed_steps(state).items()}
    records = []
    for entry in state.entries:
        decision = entry.decision
        if entry.scope and (
            entry.scope != state.history.scope or (decision and decision.action.op == "refuse")
        ):
            continue
        record: Json = {
            "number": entry.number,
            "time": entry.time.isoformat(timespec="seconds"),
            "actor": entry.actor or None,
        }
        if decision is None:
            record |= {
                "author": "curator",
                "description": describe_entry(state.entries, entry.number),
                "undoes": entry.undoes,
            }
        else:
            record |= {
                "author": decision.author,
                "description": decision.action.describe(),
                "step": {"op": decision.action.op}
                | decision.action.model_dump(exclude_defaults=True, exclude={"forms"}),
                "evidence": [item.model_dump() for item in decision.evidence],
                "confidence": decision.confidence,
            }
        reason = entry.rejection or lapsed.get(entry.number)
        status = _status(entry, entry.number in live, entry.number in in_force, entry.number in lapsed)
        records.append(record | {"status": status, "reason": reason})
    return records


def _status(entry: Entry, is_live: bool, is_in_force: bool, is_misfit: bool) -> str:
    if entry.rejection:
        return "rejected"
    if not is_live:
        return "undone"
    if is_misfit:
        return "does_not_fit"
    return "in_force" if is_in_force or entry.undoes else "replaced"


def _heading(context: ExportContext) -> Json:
    return {"job_id": context.job_id, "interface": context.state.interface.name}
