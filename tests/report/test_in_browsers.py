"""What an editor does with a report."""

import base64
import datetime
import subprocess
import sys
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.select import Select

import spacy_satire

AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
HEADLINES, TITLE = "#articles tbody a", "article h2"
FOCUSED = "return document.activeElement.textContent"


def test_the_list_has_headlines_and_the_settings(reader, report):
    reader.visit(report)
    assert reader.text_of("#articles tbody tr:first-child a") == "Man Loses Argument With Toaster"
    assert reader.text_of(".counts").startswith("125 in all")
    about = reader.text_of(".run")
    for words in "a chance of 30%", "25% of such articles", "en_core_web_sm 3.", str(datetime.date.today().year):
        assert words in about
    assert str(report.parent) not in report.read_text()


def test_searching_filtering_and_sorting(reader, report):
    reader.visit(report)
    reader.find("#articles input").send_keys("norvane RECALLED")
    reader.reads(HEADLINES, ["Our drains have failed"])
    reader.visit(report, "#articles?q=cafe's+%23123")
    reader.reads(HEADLINES, ["Bulletin 117 of the café’s board"])
    reader.visit(report)
    Select(reader.find("#articles select")).select_by_visible_text("Could not be read")
    reader.reads("#articles tbody td:last-child", ["Could not be read it has no text."])
    reader.reads("#articles .shown", ["1 of 125 match."])
    reader.visit(report, "#articles?q=bulletin+board+11")
    reader.press("th button", "Article")
    assert [int(word) for word in reader.text_of(HEADLINES).split() if word.isdigit()][-3:] == [117, 118, 119]


def test_any_article_opens_and_back_returns_to_its_row(reader, report):
    reader.visit(report, "#articles?q=bulletin")
    reader.press(".more")
    for go_back in reader.driver.back, lambda: reader.press(".back a"):
        reader.press(HEADLINES, "Bulletin 119")
        reader.reads(TITLE, ["Bulletin 119 of the café’s board"])
        reader.reads(HEADLINES, [])
        assert "The bank left rates unchanged." in reader.text_of(".text")
        go_back()
        reader.sees(FOCUSED, "Bulletin 119 of the café’s board")
        reader.has_in_view(":focus")
        assert reader.find("#articles input").get_property("value") == "bulletin"
    reader.visit(report, "#a124")
    reader.reads(TITLE, ["Bulletin 119 of the café’s board"])


def test_the_reasons_are_plain_and_lead_to_their_words(reader, report):
    reader.visit(report, "#a1")
    why = reader.text_of(".why")
    assert why.startswith("Flagged as satire")
    assert "reads like satire." in why
    assert "Words that counted" in why
    assert not any(term in reader.text_of("article") for term in ("margin", "S0", "A0", "category"))
    reader.has_in_view("article.open .verdict")
    sentence = reader.find(".reasons a").text
    reader.press(".reasons a")
    reader.has_in_view("article.open .found")
    assert "".join(reader.text_of(".found").split()) == "".join(sentence.split())
    reader.press("summary", "Details")
    reader.find(".technical p", "margin")


def test_who_said_and_did_what(reader, report):
    reader.visit(report, "#a0")
    reader.reads(".text .who", ["Anna Kemp", "Norvane Motors Inc."])
    reader.press(".text .who", "Norvane")
    reader.reads(".chosen", ["“We have recalled every unit,”"])
    reader.has_in_view(".chosen")
    reader.ask("document.querySelector('article.open .actions').open = true")
    reader.reads(".actions tr:last-child td", ["The officer", "arrested", "the driver"])


def test_a_trigger_brings_its_statement_and_its_earlier_clause_into_view(reader, report):
    reader.visit(report, "#a0")
    reader.press(".text .trigger", "again")
    reader.reads("#note b", ["The river had flooded before."])
    reader.has_in_view("article.open .found")
    assert reader.text_of(".found") == "The river flooded in May"
    reader.press("#note button")
    reader.sees(FOCUSED, "again")
    reader.press(".text .trigger", "stopped")
    reader.reads("#note b", ["The mayor was taking bribes before."])
    assert "Anna Kemp" in reader.text_of("#note")
    assert "No earlier clause" in reader.text_of("#note")


def test_the_lists_across_the_batch_lead_into_the_articles(reader, report):
    reader.visit(report)
    reader.press("nav a", "Who is quoted")
    reader.press("#speakers a", "Norvane Motors Inc.")
    reader.reads("#quotes tbody a", ["“We have recalled every unit,”"])
    reader.press("#quotes tbody a")
    reader.reads(".chosen", ["“We have recalled every unit,”"])
    reader.has_in_view(".chosen")
    reader.visit(report, "#granted?names=Anna+Kemp&earlier=Not+found")
    reader.reads("#granted tbody a", ["The mayor was taking bribes before."])


def test_the_keyboard_alone_will_do(reader, report):
    def tab_to(text):
        for _ in range(30):
            reader.type(Keys.TAB)
            if reader.ask(FOCUSED) == text:
                return
        pytest.fail(f"Tab does not reach {text!r}")

    reader.visit(report, "#articles?q=drains")
    tab_to("Our drains have failed")
    reader.type(Keys.ENTER)
    reader.reads(TITLE, ["Our drains have failed"])
    tab_to("again")
    reader.type(Keys.ENTER)
    reader.reads("#note b", ["The river had flooded before."])
    reader.type(Keys.ESCAPE)
    reader.reads("#note b", [])
    tab_to("Anna Kemp")


@pytest.mark.parametrize("place", ["", "#a0", "#a2", "#speakers", "#quotes", "#granted"])
def test_each_view_fits_is_accessible_and_keeps_text_as_text(reader, report, place):
    if not AXE.exists():
        pytest.skip("needs axe-core: run `./run .ci/browsers`")
    reader.visit(report, place)
    reader.ask("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert reader.ask("return document.documentElement.scrollWidth") <= reader.width
    assert reader.ask("return [document.title, document.images.length]") == ["Satire report", 0]
    assert reader.ask("return matchMedia('(prefers-color-scheme: dark)').matches") == reader.is_dark
    reader.ask("document.querySelectorAll('#articles tbody tr:nth-child(n + 9)').forEach(row => row.remove())")
    reader.ask(AXE.read_text("utf8"))
    faults = reader.ask("return axe.run({resultTypes: ['violations']}).then(found => found.violations)")
    assert [(f["id"], f["nodes"][0]["html"]) for f in faults if f["impact"] in ("serious", "critical")] == []


def test_a_headline_with_markup_is_shown_as_it_is(reader, report, hostile):
    reader.visit(report, "#a2")
    reader.reads("article header *", [hostile, hostile])


def printed(reader):
    options = PrintOptions()
    options.page_width, options.page_height = 21.0, 29.7
    pdf = base64.b64decode(reader.driver.print_page(options))
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()


def test_the_whole_table_is_printed_and_so_is_an_article(reader, report):
    reader.visit(report)
    assert printed(reader).count("Bulletin") == 120
    reader.visit(report, "#a0")
    pages = printed(reader).split("\f")
    assert "Our drains have failed" in pages[0]
    text = " ".join(" ".join(pages).split())
    assert "Bulletin" not in text
    for words in "Norvane Motors Inc.", "The mayor was taking bribes before.", "The officer", "a chance of 30%":
        assert words in text


def test_without_scripts_the_table_and_the_top_articles_still_read(reader, report, tmp_path):
    (tmp_path / "report.html").write_text(report.read_text().replace("script-src 'sha256-", "script-src 'sha256-0"))
    reader.driver.get((tmp_path / "report.html").as_uri())
    assert reader.text_of(HEADLINES).count("Bulletin") == 120
    assert reader.text_of(TITLE).startswith("Man Loses Argument With Toaster")
    assert "only the first 10 articles" in reader.text_of(".without-script")
    reader.errors.clear()


def test_a_notebook_gets_the_same_view_in_a_frame(reader, whole, flood, tmp_path):
    (tmp_path / "notebook.html").write_text(spacy_satire.render(whole(flood))._repr_html_())
    reader.driver.get((tmp_path / "notebook.html").as_uri())
    reader.driver.switch_to.frame(0)
    try:
        reader.find(".text .trigger", "again").click()
        reader.reads("#note b", ["The river had flooded before."])
        reader.has_in_view(".found")
    finally:
        reader.driver.switch_to.default_content()
