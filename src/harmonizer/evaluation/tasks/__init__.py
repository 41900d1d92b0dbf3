"""The kinds of task: how each is given to a contestant, and how its output is scored."""
