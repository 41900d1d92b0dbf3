"""A stand-in for the NMDC Submission Portal, with the habits of the real one that can lose data."""

import re
import uuid
from contextlib import contextmanager

from loopback_support import serving

from harmonizer.targets.nmdc.schema import nmdc_schema

TOKEN = "refresh.secret-1234"
BASE = "/api/metadata_submission"
STUDY_FORM = {"studyName", "piName", "piEmail", "alternativeNames", "GOLDStudyId", "NCBIBioProjectId"}
SAMPLE_SET = {"name", "templates", "sample_environment_form", "multi_omics_form", "sample_data"}
SAMPLE_SET |= {"sender_shipping_info_form"}


class Portal:
    def __init__(self):
        self.submissions, self.sets, self.requests, self.url = {}, {}, [], ""
        self.locked_by = None
        self.lacking = ()
        """The slots that its schema does not have."""
        self.faults = {}
        """By method and end of path: the status to answer with once, and whether the work is done first."""

    @property
    def only_set(self):
        [found] = self.sets.values()
        return found

    def answer(self, request, body):
        method, path = request.command, request.path.partition("?")[0]
        self.requests.append((method, path))
        key = next((each for each in self.faults if each[0] == method and path.endswith(each[1])), None)
        status, is_done = self.faults.pop(key) if key else (None, True)
        answer = self._route(method, path, body, request.headers.get("Authorization")) if is_done else None
        return (status, "<html>") if status else answer

    def _route(self, method, path, body, bearer):
        if path.startswith("/static"):
            return 200, self._schema()
        if path == "/auth/refresh":
            return (200, {"access_token": "access"}) if body == {"refresh_token": TOKEN} else (401, {})
        if bearer != "Bearer access":
            return 401, {}
        if (method, path) == ("POST", BASE):
            made = self._store(self.submissions, body)
            is_whole = body["study_form"].keys() >= STUDY_FORM and "source_client" not in body
            return (201, made) if is_whole else (500, {})
        if path == f"{BASE}/slim":
            return 200, {
                "count": len(self.submissions),
                "results": [{"id": each} for each in self.submissions],
            }
        if found := re.fullmatch(f"{BASE}/sample_set/([^/]+)", path):
            own = self.sets[found[1]]
            if method == "PATCH" and own["status"] != "InProgress":
                return 400, {}
            own |= body or {}  # Whoever holds the lock.
            return 200, own
        submission, _, action = path.removeprefix(f"{BASE}/").partition("/")
        if submission not in self.submissions:
            return 404, {}
        if action in ("lock", "unlock"):
            if self.locked_by == "someone":
                return 409, {}
            self.locked_by = "us" if action == "lock" else None
        if action == "sample_set":
            made = body | {"status": "InProgress", "of": submission}
            return (201, self._store(self.sets, made)) if body.keys() >= SAMPLE_SET else (422, {})
        sets = [
            {"id": key, "name": each["name"]} for key, each in self.sets.items() if each["of"] == submission
        ]
        return 200, self.submissions[submission] | {"sample_sets": sets}

    @staticmethod
    def _store(table, record):
        record["id"] = str(uuid.uuid4())
        return table.setdefault(record["id"], record)

    def _schema(self):
        kinds = [each for each in nmdc_schema().interfaces.values() if each.container_slot]
        classes = {
            each.name: {
                "attributes": {
                    name: {"range": "string" if slot.type not in ("integer", "float") else "float"}
                    | {"multivalued": slot.multivalued}
                    for name, slot in each.slots.items()
                    if name not in self.lacking
                }
            }
            for each in kinds
        }
        lists = {each.container_slot: {"range": each.name, "multivalued": True} for each in kinds}
        classes["SampleData"] = {"tree_root": True, "attributes": lists}
        return {"name": "nmdc_submission_schema", "classes": classes, "types": {"float": {"base": "float"}}}


@contextmanager
def nmdc_portal():
    portal = Portal()
    with serving(portal.answer) as portal.url:
        yield portal
