""" "Both parties", "neither party", "all three judges": there are that many."""

from spacy_presup.finder.statements.clause import sentence
from spacy_presup.finder.statements.inflection import plural_of
from spacy_presup.finder.statements.phrases import is_whole, up_to_a_break
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_satire.core.parse import Parse

from .trigger import Trigger, predicate_above

WORDS = frozenset(["both", "neither", "all"])

_PLACING = ("of", "in", "at", "from")
_DETERMINERS = ("DT", "PRP$")


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    if parse.lower[i] == "neither" and parse.neighbour_word(i, 1) != "of":
        return _neither(reader, i)
    end = _end_of_number(parse, i)
    if end is None:
        return None
    count = reader.text(range(i + 1, end)) if parse.lower[i] == "all" else "two"
    start = end + (parse.lower[end : end + 1] == ["of"])
    noun = _counted(parse, start)
    if (
        noun is None
        or parse.lower[i : i + 2] == ["both", "ways"]
        or (parse.lower[i] == "both" and _joins_two(parse, i, noun))
    ):
        return None
    if parse.lower[start] in ("the", "these", "those") and start < noun:
        start += 1
    tokens = up_to_a_break(parse, start, _end_of_phrase(parse, noun))
    if noun not in tokens or not is_whole(parse, tokens):
        return None
    is_definite = parse.tags[start] in (*_DETERMINERS, "PRP") or "POS" in parse.tags[start:noun]
    statement = sentence("there are", count, "of" * is_definite, reader.text(tokens))
    return Trigger((i, end), "number", predicate_above(parse, noun), noun, statement)


def _neither(reader: ClauseReader, i: int) -> Trigger | None:
    """Its noun is singular."""
    parse, noun = reader.parse, reader.parse.heads[i]
    if parse.deps[i] != "det" or parse.tags[noun] != "NN" or "nor" in parse.lower[i : noun + 8]:
        return None
    statement = sentence("there are two", reader.text(range(i + 1, noun)), plural_of(parse.lower[noun]))
    return Trigger((i, i + 1), "number", predicate_above(parse, noun), noun, statement)


def _end_of_number(parse: Parse, i: int) -> int | None:
    if parse.lower[i] != "all":
        return i + 1
    end = i + 1
    while end < len(parse) and (
        parse.tags[end] == "CD" or (parse.words[end] == "-" and parse.tags[end + 1 : end + 2] == ["CD"])
    ):
        end += 1
    is_year = len(parse.words[end - 1]) == 4 and parse.words[end - 1].isdigit()
    is_idiom = parse.neighbour_word(i, -1) in ("after", "above") or parse.lower[end - 1] == "one"
    return end if end > i + 1 and not (is_year or is_idiom) else None


def _counted(parse: Parse, start: int) -> int | None:
    """The plural that heads the phrase which starts here."""
    for i in range(start, min(len(parse), start + 8)):
        tag = parse.tags[i]
        if parse.lower[i] in ("us", "you", "them") and parse.lower[i - 1] == "of" and i == start:
            return i
        if tag in ("NNS", "NNPS") and parse.deps[i] not in ("compound", "nmod"):
            return i
        modifies = parse.deps[i] in ("amod", "compound", "nmod", "det", "poss", "case", "advmod", "npadvmod")
        if not (modifies or parse.words[i] == "-"):
            return None
    return None


def _joins_two(parse: Parse, i: int, noun: int) -> bool:
    """ "Both cats and dogs", and "they are both doctors"."""
    is_floating = parse.deps[noun] in ("attr", "appos") and parse.child(parse.heads[noun], ("expl",)) is None
    is_joined = parse.child(noun, ("conj",)) is not None or parse.neighbour_word(noun, 1) in ("and", "&")
    if parse.neighbour_word(i, 1) == "of":
        return False
    return is_floating or is_joined or (parse.deps[i] == "preconj" and "and" in parse.lower[noun : noun + 10])


def _end_of_phrase(parse: Parse, noun: int) -> int:
    """With the first phrase that says which ones are meant."""
    for child in parse.children[noun]:
        start, end = parse.subtrees[child]
        if (
            start == noun + 1
            and parse.deps[child] == "prep"
            and parse.lower[child] in _PLACING
            and parse.child(child, ("pobj",)) is not None
        ):
            return min(end, (parse.child(child, ("pobj",)) or end) + 1)
        if start == noun + 1 and parse.deps[child] == "acl" and end - start < 12:
            return end
    return noun + 1
