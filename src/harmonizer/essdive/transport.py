"""HTTP for the client: allowed hosts only, the token to ESS-DIVE only, and retries."""

from collections.abc import Callable
from typing import TypeVar

import httpx2
import stamina

from harmonizer.errors import HarmonizerError
from harmonizer.essdive.settings import PREFIX, EssDiveSettings
from harmonizer.version import VERSION

T = TypeVar("T")
Origin = tuple[str, str, int | None]

ESS_DIVE_DOMAIN = ".ess-dive.lbl.gov"
MAX_REDIRECTS = 5
LONGEST_WAIT = 20.0
PASSING = (408, 429, 500, 502, 503, 504)

stamina.instrumentation.set_on_retry_hooks(())


class Unreachable(HarmonizerError):
    """A network or server error, which may be transient."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Refused(HarmonizerError):
    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP status {status}")
        self.status = status


class Transport:
    def __init__(self, settings: EssDiveSettings) -> None:
        self.settings = settings
        self._base = httpx2.URL(str(settings.base_url))
        hosts = filter(None, map(str.strip, settings.allowed_hosts.split(",")))
        self._allowed = {_origin(_parse(host if "://" in host else f"https://{host}")) for host in hosts}

    def get(self, url: str, read: Callable[[httpx2.Response], T], with_token: bool = False) -> T:
        """GET a URL and stream the answer to `read`, which is called again if the stream breaks."""
        settings = self.settings
        retrying = stamina.retry(
            on=_wait_after,
            attempts=settings.attempts,
            timeout=None,
            wait_initial=settings.backoff,
            wait_jitter=settings.backoff / 2,
            wait_max=LONGEST_WAIT,
        )
        return retrying(self._attempt)(_parse(url), read, with_token)

    def check(self, url: str | httpx2.URL) -> None:
        url = _parse(url)
        if url.userinfo or not (self._is_archive(url) or _origin(url) in self._allowed):
            raise HarmonizerError(
                f"ESS-DIVE points to {url.scheme}://{url.netloc.decode()}, which is not an allowed host. "
                f"If you trust it, add it to {PREFIX}ALLOWED_HOSTS."
            )

    def headers(self, url: httpx2.URL, with_token: bool) -> dict[str, str]:
        headers = {"User-Agent": f"harmonizer/{VERSION}"}
        if with_token and self.settings.token and self._is_archive(url):
            token = self.settings.token.get_secret_value().strip()
            if not (token.isascii() and token.isprintable()):
                raise HarmonizerError(f"{PREFIX}TOKEN holds characters that no token has. Copy it again.")
            headers["Authorization"] = f"Bearer {token}"
        return headers

    def _is_archive(self, url: httpx2.URL) -> bool:
        return _origin(url) == _origin(self._base) or (_is_ess_dive(self._base) and _is_ess_dive(url))

    def _attempt(self, url: httpx2.URL, read: Callable[[httpx2.Response], T], with_token: bool) -> T:
        behind_proxy = self._base.host not in ("localhost", "127.0.0.1", "::1")
        try:
            with httpx2.Client(timeout=self.settings.timeout, trust_env=behind_proxy) as http:
                for _ in range(MAX_REDIRECTS + 1):
                    self.check(url)
                    with http.stream("GET", url, headers=self.headers(url, with_token)) as response:
                        if not response.next_request:
                            _check_status(response)
                            return read(response)
                        url = response.next_request.url
        except httpx2.TimeoutException as error:
            raise Unreachable(f"no answer in {self.settings.timeout:g} seconds") from error
        except httpx2.RequestError as error:
            raise Unreachable(str(error) or type(error).__name__) from error
        raise HarmonizerError(f"ESS-DIVE redirected more than {MAX_REDIRECTS} times. Try again later.")


def _check_status(response: httpx2.Response) -> None:
    if response.status_code in PASSING:
        seconds = response.headers.get("Retry-After", "")
        raise Unreachable(
            f"HTTP status {response.status_code}", float(seconds) if seconds.isdecimal() else None
        )
    if response.status_code != 200:
        raise Refused(response.status_code)


def _wait_after(error: BaseException) -> bool | float:
    if not isinstance(error, Unreachable):
        return False
    return min(error.retry_after, LONGEST_WAIT) if error.retry_after else True


def _parse(url: str | httpx2.URL) -> httpx2.URL:
    try:
        return httpx2.URL(url)
    except httpx2.InvalidURL as error:
        raise HarmonizerError(f"{url!r} is not a web address: {error}") from error


def _origin(url: httpx2.URL) -> Origin:
    return url.scheme, url.host, url.port


def _is_ess_dive(url: httpx2.URL) -> bool:
    return url.scheme == "https" and url.port is None and url.host.endswith(ESS_DIVE_DOMAIN)
