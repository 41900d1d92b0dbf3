"""The pre-pass for readings in time, of any variable: from a package of files to a complete recipe."""
