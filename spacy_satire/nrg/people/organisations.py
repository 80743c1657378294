"""Finds the organisations, among the words that are no person's name. One becomes an entity only if it speaks."""

from collections.abc import Collection, Iterator

from spacy_satire.core.language import english_words
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from . import lexicon as person_words
from .chains import LOOK_BACK, Chain, Discourse
from .mentions import Kind, Mention
from .name_runs import is_glued
from .names import Name
from .organisation_names import read_organisation, short_forms

_NOT_ORGANISATIONS = ("GPE", "LOC", "DATE", "TIME", "NORP", "LAW", "EVENT", "LANGUAGE")
_ENDINGS = (person_words.NOT_A_SURNAME | person_words.ORGANISATION_NOUNS) - person_words.NOT_SPEAKERS
_LINKS = ("the", "'s", "of", "and", "for", "on", "in")  # no name starts or ends with one
_NOUNS = person_words.ORGANISATION_NOUNS | person_words.BUSINESS_NOUNS
_LONGEST_NAME = 10  # tokens


def add_organisations(discourse: Discourse, sources: Collection[int]) -> None:
    """`sources` are the heads of the phrases that may speak. The recognizer misses some of their names."""
    parse = discourse.parse
    taken = {i for m in discourse.mentions if m.name and discourse.chain_of[m.head].is_sure for i in m.name}
    found = [span for span in _recognized(parse) if span[1] - 1 not in taken and not _opens_with(span, taken, parse)]
    inside = {i: span for span in found for i in range(*span)}
    heads = {span: _head_of(parse, span) for span in found}
    unnamed: dict[str, Chain] = {}
    for head in sorted(sources):
        if head in taken or _is_someone(discourse, head, inside) or len(parse.words[head]) == 1:  # "Q:"
            continue
        if head not in inside and _may_be_a_full_name(discourse, head):
            discourse.chain_of[head].is_sure = True
        elif span := inside.get(head) or _named_by_its_words(parse, head):
            for i in range(*span):  # "Clinton" in "the Clinton campaign"
                heads.pop(inside.get(i, span), None)
            heads[span] = head
        elif parse.lower[head] in person_words.ORGANISATION_NOUNS:
            mention = Mention(Kind.NOUN, head, parse.noun_phrase(head), is_sure=False, nouns=[parse.lower[head]])
            discourse.link(mention, unnamed.setdefault(parse.lower[head], Chain(kind="organisation")))
    _link_names(discourse, [_mention(parse, span, head) for span, head in heads.items()])


def _recognized(parse: Parse) -> Iterator[Range]:
    """The recognizer's organisations, and the names that end like one."""
    start = 0
    for i, label in enumerate(parse.ents):
        if label != "ORG" and parse.lower[i] in _ENDINGS and parse.words[i][0].isupper():
            if (span := _named_by_its_words(parse, i)) and "ORG" not in parse.ents[slice(*span)] and span[0] < i:
                yield span
        elif label == "ORG":
            start = i if parse.starts_ent[i] else start
            if i + 1 == len(parse) or parse.ents[i + 1] != "ORG" or parse.starts_ent[i + 1]:
                start = next((j + 1 for j in range(i, start - 1, -1) if is_glued(parse.words[j])), start)
                words = [j for j in range(start, i + 1) if parse.is_word[j] and parse.lower[j] not in _LINKS]
                if words and i - start < _LONGEST_NAME and not _is_no_organisation(parse, words[0], words[-1]):
                    yield words[0], words[-1] + 1


def _opens_with(span: Range, people: Collection[int], parse: Parse) -> bool:
    """The recognizer takes "Ann Lee of Oxfam" for one organisation."""
    return span[0] in people and any(parse.lower[i] == "of" and i - 1 in people for i in range(*span))


def _may_be_a_full_name(discourse: Discourse, head: int) -> bool:
    """Two words with capitals that speak, and that nothing shows to be an organisation or a place."""
    words = discourse.by_head[head].spelling.words if head in discourse.by_head else ()
    return 1 < len(words) < 4 and not english_words().issuperset(words)


def _is_no_organisation(parse: Parse, first: int, last: int) -> bool:
    is_ours = first == last and parse.neighbour_word(first, -1) in ("our", "this")  # "our Nation"
    return is_ours or _is_place(parse, first, last) or is_glued(parse.words[last])


def _is_place(parse: Parse, first: int, last: int) -> bool:
    """ "North Korea" is one, and "Bank of England" is not."""
    return parse.lower[last] in person_words.PLACES and last - first < 2


def _is_someone(discourse: Discourse, head: int, inside: Collection[int]) -> bool:
    chain = discourse.chain_of.get(head)
    return chain is not None and chain.is_sure and (head not in inside or chain.is_named)


def _named_by_its_words(parse: Parse, head: int) -> Range | None:
    """ "Norvane Motors", or "the Clinton campaign"."""
    word = parse.words[head]
    has_inner_capital = len(word) > 2 and word.isalnum() and not word[1:].islower()
    is_marked = parse.tags[head].startswith("NNP") or has_inner_capital or word.endswith((".com", ".org"))
    is_proper = word[0].isupper() and is_marked and not _is_no_organisation(parse, head, head)
    is_noun = parse.lower[head] in person_words.ORGANISATION_NOUNS
    start = head
    while start > max(0, head - _LONGEST_NAME) and _is_proper_noun(parse, start - 1):
        start -= 1
    if is_noun:
        return (start, head + 1) if start < head or is_proper else None
    is_thing = parse.ents[head] in _NOT_ORGANISATIONS or parse.lower[head] in person_words.NOT_SPEAKERS
    if not is_proper or is_thing or _is_place(parse, start, head):
        return None
    return start, head + 1


def _is_proper_noun(parse: Parse, i: int) -> bool:
    return parse.tags[i].startswith("NNP") and not is_glued(parse.words[i])


def _head_of(parse: Parse, span: Range) -> int:
    return next((i for i in reversed(range(*span)) if not span[0] <= parse.heads[i] < span[1]), span[1] - 1)


def _mention(parse: Parse, span: Range, head: int) -> Mention:
    words = read_organisation(parse.text[slice(*parse.offsets.chars(*span))])
    nouns = [word for i in range(*span) if (word := parse.lower[i].rstrip(".")) in _NOUNS]
    start = span[0] - (parse.neighbour_word(span[0], -1) == "the" and parse.is_word[span[0] - 1])
    spelling = Name(words)
    return Mention(
        Kind.NAME, head, (start, span[1]), is_sure=False, name=[*range(*span)], nouns=nouns, spelling=spelling
    )


def _link_names(discourse: Discourse, names: list[Mention]) -> None:
    """The longest go first, so that "the Times" and "NYT" can join "The New York Times"."""
    by_form: dict[tuple[str, ...], list[Chain]] = {}
    for mention in sorted(names, key=lambda mention: (-len(mention.spelling.words), mention.head)):
        words = mention.spelling.words
        bearers = by_form.get(words, [])[:LOOK_BACK]
        chain = next((c for c in bearers if c.mentions[0].spelling.words == words), None)
        if chain is None and len(bearers) == 1:
            chain = bearers[0]
        if chain is None:
            chain = Chain(kind="organisation")
            for form in {words, *short_forms(words)}:
                by_form.setdefault(form, []).append(chain)
        discourse.link(mention, chain)
