""" "Lee regrets that she left", "it is odd that she left", "the fact that she left": she left."""

from spacy_presup.finder import lexicon
from spacy_presup.finder.statements.clause import Subject, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, find_subject, is_finite, is_past, modal_of
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import of_class, read_word_list

from .trigger import (
    WH_TAGS,
    Trigger,
    first_word,
    gerund_after,
    has_condition,
    has_own_subject,
    is_about_nobody,
    predicate_above,
    verb_at,
)

_WORDS = read_word_list(__file__, "factives.txt")
_VERBS, _FINDING_OUT = (verb_forms(of_class(_WORDS, name)) for name in ("verb", "finding-out"))
_WITH_OUT, _CAUSES = (verb_forms(of_class(_WORDS, name)) for name in ("with-out", "cause"))
_WITH_GERUND = verb_forms(of_class(_WORDS, "gerund"))
_FEELINGS, _COMMENTS = of_class(_WORDS, "feeling"), of_class(_WORDS, "comment")

WORDS = _VERBS | _FINDING_OUT | _WITH_OUT | _CAUSES | _FEELINGS | _COMMENTS | {"fact"}


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    if parse.lower[i] in _WITH_GERUND and verb_at(parse, i) and (gerund := gerund_after(parse, i)) is not None:
        return _of_a_gerund(reader, i, gerund)
    end = _end_of_factive(parse, i)
    content = None if end is None else _complement(parse, i, end)
    if end is None or content is None or has_condition(parse, content) or _is_in_doubt(parse, i):
        return None
    clause = reader.read(content, subject=_body_that_is_it(reader, i, content))
    if clause is None:
        return None
    return Trigger((i, end), "factive", predicate_above(parse, i), content, sentence(clause))


def _of_a_gerund(reader: ClauseReader, i: int, gerund: int) -> Trigger | None:
    """ "Lee regrets leaving". "Lee would regret leaving" and "Lee does not remember leaving" leave it open."""
    parse, clause = reader.parse, reader.read(gerund)
    is_denied = not parse.lower[i].startswith(("regret", "resent")) and parse.child(i, ("neg",)) is not None
    if clause is None or is_denied or modal_of(parse, i) or is_about_nobody(parse, clause):
        return None
    return Trigger((i, i + 1), "factive", i, gerund, sentence(clause.simple(is_past=True)))


def _body_that_is_it(reader: ClauseReader, i: int, content: int) -> Subject | None:
    """In "the council regrets that it closed the school", "it" is the council."""
    parse = reader.parse
    pronoun, body = parse.child(content, ("nsubj",)), find_subject(parse, predicate_above(parse, i))
    if pronoun is None or body is None or parse.lower[pronoun] != "it" or parse.child(content, ("dobj",)) is None:
        return None
    is_body = parse.ents[body] in ("ORG", "GPE") or parse.lower[body] in lexicon.BODIES
    return reader.subject(body, i) if is_body and verb_at(parse, content) != "take" else None


def _end_of_factive(parse: Parse, i: int) -> int | None:
    word, before, after = parse.lower[i], parse.neighbour_word(i, -1), parse.neighbour_word(i, 1)
    if word == "fact":
        return i + 1 if before == "the" and after == "that" else None
    subject = find_subject(parse, predicate_above(parse, i))
    is_of_it = subject is not None and parse.lower[subject] == "it"
    if before == "so":  # "so sad that" tells of a result
        return None
    if word in _FEELINGS and not is_of_it and parse.deps[i] != "amod" and parse.child(i, ("nsubj",)) is None:
        return i + 1
    if word in _COMMENTS and is_of_it and after == "that":
        return i + 1
    if verb_at(parse, i) is None:
        return None
    if word in _CAUSES and is_of_it and parse.tags[i + 1 : i + 2] == ["PRP"]:  # "it bothers me that"
        return i + 2
    if word in _WITH_OUT and after == "out":
        return i + 2
    is_hearsay = word == "understood" and is_of_it
    return i + 1 if (word in _VERBS or word in _FINDING_OUT) and not is_hearsay else None


def _complement(parse: Parse, i: int, end: int) -> int | None:
    """The clause that follows at once, or with "that" after a few words."""
    for head in i, parse.heads[i]:
        for verb in parse.children[head]:
            if verb < end or parse.deps[verb] not in ("ccomp", "acl", "relcl"):
                continue
            start = first_word(parse, verb)
            has_that = parse.lower[start] == "that" and parse.deps[start] == "mark"
            between = [j for j in range(end, start) if not parse.words[j].isspace() and parse.words[j] not in '"“']
            is_near = not between or (has_that and head == i and len(between) < 6 and parse.is_word[between[0]])
            is_question = parse.tags[start] in WH_TAGS or (parse.deps[start] == "mark" and not has_that)
            is_near = is_near and "that" not in parse.lower[start + has_that : start + 2]  # misread as a determiner
            is_near = is_near and (has_that or parse.tags[verb] != "VBN" or bool(auxiliaries(parse, verb)))
            if is_near and not is_question and has_own_subject(parse, verb) and is_finite(parse, verb):
                return verb
    return None


def _is_in_doubt(parse: Parse, i: int) -> bool:
    """ "I don't know that it is", "you know, it is", "if I find out that it is"."""
    subject = find_subject(parse, i)
    who = "" if subject is None else parse.lower[subject]
    if parse.lower[i] == "know":
        is_denied = parse.child(i, ("neg",)) is not None and not is_past(parse, i)
        is_filler = who == "you" and parse.neighbour_word(i, -1) == "you" and parse.neighbour_word(i, 1) != "that"
        is_assurance = modal_of(parse, i) == "can" or parse.lower[parse.heads[i]].startswith("deserv")
        return (who in ("i", "we") and is_denied) or is_filler or is_assurance
    if parse.lower[i] in _FINDING_OUT or parse.lower[i] in _WITH_OUT:
        is_supposed = parse.lower[first_word(parse, i)] in ("if", "unless", "should", "when")
        return (is_supposed and not is_past(parse, i) and who in ("i", "we", "you")) or modal_of(parse, i) in (
            "may",
            "might",
            "could",
        )
    return False
