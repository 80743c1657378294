"""Potentials -> the best category for each vertex, exactly."""
