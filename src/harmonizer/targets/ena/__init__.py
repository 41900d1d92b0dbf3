"""The European Nucleotide Archive."""
