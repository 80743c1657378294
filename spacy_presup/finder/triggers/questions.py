""" "Who broke it?", "I know who broke it": someone broke it."""

from spacy_presup.finder.statements.clause import Clause, Subject, join, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, is_finite
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import of_class, read_word_list

from .gaps import with_gap_filled
from .trigger import Trigger, first_word, has_condition, has_own_subject, is_about_nobody, verb_at

_WORDS = read_word_list(__file__, "questions.txt")
_EMBEDDING = verb_forms(of_class(_WORDS, "verb")) | of_class(_WORDS, "other")
_PRONOUNS = {"who": "someone", "whom": "someone", "what": "something"}
_CIRCUMSTANCES = {"why": "for some reason", "how": "in some way", "where": "somewhere", "when": "at some time"}
_AMOUNTS = {"many": "some number of", "much": "some amount of"}
_DEGREES = {"long": "for some time", "often": "with some frequency", "far": "some distance"}
_SHORT_REST = 9  # words
_SHORT_WITH_A_DEGREE = 2
_OPENS_A_CLAUSE = frozenset("if when because before after that".split())
_TENTATIVE = ("might", "may", "must", "should")
_NARRATING = verb_forms(["talk", "recall", "recount", "document"])  # whose "how" mostly means "that"
_BETWEEN = frozenset("out about exactly just precisely me us you him her them as to of on over yet".split())

WORDS = frozenset([*_PRONOUNS, *_CIRCUMSTANCES, "which"])


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    moved = _wh_phrase(parse, i)
    verb = _verb_of(parse, i, moved)
    if verb is None or not is_finite(parse, verb) or has_condition(parse, verb):
        return None
    is_direct = _is_direct(parse, i, verb)
    if not (is_direct or _is_embedded(parse, i, verb)):
        return None
    clause = _answer(reader, i, moved, verb)
    if clause is None or is_about_nobody(parse, clause) or (is_direct and _is_rhetorical(parse, i, clause)):
        return None
    is_pondered = clause.subject.text in ("we", "I", "you") and not (
        clause.is_past or clause.is_perfect or clause.modal
    )
    if _is_empty(clause) or _still_asks(clause) or clause.modal in _TENTATIVE or _only_narrates(parse, i, moved):
        return None
    if is_direct and clause.verb == "be" and clause.subject.text == "something" and not clause.is_past:
        return None  # "what's wrong with that?"
    if parse.lower[i] == "how" and moved == i and is_pondered and not (clause.is_state or clause.is_progressive):
        return None  # "how do we fix it?"
    if parse.lower[i] in _CIRCUMSTANCES and clause.modal in ("can", "could", "might", "should", "would"):
        is_doubted = parse.lower[i] == "why" or clause.subject.text == "you"
        if is_doubted:
            return None
    return Trigger((i, i + 1), "question", verb, verb, _said(clause))


def _is_empty(clause: Clause) -> bool:
    """As after "how are you?", "how is it that", "who she is", and "knows what he is talking about"."""
    if clause.verb == "talk" and clause.rest.startswith("about something"):
        return True
    if clause.verb in ("be", "look") and clause.rest.split(" ")[0] == "like":
        return True
    is_dummy = clause.subject.text == "it" and clause.rest.startswith("that ")
    is_anything = clause.rest.startswith(("something", "someone")) and clause.subject.text != "there"
    return clause.verb == "be" and (is_dummy or is_anything or clause.rest in ("in some way", "for some reason"))


def _still_asks(clause: Clause) -> bool:
    """ "Someone knew what", from "who knew what"."""
    return clause.rest.rpartition(" ")[2] in WORDS


def _only_narrates(parse: Parse, i: int, moved: int) -> bool:
    """ "Recalled how she thanked him", and "you know what, ..."."""
    if parse.neighbour_word(i, 1) == ",":
        return True
    return parse.lower[i] == "how" and moved == i and not _NARRATING.isdisjoint(parse.lower[max(0, i - 2) : i])


def _said(clause: Clause) -> str:
    """After a long clause, "for some reason" would seem to belong to its last verb."""
    words = clause.rest.split()
    is_long = len(words) > _SHORT_REST or not _OPENS_A_CLAUSE.isdisjoint(words)
    for circumstance in _CIRCUMSTANCES.values():
        if is_long and clause.rest.endswith(f" {circumstance}"):
            return sentence(f"{circumstance},", clause.but(rest=clause.rest.removesuffix(f" {circumstance}")))
    return sentence(clause)


def _wh_phrase(parse: Parse, i: int) -> int:
    """Its head: "votes" in "how many votes"."""
    head = i
    while i < parse.heads[head] < i + 5 and not parse.tags[parse.heads[head]].startswith(("VB", "IN", "MD")):
        if parse.deps[head] not in ("det", "advmod", "amod"):
            break
        head = parse.heads[head]
    return head


def _verb_of(parse: Parse, i: int, moved: int) -> int | None:
    """The highest verb whose clause opens with the wh-word, and that has a tense."""
    for above in parse.ancestors(moved):
        if above < i or above - i > 30:
            return None
        if parse.tags[above].startswith("VB") and is_finite(parse, above):
            return above
    return None


def _is_direct(parse: Parse, i: int, verb: int) -> bool:
    marks = (word for word in parse.words[verb : verb + 40] if word in (".", "?", "!", ";", ",", ":"))
    opens = i == 0 or not parse.is_word[i - 1] or parse.lower[i - 1] in ("and", "but", "so")
    first_verb = [*auxiliaries(parse, verb), verb][0]
    is_inverted = not any(parse.deps[j].startswith("nsubj") for j in range(_wh_phrase(parse, i) + 1, first_verb))
    is_main = parse.deps[verb] in ("ROOT", "ccomp", "conj", "parataxis")
    return opens and is_inverted and is_main and next(marks, "") == "?"


def _is_embedded(parse: Parse, i: int, verb: int) -> bool:
    if parse.deps[verb] in ("relcl", "csubj", "ROOT") or first_word(parse, verb) < i - 1:
        return False
    before = parse.neighbour(i, -1)
    while before is not None and parse.lower[before] in _BETWEEN and i - before < 4:
        before = parse.neighbour(before, -1)
    if before is None or parse.lower[before] not in _EMBEDDING or parse.neighbour_word(before, -1) == "no":
        return False
    # "Lee asked when she arrived" may say when Lee asked.
    may_be_a_time = parse.lower[i] == "when" and parse.deps[verb] == "advcl"
    is_unknown = parse.lower[before] in ("know", "unclear") or parse.neighbour_word(before, -1) in ("not", "n't")
    return is_unknown or not may_be_a_time


def _is_rhetorical(parse: Parse, i: int, clause: Clause) -> bool:
    """ "Who knows?", "why would she?", "how can we?", "why don't we?" """
    is_suggestion = bool(clause.negation) and clause.subject.text in ("we", "you")
    is_idiom = (
        clause.verb in ("know", "care", "dare", "think", "mean", "say", "come", "need", "expect")
        or "about" in parse.lower[i + 1 : i + 2]
    )
    return is_suggestion or is_idiom or clause.modal not in ("", "will")


def _answer(reader: ClauseReader, i: int, moved: int, verb: int) -> Clause | None:
    parse, word = reader.parse, reader.parse.lower[i]
    if moved == i and word == "what" and parse.tags[i + 1] == "JJ":  # "what new problems", misparsed
        return None
    if moved == i and word in _PRONOUNS:
        if _only_asks_what_it_is(parse, verb):
            return None
        return with_gap_filled(reader, verb, i, Subject(_PRONOUNS[word]))
    if moved == i:
        clause = _plain(reader, verb, i) if word in _CIRCUMSTANCES else None
        return clause and clause.but(rest=join(clause.rest, _CIRCUMSTANCES[word]))
    second = parse.lower[i + 1]
    if second in ("together", "then", "else") or parse.tags[moved] in ("JJR", "RBR"):
        return None
    if word == "how" and second not in _AMOUNTS:
        clause = _plain(reader, verb, moved)
        if clause is None or second in _DEGREES:
            return clause and clause.but(rest=join(clause.rest, _DEGREES[second]))
        if len(clause.rest.split()) > _SHORT_WITH_A_DEGREE:  # the parse seldom shows where the quality belongs
            return None
        quality = reader.text(range(i + 1, moved + 1))
        parts = (quality, clause.rest) if parse.tags[moved].startswith("JJ") else (clause.rest, quality)
        return clause.but(rest=join(*parts, "to some degree")) if parse.tags[moved][:2] in ("JJ", "RB") else None
    words = reader.text([j for j in range(i + 1 + (word == "how"), parse.subtrees[moved][1]) if j < verb])
    if "the" in parse.lower[moved + 1 : parse.subtrees[moved][1]] and not has_own_subject(parse, verb):
        return None  # the parser has run the wh-phrase into the subject
    if word == "how":
        words = join(_AMOUNTS[second], words.removeprefix("of ")).removesuffix(" of")
    elif word in ("what", "which") and parse.tags[moved].startswith("NN") and second not in ("a", "an", "the", "ones"):
        words = f"some {words}"
    else:
        return None
    is_plural = parse.tags[moved] == "NNS" or second == "many"
    return with_gap_filled(reader, verb, moved, Subject(words, "plural" if is_plural else "singular"))


def _only_asks_what_it_is(parse: Parse, verb: int) -> bool:
    """ "What is the alt-right?" takes nothing for granted but what its noun does."""
    following = [j for j in parse.children[verb] if j > verb and parse.deps[j] in ("attr", "nsubj")]
    return verb_at(parse, verb) == "be" and bool(following) and parse.child(verb, ("expl",)) is None


def _plain(reader: ClauseReader, verb: int, moved: int) -> Clause | None:
    """The clause without its wh-phrase, which was no part that the verb needs."""
    if not has_own_subject(reader.parse, verb):
        return None
    return reader.read(verb, omit=[moved], instead={verb: ""})
