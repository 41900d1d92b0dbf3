"""The pre-pass for sample sheets: which table holds the samples, and which column fills which slot."""
