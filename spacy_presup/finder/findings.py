"""All that the finder finds in one text."""

from typing import NamedTuple

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .adverbs import KINDS, find_uses
from .antecedents import Antecedents
from .clauses import Clauses


class Finding(NamedTuple):
    """A presupposition, by the tokens of the parse."""

    adverb: int
    governor: int
    kind: str
    clause: Range
    antecedent: Range | None


def find_presuppositions(parse: Parse) -> list[Finding]:
    triggers = [use for use in find_uses(parse) if use.presupposes]
    if not triggers:
        return []
    clauses = Clauses(parse)
    antecedents = Antecedents(parse, clauses, triggers)
    findings = []
    for use in triggers:
        clause = clauses.of_use(use)
        findings.append(Finding(use.adverb, use.governor, KINDS[use.word], clause, antecedents.find(use, clause[0])))
    return findings
