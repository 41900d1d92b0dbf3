"""The column mapping in SSSOM, the Simple Standard for Sharing Ontological Mappings."""

import csv
import io
from urllib.parse import quote

from harmonizer.recipe.steps import Map
from harmonizer.report.context import ExportContext
from harmonizer.report.data_files import FORMULA

COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
    "comment",
)
JUSTIFICATIONS = {
    "prepass": "semapv:CompositeMatching",
    "agent": "semapv:UnspecifiedMatching",
    "recipe": "semapv:UnspecifiedMatching",
    "curator": "semapv:ManualMappingCuration",
}


def render_sssom(context: ExportContext) -> str:
    state, schema = context.state, context.state.target.schema
    job = f"urn:harmonizer:job:{context.job_id}"
    rows, prefixes = [], {"column": f"{job}:column:"}
    for _, decision in state.standing.items():
        step = decision.action
        if not isinstance(step, Map):
            continue
        slot = state.slots[step.slot]
        prefix = slot.uri.partition(":")[0]
        object_id = slot.uri
        if prefix not in schema.prefixes:
            prefix, object_id = "slot", f"slot:{quote(slot.name, safe='')}"
        prefixes[prefix] = schema.prefixes.get(prefix, f"urn:harmonizer:schema:{quote(schema.name)}:")
        # A latitude is not the same thing as a pair of coordinates, nor a timestamp the same as its time.
        predicate = "skos:exactMatch" if len(step.columns) == 1 and not step.shared else "skos:relatedMatch"
        comment = f"Decided by the {decision.author}. {step.assumption}".strip()
        justification, confidence = JUSTIFICATIONS[decision.author], decision.confidence
        for column in step.columns:
            subject = f"column:{quote(column, safe='')}"
            label = f"'{column}" if FORMULA.match(column) else column
            rows.append(
                (subject, label, predicate, object_id, slot.label, justification, confidence, comment)
            )

    stream = io.StringIO()
    metadata = [
        "curie_map:",
        *(f'  {prefix}: "{expansion}"' for prefix, expansion in sorted(prefixes.items())),
        f"mapping_set_id: {job}:mapping",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: Harmonizer",
    ]
    stream.writelines(f"#{line}\n" for line in metadata)
    csv.writer(stream, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])
    return stream.getvalue()
