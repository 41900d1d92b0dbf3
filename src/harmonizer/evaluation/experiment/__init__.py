"""Experiments: running contestants on tasks, and keeping, scoring and rebuilding what they did."""
