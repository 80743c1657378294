"""Fills the gap that a wh-word leaves in its clause: "what she bought" -> "she bought something"."""

from spacy_presup.finder.statements.clause import Clause, Subject, join
from spacy_presup.finder.statements.reader import COMPLEMENTS, ClauseReader
from spacy_presup.finder.statements.verb_groups import SUBJECTS
from spacy_satire.core.parse import Parse

_GAP = "\0"


def with_gap_filled(reader: ClauseReader, verb: int, moved: int | None, filler: Subject) -> Clause | None:
    """`moved` is the head of the wh-phrase, or None where the clause has none: "it was Lee we wanted"."""
    parse = reader.parse
    subject = next((i for i in parse.children[verb] if parse.deps[i] in SUBJECTS and i != moved), None)
    omit = [] if moved is None else [moved]
    if subject is None:
        return reader.read(verb, omit=omit, subject=filler) if moved is not None else None
    before_gap = _token_before_gap(parse, verb, moved)
    if before_gap is None:
        return None
    clause = reader.read(verb, omit=omit, instead={before_gap: f"{parse.words[before_gap]} {_GAP}"})
    if clause is None or (before_gap != verb and _GAP not in clause.rest):
        return None
    rest = join(filler.text, clause.rest) if before_gap == verb else clause.rest.replace(_GAP, filler.text)
    return clause.but(rest=rest)


def _token_before_gap(parse: Parse, verb: int, moved: int | None) -> int | None:
    """A preposition with no object, or else the last verb of the chain, if that has none."""
    end = parse.subtrees[verb][1]
    for i in range(verb + 1, min(end, verb + 15)):
        if parse.deps[i] in ("prep", "agent") and not any(child > i for child in parse.children[i]):
            return i
        if parse.words[i] == ",":
            break
    while (lower := parse.child(verb, ("xcomp",))) is not None and lower > verb:
        verb = lower
    others = [i for i in parse.children[verb] if i != moved and parse.deps[i] in COMPLEMENTS and i > verb]
    if not others:
        return verb
    is_particle = [parse.deps[i] for i in others] == ["prt"]
    is_addressee = len(others) == 1 and parse.lower[verb] in (
        "told",
        "tell",
        "telling",
        "gave",
        "give",
        "taught",
        "owe",
    )
    return parse.subtrees[others[0]][1] - 1 if is_particle or is_addressee else None
