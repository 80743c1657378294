"""spaCy components that map who did and said what in news, and tell satire from sincere writing.

spaCy finds the components through entry points, so there is nothing here to import.
"""
