"""All that the finder finds in one text."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import EntityVertex
from spacy_satire.nrg.rankers import Rankers

from . import adverb_uses
from .antecedents.choose import Antecedents
from .clauses import Clauses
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


def find_presuppositions(
    parse: Parse, entities: Sequence[EntityVertex], rankers: Rankers, kinds: Collection[str] = KINDS
) -> list[Finding]:
    """In the order of the text. `entities` are the graph's, if there is one."""
    parse = with_verbs_mended(parse)
    reader, clauses = ClauseReader(parse, Names(parse, entities)), Clauses(parse)
    found = [(trigger, clauses.around(trigger.governor, trigger.span)) for trigger in find_triggers(reader, kinds)]
    for use in adverb_uses.find_uses(parse):
        if use.presupposes and (ADVERBS_ONLY in kinds or adverb_uses.KINDS[use.word] in kinds):
            clause = clauses.of_use(use)
            found.append((adverbs.find(reader, use, clause), clause))
    antecedents = Antecedents(parse, clauses, reader.names.entity_at, rankers)
    return [Finding(trigger, clause, antecedents.choose(trigger)) for trigger, clause in sorted(found)]
