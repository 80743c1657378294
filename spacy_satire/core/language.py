"""Tells text that is plainly not English. A doubtful text counts as English."""

import re
from functools import cache

from .words import read_word_list

_REACH = 2_000_000  # characters
_PLACES, _TOKENS = 4, 30  # a long text is sampled at so many places, so many tokens at each
_LONGEST_TOKEN = 30  # an ASCII token that is longer is a link or an embedded file
_SAMPLE = 2000  # characters
_ENGLISH_SHARE = 0.4  # of a text's words that are common English ones. English has 0.8, and its neighbours 0.1.
_LONGEST_NAME = 6  # words in another script
_FEWEST_WORDS = 4  # in ASCII, that can show another language
_LEAD = 14  # in log-likelihood, that another language needs over English
_LEAD_PER_NAME = 3  # and more for each word, where all the words may be names, which are foreign in any language

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_LATIN_WORD = re.compile(rf"[{_LATIN}]+")
_OTHER_SCRIPT = re.compile(rf"[^\W\d_{_LATIN}][^!-ɏ،、。，]*")  # a phrase, up to punctuation or a Latin letter
_UNSPACED_LETTER = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")  # Thai to Chinese
_CODE = re.compile(r"[/=@_\\]|[A-Za-z]\d")
_PARTICLES = frozenset("abd abu abdul ben bin bint das del della den der dos ibn van von".split())
_NOT_FOREIGN = ("zxx", "pcm")  # no language at all, and Nigerian Pidgin, which plain English is often taken for


def find_language(text: str) -> str:
    """An ISO 639 code. Nearly all English is settled by a word list, and the identifier is never loaded."""
    sample = _sample(text)
    words = _LATIN_WORD.findall(sample)
    other_words = 0 if sample.isascii() else sum(map(_count_words, _OTHER_SCRIPT.findall(sample)))
    # Short words are shared among languages, and a capital marks a name, unless nearly every word has one.
    telling = [word for word in words if len(word) > 2 and word.lower() not in _PARTICLES]
    plain = [word for word in telling if word.islower()]
    for evidence in telling, plain:
        english = sum(word.lower() in english_words() for word in evidence)
        if english and english >= _ENGLISH_SHARE * (len(evidence) + other_words):
            return "en"
    if len(words) < _FEWEST_WORDS and sample.isascii():
        return "en"
    may_be_names = len(plain) <= max(1, len(telling) / 5) and other_words <= len(words)
    return _identify(sample.lower(), _LEAD + may_be_names * _LEAD_PER_NAME * len(words))


def _sample(text: str) -> str:
    tokens = text[:_REACH].split()
    if len(tokens) > _PLACES * _TOKENS:
        tokens = [token for token in tokens if len(token) <= _LONGEST_TOKEN or not token.isascii()]
        step = max(len(tokens) // _PLACES, _TOKENS)
        tokens = [token for start in range(0, _PLACES * step, step) for token in tokens[start : start + _TOKENS]]
    return " ".join(token for token in tokens if token.isalpha() or _is_prose(token))[:_SAMPLE]


def _is_prose(token: str) -> bool:
    return not token.isascii() or (len(token) <= _LONGEST_TOKEN and not _CODE.search(token))


def _count_words(phrase: str) -> int:
    """A phrase in another script that is short enough to be a name counts as one word."""
    count = max(len(phrase.split()), len(_UNSPACED_LETTER.findall(phrase)))
    return 1 if count <= _LONGEST_NAME else count


def _identify(sample: str, lead: float) -> str:
    import py3langid

    scores = {code: score for code, score in py3langid.rank(sample) if code not in _NOT_FOREIGN}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores["en"] > lead else "en"


@cache
def english_words() -> frozenset[str]:
    return frozenset(read_word_list(__file__, "english_words.txt"))
