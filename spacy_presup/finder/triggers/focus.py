""" "Only Lee left": she left. "Even Lee left": she was among the least likely to."""

from spacy_presup.finder.statements.clause import sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, find_subject, is_finite
from spacy_satire.core.parse import Parse

from .trigger import Trigger, first_word, has_condition, has_own_subject, is_about_nobody, predicate_above

WORDS = frozenset(["only", "even"])

_LINKS = frozenset("if though as when while so after before then now with without to because by in for".split())


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    verb = predicate_above(parse, i)
    following = parse.neighbour(i, 1)
    if following is None or not parse.is_word[following] or parse.lower[following] in _LINKS or parse.children[i]:
        return None
    if parse.deps[verb] == "relcl" and parse.child(verb, ("dobj", "attr", "xcomp")) is None:  # its object comes first
        return None
    if not is_finite(parse, verb) or parse.deps[i] == "amod" or has_condition(parse, verb):
        return None
    statement = (_only if parse.lower[i] == "only" else _even)(reader, i, verb)
    return None if statement is None else Trigger((i, i + 1), "focus", verb, verb, statement)


def _only(reader: ClauseReader, i: int, verb: int) -> str | None:
    parse = reader.parse
    before = parse.neighbour(i, -1)
    if before is not None and (
        parse.lower[before] in ("not", "n't", "if", "-") or parse.tags[before] in ("DT", "PRP$", "POS")
    ):
        return None
    is_supposed = parse.deps[verb] in ("relcl", "advcl", "pcomp") and not _opens_subject(parse, i, verb)
    clause = None if is_supposed or not has_own_subject(parse, verb) else reader.read(verb, omit=[i])
    if clause is None or parse.neighbour_word(i, 1) in ("too", "just") or is_about_nobody(parse, clause):
        return None
    if _opens_subject(parse, i, verb):
        return sentence(clause)
    is_in_clause = parse.heads[i] == verb if i < verb else parse.words[i + 1] in clause.rest
    is_hedged = clause.modal or clause.negation or parse.child(verb, ("advcl",)) is not None
    return sentence(clause) if is_in_clause and not is_hedged else None


def _even(reader: ClauseReader, i: int, verb: int) -> str | None:
    parse = reader.parse
    is_comparison = parse.tags[i + 1] in ("JJR", "RBR") or parse.lower[i + 1] in ("more", "less", "worse", "further")
    clause = None if is_comparison else reader.read(verb, omit=[i])
    if clause is None or is_about_nobody(parse, clause) or clause.subject.text == "there":
        return None
    if _opens_subject(parse, i, verb):
        if parse.neighbour_word(i, -1) in ("or", "and") or not (clause.rest or clause.negation or clause.is_past):
            return None
        likelihood = "most" if clause.negation or parse.neighbour_word(i, -1) == "not" else "least"
        return sentence(clause.with_verb("be", f"among the {likelihood} likely to {clause.affirmed().infinitive}"))
    first_verb = [*auxiliaries(parse, verb), verb][0]
    if parse.heads[i] != verb or not (first_verb - 1 <= i <= verb + (clause.verb == "be") * 2):
        return None
    if clause.negation:
        return sentence(clause.subject.text, "might be expected at least to", clause.affirmed().infinitive)
    if _is_left_open(parse, verb) or clause.modal in ("may", "might", "could"):
        return None
    return sentence(clause.subject.text, "might not be expected to", clause.infinitive)


def _is_left_open(parse: Parse, verb: int) -> bool:
    """In "did she even try?" and "I don't think she even tried", trying is the least that she could do."""
    is_asked = "?" in parse.words[verb : verb + 20]
    is_doubted = parse.deps[verb] == "ccomp" and parse.child(parse.heads[verb], ("neg",)) is not None
    return is_asked or is_doubted or parse.lower[first_word(parse, verb)] in ("if", "whether", "before")


def _opens_subject(parse: Parse, i: int, verb: int) -> bool:
    subject = find_subject(parse, verb)
    return subject is not None and i < subject < verb and first_word(parse, subject) in (i, i + 1)
