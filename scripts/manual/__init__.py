"""Writes the parts of the manual that come from the code and from metrics/."""
