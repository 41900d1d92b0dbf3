"""Steps, and the one deterministic engine that applies them."""
