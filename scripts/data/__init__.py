"""Fetching, cleaning, splitting and parsing the corpora."""
