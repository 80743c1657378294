""" "It was Lee who broke it": someone broke it. "What we need is rain": we need something."""

from spacy_presup.finder.statements.clause import Clause, Subject, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import SUBJECTS, is_finite
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list

from .gaps import with_gap_filled
from .trigger import Trigger, first_word

_NO_FOCUS = frozenset(read_word_list(__file__, "no_focus.txt"))
_BE = ("is", "was", "'s", "be", "been")
_MAX_FOCUS = 16  # tokens

WORDS = frozenset(["it", "what"])


def find(reader: ClauseReader, i: int) -> Trigger | None:
    return _it_cleft(reader, i) if reader.parse.lower[i] == "it" else _what_cleft(reader, i)


def _it_cleft(reader: ClauseReader, i: int) -> Trigger | None:
    parse, copula = reader.parse, reader.parse.heads[i]
    if parse.deps[i] != "nsubj" or parse.lower[copula] not in _BE:
        return None
    focus = next((j for j in parse.children[copula] if j > max(i, copula) and _may_be_focus(parse, j)), None)
    found = None if focus is None else _cleft_clause(parse, focus)
    if focus is None or found is None:
        return None
    link, verb = found
    if parse.deps[focus] == "attr":
        clause = _about_a_noun(reader, focus, link, verb)
    else:  # "It was in May that she left."
        is_cleft = parse.deps[link] == "mark" and parse.child(copula, ("acomp", "attr")) is None
        clause = reader.read(verb) if is_cleft and parse.neighbour_word(link, -1) not in _NO_FOCUS else None
    if clause is None:
        return None
    return Trigger((min(i, copula), max(i, copula) + 1), "cleft", copula, verb, sentence(clause))


def _may_be_focus(parse: Parse, i: int) -> bool:
    is_phrase = parse.deps[i] in ("attr", "prep") and parse.lower[i] not in ("about", "like", "up")
    return is_phrase or parse.lower[i] in ("then", "here", "there")


def _cleft_clause(parse: Parse, focus: int) -> tuple[int, int] | None:
    """The "who" or "that" after the focus, and its verb. Of two, the first belongs to the focus."""
    found = None
    for link in range(focus + 1, min(len(parse), focus + _MAX_FOCUS)):
        if parse.words[link] in ".?!;:—" or (found and parse.tags[link] == "CC"):
            break
        if parse.lower[link] in ("who", "that", "whom") and parse.deps[link] != "det":
            verb = next((j for j in parse.ancestors(link) if is_finite(parse, j)), link)
            is_set_off = parse.words[link - 1] == "," and "," not in parse.words[focus : link - 1]
            is_outer = found is None or parse.heads[verb] <= focus
            if verb > link and first_word(parse, verb) >= link and not is_set_off and is_outer:
                found = link, verb
        elif found is None and parse.tags[link] in ("VBD", "VBZ", "VBP", "MD", "TO", "WRB"):
            break
    return found


def _about_a_noun(reader: ClauseReader, focus: int, link: int, verb: int) -> Clause | None:
    """ "It is a plan that works" and "it is the first plan that works" describe something, and are no clefts."""
    parse = reader.parse
    words = range(first_word(parse, focus), focus + 1)
    is_unique = parse.lower[words[0] : words[0] + 2] == ["the", "only"] or "those" in parse.lower[focus + 1 : link]
    if is_unique or any(parse.lower[i] in _NO_FOCUS or parse.tags[i] in ("JJS", "RBS") for i in words):
        return None
    owner = parse.heads[verb]
    if parse.deps[owner] == "pobj" and owner > focus and parse.lower[parse.heads[owner]] != "of":
        return None  # the clause is about that noun
    is_someone = parse.lower[link] != "that" or parse.ents[focus] == "PERSON" or parse.tags[focus] == "PRP"
    has_subject = any(parse.deps[i] in SUBJECTS and i != link for i in parse.children[verb])
    if has_subject and parse.deps[link] == "mark":  # "It is my belief that she left" has no gap.
        return None
    return with_gap_filled(reader, verb, link, Subject("someone" if is_someone else "something"))


def _what_cleft(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    verb = next((j for j in parse.ancestors(i) if parse.deps[j] == "csubj"), None)
    if verb is None or first_word(parse, verb) != i or parse.deps[i] == "det":
        return None
    copula = parse.heads[verb]
    is_specifying = parse.lower[copula] in _BE and parse.child(copula, ("acomp",)) is None
    if not is_specifying or not is_finite(parse, verb):
        return None
    clause = with_gap_filled(reader, verb, i, Subject("something"))
    return None if clause is None else Trigger((i, i + 1), "cleft", copula, verb, sentence(clause))
