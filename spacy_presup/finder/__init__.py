"""Finds the triggers in a text, with one module for each class, and their antecedents."""
