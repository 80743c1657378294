"""Reads predicates, their semantic roles and their negation off the dependency tree."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.rankers import Option, Rankers

from . import lexicon as role_words


class Role(NamedTuple):
    label: str
    head: int  # the noun, for a prepositional phrase
    span: Range


class Proposition(NamedTuple):
    """A verb with its arguments, as in PropBank."""

    verb: int
    negated: bool
    passive: bool
    subjects: list[int]  # the grammatical ones, whether stated or understood
    roles: list[Role]


NO_ROLE = "none"
_LABELS = ("A0", "A1", "A2", "TMP", "LOC", "MNR")
_TABLES = {label: f"role {label}" for label in (*_LABELS, NO_ROLE)}
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_OPEN_DEPS = frozenset({"pobj", "pcomp", "advmod", "npadvmod", "advcl", "xcomp", "acomp", "oprd"})
_VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
_PLACES = frozenset({"GPE", "LOC", "FAC"})
_NOT_MAIN = frozenset({"aux", "auxpass", "amod", "compound", "prep", "case", "punct"})
# A verb passes an understood subject on to each verb under it, so long lists of both would cost their product.
_MAX_SHARED_SUBJECTS = 8


def find_propositions(parse: Parse, rankers: Rankers) -> dict[int, Proposition]:
    """A proposition for each main verb, by its token."""
    propositions: dict[int, Proposition] = {}
    for verb in parse.top_down:
        if parse.tags[verb] in _VERB_TAGS and parse.deps[verb] not in _NOT_MAIN:
            subjects, passive = _subjects(parse, verb, propositions), _is_passive(parse, verb, propositions)
            proposed = list(_free_times(parse, _roles(parse, verb, subjects, passive)))
            roles = sorted(_relabel(parse, verb, proposed, rankers), key=lambda role: role.span)
            propositions[verb] = Proposition(verb, _is_negated(parse, verb, propositions), passive, subjects, roles)
    return dict(sorted(propositions.items()))


def _relabel(parse: Parse, verb: int, roles: list[Role], rankers: Rankers) -> Iterator[Role]:
    """The ranker may relabel a modifier, a prepositional phrase, or a subject with no object.

    It learned from a little web text, so it may not drop an argument, nor overrule a time, a manner or a named place.
    """
    stem, labels = parse.lower[verb][:4], {role.label for role in roles}
    has_object = parse.child(verb, ("dobj", "ccomp", "auxpass", "agent")) is not None
    for role in roles:
        head = role.head
        dep, link = parse.deps[head], parse.lower[parse.heads[head]] if parse.deps[head] in ("pobj", "pcomp") else ""
        if dep == "advcl" and (mark := parse.child(head, ("mark", "advmod", "aux"))) is not None:
            link = parse.lower[mark]
        is_open = dep in _OPEN_DEPS and role.label not in ("A0", "TMP", "MNR") and head != parse.heads[verb]
        is_open = is_open and (role.label != "LOC" or _PLACES.isdisjoint(parse.ents[slice(*role.span)]))
        if is_open or (dep == "nsubj" and not has_object):
            rule = f"{role.label} {dep}"
            features = [
                "bias",
                f"rule {rule}",
                f"rule {rule} {link}",
                f"link {dep} {link} {'A1' in labels}",
                f"verb {dep} {link} {stem}",
                f"verb {dep} {stem}",
                f"who {rule} {link} {_may_be_person(parse, head)}",
                f"word {dep} {parse.lower[head]}",
                f"kind {dep} {link} {parse.ents[head] or parse.tags[head]}",
                f"side {rule} {head < verb} {role.span[0] == verb + 1}",
            ]
            choices = dict.fromkeys([role.label, *(_LABELS[1:] if is_open else _LABELS[:2])])
            label = rankers.choose((verb, role.span), [Option(label, _TABLES[label], features) for label in choices])
            role = Role(label, head, role.span)
        if role.label != NO_ROLE:
            yield role


def _conjuncts(parse: Parse, head: int) -> list[int]:
    """Each of "Ann and Tom", since each is an entity. "Pens and paper" stay one argument."""
    found = [head]
    if head not in parse.coordinated:
        return found
    for i in found:
        found.extend(c for c in parse.children[i] if parse.deps[c] == "conj" and parse.tags[c][:2] not in ("VB", ""))
    return found if len(found) > 1 and any(_may_be_person(parse, i) for i in found) else [head]


def _subjects(parse: Parse, verb: int, propositions: dict[int, Proposition]) -> list[int]:
    dep, head = parse.deps[verb], parse.heads[verb]
    stated = [c for c in parse.children[verb] if parse.deps[c] in _SUBJECTS and parse.is_word[c]]
    if stated:
        if dep == "relcl" and parse.lower[stated[-1]] in person_words.RELATIVE_PRONOUNS:
            return [head]
        return _conjuncts(parse, stated[-1])
    if parse.child(verb, ("expl",)) is not None:
        return []
    if (inverted := _inverted_subject(parse, verb)) is not None:
        return [inverted]
    if dep in ("acl", "relcl") and parse.child(verb, ("aux",)) is None:
        return [head]
    if dep not in ("conj", "xcomp", "advcl", "pcomp", "acl"):
        return []
    # Step over the word between two verbs: "left without paying", "is ready to go", "has plans to go".
    for _ in range(2):
        if head not in propositions:
            head = parse.heads[head]
    if head not in propositions or head == verb:
        return []
    controller = parse.child(head, ("dobj",))
    if controller is not None and dep in ("xcomp", "pcomp") and parse.lower[head] not in role_words.SUBJECT_CONTROL:
        by_means = dep == "pcomp" and parse.lower[parse.heads[verb]] not in ("of", "from", "for", "into")
        if not by_means:
            return [controller]
    return propositions[head].subjects[:_MAX_SHARED_SUBJECTS]


def _inverted_subject(parse: Parse, verb: int) -> int | None:
    """The parser often takes the speaker for an object in `"No," snapped Ortiz`."""
    follows_quote = parse.neighbour_word(verb, -1) in ('"', "”", "'", "''", "»", ",")
    if follows_quote and parse.tags[verb] in ("VBD", "VBZ") and parse.deps[verb] != "conj":
        return parse.child(verb, ("dobj",))
    return None


def _is_passive(parse: Parse, verb: int, propositions: dict[int, Proposition]) -> bool:
    if parse.tags[verb] not in ("VBN", "VBD"):  # the tagger confuses the two
        return False
    if parse.child(verb, ("auxpass", "nsubjpass")) is not None:
        return True
    if parse.lower[verb] == "told" and parse.neighbour_word(verb, 1) in ("that", "to", "he", "she", "they", "we", "i"):
        return True  # one cannot tell without a listener
    if parse.child(verb, ("agent",)) is not None and parse.child(verb, ("dobj",)) is None:
        return True
    if parse.child(verb, ("aux", *_SUBJECTS)) is not None:
        return False
    if parse.deps[verb] == "conj":  # "was stopped and searched"
        objects = ("dobj",) if parse.lower[verb] in speech_verbs.ADDRESSING else ("dobj", "ccomp")  # "and told that"
        is_active = parse.child(verb, objects) is not None or parse.lower[verb] in role_words.UNACCUSATIVE
        return not is_active and parse.heads[verb] in propositions and propositions[parse.heads[verb]].passive
    return parse.deps[verb] in ("acl", "advcl") and parse.tags[verb] == "VBN"


def _roles(parse: Parse, verb: int, subjects: list[int], passive: bool) -> Iterator[Role]:
    lower = parse.lower[verb]
    children = [c for c in parse.children[verb] if parse.is_word[c] and c not in subjects]
    deps = {parse.deps[child] for child in children}
    has_clause = bool(deps & {"ccomp", "xcomp"})
    has_listener = lower in speech_verbs.ADDRESSING and "dative" not in deps

    if passive:
        subject_role = "A2" if "dobj" in deps or (has_listener and has_clause) else "A1"
    else:
        is_thing = bool(subjects) and not _may_be_person(parse, subjects[0]) and parse.tags[subjects[0]][:3] != "NNP"
        undergoes = lower in role_words.UNACCUSATIVE or (
            is_thing and lower in role_words.UNACCUSATIVE_OF_THINGS and not has_clause
        )
        subject_role = "A1" if undergoes and "dobj" not in deps else "A0"
    for subject in subjects:
        yield Role(subject_role, subject, _span(parse, subject, verb))

    has_theme = subject_role == "A1" or "dobj" in deps
    for child in children:
        dep, heads = parse.deps[child], [child]
        label: str | None
        if dep == "dobj":
            if parse.deps[verb] == "relcl" and parse.lower[child] in person_words.RELATIVE_PRONOUNS:
                heads = [parse.heads[verb]]
            else:
                heads = _conjuncts(parse, child)
            label = (
                "A2"
                if has_listener and (has_clause or _may_be_person(parse, child) or parse.ents[child] == "ORG")
                else "A1"
            )
        elif dep in ("ccomp", "xcomp"):
            label = "A2" if has_theme and not has_listener else "A1"
        elif dep in ("attr", "acomp", "oprd"):
            label = "A2" if subjects else "A1"
        elif dep in ("agent", "dative", "prep"):
            yield from _prepositional(parse, verb, child, has_theme or has_clause, passive)
            continue
        else:
            label = _modifier(parse, child) or (NO_ROLE if dep in ("advmod", "npadvmod", "advcl") else None)
        if label:
            yield from (Role(label, head, _span(parse, head, verb)) for head in heads)

    # "the man she hired": the noun is the missing object.
    has_gap = parse.deps[verb] == "relcl" and not has_theme and not has_clause and "prep" not in deps
    if has_gap and (noun := parse.heads[verb]) not in subjects and not _is_time(parse, noun):
        yield Role("A1", noun, _span(parse, noun, verb))


def _free_times(parse: Parse, roles: Iterator[Role]) -> Iterator[Role]:
    """In "met in a bar Tuesday night" the parser often hangs the time on the bar."""
    for role in roles:
        start, end = role.span
        last = end - 1
        is_on_noun = parse.deps[last] == "npadvmod" and parse.tags[parse.heads[last]].startswith("NN")
        if is_on_noun and role.label != "TMP" and parse.tags[role.head][:2] != "VB" and _is_time(parse, last):
            split = parse.subtrees[last][0]
            if split > role.head:
                yield role._replace(span=(start, split))
                role = Role("TMP", last, (split, end))
        yield role


def _prepositional(parse: Parse, verb: int, link: int, has_theme: bool, passive: bool) -> Iterator[Role]:
    dep, word = parse.deps[link], parse.lower[link]
    noun = parse.child(link, ("pobj", "pcomp"))
    if noun is None:
        if dep == "dative":
            yield Role("A2", link, _span(parse, link, verb))
        return
    if dep == "agent" and passive:
        yield from (Role("A0", head, _span(parse, head, verb)) for head in _conjuncts(parse, noun))
        return
    if word in role_words.TIME_LINKS or _is_time(parse, noun) or _measures_time(parse, noun):
        label = "TMP"
    elif word in role_words.MANNER_LINKS or parse.lower[noun] in role_words.MANNER_NOUNS:
        label = "MNR"
    elif word in role_words.PLACE_LINKS and parse.lower[verb] not in ("is", "was", "are", "were", "be", "been"):
        label = "A1" if _may_be_person(parse, noun) and not has_theme else "LOC"
    elif word in ("according", "despite", "because", "due", "unlike", "including", "regardless"):
        label = NO_ROLE
    else:
        label = "A2" if has_theme or word in ("to", "with", "from") else "A1"
    yield Role(label, noun, _span(parse, link, verb, whole=True))


def _modifier(parse: Parse, i: int) -> str | None:
    dep, word = parse.deps[i], parse.lower[i]
    if dep == "advcl":
        link = parse.child(i, ("mark", "advmod"))
        return "TMP" if link is not None and parse.lower[link] in role_words.TIME_LINKS else None
    is_link = word in ("when", "where") and parse.deps[parse.heads[i]] == "advcl"
    if dep not in ("advmod", "npadvmod") or is_link:
        return None
    if _is_time(parse, i):
        return "TMP"
    if word in role_words.PLACE_ADVERBS:
        return "LOC"
    if word in role_words.MANNER_ADVERBS or word in role_words.MANNER_NOUNS:
        return "MNR"
    return "MNR" if word.endswith("ly") and dep == "advmod" and word not in role_words.SENTENCE_ADVERBS else None


def _is_time(parse: Parse, i: int) -> bool:
    return parse.ents[i] in ("DATE", "TIME") or parse.lower[i] in role_words.TIME_WORDS


def _measures_time(parse: Parse, noun: int) -> bool:
    """ "A matter of days", "the end of the week"."""
    link = parse.child(noun, ("prep",)) if parse.lower[noun] in role_words.TIME_MEASURES else None
    measured = None if link is None or parse.lower[link] != "of" else parse.child(link, ("pobj",))
    return measured is not None and _is_time(parse, measured)


def _may_be_person(parse: Parse, i: int) -> bool:
    tag, word = parse.tags[i], parse.lower[i]
    if tag == "PRP":
        return word != "it"
    return (
        parse.ents[i] == "PERSON"
        or word in person_words.GROUP_NOUNS
        or bool(person_words.person_noun(word, tag.endswith("S")))
    )


def _span(parse: Parse, head: int, verb: int, whole: bool = False) -> Range:
    """The phrase under a head, without its later conjuncts and without the verb itself."""
    start, end = parse.subtrees[head]
    may_be_cut = not whole and parse.tags[head][:2] != "VB"
    if may_be_cut and (parse.deps[head] == "conj" or len(_conjuncts(parse, head)) > 1):
        for child in parse.children[head]:
            if child > head and parse.deps[child] in ("cc", "conj"):
                end = min(end, parse.subtrees[child][0])
    if start <= verb < end:
        start, end = (start, max(head + 1, parse.subtrees[verb][0])) if head < verb else (verb + 1, end)
        if head < verb and parse.heads[verb] != head:
            end = head + 1
    while end - 1 > head and not parse.is_word[end - 1] and parse.words[end - 1] != "%":
        end -= 1
    return start, end


def _is_negated(parse: Parse, verb: int, propositions: dict[int, Proposition]) -> bool:
    for child in parse.children[verb]:
        word = parse.lower[child]
        if word in role_words.NEGATIONS or parse.deps[child] == "neg":
            if parse.neighbour_word(child, 1) not in ("only", "just"):
                return True
        elif parse.deps[child] in _SUBJECTS or parse.deps[child] == "advmod":
            if parse.lower[parse.subtrees[child][0]] in role_words.NEGATIVE_SUBJECTS:  # "no one left", "no longer"
                return True
        elif parse.deps[child] in ("aux", "auxpass") and parse.neighbour_word(child, 1) == "n't":
            return True
    if parse.neighbour_word(verb, 1) == "n't" or parse.neighbour_word(verb, -1) in ("n't", "nor"):
        return True
    if _follows_a_fronted_negation(parse, verb):
        return True
    # "did not eat or drink"
    head = propositions.get(parse.heads[verb])
    if head and head.negated and parse.deps[verb] == "conj" and parse.child(verb, ("aux", *_SUBJECTS)) is None:
        link = parse.child(head.verb, ("cc",))
        return link is None or parse.lower[link] in ("or", "nor")
    return False


def _follows_a_fronted_negation(parse: Parse, verb: int) -> bool:
    """ "Nor did it publish", "At no point did she threaten": the auxiliary stands between that and the subject."""
    auxiliary = parse.child(verb, ("aux", "auxpass"))
    if auxiliary is None or (subject := parse.child(verb, _SUBJECTS)) is None or subject < auxiliary:
        return False
    before = parse.lower[max(0, auxiliary - 4) : auxiliary]
    if "only" in before or "sooner" in before or "until" in before:
        return False
    return not {"nor", "neither", "never", "nowhere", "no", "not"}.isdisjoint(before) and "," not in before[-1:]
