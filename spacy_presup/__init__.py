"""Adverbial presupposition triggers (Cianflone, Feng, Kabbara and Cheung, 2018). Never imports spacy_satire."""
