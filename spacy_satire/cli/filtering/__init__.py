"""`spacy-satire filter`: files in, and the same files out without their satire."""
