"""What NCBI and ENA share, as members of the International Nucleotide Sequence Database Collaboration."""
