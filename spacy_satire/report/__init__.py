"""Annotations -> self-contained HTML."""
