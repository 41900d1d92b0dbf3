"""What all targets of readings in time share: the table of sites, and the files that describe a package."""
