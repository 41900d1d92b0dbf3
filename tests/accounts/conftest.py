import pytest
from argon2 import PasswordHasher
from fastapi.testclient import TestClient
from nmdc_support import soil_sheet

from harmonizer.accounts import passwords
from harmonizer.accounts.credentials import Credentials
from harmonizer.accounts.users import Users
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(time_cost=1, memory_cost=64, parallelism=1))


@pytest.fixture
def users(store):
    """Each one's password is their name and `-password`."""
    users = Users(store.database)
    for name, role in {"owner": "curator", "other": "curator", "rita": "reviewer", "adam": "admin"}.items():
        users.add(name, f"{name}-password", role)
    return users


@pytest.fixture
def token(users):
    return lambda name: Credentials(users.database).new_token(users.named(name), "tests").secret


@pytest.fixture
def installation(settings):
    installation = Installation(settings.model_copy(update={"require_login": True}))
    yield installation
    installation.manager.shutdown()


@pytest.fixture
def client(installation, token):
    """Makes a client of the API: with a user's token, or a stranger's."""
    app = create_api(installation)

    def make(name=None, base_url="http://localhost"):
        headers = {"Authorization": f"Bearer {token(name)}"} if name else {}
        return TestClient(app, base_url=base_url, headers=headers, follow_redirects=False)

    return make


@pytest.fixture
def job(make_job, users):
    return make_job(soil_sheet(), interface="soil", owner_id=users.named("owner").id)
