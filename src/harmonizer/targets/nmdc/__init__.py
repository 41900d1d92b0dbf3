"""Domain knowledge for the National Microbiome Data Collaborative (NMDC)."""
