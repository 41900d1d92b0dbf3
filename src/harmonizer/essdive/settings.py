"""The client's settings, from `HARMONIZER_ESSDIVE_*` variables and a `.env` file."""

from pydantic import AliasChoices, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from harmonizer.errors import HarmonizerError

PREFIX = "HARMONIZER_ESSDIVE_"


class EssDiveSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    base_url: HttpUrl = HttpUrl("https://api.ess-dive.lbl.gov")
    token: SecretStr | None = Field(
        None, validation_alias=AliasChoices(f"{PREFIX}TOKEN", "ESSDIVE_API_TOKEN")
    )
    allowed_hosts: str = ""
    """Comma-separated hosts, besides ESS-DIVE's own, from which files may come. They never get the token."""
    max_file_mb: float = Field(2048, gt=0)
    max_package_mb: float = Field(5120, gt=0)
    timeout: float = Field(30, gt=0)
    """Seconds to wait for a connection, or for more of an answer."""
    attempts: int = Field(4, ge=1, le=10)
    backoff: float = Field(1, ge=0)
    """Seconds before the second attempt. Each later wait is twice as long."""


def load_essdive_settings() -> EssDiveSettings:
    try:
        return EssDiveSettings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper().removeprefix(PREFIX)
        raise HarmonizerError(f"The setting {PREFIX}{name} is not valid: {first['msg']}.") from error
