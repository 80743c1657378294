"""The Narrative Representation Graph of Goldwasser and Zhang (2016): Doc -> graph. Knows nothing of satire."""

from .views import Argument, Entity, NarrativeGraph, Predicate, Quote

__all__ = ["Argument", "Entity", "NarrativeGraph", "Predicate", "Quote"]
