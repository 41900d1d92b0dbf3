"""Score results against the truth."""
