"""The NMDC Submission Portal's API. The tokens stay in this object, and in no message."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx2

from harmonizer.errors import Conflict, HarmonizerError, NotFound, Rejected, Unavailable
from harmonizer.settings import Settings, is_loopback
from harmonizer.version import VERSION

SUBMISSIONS = "/api/metadata_submission"
SCHEMA = "/static/submission_schema/submission_schema.json"
SECONDS = 60


class Portal:
    def __init__(self, settings: Settings) -> None:
        self.url, self.host = str(settings.nmdc_url).rstrip("/"), settings.nmdc_url.host or ""
        is_local = is_loopback(self.host)
        if settings.offline and not is_local:
            raise HarmonizerError(f"HARMONIZER_OFFLINE is set, so {self.host} was not asked. Unset it.")
        if settings.nmdc_url.scheme != "https" and not is_local:
            raise HarmonizerError("A token goes only to an https address. Correct HARMONIZER_NMDC_URL.")
        self._headers, self._trust_env = {"User-Agent": f"harmonizer/{VERSION}"}, not is_local

    def log_in(self, token: str) -> None:
        """Exchange the token that the portal's user page shows for one that the API takes."""
        token = token.strip().strip("\"'")
        if not (token and token.isascii() and token.isprintable() and " " not in token):
            raise Rejected(f"That is no token. Copy it whole from {self.url}/user.")
        access = self._object(self.call("POST", "/auth/refresh", {"refresh_token": token})).get(
            "access_token"
        )
        self._headers["Authorization"] = f"Bearer {access}"

    def submission(self, method: str, path: str = "", body: object = None) -> dict[str, Any]:
        return self._object(self.call(method, SUBMISSIONS + path, body))

    @contextmanager
    def lock(self, submission: str) -> Iterator[None]:
        """The portal lets rows be written under someone else's lock, so it is taken first."""
        self.call("PUT", f"{SUBMISSIONS}/{submission}/lock")
        try:
            yield
        finally:
            with suppress(HarmonizerError):  # It lapses by itself after half an hour.
                self.call("PUT", f"{SUBMISSIONS}/{submission}/unlock")

    def call(self, method: str, path: str, body: object = None) -> Any:
        try:
            response = httpx2.request(
                method,
                self.url + path,
                json=body,
                headers=self._headers,
                timeout=SECONDS,
                trust_env=self._trust_env,
            )
        except httpx2.HTTPError as error:
            raise Unavailable(
                f"{self.host} did not answer ({type(error).__name__}). It is safe to send again."
            ) from None
        if not response.is_success:
            raise self._refusal(response.status_code, path)
        with suppress(ValueError):
            return response.json()
        return None

    def _object(self, answer: object) -> dict[str, Any]:
        if not isinstance(answer, dict):
            raise HarmonizerError(
                f"{self.host} does not answer as the portal does. Check HARMONIZER_NMDC_URL."
            )
        return answer

    def _refusal(self, status: int, path: str) -> HarmonizerError:
        if status == 401 or (path.startswith("/auth") and status in (400, 403, 422)):
            return Rejected(f"The portal refused the token. Copy a new one from {self.url}/user.")
        if status == 429 or status >= 500:
            return Unavailable(f"The portal is out of order (HTTP {status}). It is safe to send again later.")
        return {
            403: Rejected(
                "This token's user may not change the submission. Ask its owner for a role in the portal."
            ),
            404: NotFound(f"The portal has no {path}. Check HARMONIZER_NMDC_URL."),
            409: Conflict(
                "Someone has the submission open in the portal. Have them close it, or wait half an hour."
            ),
            413: Rejected(
                "The samples are too many for one request. Split the study, or import submission.xlsx."
            ),
        }.get(
            status,
            Rejected(f"The portal refused the request (HTTP {status}). Import submission.xlsx instead."),
        )
