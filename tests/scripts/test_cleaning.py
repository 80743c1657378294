from scripts.data.cleaning import deduplicate, drop_boilerplate, strip_commas
from scripts.data.datasets import part_of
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


def test_real_news_is_damaged_like_the_satire():
    assert strip_commas(article("a", "One, two.\n\nThree, four. Five six"), 4).body == "One two.Three four."


def test_an_outlets_hosts_share_one_part():
    urls = [
        "https://www.bbc.co.uk/news/1",
        "bbc.com",
        "politics.theonion.com",
        "http://abcnews.go.com/x",
        "abc.com",
    ]
    assert [outlet_of(url) for url in urls] == ["bbc", "bbc", "theonion", "abcnews", "abcnews"]
    assert [part_of(outlet) for outlet in (None, "theonion", "thedailymash")] == ["core", "core", "test"]
