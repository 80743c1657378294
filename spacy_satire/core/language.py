"""Tells text that is plainly not English. A doubtful text counts as English."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

_WORD = re.compile(r"[^\W\d_]+")
_LEAD = 25  # in log-likelihood; less than this, and names alone can make a headline look foreign
_REACH = 3000  # characters
# English stop words that are as common in its neighbours, and so say nothing
_SHARED = frozenset("a i in is on an am as at me no so to do of or us by he was also her for we per via".split())
_ENGLISH = STOP_WORDS - _SHARED


def find_language(text: str) -> str:
    """An ISO 639 code. Nearly all English is settled by its stop words, and the identifier is never loaded."""
    middle = max(0, (len(text) - _REACH) // 2)
    text = text[middle : middle + _REACH]
    # Names are foreign in any language, and a table of results is little else.
    words = [word.lower() for word in _WORD.findall(text) if text.isupper() or not word[0].isupper()]
    sample = " ".join(words)
    if sum(word in _ENGLISH for word in words) >= 0.12 * len(words) or (sample.isascii() and len(words) < 5):
        return "en"
    import py3langid

    ranking = py3langid.rank(sample)
    (best, score), english = ranking[0], dict(ranking)["en"]
    return best if score - english > _LEAD else "en"
