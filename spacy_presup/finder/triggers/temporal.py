""" "After Lee left", "before leaving": she left."""

from spacy_presup.finder import lexicon
from spacy_presup.finder.statements.clause import Clause, sentence
from spacy_presup.finder.statements.inflection import lemma_of
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import is_finite, is_past, modal_of
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list

from .trigger import Trigger, first_word, gerund_after, has_own_subject, is_about_nobody, predicate_above

WORDS = frozenset(["after", "before", "since", "until", "when", "while"])

_FORESTALLING = frozenset(read_word_list(__file__, "forestalling.txt"))


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    verb = gerund_after(parse, i) if parse.lower[i] not in ("when", "until") else None
    is_gerund = verb is not None
    if verb is None:
        verb = parse.heads[i]
        is_clause = verb > i and parse.deps[verb] in ("advcl", "pcomp") and first_word(parse, verb) >= i - 4
        if parse.deps[i] not in ("mark", "advmod") or not is_clause or not has_own_subject(parse, verb):
            return None
    main = predicate_above(parse, parse.heads[verb])
    clause = _of_gerund(reader, i, verb, main) if is_gerund else _of_clause(reader, i, verb, main)
    is_idiom = parse.lower[i : i + 4] == ["when", "it", "came", "to"]
    if clause is None or is_idiom or "even" in (parse.neighbour_word(i, -1), parse.neighbour_word(i, 1)):
        return None
    is_supposed = parse.lower[first_word(parse, main)] == "if" and parse.deps[main] == "advcl"
    if is_supposed and parse.lower[i] in ("before", "until"):
        return None
    if parse.lower[i] in ("before", "until") and _may_not_have_happened(parse, clause, main):
        return None
    return Trigger((i, i + 1), "temporal", main, verb, sentence(clause))


def _of_gerund(reader: ClauseReader, i: int, verb: int, main: int) -> Clause | None:
    parse, word = reader.parse, reader.parse.lower[i]
    if word != "since" and not _is_fact(parse, main, word):
        return None
    clause = reader.read(verb)
    if clause is None or clause.subject.head is None or is_about_nobody(parse, clause):
        return None
    return clause.under_way() if word == "while" else clause.simple(is_past=True)


def _is_fact(parse: Parse, main: int, word: str) -> bool:
    """Whether the main clause tells of one time that has come, and not of a rule or a plan."""
    while not is_finite(parse, main) and parse.heads[main] != main:
        is_planned = parse.tags[main] == "VB" and word != "after"
        if is_planned:
            return False
        main = parse.heads[main]
    if modal_of(parse, main):
        return word == "after" and modal_of(parse, main) in ("could", "will")
    return is_past(parse, main) or parse.tags[main] == "VBN" or word == "after"


def _of_clause(reader: ClauseReader, i: int, verb: int, main: int) -> Clause | None:
    parse, word = reader.parse, reader.parse.lower[i]
    if not (is_finite(parse, verb) and is_past(parse, verb)) or modal_of(parse, verb):
        return None
    # "She said she would go when it was ready"
    is_future = modal_of(parse, main) != "" or (parse.tags[main] == "VB" and not is_finite(parse, main))
    if is_future and word in ("when", "until", "before", "while"):
        return None
    clause = reader.read(verb, omit=[j for j in parse.children[verb] if j <= i])
    is_contrast = word == "while" and clause is not None and not (clause.is_progressive or clause.verb == "be")
    return None if is_contrast else clause


def _may_not_have_happened(parse: Parse, clause: Clause, main: int) -> bool:
    """ "Before anyone noticed", "she died before finishing it", "before it was too late"."""
    words = str(clause).lower().split()
    is_forestalled = lemma_of(parse.lower[main], parse.tags[main]) in _FORESTALLING
    has_no_chance = not lexicon.NOBODY.isdisjoint(words) or not {"ever", "even", "chance", "late"}.isdisjoint(words)
    return is_forestalled or has_no_chance
