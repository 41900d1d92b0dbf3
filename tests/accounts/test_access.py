"""Who may do what. The walks find the routes for themselves, so they cover those added later."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from nmdc_support import soil_sheet
from starlette.websockets import WebSocketDisconnect
from web_support import wait_until

from harmonizer.errors import Forbidden, NotFound, NotLoggedIn
from harmonizer.web.service.guarded import needs
from harmonizer.web.service.user_service import UserService
from harmonizer.web.service.workbench import Workbench

pytestmark = pytest.mark.usefixtures("jobs_in_threads")

PUBLIC = {"GET /healthz", "GET /readyz", "GET /login", "POST /login", "POST /logout"}
OWN_ACCOUNT = {"POST /api/tokens", "DELETE /api/tokens/{token_id}"}
REVIEWS = re.compile(r"\w+ /api/jobs/\{job_id}/(sign-off|review/(comments|seen|return).*)")
UPLOADS = re.compile(r"POST /api/jobs|\w+ /api/drafts.*")
ADMINS_READ = {"GET /api/users", "GET /api/precedents"}
CATCH_ALL = ("/api", "/api/{_path:path}")


def routes(app):
    return [
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["GET"]
        if route.path not in CATCH_ALL and method != "HEAD"
    ]


def let_in(client, job, refusal):
    """The routes that do not answer with the status that `refusal` gives for them."""
    found = []
    for route in routes(client.app):
        if status := refusal(route):
            method, path = route.split()
            path = re.sub(r"\{.*?\}", "0", path.replace("{job_id}", job.id))
            if client.request(method, path).status_code != status:
                found.append(route)
    return found


def for_a_stranger(route):
    return None if route in PUBLIC else 401 if re.search(" /(api|metrics)", route) else 303


def for_a_reviewer(route):
    is_allowed = route.startswith("GET") or route in {*PUBLIC, *OWN_ACCOUNT} or REVIEWS.fullmatch(route)
    return 403 if route in ADMINS_READ or not is_allowed else None


def for_another_curator(route):
    return 404 if "{job_id}" in route else None if UPLOADS.fullmatch(route) else for_a_reviewer(route)


WALKS = {None: for_a_stranger, "rita": for_a_reviewer, "other": for_another_curator}


@pytest.mark.parametrize("name", WALKS)
def test_every_route_refuses_those_whom_it_is_not_for(client, job, name):
    assert len(routes(client().app)) > 60
    assert let_in(client(name), job, WALKS[name]) == []


def test_a_new_route_is_guarded_and_the_walk_catches_one_that_is_opened(client, job):
    app = client().app
    for path in ("/api2/new", "/api2/jobs/{job_id}/new"):
        app.post(path)(lambda: "done")
    assert [let_in(client(name), job, refusal) for name, refusal in WALKS.items()] == [[], [], []]
    app.post("/api2/open")(needs("read")(lambda: "done"))
    assert let_in(client("rita"), job, for_a_reviewer) == ["POST /api2/open"]


def test_a_stranger_gets_no_socket(client):
    with (
        pytest.raises(WebSocketDisconnect) as refusal,
        client().websocket_connect("ws://localhost/_nicegui_ws/"),
    ):
        pass
    assert refusal.value.code == 1008


def test_each_message_on_a_socket_checks_the_login_again(client, users):
    heard, owner = [], client("owner")

    @owner.app.router.websocket_route("/echo")
    async def echo(socket):
        await socket.accept()
        async for text in socket.iter_text():
            heard.append(text)
            await socket.send_text(text)
        heard.append("the end")

    with owner.websocket_connect("ws://localhost/echo") as socket:
        socket.send_text("before")
        socket.receive_text()
        users.remove("owner")
        socket.send_text("after")
        socket.close()
        wait_until(lambda: "the end" in heard)
    assert heard == ["before", "the end"]


def test_an_open_workbench_stops_at_once_when_its_rights_end(each_database, installation, token, users, job):
    owners = UserService(installation, "owner", token("owner")).job(job.id)
    others = UserService(installation, "other", token("other")).job(job.id)
    owners.share("other")
    others.edit_cell(0, "elev", "1")
    owners.unshare("other")
    with pytest.raises(NotFound):
        others.review()
    users.set_role("owner", "reviewer")
    with pytest.raises(Forbidden):
        owners.edit_cell(0, "elev", "2")
    users.remove("owner")
    with pytest.raises(NotLoggedIn):
        owners.status()


def test_a_new_operation_needs_an_editor_unless_it_says_otherwise(installation, token, job):
    class Later(Workbench, default="edit"):
        def tamper(self):
            return "done"

    with pytest.raises(Forbidden):
        Later(installation, job.id, str, UserService(installation, "rita", token("rita")).access).tamper()


def test_a_curator_sees_and_edits_only_their_own_and_shared_jobs(each_database, client, job):
    owner, other, path = client("owner"), client("other"), f"/api/jobs/{job.id}"
    assert [client(name).get("/api/jobs").json()["total"] for name in ("owner", "other", "rita")] == [1, 0, 1]
    stolen = other.post("/api/jobs", files={"files": ("a.csv", soil_sheet())}, data={"recipe_job": job.id})
    assert "There is no job" in stolen.text
    assert owner.put(f"{path}/shares/other").json()["shared_with"] == ["other"]
    assert other.get("/api/jobs").json()["total"] == 1
    other.put(f"{path}/rows/0/elev", json={"value": "5"}, headers={"X-Harmonizer-Name": "owner"})
    assert owner.get(f"{path}/history").json()[-1]["actor"] == "other"
    assert [other.delete(path).status_code, other.delete(f"{path}/shares/other").status_code] == [403, 403]
    assert owner.delete(path).status_code == 204


def test_an_upload_and_its_first_decisions_are_the_users_own(client):
    owner, other = client("owner"), client("other")
    draft = owner.post("/api/drafts", files={"files": ("a.csv", soil_sheet())}).json()["id"]
    assert other.post(f"/api/drafts/{draft}/preview").json() == []
    path = owner.post("/api/jobs", data={"draft": draft, "interface": "soil"}).headers["location"]
    assert [owner.get(path).status_code, other.get(path).status_code] == [200, 404]
    wait_until(lambda: owner.get(path).json()["status"] == "completed")
    assert {each["actor"] for each in owner.get(f"{path}/history").json() if each["author"] == "curator"} == {
        "owner"
    }


def test_a_later_user_of_the_same_name_inherits_nothing(client, users, job):
    users.remove("owner")
    users.add("owner", "someone else", "curator")
    assert client("owner").get(f"/api/jobs/{job.id}").status_code == 404
    assert client("adam").get(f"/api/jobs/{job.id}/shares").json()["owner"] is None


def test_a_later_edit_voids_a_sign_off(each_database, client, job):
    owner, reviewer, path = client("owner"), client("rita"), f"/api/jobs/{job.id}"
    seen = {"seen": reviewer.get(path).json()["version"]}
    assert reviewer.get(f"{path}/files/mapped_output.json").status_code == 200
    assert owner.post(f"{path}/sign-off", json=seen).status_code == 403
    signed = reviewer.post(f"{path}/sign-off", json=seen).json()["sign_off"]
    assert (signed["name"], signed["valid"]) == ("rita", True)
    owner.put(f"{path}/rows/0/elev", json={"value": "5"})
    assert owner.get(path).json()["sign_off"]["valid"] is False
    assert reviewer.post(f"{path}/sign-off", json=seen).status_code == 409
