"""Run contestants on tasks, and store, score and rebuild their output."""
