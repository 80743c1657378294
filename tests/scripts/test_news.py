"""The readers and the split, on a few rows that the tests write."""

import csv
import json
import random
from collections import Counter

import pytest

from scripts.data import news, prose, scraped, sources
from scripts.data.names import hide_names
from scripts.data.outlets import part_of, with_genre
from scripts.data.sources import CorpusText
from scripts.data.texts import read_texts, write_texts
from scripts.data.written import read_written


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf8")


def write_table(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows(rows)


def test_borowitz_loses_its_footer_and_its_magazine(tmp_path):
    row = ["Man Wins | The New Yorker", "", "", "He won.Get the Borowitz Report delivered.Photograph by A. Lee."]
    write(tmp_path / "borowitz" / "final_borowitz.json", json.dumps([row]))
    assert [article.text for article in scraped.read_borowitz(tmp_path)] == ["Man Wins\n\nHe won."]


def test_one_scrapers_three_sites_lose_their_boilerplate(tmp_path):
    pages = {
        "empirenews": " 1.2k He won.  comments ",
        "nbcnews": "He won.",
        "mem": "He won. READ: More  This site is protected by X",
    }
    for name, page in pages.items():
        write_table(tmp_path / "empire_nbc" / f"{name}.csv", ["headline", "content"], ["", page])
    read = [(article.is_satire, article.text) for article in scraped.read_empire_nbc(tmp_path)]
    assert read == [(True, "He won."), (False, "He won."), (False, "He won.")]


def test_a_false_celebrity_story_is_sincere(tmp_path):
    page = {"url": "www.tmz.com/1", "title": "Star Weds", "text": "She did not."}
    write(tmp_path / "gossipcop" / "fake" / "1" / "news content.json", json.dumps(page))
    assert list(scraped.read_gossipcop(tmp_path)) == [
        CorpusText("gossipcop/fake-1", "tmz", False, "Star Weds", "She did not.", "gossip")
    ]


def test_a_novel_is_unwrapped_into_passages(tmp_path, monkeypatch):
    monkeypatch.setattr(prose, "PASSAGE_WORDS", 4)
    novel = "A Tale, by A. Lee\n\nCHAPTER I\n\nIt was\n_very_ dark.\n\nNo.\n\nShe went\nhome."
    write(tmp_path / "litbank" / "original" / "21_a_tale.txt", novel)
    read = [(article.outlet, article.text) for article in prose.read_fiction(tmp_path)]
    assert read == [("a_tale", "It was very dark."), ("a_tale", "No.\n\nShe went home.")]


@pytest.mark.parametrize(
    ("outlet", "is_satire", "genre", "expected"),
    [
        ("theonion", True, "odd news", ("train", "satire")),
        ("theonion", True, "headline", ("train", "headline")),
        ("thedailymash", True, "news", ("test", "satire")),
        ("addictinginfo", False, "news", ("dev", "partisan")),
        ("addictinginfo", False, "hoax", ("dev", "hoax")),
        ("bbc", False, "gossip", ("test", "gossip")),  # its terms bar training
        (None, False, "news", ("train", "news")),
    ],
)
def test_the_outlet_settles_the_part_and_the_genre(outlet, is_satire, genre, expected):
    article = CorpusText("a", outlet, is_satire, "", "", genre)
    assert (part_of(article), with_genre(article).genre) == expected


@pytest.fixture
def dataset(monkeypatch):
    rng = random.Random(0)

    def articles(corpus, outlet, is_satire, count, sentences):
        for i in range(count):
            body = " ".join(f"word{rng.random()}, word{rng.randrange(10**9)} ends." for _ in range(sentences))
            yield CorpusText(f"{corpus}/{outlet}-{i}", outlet, is_satire, "A headline", body)

    pool = [
        *articles("onion_bee_spoof", "babylonbee", True, 10, 5),
        *articles("seachain", "clickhole", True, 10, 5),
        *articles("seachain", "satirewire", True, 3, 5),
        *articles("outlets_2018", "thedailymash", True, 3, 5),
        *articles("allsides", "cnn", False, 200, 20),
        *articles("allsides", "npr", False, 20, 20),
        *articles("allsides", "bbc", False, 9, 20),
    ]
    copy = CorpusText("allsides/copy", "cnn", False, "", pool[-1].body)
    monkeypatch.setattr(news, "_read", lambda _: [*pool, copy])
    monkeypatch.setattr(sources, "read_sd09", lambda *_: [])
    written = [CorpusText(genre, "written", False, "", "word " * 15, genre) for genre in ("forum", "news")]
    monkeypatch.setattr(news, "read_written", lambda: written)
    monkeypatch.setattr(news, "TRAIN_SIZES", {"news": 100})
    return news.news(None)


def test_no_outlet_and_no_copy_crosses_the_split(dataset):
    outlets = {part: Counter(a.outlet for a in dataset[part]) for part in ("train", "extra", "dev", "test")}
    assert outlets == {
        "train": {"babylonbee": 10, "clickhole": 10, "cnn": 80, "npr": 20, "written": 1},
        "extra": {"cnn": 120, "written": 1},
        "dev": {"satirewire": 3},
        "test": {"thedailymash": 3, "bbc": 9},
    }
    assert {a.id for a in dataset["check-opening"] + dataset["style-footer"]} <= {a.id for a in dataset["test"]}


def test_neither_length_nor_commas_give_the_label_away(dataset):
    sincere = [article for article in dataset["train"] if not article.is_satire]
    assert {len(article.body.split()) for article in sincere} == {15}
    assert 35 < sum("," in article.body for article in sincere) < 65


def test_texts_are_read_back_with_their_headlines(tmp_path):
    articles = [
        CorpusText("a", "x", True, "Man Wins", "He won.", "satire"),
        CorpusText("b", None, False, "", "No.\n\nYes."),
    ]
    write_texts(tmp_path / "dev.jsonl", articles)
    read = [(text.is_satire, text.group, text.headline_and_body()) for text in read_texts(tmp_path, "dev")]
    assert read == [(True, "x", ("Man Wins", "He won.")), (False, "news", ("", "No.\n\nYes."))]


def test_written_texts_are_read_with_their_labels_and_genres(tmp_path):
    write(tmp_path / "town.txt", "### SATIRE | satire\nMan Wins\n\nHe won.\n\n### REAL | how-to\nStir.\n")
    assert [(a.id, a.is_satire, a.genre, a.text) for a in read_written(tmp_path)] == [
        ("written/town-0", True, "satire", "Man Wins\n\nHe won."),
        ("written/town-1", False, "how-to", "Stir."),
    ]


def test_every_written_text_is_whole_and_distinct():
    texts = list(read_written())
    assert len({article.text for article in texts}) == len(texts) > 2500
    assert [a.id for a in texts if "###" in a.text or a.is_satire != (a.genre == "satire")] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kemp Wins\n\nKemp won, said Anna Kemp of Leeds.", "X Wins\n\nX won, said X of X."),
        ("The court sat in The Hague, as the law says.", "The court sat in The X, as the law says."),
        ("Local Man Eats Goose", "Local Man Eats Goose"),
    ],
)
def test_names_are_hidden_wherever_they_stand(text, expected):
    assert hide_names(text) == expected
