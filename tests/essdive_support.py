"""A stand-in for ESS-DIVE on loopback, which answers in the shapes of the real API.

with Archive() as archive:
    package = archive.add({"readings.csv": "..."})
    # Run Harmonizer with archive.environment, and give it package.doi.
"""

import io
import json
import threading
import zipfile
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote

TOKEN = "a-made-up-token"


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict | None = None
    cut_at: int | None = None
    """Hang up after this many bytes of the body."""
    gate: threading.Event | None = None
    """Hold the answer back until this is set."""


@dataclass
class Published:
    id: str
    doi: str
    response: dict
    """What the API answers. Change it to change the package."""
    paths: dict
    """The path of each file on the server, by name."""

    @property
    def api_path(self):
        return f"/packages/{quote(self.doi, safe='')}"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Archive:
    def __init__(self):
        self.requests = []
        """The path and headers of each request so far."""
        self.queued = {}
        """By path, replies to give first, one for each request."""
        self._content, self._private, self._count = {}, set(), 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.archive = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"HARMONIZER_ESSDIVE_BASE_URL": self.url, "HARMONIZER_ESSDIVE_BACKOFF": "0"}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, files, *, public=True, supersedes=None, doi=None, **dataset):
        """Publish files, given as text or bytes by name. Other keywords become members of `dataset`."""
        package_id, paths, distribution = self._new_id(), {}, []
        doi = supersedes.doi if supersedes else doi or f"doi:10.15485/{9_000_000 + self._count}"
        for name, content in {"Made_up_study.xml": "<eml:eml></eml:eml>", **files}.items():
            file_id, body = self._new_id(), content.encode() if isinstance(content, str) else content
            paths[name] = f"/catalog/d1/mn/v2/object/{file_id}"
            self._content[paths[name]] = body
            kind = "application/octet-stream" if name in files else "https://eml.ecoinformatics.org/eml-2.2.0"
            distribution.append(
                {
                    "contentSize": len(body) / 1024,
                    "contentUrl": self.url + paths[name],
                    "encodingFormat": kind,
                    "identifier": file_id,
                    "name": name,
                }
            )
        corners = [
            {"@type": "GeoCoordinates", "name": name, "latitude": 39.5, "longitude": -106.25}
            for name in ("Northwest", "Southeast")
        ]
        response = {
            "id": package_id,
            "viewUrl": f"{self.url}/view/{doi}",
            "url": f"{self.url}/packages/{package_id}",
            "next": None,
            "previous": supersedes.response["url"] if supersedes else None,
            "isPublic": public,
            "citation": "A made-up package for tests.",
            "dataset": {
                "@context": "http://schema.org/",
                "@type": "Dataset",
                "@id": doi,
                "name": "A made-up meadow study",
                "description": ["Soil was measured in a meadow.", "The data are synthetic."],
                "variableMeasured": ["Soil moisture"],
                "measurementTechnique": "Probes and cores.",
                "temporalCoverage": {"startDate": "2021-06-01", "endDate": "2021-09-30"},
                "spatialCoverage": [{"@type": "Place", "description": "Meadow", "geo": corners}],
                "distribution": distribution,
                **dataset,
            },
        }
        package = Published(package_id, doi, response, paths)
        if supersedes:
            # The DOI stays with the first version: the less helpful of the things that the API may do.
            supersedes.response["next"] = response["url"]
        self._content[f"/packages/{package_id}"] = response
        self._content.setdefault(package.api_path, response)
        if not public:
            self._private |= {f"/packages/{package_id}", package.api_path, *paths.values()}
        return package

    def reply(self, path, headers):
        self.requests.append((path, headers))
        if self.queued.get(path):
            return self.queued[path].pop(0)
        if words := parse_qs(path.partition("/packages?")[2]).get("text"):
            packages = {each["id"]: each for each in self._content.values() if isinstance(each, dict)}
            hits = [each for each in packages.values() if words[0] in each["dataset"]["name"]]
            self._content |= {path: json.dumps({"result": hits}).encode()} if hits else {}
        if path not in self._content:
            return Reply(404, b'{"detail": "No datasets were found."}')
        if path in self._private and headers.get("Authorization") != f"Bearer {TOKEN}":
            return Reply(401, b'{"detail": "You do not have authorized access"}')
        content = self._content[path]
        return Reply(body=json.dumps(content).encode() if isinstance(content, dict) else content)

    def _new_id(self):
        self._count += 1
        return f"ess-dive-{self._count:015x}-20240101T120000000"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.archive.reply(self.path, dict(self.headers))
        if reply.gate:
            reply.gate.wait(20)
        try:
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **(reply.headers or {})}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply.body[: reply.cut_at])
        except ConnectionError:
            pass  # The client gave up, as some tests want it to.

    def log_message(self, *_):
        pass
