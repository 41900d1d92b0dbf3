"""Settings, from `HARMONIZER_*` variables and a `.env` file."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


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
    allowed_hosts: str = ""
    """Comma-separated names, besides loopback, by which browsers may reach the web app."""
