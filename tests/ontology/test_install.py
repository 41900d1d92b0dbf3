import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from harmonizer.cli.ontology import app
from harmonizer.destination import RECORD
from harmonizer.errors import HarmonizerError
from harmonizer.ontology import TermIndex, add_release, fetch_release, list_releases


@pytest.fixture
def mirror(envo_file, taxdump_file, monkeypatch):
    """A loopback server with good and bad downloads."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    envo = envo_file.read_bytes()
    bodies = {
        "/envo": envo,
        "/short": envo,
        "/taxa": taxdump_file.read_bytes(),
        "/page": b"<html>Sign in to the network</html>",
        "/header-only": b"ontology: envo\n",
    }
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            if self.path == "/silent":
                finished.wait()
            elif self.path == "/moved":
                self.send_response(302)
                self.send_header("Location", "/envo")
                self.end_headers()
            elif body := bodies.get(self.path):
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body[:-100] if self.path == "/short" else body)
            else:
                self.send_error(404)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        finished.set()
        server.shutdown()


def test_a_fetched_release_is_indexed_and_used_at_once(mirror, folders, envo_file):
    index = TermIndex(*folders)
    assert not index.covers("ENVO")
    seen = []
    release = fetch_release(
        "envo", *folders, offline=False, url=f"{mirror.url}/moved", progress=lambda *step: seen.append(step)
    )
    assert release.path.read_bytes() == envo_file.read_bytes()
    assert seen[-1] == (envo_file.stat().st_size,) * 2
    (cached,) = folders[1].rglob("*.sqlite")
    assert index.get("ENVO:00001998").label == "soil"
    assert list(folders[1].rglob("*.sqlite")) == [cached]


def test_the_taxonomy_is_fetched_as_a_dump(mirror, folders):
    release = fetch_release("NCBITaxon", *folders, offline=False, url=f"{mirror.url}/taxa")
    assert (release.version, list_releases(folders[0])) == ("2030-03-17", [release])
    assert TermIndex(*folders).get("NCBITaxon:4577").synonyms == ("maize",)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/short", "stopped after"),
        ("/missing", "404"),
        ("/silent", "timed out"),
        ("/page", "not a readable OBO file"),
        ("/header-only", "no ENVO terms"),
        ("/taxa", "holds NCBITaxon, not ENVO"),
    ],
)
def test_a_bad_download_leaves_the_installed_release_as_it_was(mirror, folders, envo_file, path, message):
    installed = add_release(envo_file, *folders).path
    with pytest.raises(HarmonizerError, match=message):
        timeout = 0.1 if path == "/silent" else 30
        fetch_release("envo", *folders, offline=False, url=mirror.url + path, timeout=timeout)
    assert set(folders[0].iterdir()) == {installed, folders[0] / RECORD}
    assert installed.read_bytes() == envo_file.read_bytes()


def test_nothing_is_requested_when_offline(mirror, folders):
    with pytest.raises(HarmonizerError, match="HARMONIZER_OFFLINE"):
        fetch_release("envo", *folders, offline=True, url=f"{mirror.url}/envo")
    assert mirror.requests == []


def test_a_misspelt_ontology_gets_a_suggestion(folders):
    with pytest.raises(HarmonizerError, match="Did you mean 'UBERON'"):
        fetch_release("uberron", *folders, offline=True)


def test_a_newer_file_in_another_format_replaces_the_release(folders, envo_file, tmp_path):
    add_release(envo_file, *folders)
    newer = tmp_path / "download"
    newer.write_bytes(gzip.compress(envo_file.read_bytes().replace(b"2030-01-02", b"2031-01-02")))
    release = add_release(newer, *folders)
    assert set(folders[0].iterdir()) == {release.path, folders[0] / RECORD}
    assert TermIndex(*folders).versions() == {"ENVO": "2031-01-02"}


@pytest.mark.parametrize("keep", [0, 5, 30, 200, -30])
def test_a_dump_that_was_cut_short_is_refused(folders, taxdump_file, tmp_path, keep):
    cut = tmp_path / "taxdump.tar.gz"
    cut.write_bytes(taxdump_file.read_bytes()[:keep])
    with pytest.raises(HarmonizerError, match="nothing was installed"):
        add_release(cut, *folders)
    assert list(folders[0].iterdir()) == []


def test_a_folder_that_cannot_be_written_is_named(folders, envo_file):
    folders[0].write_text("a file where the folder should be")
    with pytest.raises(HarmonizerError, match="HARMONIZER_ONTOLOGY_DIR"):
        add_release(envo_file, *folders)


def test_the_command_line_fetches_adds_lists_and_searches(mirror, folders, taxdump_file):
    def run(*arguments):
        env = {"HARMONIZER_ONTOLOGY_DIR": str(folders[0]), "HARMONIZER_CACHE_DIR": str(folders[1])}
        result = CliRunner().invoke(app, arguments, env=env | {"HARMONIZER_OFFLINE": "0"})
        assert result.exit_code == 0, result.exception
        return result.output

    assert "harmonizer ontology fetch envo" in run("list")
    assert "Homo sapiens [NCBITaxon:9606]" in run("search", "human")
    assert "Installed ENVO 2030-01-02" in run("fetch", "envo", "--url", f"{mirror.url}/envo")
    assert "Installed NCBITaxon" in run("add", str(taxdump_file))
    assert "2030-01-02" in run("list")
    assert run("search", "lemonade", "--ontology", "envo") == "1.00  lemonade [ENVO:09000001]\n"
    assert "No term matches" in run("search", "lemonade", "--ontology", "po")
