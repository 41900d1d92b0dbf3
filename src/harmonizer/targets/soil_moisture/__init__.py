"""Soil-moisture packages as one tidy table of readings, with their sites."""
