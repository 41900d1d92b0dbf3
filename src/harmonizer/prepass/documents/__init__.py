"""Facts that a manuscript, protocol or README states about the samples."""
