"""Routes about users, tokens and sharing."""

from fastapi import APIRouter

from harmonizer.accounts.credentials import NewToken, Token
from harmonizer.accounts.sharing import Team
from harmonizer.accounts.users import User
from harmonizer.database.accounts import Role
from harmonizer.web.api.common import TheJob, TheService
from harmonizer.web.api.curation import Body
from harmonizer.web.service.guarded import needs

router = APIRouter(tags=["Accounts"])


class NewUser(Body):
    name: str
    password: str
    role: Role = "curator"


class UserChange(Body):
    password: str | None = None
    role: Role | None = None


class Label(Body):
    label: str


@router.get("/me")
def get_own_account(service: TheService) -> User:
    return service.account().user()


@router.get("/tokens")
def list_tokens(service: TheService) -> list[Token]:
    return service.account().tokens()


@router.post("/tokens", status_code=201)
@needs("read")
def create_token(service: TheService, body: Label) -> NewToken:
    return service.account().new_token(body.label)


@router.delete("/tokens/{token_id}", status_code=204)
@needs("read")
def revoke_token(service: TheService, token_id: str) -> None:
    service.account().revoke(token_id)


@router.get("/users")
def list_users(service: TheService) -> list[User]:
    return service.admin().users()


@router.post("/users", status_code=201)
def add_user(service: TheService, body: NewUser) -> User:
    return service.admin().add_user(body.name, body.password, body.role)


@router.patch("/users/{name}", status_code=204)
def change_user(service: TheService, name: str, body: UserChange) -> None:
    """A new password ends the user's sessions and tokens."""
    service.admin().change_user(name, body.role, body.password)


@router.delete("/users/{name}", status_code=204)
def remove_user(service: TheService, name: str) -> None:
    service.admin().remove_user(name)


@router.get("/jobs/{job_id}/shares")
def get_team(job: TheJob) -> Team:
    return job.team()


@router.put("/jobs/{job_id}/shares/{name}")
def share_job(job: TheJob, name: str) -> Team:
    return job.share(name)


@router.delete("/jobs/{job_id}/shares/{name}")
def stop_sharing(job: TheJob, name: str) -> Team:
    return job.unshare(name)
