"""All that the finder finds in one text."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import EntityVertex
from spacy_satire.nrg.rankers import Rankers

from . import adverb_uses
from .antecedents.choose import Antecedents
from .clauses import Clauses
from .confidence import confidence_in
from .kinds import ADVERBS_ONLY, KINDS
from .mistagged import with_verbs_mended
from .statements.names import Names
from .statements.reader import ClauseReader
from .triggers import adverbs
from .triggers.search import find_triggers
from .triggers.trigger import Trigger


class Finding(NamedTuple):
    """A presupposition, by the tokens of the parse."""

    trigger: Trigger
    clause: Range
    antecedent: Range | None
    confidence: float


# Antecedents by parse, and by the rankers and entities that chose them. The finder and the detector both ask.
_chosen: WeakKeyDictionary[Parse, dict[tuple, dict[Trigger, Range | None]]] = WeakKeyDictionary()


def find_presuppositions(
    parse: Parse,
    entities: Sequence[EntityVertex],
    rankers: Rankers,
    kinds: Collection[str] = KINDS,
    min_confidence: float = 0.0,
) -> list[Finding]:
    """In the order of the text. `entities` are the graph's, if there is one.

    Where the five adverbs are asked for by name, every use is given, however doubtful its statement.
    """
    chosen = _chosen.setdefault(parse, {}).setdefault((rankers, *(tuple(e.mentions) for e in entities)), {})
    parse = with_verbs_mended(parse)
    reader, clauses = ClauseReader(parse, Names(parse, entities)), Clauses(parse)
    found = [(trigger, clauses.around(trigger.governor, trigger.span)) for trigger in find_triggers(reader, kinds)]
    for use in adverb_uses.find_uses(parse):
        if use.presupposes and (ADVERBS_ONLY in kinds or adverb_uses.KINDS[use.word] in kinds):
            clause = clauses.of_use(use)
            found.append((adverbs.find(reader, use, clause), clause))
    antecedents = Antecedents(parse, clauses, reader.names.entity_at, rankers)
    findings = []
    for trigger, clause in sorted(found):
        confidence = confidence_in(trigger, parse, rankers)
        is_asked_for = ADVERBS_ONLY in kinds and parse.lower[trigger.span[0]] in adverb_uses.KINDS
        if confidence >= min_confidence or is_asked_for:
            if trigger not in chosen:
                chosen[trigger] = antecedents.choose(trigger)
            findings.append(Finding(trigger, clause, chosen[trigger], confidence))
    return findings
