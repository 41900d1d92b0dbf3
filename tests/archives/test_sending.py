"""Drafts in NMDC's portal, against a stand-in."""

import json
import logging

import pytest
from archive_support import SHEET
from portal_support import BASE, TOKEN, nmdc_portal
from typer.testing import CliRunner

from harmonizer.cli import app
from harmonizer.errors import Conflict, HarmonizerError, Unavailable
from harmonizer.job.sending import ChangedInPortal, Study, plan_sending, send

STUDY = Study(name="Konza", pi_name="A PI", pi_email="pi@example.org")


@pytest.fixture
def portal(monkeypatch):
    with nmdc_portal() as portal:
        monkeypatch.setenv("HARMONIZER_NMDC_URL", portal.url)
        yield portal


@pytest.fixture
def result(portal, run):
    return run(target="nmdc")


def rows(portal):
    return portal.only_set["sample_data"]["data"]["soil_data"]


def change(result):
    result.apply({"op": "edit", "slot": "ph", "row": 0, "value": "7"})


def test_a_draft_is_made_once_and_updated_and_the_token_stays_nowhere(portal, result, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    first = send(result._job, TOKEN, STUDY)
    assert portal.only_set["sample_data"]["data"] == json.loads(result.file("mapped_output.json").read_text())
    change(result)
    assert send(result._job, f" {TOKEN}\n", Study()).link == first.link
    assert (len(portal.submissions), rows(portal)[0]["ph"], portal.locked_by) == (1, 7, None)
    assert not any(path.endswith("/status") for _, path in portal.requests)
    stored = b"".join(each.read_bytes() for each in tmp_path.rglob("*") if each.is_file())
    assert TOKEN.encode() not in stored and TOKEN not in caplog.text


@pytest.mark.parametrize("end", [BASE, "/sample_set"])
@pytest.mark.parametrize("is_done", [False, True])
def test_an_answer_that_is_lost_makes_no_duplicate(portal, result, end, is_done):
    portal.faults["POST", end] = 504, is_done
    with pytest.raises(Unavailable, match="send again"):
        send(result._job, TOKEN, STUDY)
    send(result._job, TOKEN, STUDY)
    assert (len(portal.submissions), len(rows(portal))) == (1, 3)


def test_a_change_in_the_portal_is_overwritten_only_on_request(portal, result):
    send(result._job, TOKEN, STUDY)
    rows(portal)[1]["ph"] = 5
    portal.only_set["multi_omics_form"]["JGIStudyId"] = "123456"
    change(result)
    with pytest.raises(ChangedInPortal):
        send(result._job, TOKEN, STUDY)
    assert [row["ph"] for row in rows(portal)] == [6.1, 5, 6.6]
    send(result._job, TOKEN, STUDY, overwrite=True)
    assert [row["ph"] for row in rows(portal)] == [7, 6.4, 6.6]
    assert portal.only_set["multi_omics_form"]["JGIStudyId"] == "123456"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda portal: setattr(portal, "locked_by", "someone"), "has the submission open"),
        (lambda portal: portal.only_set.update(status="SubmittedPendingReview"), "have been submitted"),
        (lambda portal: portal.submissions.clear(), "was deleted"),
        (lambda portal: portal.faults.update({("POST", "/refresh"): (401, False)}), "refused the token"),
        (lambda portal: portal.faults.update({("PUT", "/lock"): (403, False)}), "may not change"),
        (lambda portal: portal.faults.update({("PATCH", ""): (413, False)}), "too many"),
    ],
)
def test_each_refusal_names_its_cause_and_changes_nothing(portal, result, spoil, cause):
    send(result._job, TOKEN, STUDY)
    change(result)
    spoil(portal)
    with pytest.raises(HarmonizerError, match=cause):
        send(result._job, TOKEN, STUDY)
    assert rows(portal)[0]["ph"] == 6.1


def test_the_plan_names_what_the_portals_schema_would_lose_and_holds_for_one_version(portal, result):
    portal.lacking = ("ph",)
    plan = plan_sending(result._job)
    assert plan.differences == ["The portal's Soil has no ph, so it would lose those values."]
    change(result)
    with pytest.raises(Conflict, match="has changed"):
        send(result._job, TOKEN, STUDY, plan.version)
    assert not portal.submissions


def test_a_job_that_is_not_ready_is_not_sent(portal, run):
    with pytest.raises(Conflict, match="not ready"):
        send(run(SHEET.replace("2021-06-15", ""), "nmdc")._job, TOKEN, STUDY)
    assert portal.requests == []


def test_the_command_reads_the_token_from_its_input(portal, result):
    flags = ["send", result.job_id, "--study", "Konza", "--pi", "A PI", "--email", "pi@example.org"]
    assert "S10" in CliRunner().invoke(app, [*flags, "--show"]).output and not portal.submissions
    said = CliRunner().invoke(app, flags, input=TOKEN).output
    assert "3 rows of Soil" in said and portal.only_set["id"] in said and TOKEN not in said
