"""Which tokens of a phrase a statement repeats, and how it writes them."""

from collections.abc import Iterator, Mapping, Sequence

from spacy_satire.core.language import english_words
from spacy_satire.core.parse import Parse

MAX_TOKENS = 50  # of a phrase. A longer one is more often misparsed than not.

_BREAKS = frozenset([*";:.?!—–…|•)", "--", "...", "-"])
_QUOTATION_MARKS = frozenset(['"', "“", "”", "''", "[", "]", "'"])
_WITHOUT_QUOTATION_MARKS = str.maketrans("", "", '"“”')  # the tokenizer leaves some inside words
_IN_A_LIST = ("conj", "cc", "amod", "compound", "nmod")
_NEEDED = ("dobj", "attr", "acomp", "xcomp", "ccomp", "pobj", "pcomp")
_UNFINISHED = ("DT", "PRP$", "POS", "WDT", "WRB", "WP", "IN", "TO", "MD")


def up_to_a_break(parse: Parse, start: int, end: int) -> list[int]:
    """The tokens before the first mark that sets something off, without what is in brackets."""
    kept = []
    for i in _outside_brackets(parse, start, min(end, start + 2 * MAX_TOKENS)):
        if _is_break(parse, i):
            break
        is_mark = parse.lower[i] in _QUOTATION_MARKS and parse.deps[i] != "case"
        if not (is_mark or parse.words[i].isspace()):
            kept.append(i)
    return kept


def _outside_brackets(parse: Parse, start: int, end: int) -> Iterator[int]:
    depth = 0
    for i in range(start, end):
        depth += parse.words[i] == "("
        if not depth:
            yield i
        depth -= depth > 0 and parse.words[i] == ")"


def _is_break(parse: Parse, i: int) -> bool:
    word = parse.words[i]
    if parse.is_word[i]:
        return "—" in word or "--" in word
    if word == "-":
        return bool(parse.columns.spacy[i])
    if word == ",":
        return not _continues_a_list(parse, i)
    return word in _BREAKS or word.count("\n") > 1


def _continues_a_list(parse: Parse, comma: int) -> bool:
    top = parse.neighbour(comma, 1)
    if top is None or not parse.is_word[top]:
        return False
    while parse.heads[top] != top and parse.subtrees[parse.heads[top]][0] > comma:
        top = parse.heads[top]
    if parse.tags[parse.heads[top]].startswith("VB") or parse.lower[top] in ("but", "not"):
        return False
    is_second_item = parse.deps[top] == "appos" and parse.child(top, ("conj",)) is not None
    return parse.deps[top] in _IN_A_LIST or (is_second_item and parse.tags[top] == parse.tags[parse.heads[top]])


def is_whole(parse: Parse, tokens: Sequence[int]) -> bool:
    """Whether a phrase ends where one can, and is of a length to trust."""
    if not tokens:
        return True
    last = tokens[-1]
    is_pronoun = parse.tags[last] == "DT" and parse.deps[last].startswith(("nsubj", "dobj", "pobj"))  # "this is"
    leads_on = any(child > last for child in parse.children[last]) or parse.heads[last] > last
    needs_more = parse.tags[last] == "CC" or (parse.tags[last] in _UNFINISHED and leads_on and not is_pronoun)
    return len(tokens) <= MAX_TOKENS and not needs_more and not _is_cut_short(parse, tokens)


def _is_cut_short(parse: Parse, tokens: Sequence[int]) -> bool:
    """As "says that when it rains" is, without what follows the comma."""
    last = tokens[-1]
    lacks_head = any(parse.heads[i] > last and parse.deps[i] in ("advcl", "mark", "amod", "det") for i in tokens)
    return lacks_head or any(parse.deps[j] in _NEEDED and j > last for j in parse.children[last])


def write(parse: Parse, tokens: Sequence[int], instead: Mapping[int, str]) -> str:
    """As in the text, but for the words `instead` of some, and the capital that only opened a sentence."""
    starts, ends, pieces, previous = parse.offsets.starts, parse.offsets.ends, [], None
    for i in tokens:
        word = instead.get(i) or _without_opening_capital(parse, i)
        is_glued = previous is None or starts[i] == ends[previous] or word == "," or parse.deps[i] == "case"
        pieces.append(word if is_glued else f" {word}")
        previous = i
    return "".join(pieces).translate(_WITHOUT_QUOTATION_MARKS).strip(" ,-")


def _without_opening_capital(parse: Parse, i: int) -> str:
    word, tag = parse.words[i], parse.tags[i]
    if not word.istitle() or word == "I" or tag.startswith("NNP") or (parse.ents[i] and tag not in ("DT", "CD")):
        return word
    is_common = not tag.startswith(("NN", "JJ")) or (word.lower().removesuffix("s") in english_words())
    opens = i == 0 or not parse.is_word[i - 1] or parse.columns.sent_start[i] == 1
    return word.lower() if is_common and (opens or tag in ("DT", "PRP", "PRP$")) else word
