"""Noticing that a server cuts a conversation to fit its context, which Ollama does without a word."""

from collections.abc import Iterable

from harmonizer.agent.providers import Provider

NEEDED = 32_000
SMALLEST = 1024
"""No context is smaller, so a server that reports fewer tokens does not count them all."""
MOST_CHARACTERS_PER_TOKEN = 6


class ContextWatch:
    """Compares the tokens that a server says it read with the least that it was sent.

    >>> watch = ContextWatch("x" * 12_000)
    >>> watch.was_cut(4000)
    False
    >>> watch.add(["x" * 6000])
    >>> watch.was_cut(4090)
    True
    """

    def __init__(self, prompt: str) -> None:
        self._least = len(prompt) / MOST_CHARACTERS_PER_TOKEN

    def add(self, texts: Iterable[str]) -> None:
        self._least += sum(map(len, texts)) / MOST_CHARACTERS_PER_TOKEN

    def was_cut(self, tokens_read: int) -> bool:
        if tokens_read < SMALLEST:
            return False
        least, self._least = self._least, tokens_read
        return tokens_read < least


def too_small(provider: Provider, symptom: str) -> str:
    fix = (
        f"Set OLLAMA_CONTEXT_LENGTH to {NEEDED}"
        if provider.name == "ollama"
        else f"Give it {NEEDED:,} tokens"
    )
    return (
        f"The context of {provider.describe()} is too small: it {symptom}. {fix}, and start its server again."
    )
