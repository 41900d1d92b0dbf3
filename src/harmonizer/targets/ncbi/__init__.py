"""NCBI BioSample and SRA."""
