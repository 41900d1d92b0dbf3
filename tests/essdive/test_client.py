import os
import threading

import httpx2
import pytest
from essdive_support import TOKEN, Archive, Reply

from harmonizer.errors import HarmonizerError
from harmonizer.essdive import client as client_module
from harmonizer.essdive.client import Client
from harmonizer.essdive.settings import EssDiveSettings, load_essdive_settings
from harmonizer.essdive.transport import Transport

BODY = b"site,water\n" + b"A,0.25\n" * 1000


@pytest.fixture
def client(tmp_path, monkeypatch):
    def make(offline=False, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"HARMONIZER_ESSDIVE_{name.upper()}", str(value))
        return Client(load_essdive_settings(), tmp_path / "cache", offline)

    return make


@pytest.fixture
def package(archive):
    return archive.add({"a.csv": BODY})


def fetch(client, identifier, *progress):
    return dict(client.download(client.resolve(identifier).package, *progress))["a.csv"].read_bytes()


def test_a_second_fetch_comes_from_the_cache(archive, package, client):
    assert fetch(client(), package.doi) == BODY
    archive.requests.clear()
    assert fetch(client(), package.doi) == BODY
    assert archive.requests == []


def test_offline_uses_an_old_cache_and_says_so(archive, package, client, tmp_path):
    fetch(client(), package.doi)
    for path in (tmp_path / "cache").rglob("*.json"):
        os.utime(path, (0, 0))
    archive.requests.clear()
    assert "as it was on 1970-01-01" in client(offline=True).resolve(package.doi).notices[0]
    assert fetch(client(offline=True), package.doi) == BODY
    assert archive.requests == []


def test_offline_refuses_what_is_not_cached(archive, package, client):
    with pytest.raises(HarmonizerError, match="HARMONIZER_OFFLINE"):
        client(offline=True).resolve(package.doi)
    assert archive.requests == []
    client().resolve(package.doi)
    with pytest.raises(HarmonizerError, match=r"xml is not in the cache"):
        client(offline=True).resolve(package.doi)


def test_a_doi_means_the_newest_version_and_an_id_its_own(archive, package, client):
    newer = archive.add({"a.csv": "newer"}, supersedes=package)
    assert (fetch(client(), package.doi), fetch(client(), package.id)) == (b"newer", BODY)
    assert client().resolve(package.doi).notices == ()
    assert f"superseded by {newer.id}" in client().resolve(package.id).notices[0]


@pytest.mark.parametrize("registered", ["doi:10.15486/NGT/12", "doi:10.15486/ngt/12", "doi:10.15486/Ngt/12"])
def test_a_doi_is_tried_as_typed_and_then_in_either_case(archive, client, registered):
    archive.add({"a.csv": BODY}, doi=registered)
    assert fetch(client(), "doi:10.15486/Ngt/12") == BODY


def test_unknown_private_and_expired_each_have_their_message(archive, client):
    private = archive.add({"a.csv": BODY}, public=False)
    with pytest.raises(HarmonizerError, match=r"has no package doi:10\.15485/1\."):
        client().resolve("10.15485/1")
    with pytest.raises(HarmonizerError, match="is private"):
        client().resolve(private.doi)
    with pytest.raises(HarmonizerError, match="rejected the token"):
        client(token="old").resolve(private.doi)
    assert fetch(client(token=TOKEN), private.doi) == BODY
    with pytest.raises(HarmonizerError, match="is private"):
        client(token="").resolve(private.doi)


def test_external_storage_is_refused_or_noticed(archive, client):
    part = {"@type": "WebPage", "name": "All data", "url": "https://example.org/data"}
    with pytest.raises(HarmonizerError, match=r"external storage: https://example\.org/data"):
        client().resolve(archive.add({}, hasPart=part).doi)
    with pytest.raises(HarmonizerError, match="lists no data files"):
        client().resolve(archive.add({}).doi)
    assert "outside ESS-DIVE" in client().resolve(archive.add({"a.csv": BODY}, hasPart=[part]).doi).notices[0]


def test_a_public_package_is_fetched_without_the_token(archive, package, client):
    fetch(client(token=TOKEN), package.doi)
    assert [headers.get("Authorization") for _, headers in archive.requests] == [None] * 3


def test_a_redirect_is_followed_only_to_an_allowed_host_and_without_the_token(archive, client):
    private = archive.add({"a.csv": BODY}, public=False)
    with Archive() as mirror:
        moved = Reply(302, headers={"Location": mirror.url + mirror.add({"a.csv": BODY}).paths["a.csv"]})
        archive.queued[private.paths["a.csv"]] = [moved, moved]
        with pytest.raises(HarmonizerError, match="not an allowed host"):
            fetch(client(token=TOKEN), private.doi)
        assert mirror.requests == []
        assert fetch(client(allowed_hosts=mirror.url), private.doi) == BODY
        assert [headers.get("Authorization") for _, headers in mirror.requests] == [None]


def test_a_file_on_another_host_is_refused_before_any_download(package, client):
    with Archive() as other:
        package.response["dataset"]["distribution"][1]["contentUrl"] = other.url + "/a.csv"
        with pytest.raises(HarmonizerError, match="not an allowed host"):
            client().resolve(package.doi)
        assert other.requests == []


@pytest.mark.parametrize(
    ("url", "is_trusted"),
    [
        ("https://data.ess-dive.lbl.gov/x", True),
        ("http://data.ess-dive.lbl.gov/x", False),
        ("https://data.ess-dive.lbl.gov:444/x", False),
        ("https://data.ess-dive.lbl.gov.example.org/x", False),
    ],
)
def test_which_addresses_would_get_the_token(url, is_trusted, monkeypatch):
    """Only the headers are built. No request is made."""
    monkeypatch.setenv("ESSDIVE_API_TOKEN", TOKEN)
    transport = Transport(EssDiveSettings(base_url=EssDiveSettings.model_fields["base_url"].default))
    assert ("Authorization" in transport.headers(httpx2.URL(url), with_token=True)) == is_trusted


def test_endless_redirects_stop(archive, package, client):
    archive.queued[package.api_path] = [Reply(302, headers={"Location": package.api_path})] * 10
    with pytest.raises(HarmonizerError, match="redirected more than"):
        client().resolve(package.doi)


def test_passing_faults_are_retried(archive, package, client):
    archive.queued[package.api_path] = [Reply(503), Reply(429, headers={"Retry-After": 0})]
    archive.queued[package.paths["a.csv"]] = [
        Reply(body=BODY, cut_at=500),
        Reply(body=b"<html>Sign in</html>"),
    ]
    assert fetch(client(), package.doi) == BODY


def test_a_lasting_fault_ends_after_the_set_attempts(archive, package, client):
    archive.queued[package.api_path] = [Reply(502)] * 5
    with pytest.raises(HarmonizerError, match=r"502.*Check the network"):
        client(attempts=2).resolve(package.doi)
    assert len(archive.requests) == 2


def test_a_silent_server_times_out(archive, package, client):
    archive.queued[package.api_path] = [Reply(gate=(gate := threading.Event()))]
    with pytest.raises(HarmonizerError, match=r"no answer in 0\.05 seconds"):
        client(timeout=0.05, attempts=1).resolve(package.doi)
    gate.set()


def test_a_page_that_is_no_package_is_refused(archive, package, client):
    archive.queued[package.api_path] = [Reply(body=b"<html>Welcome</html>")]
    with pytest.raises(HarmonizerError, match="is not a package"):
        client().resolve(package.doi)


@pytest.mark.parametrize("setting", ["max_file_mb", "max_package_mb"])
@pytest.mark.parametrize("is_size_listed", [True, False])
def test_size_limits_hold_whatever_is_listed(archive, package, client, setting, is_size_listed):
    if not is_size_listed:
        del package.response["dataset"]["distribution"][1]["contentSize"]
    with pytest.raises(HarmonizerError, match=setting.upper()):
        fetch(client(**{setting: 0.001}), package.doi)
    assert (len(archive.requests) == 1) == is_size_listed


def test_progress_can_stop_a_download_and_leaves_no_part(package, client, monkeypatch, tmp_path):
    def stop(stage):
        if "a.csv" in stage and "MB" in stage:
            raise InterruptedError

    monkeypatch.setattr(client_module, "PROGRESS_SECONDS", 0)
    with pytest.raises(InterruptedError):
        fetch(client(), package.doi, stop)
    assert [path.read_bytes()[:4] for path in (tmp_path / "cache/ess-dive/files").iterdir()] == [b"<eml"]


def test_a_bad_setting_is_named(client):
    with pytest.raises(HarmonizerError, match="HARMONIZER_ESSDIVE_TIMEOUT"):
        client(timeout="soon")
