"""Measures presupposition_finder."""
