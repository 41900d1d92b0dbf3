"""Jobs: create, queue, run, cancel and recover."""
