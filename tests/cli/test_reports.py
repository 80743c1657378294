from pathlib import Path

import pytest
from lxml import html

from spacy_satire.cli import reporting

ROWS = [
    {"title": "Bridge shut", "text": '"The road has stopped flooding," Robert Hale said.', "by": "Ida Brandt"},
    {
        "title": "Vote lost",
        "text": 'I regret that I lost the vote. "It is a disgrace," Bob Hale said.',
        "by": "Ida Brandt",
    },
    {"title": "Rates held", "text": '"We see no need to act," Ann Reed said.', "by": "Ida Brandt"},
]


def words(selector):
    return [" ".join(node.text_content().split()) for node in html.parse("report.html").getroot().xpath(selector)]


@pytest.mark.parametrize(("command", "first"), [("quotes", "Who is quoted"), ("triggers", "Taken for granted")])
def test_a_command_without_scores_opens_on_its_own_list(run, write, command, first):
    run(command, write(ROWS), "--report", "report.html", "-o", "out.csv", "--speaker-column", "by")
    assert words("//*[@data-first]/h2") == [first]
    assert words("//*[@id='articles']//tbody//a") == ["Bridge shut", "Vote lost", "Rates held"]
    assert "Ida Brandt lost the vote." in words("//article//li/p/b")
    assert words("//*[contains(@class, 'verdict')]") == []
    assert Path("out.csv").exists()


@pytest.mark.parametrize(("limit", "value"), [("MOST_OPENED", 2), ("MOST_CHARS", 150)])
def test_past_its_size_the_page_says_what_it_left_out(run, write, monkeypatch, limit, value):
    monkeypatch.setattr(reporting, limit, value)
    run("speakers", write(ROWS), "--report", "report.html")
    assert words("//*[@id='articles']//tbody//a") == ["Bridge shut", "Vote lost"]
    assert words("//*[@id='articles']//tbody/tr[3]/td[2]")[0].startswith("Rates held")
    assert "Only the first 2 articles can be opened" in words("//*[@id='articles']/*[@class='left-out']")[0]
    assert "out of 3" in words("//*[@id='quotes']/*[@class='left-out']")[0]
    assert words("//*[@id='speakers']//tbody/tr/td[1]/a") == ["Robert Hale", "Ann Reed"]


def test_a_verdict_that_the_threshold_made_is_explained(run, write):
    run("score", write(ROWS), "--report", "report.html", "--threshold", 0)
    assert all(
        "more likely sincere, but anything from 0% is flagged" in text for text in words("//*[@class='summary']")
    )
    assert len(words("//*[@class='summary']")) == 3
