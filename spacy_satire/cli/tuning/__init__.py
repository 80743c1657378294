"""`spacy-satire evaluate` and `spacy-satire train`, on the user's own labels."""
