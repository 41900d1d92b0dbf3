"""Hold datasets out, and build workspaces that do not contain their answers."""
