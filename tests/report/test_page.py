"""The report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import spacy_satire
from spacy_satire.report.batch import render_batch
from spacy_satire.report.page import render_article

HOSTILE = "</span></div><script>document.title='x'</script><img src=gone onerror=\"document.title='x'\">"
TEXT = (
    'Anna Kemp lost the race in May.\n\nThe rain fell all summer.\n\nIn June, Kemp lost again. "I am tired," she said.'
)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    page, complaints = browser.new_page(offline=True), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))

    def visit(html):
        (tmp_path / "page.html").write_text(html, "utf8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield visit
    page.close()
    assert complaints == []


def test_an_article_is_marked_linked_and_drawn(visit, whole):
    doc = whole(TEXT)
    page = visit(spacy_satire.render(doc))
    assert page.locator(".text").text_content() == TEXT
    assert "".join(page.locator(".text .quote").all_text_contents()) == "I am tired,"
    assert page.locator(".text .trigger").all_text_contents() == ["again"]
    assert page.locator(".person-node text").first.text_content() == "Anna Kemp"
    expect(page.locator(".arcs path")).to_have_count(1)

    strongest = doc._.satire_explanation[0]
    page.locator(".item.for" if strongest.contribution > 0 else ".item.against").first.click()
    assert "".join(page.locator(".found").all_text_contents()) == "".join(span.text for span in strongest.spans)
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")


def batch(whole):
    rows = [("a10", 0.9, None), (HOSTILE, 0.1, None), ("a9", 0.12, None), ("bad", None, HOSTILE)]
    records = [
        {"id": name, "satire_score": score, "is_satire": score and score > 0.5, "language": "en", "error": error}
        for name, score, error in rows
    ]
    doc = whole(f'{TEXT} Mr. {HOSTILE} said: "I like {HOSTILE} too." {"x" * 300}')
    return render_batch(records, {1: render_article(doc, HOSTILE, 1)})


def test_text_stays_text(visit, whole):
    page = visit(batch(whole))
    assert page.title() == "Satire report"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.locator("h2").text_content() == HOSTILE


def test_the_table_sorts_and_the_histogram_counts(visit, whole):
    page = visit(batch(whole))
    names = page.locator("td:nth-child(2)")
    assert names.all_text_contents() == ["a10", "a9", HOSTILE, "bad"]
    page.get_by_role("button", name="Article").click()
    assert names.all_text_contents() == [HOSTILE, "a9", "a10", "bad"]
    page.get_by_role("button", name="Score").click()
    assert names.all_text_contents() == ["bad", HOSTILE, "a9", "a10"]
    assert {i: n for i, n in enumerate(page.locator(".histogram small").all_text_contents()) if n} == {2: "2", 18: "1"}


def test_it_fits_a_phone(visit, whole):
    page = visit(batch(whole))
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_notebook_gets_the_same_page_in_a_frame(visit, whole):
    iframe = visit(spacy_satire.render(whole(TEXT))._repr_html_()).frame_locator("iframe")
    iframe.locator("[data-arc]").click()
    expect(iframe.locator(".found.trigger")).to_have_text("again")


def test_it_shows_whatever_the_doc_has(whole, graph_nlp, host):
    assert "Who did and said what" in spacy_satire.render(graph_nlp(TEXT))
    assert "Not satire" in spacy_satire.render(whole(""))
    with pytest.raises(ValueError, match="nothing to show"):
        spacy_satire.render(host(TEXT))
