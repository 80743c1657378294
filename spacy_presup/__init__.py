"""The package for adverbial presupposition triggers. It has no component yet, and never imports spacy_satire."""
