"""The routes for tables, samples and sites."""

import pytest
from nmdc_support import soil_sheet

pytestmark = pytest.mark.usefixtures("jobs_in_threads")

SHEET = soil_sheet(
    Site=["Fen", "Fen", "Bog", "Bog"], Matrix=["soil", "water", "soil", "soil"], elev=["1", "2", "3", "3"]
)


@pytest.fixture
def job(jobs):
    return jobs.start(SHEET)


def test_a_site_shows_what_its_samples_share_and_takes_a_term_for_one_kind(api, job):
    fen, bog = api.get(f"{job}/sites").json()["rows"]
    assert (fen["sources"]["elev"], bog["values"]["elev"]) == ("2 values: 1; 2", "3")
    values = {"Fen": {"elev": "9", "env_medium@water_data": "lake water"}}
    assert api.put(f"{job}/sites", json={"values": values}).status_code == 200
    data = api.get(f"{job}/files/mapped_output.json").json()
    assert [row["elev"] for row in data["soil_data"]] == [9, 3, 3]
    assert [row["env_medium"].startswith("lake") for rows in data.values() for row in rows] == [False] * 3 + [
        True
    ]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"Fenn": {"elev": "9"}}, "Did you mean 'Fen'"),
        ({"Bog": {"env_medium@water_data": "lake water"}}, "has no Water samples"),
        ({"Bog": {"elev": "9"}, "Fen": {"elev": "high"}}, "not a number"),
        ({"Bog": {"elev": " "}}, "cannot be blank"),
    ],
)
def test_a_bad_value_for_a_site_changes_nothing(api, job, values, message):
    assert message in api.put(f"{job}/sites", json={"values": values}).json()["detail"]
    assert api.get(f"{job}/sites?q=bog").json()["rows"][0]["values"]["elev"] == "3"


@pytest.mark.parametrize(
    ("text", "columns", "values", "problems"),
    [
        ("lat\tlon\tsite\r\n39,5\t-96,25\tFEN\r\n", None, {"Fen": {"lat_lon": "39.5 -96.25"}}, 0),
        ("Fen\t12\nBog\thigh", {"Column 2": "elev"}, {"Fen": {"elev": "12"}}, 1),
        ("Site,Elevation (m)\nFen,12\nFen,13", None, {}, 1),
    ],
)
def test_a_paste_is_read_as_a_file_would_be(api, job, text, columns, values, problems):
    pasted = api.post(f"{job}/sites/preview", json={"text": text, "columns": columns}).json()
    assert (pasted["values"], len(pasted["problems"])) == (values, problems)


def test_a_paste_without_the_sites_names_is_refused(api, job):
    assert "sites' names" in api.post(f"{job}/sites/preview", json={"text": "39.5\t-96.2"}).json()["detail"]


def test_samples_are_left_out_by_a_value_and_brought_back_by_name(api, job):
    api.post(f"{job}/left-out", json={"column": "Site", "values": ["Bog"], "reason": "flooded"})
    assert api.post(f"{job}/brought-back", json={"values": ["S4"]}).json()["summary"]["left_out"] == 1
    assert [(each["text"], each["rows"]) for each in api.get(f"{job}/groups?by=Site").json()] == [
        ("Fen", 2),
        ("Bog", 1),
    ]


def test_a_step_is_previewed_without_being_taken(api, job):
    step = {"op": "split", "column": "samp_name", "into": "Number", "example": "S1", "part": "1"}
    assert api.post(f"{job}/tables/preview", json={"step": step}).json()["rows"][3] == ["S4", "4"]
    tables = api.get(f"{job}/tables").json()
    assert (tables["steps"], tables["tables"][0]["role"]) == ([], "samples")
