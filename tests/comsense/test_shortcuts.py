"""What must not move the bundled model's score, and what must."""

import numpy as np
import pytest

from scripts.data.restyle import STYLES
from scripts.data.sources import CorpusText


@pytest.mark.parametrize("style", STYLES)
def test_house_style_hardly_moves_the_score(nlp, samples, style):
    articles = [CorpusText(name, None, False, *text.split("\n\n", 1)) for name, text in samples.items()]
    texts = [a.text for a in articles], [STYLES[style](a).text for a in articles]
    plain, restyled = (np.array([doc._.satire_score for doc in nlp.pipe(version)]) for version in texts)
    assert np.abs(plain - restyled).mean() <= 0.03


@pytest.mark.parametrize(
    "text",
    [
        "Bridge closed",
        "The library will be shut on Monday.",
        "Two people were hurt in a crash on Route 9 on Friday night, police said.",
        "Shares rose 2% after the company raised its forecast.",
    ],
)
def test_a_short_sober_item_is_not_satire(nlp, text):
    assert nlp(text)._.satire_score < 0.35


def test_a_quote_is_scored_with_its_speaker_alone(nlp):
    text = '"The committee will review the budget next week," said Senator Anna Kemp.'
    rude = ' "Honestly, dude, I just want to get wasted and punch a goose," said local man Tom Birch.'
    sober, wild = nlp(text + rude + ' "We have no comment," the sign said.')._.quote_scores
    assert (sober.speaker.name, wild.speaker.name, wild.quote.text[:8]) == ("Anna Kemp", "Tom Birch", "Honestly")
    assert sober.score < 0.2 < 0.5 < wild.score
    assert nlp(text)._.quote_scores[0].score == pytest.approx(sober.score, abs=0.05)
    assert nlp("Rain fell.")._.quote_scores == []
