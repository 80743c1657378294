from dataclasses import replace

import pytest

from scripts.data.cleaning import (
    cap_outlets,
    deduplicate,
    drop_boilerplate,
    drop_outlet_name,
    first_words,
    separate_sentences,
)
from scripts.data.sources import CorpusText, outlet_of


def article(name, body):
    return CorpusText(name, None, False, "", body)


def test_a_cut_copy_is_a_duplicate_and_a_copy_of_a_test_article_goes_too(samples):
    ferry, goat, meeting = (article(name, samples[name]) for name in ("ferry", "goat", "meeting"))
    cut = article("cut", samples["ferry"][100:400].upper())
    assert deduplicate([ferry, cut, goat, meeting], reserved=[article("test", samples["goat"])]) == [
        ferry,
        meeting,
    ]


def test_lines_that_recur_are_dropped_and_so_are_stubs(samples):
    articles = [article(name, text + "\nTickets here") for name, text in samples.items()]
    cleaned = drop_boilerplate([*articles, article("stub", "Page not found.\nTickets here")])
    assert [a.body for a in cleaned] == [text.strip() for text in samples.values()]


@pytest.mark.parametrize(
    ("glued", "expected"),
    [
        ("He left.She stayed.", "He left. She stayed."),
        ("“Go.”At noon he said.“No.”“Yes.”", "“Go.” At noon he said. “No.” “Yes.”"),
        ('"Go."At noon', '"Go." At noon'),
        ("The U.S.A. paid 3.5 to Amazon.com.", "The U.S.A. paid 3.5 to Amazon.com."),
    ],
)
def test_glued_sentences_are_separated(glued, expected):
    assert separate_sentences(article("a", glued)).body == expected


def test_a_cut_ends_with_a_sentence_if_it_can():
    text = "One two.\n\nThree “four.” Ask Mr. Lee about it"
    assert [first_words(text, count) for count in (1, 3, 7, 9)] == [
        "One",
        "One two.",
        "One two.\n\nThree “four.”",
        text,
    ]


def test_an_outlet_does_not_name_itself_outside_an_agency_tag():
    named = CorpusText("a", "theonion", True, "", "OHIO (The Onion)—He told The Onion that an onion fell.")
    assert drop_outlet_name(named).body == "OHIO (The Onion)—He told that an onion fell."
    named = replace(named, outlet="hollywoodlife", body="She told HollywoodLife.com and Hollywood Life so.")
    assert drop_outlet_name(named).body == "She told and so."


def test_each_outlet_is_capped():
    articles = [CorpusText(name, name[0], False, "", "") for name in ("a1", "a2", "a3", "b1")]
    assert sorted(a.outlet for a in cap_outlets(articles, 2)) == ["a", "a", "b"]


def test_an_outlets_hosts_share_one_name():
    urls = [
        "https://www.bbc.co.uk/news/1",
        "https://web.archive.org/web/20170101im_/http://bbc.com/news/1",
        "politics.theonion.com",
        "http://abcnews.go.com/x",
        "abc.com",
    ]
    assert [outlet_of(url) for url in urls] == ["bbc", "bbc", "theonion", "abcnews", "abcnews"]
