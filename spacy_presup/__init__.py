"""Adverbial presupposition triggers (Cianflone, Feng, Kabbara and Cheung, 2018). Never imports spacy_satire."""

from spacy.tokens import Token

from .base.extensions import register

register(f"{__name__}.annotations", "presuppositions", "trigger_suggestions")
Token.set_extension("trigger_score", default=None, force=True)
