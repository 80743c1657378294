"""The Narrative Representation Graph of Goldwasser and Zhang (2016): Doc -> graph. Knows nothing of satire."""

from spacy_satire.core.extensions import register

register(f"{__name__}.views", "nrg")
