"""Settings, from `HARMONIZER_*` variables and a `.env` file."""

from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal, TypeVar

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from harmonizer.errors import HarmonizerError

SomeSettings = TypeVar("SomeSettings", bound=BaseSettings)

NOT_FROM_ENV_FILE = {"database_url"}
"""A `.env` written for Compose names a database that a local run cannot reach."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HARMONIZER_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    jobs_root: Path = Path("jobs")
    database_url: str = "sqlite:///harmonizer.db"
    workers: int = Field(2, ge=1)
    max_iterations: int = Field(10, ge=1, le=50)
    ontology_dir: Path = Field(default_factory=lambda: user_data_path("harmonizer") / "ontologies")
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("harmonizer"))
    offline: bool = False
    elevation_url: HttpUrl = HttpUrl("https://api.opentopodata.org/v1/mapzen")
    """Asked only when a curator says so."""
    nmdc_url: HttpUrl = HttpUrl("https://data.microbiomedata.org")
    allowed_hosts: str = ""
    """Comma-separated names, besides loopback, by which browsers may reach the web app."""
    require_login: bool = False
    """Even on loopback."""

    queue: Literal["threads", "procrastinate"] = "threads"
    lease_seconds: float = Field(30, ge=1)
    """How long a job's worker may be silent before another takes the job."""
    shutdown_seconds: float = Field(20, ge=0)
    log_format: Literal["text", "json"] = "text"
    use_container_isolation: bool = False

    @property
    def needs_login(self) -> bool:
        """A public name means that a proxy lets others in, even if the server listens on loopback."""
        names = filter(None, map(str.strip, self.allowed_hosts.split(",")))
        return self.require_login or not all(map(is_loopback, names))

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[Any, ...]:
        def env_file() -> dict[str, Any]:
            return {name: value for name, value in dotenv_settings().items() if name not in NOT_FROM_ENV_FILE}

        return init_settings, env_settings, env_file


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(each) for each in ("localhost", "127.0.0.2", "[::1]", "0.0.0.0", "127.example.org")]
    [True, True, True, False, False]
    """
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def load_settings(**overrides: Any) -> Settings:
    return load(Settings, **overrides)


def load(kind: type[SomeSettings], **overrides: Any) -> SomeSettings:
    try:
        return kind(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper().removeprefix("HARMONIZER_")
        raise HarmonizerError(f"The setting HARMONIZER_{name} is not valid: {first['msg']}.") from error
