"""Holding datasets out, and building workspaces that do not give their answers away."""
