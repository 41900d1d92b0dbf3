"""Test a provider's address and key by listing its models, which costs nothing."""

import httpx2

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
        listed = [str(model["id"]) for model in response.json()["data"]]
    except (ValueError, KeyError, TypeError):
        raise HarmonizerError(f"{provider.host} is not a model server. Check HARMONIZER_BASE_URL.") from None
    if provider.model and not any(name.startswith(provider.model) for name in listed):
        return f"{provider.host} answers, but does not list {provider.model}. It has {', '.join(listed[:5])}."
    return f"Reached {provider.describe()}."
