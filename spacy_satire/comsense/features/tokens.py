"""The hashed features of each token, all of which need the parse. What needs only the text is in core/ and screen/.

Stored weights are keyed by these hashes. A change to what is hashed, the names too, needs a new version of the
architecture.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, compress

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core.boilerplate import find_boilerplate
from spacy_satire.core.keys import Keys, key_of, mix
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import Graph

_KEPT_MARKS = frozenset(".?!")  # commas, dashes and quotation marks are house style


def read_words(parse: Parse) -> list[str]:
    """Each token, or "" if no feature reads it."""
    words = [w if is_word or w in _KEPT_MARKS else "" for w, is_word in zip(parse.words, parse.is_word, strict=True)]
    for chars in find_boilerplate(parse.text):
        start, end = parse.offsets.tokens(*chars)
        words[start:end] = [""] * (end - start)
    return words


class TokenFeatures:
    """Several texts end to end. Tokens that no feature reads are passed over, so that pairs span them."""

    def __init__(self, parses: Sequence[Parse], graphs: Sequence[Graph], words: list[list[str]]) -> None:
        self.first_tokens = list(accumulate(map(len, words), initial=0))  # of each text
        is_read = np.fromiter(map(bool, chain.from_iterable(words)), bool)
        self.read_before = np.concatenate([[0], np.cumsum(is_read)])  # for each token, its place among those read
        self.read_tokens = np.flatnonzero(is_read)
        is_quoted = np.zeros(len(is_read), dtype=np.uint32)
        for first, graph in zip(self.first_tokens, graphs, strict=False):
            for quote in graph.quotes:
                is_quoted[first + quote.span[0] : first + quote.span[1]] = 1
        word, masked, delexicalised, dep, head_tag = (
            np.fromiter(map(key_of, compress(chain.from_iterable(column), chain.from_iterable(words))), np.uint32)
            for column in zip(*map(_columns, parses), strict=True)
        )
        self.keys = {
            "word": word,  # left unmixed, so that the table of word vectors can look it up
            "masked": mix("masked", masked),
            "mention": mix("mention", word),
            "negated": mix("negated", word),
            "word pair": mix("word pair", self._previous(masked), masked),
            "delexicalised pair": mix("frame pair", self._previous(delexicalised), delexicalised),
            "voice": mix("voice", delexicalised, is_quoted[is_read]),
            "syntax": mix("syntax", delexicalised, dep, head_tag),
        }

    def _previous(self, keys: Keys) -> Keys:
        """A text's first word follows a full stop."""
        shifted = np.insert(keys, 0, 0)
        shifted[self.read_before[self.first_tokens]] = key_of(".")
        return shifted[: len(keys)]


def _columns(parse: Parse) -> tuple[list[str], ...]:
    """For each token: its word; that with names and numbers masked; delexicalised; its dependency; its head's tag."""
    masked = [
        f"<{ent}>" if tag == "CD" or (ent and (tag.startswith("NNP") or ent == "NORP")) else lower
        for lower, tag, ent in zip(parse.lower, parse.tags, parse.ents, strict=True)
    ]
    # Function words and the tags of the others: how a sentence is built, whatever it is about.
    delexicalised = [
        word if word in STOP_WORDS or word[0] == "<" else tag or word
        for word, tag in zip(masked, parse.tags, strict=True)
    ]
    return parse.lower, masked, delexicalised, parse.deps, [parse.tags[head] for head in parse.heads]
