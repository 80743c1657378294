"""What the rankers of antecedents see. Stored weights are keyed by these names."""

from collections.abc import Iterator, Sequence
from functools import cache

from spacy_presup.finder.triggers.trigger import Trigger
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.rankers import bucket

from .events import Event, Events

_PRONOUNS = ("he", "she", "it", "they")
_OPENINGS = ("but", "and", "while", "although", "in", "there", "it", "this")
_SETS_BESIDE = ("while", "although", "though", "besides", "to", "with", "from", "as")
_LIST_WORDS = ("also", "only", "first", "second", "addition", "another", "too")


def features_of_none(events: Events, trigger: Trigger) -> list[str]:
    event, word = events[trigger.content], events.parse.lower[trigger.span[0]]
    return [
        "none",
        f"none {trigger.kind}",
        f"none word {word}",
        f"none {trigger.kind} {event.verb_class}",
        f"none form {event.form}",
        f"none subject {event.subject_word if event.subject_tag in ('PRP', 'EX') else event.subject_tag}",
        f"none dep {events.parse.deps[trigger.content]}",
        f"none sentence {bucket(events.sentences[trigger.content])}",
        f"none quoted {events.quoted[trigger.content]}",
    ]


def parallel_features(events: Events, trigger: Trigger, heads: Sequence[int]) -> Iterator[list[str]]:
    """ "Also" adds to a recent clause: the same act by someone else, or another act by the same."""
    parse, event, here = events.parse, events[trigger.content], trigger.content
    likeness = {head: events.likeness(event, events[head])[2] for head in heads if head != here} | {here: 0.0}
    likest, above = max(likeness.values()), set(parse.ancestors(here))
    first_word = parse.lower[parse.subtrees[parse.roots[here]][0]]
    opening = first_word if first_word in _OPENINGS else ""
    is_joined = parse.neighbour_word(trigger.span[0], -1) in ("but", "and")
    seen: set[tuple[str, ...]] = set()

    def is_latest(*key: str) -> bool:
        is_new = key not in seen
        seen.add(key)
        return is_new

    for head in heads:
        other, distance = events[head], bucket(events.sentences[here] - events.sentences[head])
        subjects, verbs, place = _subjects(event, other), _verbs(event, other), _place(events, head)
        is_main = place in ("ROOT", "reported")
        own_place, same_form = _place(events, here), event.form == other.form
        opens_paragraph = events.paragraphs[head] > events.paragraphs[max(0, parse.subtrees[head][0] - 2)]
        is_inside, link = here in parse.ancestors(head), _link(parse, head)
        quotes = f"{events.quoted[here]} {events.quoted[head]}"
        yield [
            f"distance {distance}",
            f"distance {distance} {is_main}",
            f"paragraphs {bucket(events.paragraphs[here] - events.paragraphs[head])} {distance}",
            f"place {place}",
            f"places {own_place} {place} {distance == 0}",
            f"joined {parse.heads[here] == head} {own_place}",
            f"subjects {subjects}",
            f"subjects {subjects} {is_main}",
            f"subjects {subjects} latest {is_latest(subjects)}",
            f"subjects {subjects} latest main {is_main and is_latest(subjects, 'main')}",
            f"subjects {subjects} {event.subject_word if event.subject_tag == 'PRP' else event.subject_tag}",
            f"subject tags {event.subject_tag} {other.subject_tag}",
            f"verbs {verbs}",
            f"verbs {verbs} latest {is_latest(verbs)}",
            f"verbs {verbs} {subjects}",
            f"classes {event.verb_class} {other.verb_class} {place}",
            f"verb {other.verb}",
            f"class {other.verb_class} {event.verb_class == other.verb_class}",
            *(f"both name a {name}" for name in event.name_types & other.name_types),
            *(f"only it names a {name}" for name in event.name_types - other.name_types),
            f"form {same_form} {subjects in ('entity', 'word')}",
            f"form {same_form} {event.form}",
            f"other form {other.form}",
            f"negated {event.is_negated} {other.is_negated}",
            f"quoted {quotes} {is_main}",
            f"opens paragraph {opens_paragraph} {is_main}",
            f"own verb {head == here}",
            f"own sentence {distance == 0} after {is_joined} {opening}",
            f"opening {opening} {distance}",
            f"opening {opening} {subjects}",
            f"holds {head in above} {own_place}",
            f"inside {is_inside}",
            f"inside {is_inside} {place}",
            f"link {link} {distance == 0}",
            f"inside {is_inside} {link in _SETS_BESIDE} {is_joined}",
            f"own sentence {distance == 0} {is_joined} {same_form} {place}",
            f"own sentence {distance == 0} {is_joined} {quotes}",
            f"reports both {event.verb_class == 'speech'} {subjects} {other.verb_class == 'speech'}",
            f"same noun {parse.heads[here] == parse.heads[head] != head} {own_place}",
            *_likeness(events, event, other),
            *([f"likest {likeness[head] == likest}", f"behind {min(4, int(10 * (likest - likeness[head])))}"]),
            f"shared {min(3, len(event.rest & other.rest))}",
            f"shared complement {min(2, len(event.complement & other.complement))} {verbs}",
            f"subject was in rest {bool(event.subject & other.rest)} {subjects}",
            f"length {bucket(len(other.words) // 3)}",
            *(f"has {word} {is_main} {distance == 0}" for word in _LIST_WORDS if word in other.words),
        ]


def restating_features(events: Events, trigger: Trigger, heads: Sequence[int]) -> Iterator[list[str]]:
    """Every other trigger looks back to the same act or state, with the same parties."""
    parse, event, here, kind = events.parse, events[trigger.content], trigger.content, trigger.kind
    word, wanted = parse.lower[trigger.span[0]], event.subject | event.rest | {event.verb}
    for head in heads:
        other, distance = events[head], bucket(events.sentences[here] - events.sentences[head])
        subjects, verbs = _subjects(event, other), _verbs(event, other)
        has = other.subject | other.rest | {other.verb}
        is_same_verb, is_same_subject = event.verb == other.verb, subjects in ("entity", "word", "stem", "pronoun")
        complements = _share(event.complement, other.rest | other.subject | {other.verb})
        yield [
            f"distance {distance}",
            f"distance {min(distance, 2)} {kind}",
            f"place {_place(events, head)}",
            f"first {events.sentences[head] == 0}",
            f"subjects {subjects}",
            f"verbs {verbs}",
            f"verb {is_same_verb} {kind}",
            f"verb {is_same_verb} {event.verb_class} {is_same_subject}",
            f"verb {is_same_verb} {event.verb_class} {complements}",
            f"verb {is_same_verb} {event.verb_class} {is_same_subject} {complements}",
            f"agrees {is_same_verb and is_same_subject and complements != '0'} {event.verb_class == 'full'}",
            f"verb is a word of it {event.verb in other.rest or event.verb in other.subject}",
            f"complements {complements} {is_same_subject}",
            f"share {_share(wanted, has)}",
            f"share {_share(wanted, has)} {is_same_verb}",
            f"shared {min(6, len(wanted & has))}",
            f"subject share {_share(event.subject, has)}",
            f"negated {event.is_negated == other.is_negated} {is_same_verb}",
            f"has the trigger {word in other.words}",
            f"other form {other.form}",
            f"other form {other.form in ('VBD', 'had', 'has', 'have', 'was', 'were')} {kind}",
            f"class {other.verb_class}",
            f"verb {other.verb} {kind}",
            f"verb without re {event.verb.removeprefix('re') == other.verb}",
            f"has to {'to' in other.words} {kind}",
            f"subjects {subjects} {event.subject_word if event.subject_tag == 'PRP' else event.subject_tag}",
            f"subject was in rest {bool(event.subject & other.rest)} {is_same_verb}",
            f"opening {events.sentences[head] == 0} {_place(events, head) == 'ROOT'} {min(distance, 4)}",
            *_likeness(events, event, other),
        ]


def _link(parse: Parse, head: int) -> str:
    """The word that ties a clause to another, such as "while" or "who"."""
    first = parse.heads[head] if parse.deps[head] == "pcomp" else parse.subtrees[head][0]
    return parse.lower[first] if parse.tags[first].startswith(("IN", "W", "TO", "CC")) else ""


def _likeness(events: Events, event: Event, other: Event) -> list[str]:
    features: list[str] = []
    for name, coverage in zip(("covers", "covered"), events.coverage(event, other), strict=True):
        features += _steps(name, 3, int(10 * coverage))
    for name, cosine in zip(("like verb", "like subject", "like clause"), events.likeness(event, other), strict=True):
        features += _steps(name, 1, int(8 * cosine))
    return features


@cache
def _steps(name: str, first: int, last: int) -> tuple[str, ...]:
    """A feature for each step that a cosine passes, so that their weights add up."""
    return tuple(f"{name} {step}" for step in range(first, last + 1))


def _share(wanted: frozenset[str], found: frozenset[str]) -> str:
    """In quarters."""
    return str(round(4 * len(wanted & found) / len(wanted))) if wanted else "nothing to share"


def _subjects(event: Event, other: Event) -> str:
    if not event.subject_word or not other.subject_word:
        return "missing"
    if event.subject_entity is not None and event.subject_entity == other.subject_entity:
        return "entity"
    if event.subject_word == other.subject_word:
        return "word"
    if event.subject & other.subject:
        return "stem"
    if event.subject_entity is not None and other.subject_entity is not None:
        return "other entity"
    is_plural = other.subject_tag in ("NNS", "NNPS")
    may_corefer = event.subject_word in _PRONOUNS and other.subject and is_plural == (event.subject_word == "they")
    return "pronoun" if may_corefer else "different"


def _verbs(event: Event, other: Event) -> str:
    if event.verb == other.verb:
        return f"same {event.verb_class}"
    is_alike = event.verb_class == other.verb_class and event.verb_class in ("speech", "greeting", "presence")
    return f"both {event.verb_class}" if is_alike else "different"


def _place(events: Events, head: int) -> str:
    """Its dependency label, or "reported" for the clause that a main verb of speech takes."""
    parse = events.parse
    above = parse.heads[head]
    is_reported = parse.deps[head] == "ccomp" and parse.deps[above] == "ROOT" and events[above].verb_class == "speech"
    return "reported" if is_reported else parse.deps[head]
