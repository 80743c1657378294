import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.data.restyle import STYLES
from scripts.data.sources import CorpusText
from spacy_satire.core.cleaned import clean


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“It’s over,” he said.", '"It\'s over" he said.'),
        ("``It's over,'' he said.", '"It\'s over" he said.'),
        ("‘It’s over,’ he said.", '"It\'s over" he said.'),
        ("  A well-known man—Bo -- paid - $1,200…\n\n**Twice**...", "A well-known man Bo paid $1200. Twice."),
        ("DAYTON, OH—A man left.", "A man left."),
        ("Man Leaves DAYTON, OH—A man left.", "Man Leaves A man left."),
        ("Man leaves\nWashington (CNN) A man left.", "Man leaves A man left."),
        ("Seattle, Wash. (Wire.com) – A man left.", "A man left."),
        ("He told the FBI — twice.", "He told the FBI twice."),
        ("A man left.\nPhoto: Ann Lee\nThe Associated Press contributed to this report.", "A man left."),
        ("Advertisement\nSee https://example.org/a?b=1 today.", "See today."),
        ("He came to\nsign up for it.", "He came to sign up for it."),
        ("Ann contributed to this report, and was fired.", "Ann contributed to this report and was fired."),
        (" \n,", ""),
    ],
)
def test_house_style_is_removed(text, expected):
    assert clean(text, 1000).text == expected


@pytest.mark.parametrize("style", ["quotes", "wrapped", "unwrapped", "dateline", "agency", "footer"])
def test_every_style_reads_the_same(samples, style):
    for name, text in samples.items():
        article = CorpusText(name, None, False, *text.split("\n\n", 1))
        assert clean(STYLES[style](article).text, 9000).text == clean(article.text, 9000).text


def test_it_reads_past_an_embedded_image_and_no_further_than_its_limit():
    text = f"data:image/png;base64,{'A' * 50_000} " + "A man left. " * 100_000
    cleaned = clean(text, 10)
    assert (cleaned.text, text[cleaned.offsets[0] :][:10]) == ("A man left", "A man left")


@given(st.text(st.characters() | st.sampled_from("ab ,'-.\n\ud800")))
def test_each_character_knows_its_place(text):
    cleaned = clean(text, 1000)
    assert len(cleaned.offsets) == len(cleaned.text)
    assert cleaned.offsets.tolist() == sorted(set(cleaned.offsets.tolist()))
    assert cleaned.text == cleaned.text.strip(" ")
    assert all(text[place] == char or char in " \"'-." for char, place in zip(*cleaned, strict=True))
