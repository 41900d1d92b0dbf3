import io
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import openpyxl
import pytest

from harmonizer.ontology import DOWNLOADS
from harmonizer.web.service.ontologies import Ontologies

pytestmark = pytest.mark.usefixtures("jobs_in_threads")

TESTS = Path(__file__).parents[1]
NESTS = """
id: https://example.org/nests
name: nests
imports: [linkml:types]
default_range: string
classes:
  Nest:
    attributes:
      nest_id: {identifier: true}
      eggs: {range: integer}
"""


def test_slots_are_found_by_name_synonym_and_description(api):
    def found(query):
        return [each["name"] for each in api.get("/api/targets/nmdc/slots", params={"q": query}).json()]

    assert found("samp_name")[0] == "samp_name"
    assert "depth" in found("mbsf")
    assert "depth" in found("vertical distance below")


def test_a_slot_states_its_rule_in_each_interface(api):
    soil, air = (
        api.get(f"/api/targets/nmdc/slots/depth?interface={name}").json() for name in ("soil", "air")
    )
    assert (soil["required"], air["required"], soil["units"]) == (True, False, ["m"])
    assert "WaterInterface" in soil["interfaces"]
    assert "Did you mean 'depth'" in api.get("/api/targets/nmdc/slots/dept").json()["detail"]


def test_a_filled_template_is_read_back(api, jobs):
    book = openpyxl.load_workbook(
        io.BytesIO(api.get("/api/targets/nmdc/interfaces/soil/template.xlsx").content)
    )
    headers = [cell.value for cell in book.active[1]]
    for name, ph in (("S1", 6.5), ("S2", 7)):
        book.active.append([{"sample name": name, "pH": ph}.get(header) for header in headers])
    book.save(filled := io.BytesIO())
    assert jobs.written(jobs.start(filled.getvalue(), "filled.xlsx"), "ph") == [6.5, 7]


def test_an_uploaded_schema_is_a_target_until_it_is_removed(api, jobs):
    assert api.post("/api/targets", files={"file": ("n.yaml", NESTS)}).json() == {"name": "nests"}
    assert "nests" in api.get("/api/targets").json()
    job = jobs.start("nest_id,eggs\nN1,4\nN2,2\n", target="nests")
    assert api.delete("/api/targets/nests").status_code == 204
    assert jobs.written(job, "eggs") == [4, 2]
    assert api.get("/api/targets/nests/interfaces").status_code == 404
    assert api.post("/api/targets", files={"file": ("n.yaml", "[")}).status_code == 400


@pytest.fixture
def mirror(monkeypatch):
    handler = partial(SimpleHTTPRequestHandler, directory=TESTS / "ontology")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setitem(DOWNLOADS, "ENVO", f"http://127.0.0.1:{server.server_port}/envo.obo")
        monkeypatch.setitem(DOWNLOADS, "PO", f"http://127.0.0.1:{server.server_port}/missing.obo")
        yield
        server.shutdown()


def test_an_ontology_download_reports_its_progress_or_its_fault(
    api, installation, mirror, eventually, tmp_path
):
    installation.ontologies = Ontologies(
        installation.settings.model_copy(update={"ontology_dir": tmp_path / "o"})
    )
    assert [api.post(f"/api/ontologies/{name}/download").status_code for name in ("envo", "po", "x")] == [
        202,
        202,
        404,
    ]
    eventually(lambda: not any(each["downloading"] for each in api.get("/api/ontologies").json()))
    envo, po, *_ = api.get("/api/ontologies").json()
    assert envo["version"] and envo["received"] == (TESTS / "ontology" / "envo.obo").stat().st_size
    assert (po["version"], "404" in po["error"]) == (None, True)


def test_the_manual_names_every_route(api):
    manual = (TESTS.parent / "docs" / "api.md").read_text()
    for path, methods in api.get("/api/openapi.json").json()["paths"].items():
        short = re.sub(r"^/api/jobs/\{job_id\}(?=/)", "…", path).replace("{job_id}", "{id}")
        for method in methods:
            assert f"`{method.upper()} {short}`" in manual
