import random

import pytest
from lxml import html

import spacy_satire
from spacy_satire.report.actions import actions_of
from spacy_satire.report.document import percent


@pytest.mark.parametrize(
    ("share", "words"),
    [(0, "0%"), (1, "100%"), (0.5, "50%"), (0.053, "5.3%"), (0.005, "0.5%"), (0.999712, "99.971%"), (0.9, "90%")],
)
def test_percent(share, words):
    assert percent(share) == words


def test_sure_scores_do_not_look_alike():
    rng = random.Random(0)
    for _ in range(200):
        doubt = 10 ** rng.uniform(-8, -1)
        assert percent(1 - doubt) not in (percent(1 - doubt * 1.2), "100%")
        assert percent(doubt) not in (percent(doubt * 1.2), "0%")


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Police arrested the driver.", ("Police", "arrested", "the driver")),
        ("The driver was arrested by Anna Kemp.", ("Anna Kemp", "arrested", "The driver")),
        ("The driver was arrested.", ("", "arrested", "The driver")),
        ("The mayor denied taking bribes.", ("The mayor", "denied taking", "bribes")),
        ("The driver died.", ("The driver", "died", "")),
        ("Anna Kemp left. She won't sign the bill.", ("She (Anna Kemp)", "will not sign", "the bill")),
    ],
)
def test_who_did_what_to_whom(graph_nlp, text, action):
    assert actions_of(graph_nlp(text)._.nrg.predicates)[-1][:3] == action


def test_the_whole_text_and_every_quote_are_there_and_every_link_lands(whole, samples, hostile):
    for text in [*samples.values(), f'Mr. {hostile} said: "I like {hostile} too."']:
        doc = whole(text)
        page = html.fromstring(spacy_satire.render(doc))
        assert "".join(piece.text for piece in page.xpath("//*[@data-at]")) == text
        assert len(page.xpath("//a[@class='who']")) == len(doc._.nrg.quotes)
        assert {link.removeprefix("#") for link in page.xpath("//a/@href")} <= set(page.xpath("//@id"))
        assert (len(page.xpath("//script")), page.xpath("//img")) == (1, [])


def test_it_shows_whatever_the_doc_has(whole, graph_nlp, host):
    assert "Who did and said what" in spacy_satire.render(graph_nlp("Anna left."))
    assert "Not flagged as satire" in spacy_satire.render(whole(""))
    with pytest.raises(ValueError, match="nothing to show"):
        spacy_satire.render(host("Anna left."))
