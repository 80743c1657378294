"""Finds the predicates, with their semantic roles."""
