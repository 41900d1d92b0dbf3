"""Which model to ask, where, and within what budget."""

from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import AliasChoices, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from harmonizer.errors import HarmonizerError

ProviderName = Literal["anthropic", "cborg", "ollama", "huggingface", "openai"]

CBORG_MODEL = "claude-opus-4-8"
CBORG_OUTPUT_TOKENS = 8192
OLLAMA_URL = "http://localhost:11434/v1"
HUGGING_FACE_URL = "https://router.huggingface.co/v1"


class NoModel(HarmonizerError):
    """The settings do not name a model that could be asked."""


class NoKey(NoModel):
    """No key is set, as in a new installation."""


@dataclass(frozen=True)
class Provider:
    name: ProviderName
    base_url: str
    model: str | None = None
    """None leaves the choice to the Claude Agent SDK."""
    key: str = field(default="", repr=False)
    temperature: float | None = None
    retries: int = 3
    """How often to retry a request after a rate limit or a server error."""
    prices: tuple[float, float] | None = None
    """Dollars per million tokens, in and out."""
    max_output_tokens: int | None = None
    betas: bool = True
    """Whether the Claude Agent SDK may ask for experimental features."""

    @property
    def takes_temperature(self) -> bool:
        """The newer Claude models refuse a request that has one, and the SDK's default is among them."""
        from pydantic_ai.profiles.anthropic import anthropic_model_profile

        if not self.uses_claude_sdk or not self.model:
            return not self.uses_claude_sdk
        profile = anthropic_model_profile(self.model.rpartition("/")[2]) or {}
        return not profile.get("anthropic_disallows_sampling_settings")

    @property
    def sent_temperature(self) -> float | None:
        return self.temperature if self.temperature is not None and self.takes_temperature else None

    @property
    def uses_claude_sdk(self) -> bool:
        return self.name in ("anthropic", "cborg")

    @property
    def host(self) -> str:
        """The address without any password, fit for a message."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def key_setting(self) -> str:
        names = {"anthropic": "ANTHROPIC_API_KEY", "cborg": "CBORG_API_KEY", "huggingface": "HF_TOKEN"}
        return names.get(self.name, "HARMONIZER_API_KEY")

    def describe(self) -> str:
        """
        >>> Provider("ollama", OLLAMA_URL, "qwen3").describe()
        'qwen3 at localhost:11434'
        """
        unsent = " (with no temperature, as it takes none)" * (self.temperature != self.sent_temperature)
        return f"{self.model or 'the default Claude model'} at {self.host}{unsent}"


@dataclass(frozen=True)
class Budget:
    """The spending limits of a job, over all of its runs."""

    cost_usd: float = 5.0
    tokens: int = 5_000_000
    """The token limit, which applies even if the model's price is unknown."""


def _bare_or_prefixed(name: str, default: str | None = None) -> Any:
    return Field(default, validation_alias=AliasChoices(name, f"HARMONIZER_{name}"))


class ProviderSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HARMONIZER_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    provider: ProviderName = "anthropic"
    model: str | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    anthropic_api_key: SecretStr | None = _bare_or_prefixed("ANTHROPIC_API_KEY")
    anthropic_base_url: str = _bare_or_prefixed("ANTHROPIC_BASE_URL", "https://api.anthropic.com")
    cborg_api_key: SecretStr | None = _bare_or_prefixed("CBORG_API_KEY")
    cborg_base_url: str = _bare_or_prefixed("CBORG_BASE_URL", "https://api.cborg.lbl.gov")
    hf_token: SecretStr | None = _bare_or_prefixed("HF_TOKEN")
    temperature: float | None = Field(None, ge=0, le=2)
    max_output_tokens: int | None = Field(None, gt=0)
    model_betas: bool | None = None
    model_retries: int = Field(Provider.retries, ge=0, le=10)
    input_price: float | None = Field(None, ge=0)
    output_price: float | None = Field(None, ge=0)
    max_cost_usd: float = Field(Budget.cost_usd, gt=0)
    max_tokens: int = Field(Budget.tokens, gt=0)

    @property
    def budget(self) -> Budget:
        return Budget(self.max_cost_usd, self.max_tokens)

    def chosen(self) -> Provider:
        """The configured provider. Raises `NoModel`, naming the setting that is missing."""
        url, key = {
            "anthropic": (self.anthropic_base_url, self.anthropic_api_key),
            "cborg": (self.cborg_base_url, self.cborg_api_key),
            "huggingface": (HUGGING_FACE_URL, self.hf_token),
            "ollama": (OLLAMA_URL, self.api_key),
            "openai": ("", self.api_key),
        }[self.provider]
        provider = Provider(
            name=self.provider,
            base_url=(self.base_url or url).rstrip("/"),
            model=self.model or (CBORG_MODEL if self.provider == "cborg" else None),
            key=key.get_secret_value().strip() if key else "",
            temperature=self.temperature,
            retries=self.model_retries,
            prices=self._prices(),
            max_output_tokens=self.max_output_tokens
            or (CBORG_OUTPUT_TOKENS if self.provider == "cborg" else None),
            betas=self.provider != "cborg" if self.model_betas is None else self.model_betas,
        )
        _check(provider)
        return provider

    def _prices(self) -> tuple[float, float] | None:
        if self.input_price is None and self.output_price is None:
            return None
        if self.input_price is None or self.output_price is None:
            raise NoModel("Set both HARMONIZER_INPUT_PRICE and HARMONIZER_OUTPUT_PRICE, or neither.")
        return self.input_price, self.output_price


def _check(provider: Provider) -> None:
    if not provider.key and provider.name not in ("ollama", "openai"):
        raise NoKey(f"No key is set. To use a model, set {provider.key_setting} or HARMONIZER_PROVIDER.")
    if not (provider.key.isascii() and provider.key.isprintable()):
        raise NoModel(f"{provider.key_setting} holds characters that no key has. Copy it again.")
    if not provider.model and not provider.uses_claude_sdk:
        raise NoModel(f"The provider {provider.name} needs the name of a model. Set HARMONIZER_MODEL.")
    try:
        has_address = provider.base_url.startswith(("http://", "https://")) and bool(provider.host)
    except ValueError:
        has_address = False
    if not has_address:
        raise NoModel(f"The provider {provider.name} needs an http or https URL. Set HARMONIZER_BASE_URL.")


def load_provider_settings(**overrides: Any) -> ProviderSettings:
    try:
        return ProviderSettings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper().removeprefix("HARMONIZER_")
        # The cause is dropped because it quotes the settings, keys included.
        raise NoModel(f"The setting HARMONIZER_{name} is not valid: {first['msg']}.") from None
