"""What a text takes for granted, and where it could take a trigger (Cianflone, Feng, Kabbara and Cheung, 2018)."""

from spacy.tokens import Token

from spacy_satire.core.extensions import register

register(f"{__name__}.annotations", "presuppositions", "trigger_suggestions", "trigger_scores")
Token.set_extension("trigger_score", default=None, force=True)
