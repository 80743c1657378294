"""How likely a finding is to be a real presupposition with a faithful statement.

Most bad statements come from a wrong parse, and leave signs: the statement stops where the sentence went on, or its
subject came from far away. A ranker weighs those signs. Stored weights are keyed by their names.
"""

import re
from collections.abc import Iterator

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.rankers import Option, Rankers, bucket

from .statements.verb_groups import find_subject, is_finite, modal_of
from .triggers.additions import opens_an_aside, was_just_used
from .triggers.trigger import Trigger, predicate_above

TABLE = "faithful"

_WORD = re.compile(r"\w+")
# The words that statements add. Which of them one has tells how it was made.
_OUR_WORDS = frozenset("besides else case true other someone something expected earlier degree way existed".split())
_ODD_MARKS = re.compile(r"\d:\d|[a-z][A-Z]{2}|\b[A-Z]{4,}\b|[.?!]\w|[|@#]|--|—")
_PASSED_OVER = frozenset(["again", "also", "still", "too", "yet", '"', "“", "”"])
_REACH = 60  # tokens


def confidence_in(trigger: Trigger, parse: Parse, rankers: Rankers) -> float:
    options = [Option(False, TABLE, []), Option(True, TABLE, list(_signs(trigger, parse)))]
    return rankers.weigh(trigger, options)[1]


def _signs(trigger: Trigger, parse: Parse) -> Iterator[str]:
    statement, kind, (start, end) = trigger.statement, trigger.kind, trigger.span
    words = _WORD.findall(statement.lower())
    verb = predicate_above(parse, trigger.content)
    first, last = parse.subtrees[parse.roots[verb]]
    yield from ("any", f"kind {kind}", f"trigger {parse.lower[start]} {'other' in words}")
    yield from (f"says {word} {kind}" for word in _OUR_WORDS.intersection(words))
    yield from (f"longer than {size}" for size in (4, 8, 12, 18, 25) if len(words) > size)
    yield from (f"sentence longer than {size}" for size in (12, 20, 30, 45) if last - first > size)
    yield from (f"before {parse.neighbour_word(start, -1)} {kind}", f"after {parse.neighbour_word(end - 1, 1)} {kind}")
    yield f"place {parse.deps[verb]}"
    yield f"trigger's place {parse.deps[trigger.governor]} {kind}"
    yield f"distance {bucket(abs(verb - start))} {verb < start}"
    yield f"verb {parse.lower[verb] in ('is', 'are', 'was', 'were', 'be')} {kind}"
    flags = {
        "quotes the text": '"' in statement,
        "odd marks": _ODD_MARKS.search(statement),
        "comma": "," in statement,
        "a new name": not set(re.findall(r"(?<= )[A-Z]\w+", statement)) <= set(parse.words[first:last]),
        "opens with a or that": words[:1] in (["a"], ["an"], ["that"]),
        "unattached words": "dep" in parse.deps[max(first, verb - _REACH) : min(last, verb + _REACH)],
        "under a relative clause": any(parse.deps[i] == "relcl" for i in list(parse.ancestors(verb))[:2]),
        f"modal {kind}": modal_of(parse, verb),
        f"supposed {kind}": not {"if", "unless", "whether"}.isdisjoint(parse.lower[max(first, start - _REACH) : start]),
    }
    yield from (name for name, is_there in flags.items() if is_there)
    yield from _of_the_subject(parse, verb)
    if kind == "addition" and opens_an_aside(parse, start):
        yield "an aside"
    elif kind == "addition" and first > 0:  # in a text's first sentence, every subject is new
        yield from _of_what_is_added(parse, verb, _OUR_WORDS.intersection(words))
    yield from _of_the_end(parse, verb, set(words), min(last, verb + _REACH))


def _of_the_subject(parse: Parse, verb: int) -> Iterator[str]:
    subject = find_subject(parse, verb)
    if subject is None:
        yield "no subject"
        return
    is_own = parse.heads[subject] == verb
    yield f"subject {parse.tags[subject]}"
    yield f"subject {parse.deps[subject]} own {is_own} finite {is_finite(parse, verb)}"
    yield from (f"subject farther than {size}" for size in (3, 7, 14) if abs(verb - subject) > size)


def _of_what_is_added(parse: Parse, verb: int, our_words: frozenset[str]) -> Iterator[str]:
    """ "Also" adds to what is said of a subject that the text is about, and to a new one it adds the subject."""
    if (subject := find_subject(parse, verb)) is not None:
        is_old = parse.tags[subject] == "PRP" or was_just_used(parse, subject)
        form = "subject" if "other" in our_words else "predicate"
        yield from (f"adds {form} {is_old}", f"adds {form} {parse.tags[subject]}")
        yield f"adds {form} {parse.ents[subject] or parse.lower[subject]}"
        yield f"adds {form} to a verb just used {was_just_used(parse, verb)}"


def _of_the_end(parse: Parse, verb: int, said: set[str], limit: int) -> Iterator[str]:
    """Where the statement stops repeating the words after the verb."""
    last, stop = verb, verb + 1
    while stop < limit and (parse.lower[stop] in _PASSED_OVER or _is_repeated(parse, stop, said)):
        last = stop if parse.is_word[stop] and parse.lower[stop] not in _PASSED_OVER else last
        stop += 1
    ending = "the verb" if last == verb else parse.tags[last][:2]
    yield f"ends with {ending}"
    if stop >= limit:
        yield "ends with the sentence"
        return
    link = parse.tags[stop][:2] if parse.words[last + 1] != "," else "a comma"
    yield from (f"stops at {link}", f"stops at {link} after {ending}", f"stops at a {parse.deps[stop]}")


def _is_repeated(parse: Parse, i: int, said: set[str]) -> bool:
    return said.issuperset(_WORD.findall(parse.lower[i]))
