"""The agent loop: show a model what is still open, until it has answered or refused all of it."""
