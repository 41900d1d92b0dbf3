"""Test a provider's address and key by listing its models, which costs nothing."""

from typing import Any

import httpx2

from harmonizer.agent.context_size import NEEDED, too_small
from harmonizer.agent.conversation import provider_fault
from harmonizer.agent.providers import Provider
from harmonizer.errors import HarmonizerError

SECONDS = 15


def probe(provider: Provider) -> str:
    """Describe the provider's answer. Raises if the provider cannot be used."""
    url = provider.base_url + ("/v1/models" if provider.uses_claude_sdk else "/models")
    headers = {"authorization": f"Bearer {provider.key}"} if provider.key else {}
    if provider.name == "anthropic":
        headers = {"x-api-key": provider.key, "anthropic-version": "2023-06-01"}
    try:
        response = httpx2.get(url, headers=headers, timeout=SECONDS)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise HarmonizerError(provider_fault(provider, None, type(error).__name__).message) from None
    if response.status_code in (404, 405):
        return f"{provider.host} answers, but lists no models, so neither key nor model could be checked."
    if not response.is_success:
        raise HarmonizerError(provider_fault(provider, response.status_code, response.reason_phrase).message)
    try:
        listed = {str(model["id"]): model for model in response.json()["data"]}
    except (ValueError, KeyError, TypeError):
        raise HarmonizerError(f"{provider.host} is not a model server. Check HARMONIZER_BASE_URL.") from None
    # Hugging Face's names can end in a choice of host, as in `model:together`.
    name, _, host = (
        (provider.model or "").partition(":") if provider.name == "huggingface" else (provider.model, "", "")
    )
    if name and not any(each.startswith(name) for each in listed):
        return f"{provider.host} answers, but does not list {name}. It has {', '.join(list(listed)[:5])}."
    if provider.name == "huggingface":
        _check_tools(provider, listed.get(name or "", {}), host)
        return f"Reached {provider.describe()}. Its list of models is public, so the key was not checked."
    return f"Reached {provider.describe()}.{_ollama_context(provider) if provider.name == 'ollama' else ''}"


def _check_tools(provider: Provider, model: dict[str, Any], host: str) -> None:
    hosts = [each for each in model.get("providers") or () if isinstance(each, dict)]
    chosen = [each for each in hosts if each.get("provider") == host] or hosts
    if chosen and all(each.get("supports_tools") is False for each in chosen):
        raise HarmonizerError(
            f"{provider.model} cannot call tools there. Set HARMONIZER_MODEL to one that can."
        )


def _ollama_context(provider: Provider) -> str:
    """Ollama tells the size of a model's context only while that model is loaded."""
    try:
        loaded = httpx2.get(f"{provider.base_url.removesuffix('/v1')}/api/ps", timeout=SECONDS).json()[
            "models"
        ]
        size = min(int(each["context_length"]) for each in loaded if each["name"].startswith(provider.model))
    except (httpx2.HTTPError, ValueError, KeyError, TypeError):
        return f" It is not loaded, so its context was not checked: it needs {NEEDED:,} tokens."
    if size < NEEDED:
        raise HarmonizerError(too_small(provider, f"holds {size:,} tokens"))
    return ""
