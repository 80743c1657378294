"""Finds the people in a text, and which mentions mean the same one."""
