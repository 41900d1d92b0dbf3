import io

import openpyxl
import pytest
from nmdc_support import soil_sheet

from harmonizer.questions.assumptions import Assumption
from harmonizer.questions.columns import WhichSlot
from harmonizer.questions.gaps import Required
from harmonizer.questions.together import confident_answers
from harmonizer.recipe.model import Candidate

pytestmark = pytest.mark.usefixtures("jobs_in_threads")


@pytest.fixture
def job(jobs):
    columns = {"ph": ["6.5", "acid", "acid"], "zq": ["a", "b", "b"], "zr": ["1", "2", "3"]}
    return jobs.start(soil_sheet(without=["store_cond"], **columns), interface="soil")


def open_ids(api, job):
    return [each["id"] for each in api.get(f"{job}/placeholders").json()["placeholders"]]


def test_one_answer_settles_every_row_with_the_value(api, jobs, job):
    assert open_ids(api, job) == ["missing:store_cond", "value:ph:acid", "unmatched"]
    api.post(f"{job}/answers", json={"id": "value:ph:acid", "value": "4.5"})
    change = api.post(f"{job}/answers", json={"id": "missing:store_cond", "value": "frozen"}).json()
    assert change["summary"]["ready"]
    assert jobs.written(job, "ph") == [6.5, 4.5, 4.5]


def test_an_answer_goes_through_the_gate(api, jobs, job):
    response = api.post(f"{job}/answers", json={"id": "value:ph:acid", "value": "99"})
    assert (response.status_code, "99" in response.json()["detail"]) == (422, True)
    assert jobs.written(job, "ph") == [6.5, None, None]


@pytest.mark.parametrize("body", [{"id": "value:ph:acid"}, {"id": "value:ph:acid", "vaule": "4"}])
def test_a_missing_value_is_not_taken_for_leave_it_out(api, job, body):
    assert api.post(f"{job}/answers", json=body).status_code == 422
    assert "value:ph:acid" in open_ids(api, job)


def test_an_answer_of_several_steps_undoes_and_redoes_as_one(api, job):
    api.post(f"{job}/answers", json={"id": "value:ph:acid", "value": None})
    entries = api.post(f"{job}/answers", json={"id": "unmatched", "value": None}).json()["entries"]
    assert len(entries) == 2
    undo = api.post(f"{job}/undo", json={"entry": entries[1]}).json()
    assert open_ids(api, job) == ["missing:store_cond", "unmatched"]
    assert api.get(f"{job}/placeholders").json()["placeholders"][1]["columns"] == ["zq", "zr"]
    assert api.post(f"{job}/undo", json={"entry": entries[0]}).status_code == 409
    api.post(f"{job}/undo", json={"entry": undo["entries"][0]})
    assert open_ids(api, job) == ["missing:store_cond"]


def test_nobody_overwrites_a_decision_they_have_not_seen(api, jobs, job):
    seen = api.get(job).json()["version"]
    api.put(f"{job}/rows/0/ph", json={"value": "6.1", "seen": seen})
    assert api.put(f"{job}/rows/0/ph", json={"value": "6.2", "seen": seen}).status_code == 409
    assert api.put(f"{job}/rows/1/ph", json={"value": "5", "seen": seen}).status_code == 200
    answer = {"id": "missing:store_cond", "seen": seen}
    api.post(f"{job}/answers", json=answer | {"value": "frozen"})
    assert api.post(f"{job}/answers", json=answer | {"value": "fresh"}).status_code == 409
    assert (jobs.written(job, "ph"), jobs.written(job, "store_cond")[0]) == ([6.1, 5, None], "frozen")


def test_a_cell_tells_its_source_and_who_decided(api, job):
    api.put(f"{job}/rows/1/ph", json={"value": "5"}, headers={"X-Harmonizer-Name": "Ren%C3%A9e"})
    cell = api.get(f"{job}/rows/1/ph").json()
    assert (cell["value"], cell["mark"]) == ("5", "edited")
    assert cell["sources"] == [{"column": "ph", "cell": "samples.csv M3", "text": "acid"}]
    assert [(each["author"], each["actor"]) for each in cell["decisions"]] == [
        ("prepass", None),
        ("curator", "Renée"),
    ]
    assert api.get(f"{job}/history").json()[-1]["actor"] == "Renée"
    assert [api.get(f"{job}/rows/{place}").status_code for place in ("3/ph", "-1/ph", "0/phh")] == [404] * 3


def test_rows_are_paged_marked_and_filtered(api, job):
    page = api.get(f"{job}/rows", params={"problems": True, "slot": "ph", "offset": 1}).json()
    (row,) = page["rows"]
    assert (page["total"], page["slots"][0], row["row"]) == (2, "samp_name", 2)
    assert (row["marks"], row["sources"]) == ({"ph": "withheld", "store_cond": "missing"}, {"ph": "acid"})


def test_a_slot_is_filled_group_by_group(api, jobs, job):
    api.post(f"{job}/fills", json={"slot": "store_cond", "value": "fresh", "where": {"zq": "b"}})
    groups = api.get(f"{job}/slots/store_cond/groups", params={"by": "zq"}).json()
    assert [(each["text"], each["missing"], each["value"]) for each in groups] == [
        ("a", 1, None),
        ("b", 0, "fresh"),
    ]
    api.post(f"{job}/answers", json={"id": "missing:store_cond", "value": "frozen"})
    assert jobs.written(job, "store_cond") == ["frozen", "fresh", "fresh"]


def test_a_confident_mapping_can_be_previewed_and_changed(api, jobs, job):
    mapping, version = (
        {"columns": ["zr"], "slot": "elev", "reading": {"unit": "km"}},
        api.get(job).json()["version"],
    )
    trial = api.post(f"{job}/mappings/preview", json=mapping).json()
    assert (trial["examples"][0], trial["replaces"]) == ({"before": "1", "after": "1000"}, ["elev"])
    assert api.get(job).json()["version"] == version
    api.post(f"{job}/mappings", json=mapping)
    assert jobs.written(job, "elev") == [1000, 2000, 3000]
    assert api.post(f"{job}/mappings", json=mapping | {"reading": {"colour": "red"}}).status_code == 422


def test_answers_outlive_a_change_of_interface(api, jobs, job):
    api.post(f"{job}/answers", json={"id": "value:ph:acid", "value": "4.5"})
    api.put(f"{job}/interface", json={"interface": "sediment"})
    assert (api.get(job).json()["interface"], jobs.written(job, "ph")) == (
        "SedimentInterface",
        [6.5, 4.5, 4.5],
    )


def test_confident_suggestions_are_accepted_and_undone_at_once(api, jobs):
    sheet = soil_sheet(without=["env_broad_scale", "env_local_scale"], zq=["salt marsh"] * 2)
    job = jobs.start(sheet, interface="soil", context="Cores from a salt marsh.")
    listed = api.get(f"{job}/placeholders").json()
    best = {
        each["slot"]: each["candidates"][0]["value"]
        for each in listed["placeholders"]
        if each["id"] in listed["confident"]
    }
    assert best
    change = api.post(f"{job}/accept-confident").json()
    assert {slot: jobs.written(job, slot)[0] for slot in best} == best
    assert api.post(f"{job}/accept-confident").status_code == 409
    api.post(f"{job}/undo", json={"entry": change["entries"][0]})
    assert api.get(f"{job}/placeholders").json()["confident"] == listed["confident"]


def test_close_calls_and_contested_slots_are_not_confident(make_job):
    def question(name, kind, slot, *scores):
        candidates = tuple(Candidate(value=slot, confidence=score) for score in scores)
        types = {"column": WhichSlot, "required": Required, "assumption": Assumption}
        fields = {"slot": slot, "candidates": candidates, "confirms": kind == "assumption"}
        return types[kind].model_construct(id=name, question="?", **fields)

    review = make_job(soil_sheet()).review()
    review.placeholders[:] = [
        question("clear", "column", "ph", 0.7, 0.2),
        question("close", "column", "temp", 0.7, 0.65),
        question("weak", "column", "tillage", 0.4),
        question("rival", "column", "salinity", 0.7),
        question("other rival", "column", "salinity", 0.7),
        question("displacing", "column", "elev", 0.9),
        question("column first", "required", "temp", 0.9),
        question("assumed", "assumption", "depth", 0.9),
    ]
    assert [each.id for each, _ in confident_answers(review.placeholders, review.state)] == ["clear"]


@pytest.mark.parametrize(
    ("coordinates", "strays"),
    [
        (["39.1 -96.5", "39.2 -96.6", "39.1 -96.4", "39.3 -96.5", "42.1 -96.5"], ["S5"]),
        (["39.1 -96.5", "39.1 -96.5", "41.1 -96.5"], ["S3"]),
        (["-16.8 179.9", "-16.8 -179.9", "-16.9 179.95", "-16.7 179.8"], []),
        (["30.2 -97.7", "39.1 -96.5", "47.6 -122.3", "42.4 -71.1"], []),
    ],
)
def test_a_stray_is_far_from_where_the_others_are(api, jobs, coordinates, strays):
    job = jobs.start(soil_sheet(without=["geo_loc_name"], lat_lon=coordinates), interface="soil")
    places = api.get(f"{job}/places").json()["places"]
    assert sum(each["samples"] for each in places) == len(coordinates)
    assert [each["sample"] for each in places if each["stray"]] == strays


def test_controls_offer_slots_members_and_terms(api, job):
    def values(path, query):
        return [each["value"] for each in api.get(f"{job}/{path}", params={"q": query}).json()]

    assert values("slots", "elevation")[0] == "elev"
    assert values("slots/store_cond/values", "fro") == ["frozen"]
    assert values("slots/env_medium/values", "forest soil")[0] == "forest soil [ENVO:00002261]"


def test_a_typed_formula_stays_text_and_a_negative_number_stays_a_number(api, job):
    api.put(f"{job}/rows/0/samp_name", json={"value": "=1+1"})
    api.put(f"{job}/rows/0/elev", json={"value": "-80"})
    book = openpyxl.load_workbook(io.BytesIO(api.get(f"{job}/files/submission.xlsx").content))
    cells = {cell.value: cell.data_type for cell in book.active[2]}
    assert (cells["=1+1"], cells[-80]) == ("s", "n")


def test_what_was_learned_is_offered_until_an_admin_removes_it(api, jobs, job):
    def first_offer():
        later = jobs.start(soil_sheet(ph=["6", "acid"]), interface="soil")
        (question,) = api.get(f"{later}/placeholders").json()["placeholders"]
        return [each["value"] for each in question["candidates"][:1]]

    api.post(f"{job}/answers", json={"id": "value:ph:acid", "value": "4.5"})
    assert first_offer() == ["4.5"]
    (learned,) = api.get("/api/precedents", params={"q": "acid"}).json()
    assert api.delete(f"/api/precedents/{learned['id']}").status_code == 204
    assert first_offer() == []


def test_assumptions_and_blanks_are_confirmed_together(api, jobs):
    sheet = soil_sheet(without=["elev"], elevation=["410"] * 8, ph=["6"] * 6 + ["sour", "acid"])
    job = jobs.start(sheet, interface="soil")
    ids = open_ids(api, job)
    assert ids == ["assumption:slot:elev", "value:ph:sour", "value:ph:acid"]
    change = api.post(f"{job}/confirmations", json={"ids": ids}).json()
    assert (open_ids(api, job), change["summary"]["ready"]) == ([], True)
    api.post(f"{job}/undo", json={"entry": change["entries"][0]})
    assert open_ids(api, job) == ids


def test_a_missing_value_cannot_be_confirmed_away(api, job):
    assert api.post(f"{job}/confirmations", json={"ids": ["missing:store_cond"]}).status_code == 422


def test_a_change_says_what_was_written_if_that_differs(api, job):
    change = api.post(f"{job}/fills", json={"slot": "depth", "value": "5-10 cm"}).json()
    assert change["description"].endswith("(written as '0.05 - 0.1')")


def test_a_typed_value_obeys_the_cell_limit_and_is_not_stored(api, jobs, monkeypatch):
    monkeypatch.setenv("HARMONIZER_MAX_CELL_LENGTH", "100")
    job = jobs.start(soil_sheet(ph=["6", "acid"]), interface="soil")
    version, long = api.get(job).json()["version"], "x" * 101
    place = {"columns": ["geo_loc_name"], "slot": "geo_loc_name", "reading": {"region": long}}
    for method, route, body in (
        ("PUT", "rows/0/samp_name", {"value": long}),
        ("POST", "fills", {"slot": "sieving", "value": long}),
        ("POST", "answers", {"id": "value:ph:acid", "value": long}),
        ("POST", "mappings", place),
        ("POST", "steps", {"steps": [{"op": "constant", "into": "a", "value": long}]}),
        (
            "POST",
            "steps",
            {"steps": [{"op": "lookup", "column": "ph", "into": ["a"], "rows": [["6", long]]}]},
        ),
    ):
        refused = api.request(method, f"{job}/{route}", json=body)
        assert (refused.status_code, "HARMONIZER_MAX_CELL_LENGTH" in refused.text) == (413, True), route
    assert api.get(job).json()["version"] == version
    assert api.put(f"{job}/rows/0/samp_name", json={"value": long[1:]}).status_code == 200


def test_leaving_a_column_out_says_which_edits_stay(api, jobs):
    job = jobs.start(soil_sheet(pH=["5", "6"]), interface="soil")
    api.put(f"{job}/rows/0/ph", json={"value": "5.5"})
    change = api.post(f"{job}/mappings", json={"columns": ["pH"], "slot": None}).json()
    assert "ph keeps 1 value" in change["description"]
