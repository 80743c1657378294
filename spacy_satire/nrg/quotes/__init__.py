"""Finds direct and indirect speech, and its sources."""
