"""A statement in the text's own words, for an adverb whose clause the parse does not let us take apart."""

from spacy_presup.finder import lexicon
from spacy_presup.finder.statements.clause import sentence
from spacy_presup.finder.statements.phrases import is_whole, up_to_a_break
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import FINITE_TAGS
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .additions import BESIDES

_BEFORE_A_CLAUSE = {
    "addition": BESIDES,
    "continuation": "it was already the case earlier that",
    "expectation": "it is expected to stop being the case that",
    "repetition": "it has happened before that",
}
_AROUND_A_FRAGMENT = {
    "addition": 'Something else is the case, besides what "{}" says.',
    "continuation": 'What "{}" describes was so before.',
    "expectation": 'What "{}" leaves open is expected to come about.',
    "repetition": 'What "{}" describes has happened before.',
}
_SUBJECT_TAGS = ("NN", "PRP", "DT", "EX", "JJ", "CD")
_MAX_QUOTED = 20  # tokens on either side of the adverb


def statement_of(reader: ClauseReader, adverb: int, kind: str, words: Range) -> str:
    """`words` are those of its clause, by the parse."""
    parse = reader.parse
    tokens = _clause_by_its_marks(parse, adverb)
    if tokens and not (kind == "expectation" and parse.neighbour_word(adverb, 1) == "to"):
        return sentence(_BEFORE_A_CLAUSE[kind], reader.text(tokens))
    start, end = max(words[0], adverb - _MAX_QUOTED), min(words[1], adverb + _MAX_QUOTED)
    return _AROUND_A_FRAGMENT[kind].format(" ".join(parse.text[slice(*parse.offsets.chars(start, end))].split()))


def _clause_by_its_marks(parse: Parse, adverb: int) -> list[int]:
    """The words between the marks on either side of it, if they have a subject and a verb."""
    first = adverb
    while first > 0 and parse.words[first - 1] == ",":  # "she, too, left"
        first -= 1
    while first > 0 and adverb - first < 2 * _MAX_QUOTED and _is_inside_a_clause(parse, first - 1):
        first -= 1
    after = adverb + 1 + (parse.words[adverb - 1 : adverb + 2 : 2] == [",", ","] and parse.lower[adverb] == "too")
    tokens = [i for i in range(first, adverb) if parse.words[i] != ","]
    while tokens and (parse.lower[tokens[0]] in lexicon.CONNECTIVES or parse.deps[tokens[0]] == "mark"):
        del tokens[0]
    tokens = [i for i in tokens if i != adverb - 1 or parse.lower[i] != "once"]
    tokens += up_to_a_break(parse, after, len(parse))
    has_subject = bool(tokens) and parse.tags[tokens[0]].startswith(_SUBJECT_TAGS)
    has_verb = any(parse.tags[i] in FINITE_TAGS for i in tokens[1:])
    is_cut = bool(tokens) and parse.neighbour_word(tokens[-1], 1) == "," and parse.tags[tokens[-1]] in ("RB", "JJ")
    return tokens if has_subject and has_verb and not is_cut and is_whole(parse, tokens) else []


def _is_inside_a_clause(parse: Parse, i: int) -> bool:
    return parse.is_word[i] or parse.words[i] in "$£€%" or (parse.words[i] == "-" and not parse.columns.spacy[i])
