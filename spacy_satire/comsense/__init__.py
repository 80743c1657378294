"""COMSENSE (Goldwasser and Zhang, 2016): graph -> features -> potentials -> inference -> score, explanation."""

from spacy_satire.core.extensions import register

register(
    f"{__name__}.annotations",
    "satire_score",
    "is_satire",
    "satire_margin",
    "satire_stage",
    "satire_explanation",
    "quote_scores",
)
