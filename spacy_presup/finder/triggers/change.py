"""Change of state and aspect. "Lee stopped smoking", "Lee no longer smokes": she did. "Lee began to": she did not."""

from spacy_presup.finder.statements.clause import Clause
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import modal_of
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import of_class, read_word_list

from .trigger import Trigger, gerund_after, infinitive_after, is_about_nobody, predicate_above, verb_at

_WORDS = read_word_list(__file__, "change.txt")
_BEGINNING, _WITH_GERUND, _WITH_INFINITIVE, _WITH_EVENT, _WITH_STATE, _EVENTS = (
    of_class(_WORDS, name) for name in ("beginning", "gerund", "infinitive", "with-event", "with-state", "event")
)
_PARTICLES = {"go": "on", "carry": "on", "keep": "on", "give": "up"}
_BARELY = ("only", "just")  # "the war is only beginning" is said once it has begun
_EVENT_ENDINGS = ("ing", "tion", "sion", "ment", "ence", "ism")
_NO_EVENTS = of_class(_WORDS, "no-event")

WORDS = verb_forms(_WITH_GERUND | _WITH_EVENT | _WITH_STATE | set(_PARTICLES)) | {"longer", "anymore"}


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    if parse.lower[i] in ("longer", "anymore"):
        return _no_longer(reader, i)
    lemma = verb_at(parse, i)
    if lemma is None:
        return None
    end = i + 1 + (parse.lower[i + 1 : i + 2] == [_PARTICLES.get(lemma)])
    content = gerund_after(parse, end - 1) if lemma in _WITH_GERUND or end > i + 1 else None
    if content is None and lemma in _WITH_INFINITIVE:
        content = infinitive_after(parse, i)
    if content is not None:
        clause = _activity(reader, i, content)
    elif lemma in _WITH_STATE:
        content, clause = i, _state(reader, i)
    else:
        content = _event(parse, i) if lemma in _WITH_EVENT else None
        subject = None if content is None else reader.subject(content, i)
        clause = subject and Clause(subject, "go", "on")
    if content is None or clause is None or is_about_nobody(parse, clause):
        return None
    if lemma in _BEGINNING:
        if "again" in parse.lower[max(0, i - 2) : parse.subtrees[content][1]] or parse.neighbour_word(i, -1) in _BARELY:
            return None
        clause = clause.but(negation="not")
    return Trigger((i, end), "change", i, content, clause.under_way().said_of_before())


def _activity(reader: ClauseReader, i: int, verb: int) -> Clause | None:
    parse = reader.parse
    is_prevented = parse.child(i, ("nsubjpass",)) is not None and parse.lower[i] in ("stopped", "kept")
    if is_prevented or (parse.tags[verb] == "VBG" and parse.lower[verb] in ("according", "including", "following")):
        return None
    return reader.read(verb, timeless=True)


def _state(reader: ClauseReader, i: int) -> Clause | None:
    """ "Lee remains in charge", "Lee became mayor"."""
    parse = reader.parse
    has_state = parse.child(i, ("acomp", "attr", "oprd")) is not None or parse.neighbour_word(i, 1) in ("in", "under")
    is_gradual = any(tag in ("JJR", "RBR") for tag in parse.tags[i + 1 : i + 4])
    is_supposed = modal_of(parse, i) in ("would", "can", "should") or parse.child(i, ("xcomp", "conj")) is not None
    if not has_state or is_gradual or is_supposed or parse.neighbour_word(i, 1) in ("increasingly", "so", "too", "to"):
        return None
    clause = reader.read(i, timeless=True)
    if clause is None or not clause.rest or (clause.subject.text == "it" and len(clause.rest.split()) == 1):
        return None  # "it remains unclear" needs the clause after it
    return clause.but(verb="be", negation="", adverbs="", is_passive=False)


def _event(parse: Parse, i: int) -> int | None:
    """The noun of "the talks resumed" or "end the war"."""
    noun = parse.child(i, ("dobj",))
    if noun is None and parse.child(i, ("xcomp", "ccomp", "prt", "acomp", "advcl")) is None:
        noun = parse.child(i, ("nsubj", "nsubjpass"))
    if noun is None or parse.tags[noun] not in ("NN", "NNS") or "from" in parse.lower[noun + 1 : noun + 3]:
        return None
    word = parse.lower[noun].removesuffix("s")
    is_event = word in _EVENTS or parse.lower[noun] in _EVENTS or word.endswith(_EVENT_ENDINGS)
    is_unspecific = parse.lower[parse.subtrees[noun][0]] in ("a", "an", "another", "new", "future", "further")
    return noun if is_event and not is_unspecific and word not in _NO_EVENTS else None


def _no_longer(reader: ClauseReader, i: int) -> Trigger | None:
    parse, start = reader.parse, i
    if parse.lower[i] == "longer":
        start = i - 1
        if parse.neighbour_word(i, -1) not in ("no", "any") or parse.neighbour_word(i, 1) == "than":
            return None
    verb = predicate_above(parse, i)
    while verb < i - 2 and parse.deps[verb] == "xcomp" and parse.lower[start] != "no":
        verb = parse.heads[verb]
    clause = None if verb == i else reader.read(verb, omit={start, i}, timeless=True)
    if clause is None or is_about_nobody(parse, clause):
        return None
    clause = clause.affirmed()
    if clause.modal in ("can", "could"):
        clause = clause.backshifted()
    else:
        clause = clause.under_way() if clause.is_progressive else clause.simple(is_past=True)
    return Trigger((start, i + 1), "change", verb, verb, clause.said_of_before())
