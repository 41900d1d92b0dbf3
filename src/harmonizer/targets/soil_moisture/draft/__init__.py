"""The pre-pass for soil moisture: from a package and the answers so far to a complete recipe."""
