"""Awkward but real texts, through all the components."""

import itertools
import math

import pytest

import spacy_satire

FIRST = "Anna Tom Maria David Sarah James Laura Peter Susan Mark Helen Paul Grace Simon Alice Henry Ruth Oscar".split()
LAST = [
    a + b + c for a in "BDGHKLMPRST" for b in ("al", "en", "or", "ix", "ur", "ed") for c in "ton man ley son by".split()
]
NAMES = [f"{first} {last}" for last, first in itertools.product(LAST, FIRST)]
CLIQUE = [f"{first} {last}" for first, last in zip(FIRST, LAST[::7], strict=False)]

TEXTS = {
    "500 speakers": "\n\n".join(f'"I think that we should go on again," said {name}.' for name in NAMES[:500]),
    "a transcript": "\n".join(f"{name.upper()}: He is still wrong, and she knows it." for name in NAMES[:500]),
    "5,000 names": ", ".join(NAMES[:5000]) + " signed the letter.",
    "10,000 quotation marks": '"no “ ' * 5000,
    "a sentence of 5,000 words": "he said that she also left the town and " * 555 + "nobody came",
    "2,000 blank lines": "Anna left." + "\n" * 2000 + '"Yes," she said.' + "\n \n" * 1000,
    "capitals": 'MAYOR ANNA KEMP LOST AGAIN. "I AM TIRED," SHE SAID. ' * 20,
    "emoji and NUL": '🙂👩‍👩‍👧 Anna\x00 said "🙂 is\x00 fine too" \ufeff\u202e ' * 50,
    "dense with triggers": "Who knows why both men stopped rebuilding it again after only she regretted that? " * 400,
    "dense with cycles": " ".join(
        f"{a} gave {b} to {c}." for a, b, c in itertools.islice(itertools.combinations(CLIQUE, 3), 0, None, 2)
    ),
}


@pytest.mark.parametrize("name", TEXTS)
def test_annotations_are_whole_and_finite(whole, name):
    doc = whole(text := TEXTS[name])
    assert 0 <= doc._.satire_score <= 1
    assert sum(p.contribution for p in doc._.satire_explanation) == pytest.approx(doc._.satire_margin)
    assert all(0 <= quote.score <= 1 for quote in doc._.quote_scores)
    assert all(math.isfinite(score) for token in doc if (score := token._.trigger_score) is not None)
    assert all(text[quote.start_char : quote.end_char] == quote.text for quote in doc._.nrg.quotes)
    assert all(p.trigger.start in range(p.clause.start, p.clause.end) for p in doc._.presuppositions)
    assert len(spacy_satire.render(doc)) < 20_000 + 100 * len(text)
