"""Adding a document to a job that exists."""

import hashlib
from pathlib import PurePosixPath

from harmonizer.errors import Conflict, UnreadableInput
from harmonizer.files import atomic_path
from harmonizer.job.folders import sync_tree
from harmonizer.job.job import Job
from harmonizer.job.text_checks import storable_name
from harmonizer.recipe.steps import AddDocument
from harmonizer.tables.documents import FORMATS, document_text, is_document


def keep_document(job: Job, name: str, data: bytes) -> AddDocument:
    """Store a document in the job's folder, and return the step that makes the job read it."""
    name, curation = storable_name(PurePosixPath(name.replace("\\", "/")).name), job.curation
    if not is_document(name) and not name.lower().endswith(".txt"):
        raise UnreadableInput(f"{name} is not a document. Give {FORMATS}. For more tables, start a new job.")
    state, text = curation.state(), document_text(data, name)
    if same := next((each for each, known in state.inputs.papers.items() if known == text), None):
        raise Conflict(f"The job has this document already, as {same}.")
    step = AddDocument(file=name, sha256=hashlib.sha256(data).hexdigest())
    kept = curation.workspace.path_of(step)
    with atomic_path(kept) as path:
        path.write_bytes(data)
    sync_tree(kept.parent)
    return step
