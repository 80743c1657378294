"""The two stages, the language check, and the one score that every route gives."""

import subprocess
import sys
from itertools import count, islice

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import SGD

import spacy_satire
from spacy_satire.comsense.features.encoder import Encoder
from spacy_satire.core.weights import unpack

SOBER = (
    "The central bank left interest rates unchanged on Thursday, citing slower inflation in the third quarter. "
    '"We will review the data in December," Governor Anna Kemp told a news conference in Oslo. '
    "The bank has raised rates twice since March, and analysts had expected the decision, according to a survey."
)
FOREIGN = [
    '"Ehrlich, ich will mich nur hinlegen", sagte der Bürgermeister am Montag, und die Brücke bleibt geschlossen.',
    "Мэр заявил в понедельник, что мост будет закрыт до весны.",
]


def test_a_cleared_text_has_every_attribute_and_never_reaches_the_encoder(nlp, monkeypatch):
    monkeypatch.delattr(Encoder, "encode")
    doc = nlp(SOBER)
    patterns = doc._.satire_explanation
    assert (doc._.satire_stage, doc._.is_satire, doc.cats["SATIRE"]) == ("screen", False, doc._.satire_score)
    assert [p.categories for p in patterns] == [("S0",)] * 3
    assert sum(p.contribution for p in patterns) == pytest.approx(doc._.satire_margin, abs=1e-12)
    assert [scored.speaker.name for scored in doc._.quote_scores] == ["Anna Kemp"]


def test_without_the_screen_every_text_reaches_the_second_stage(host):
    doc = spacy.blank("en").add_pipe("comsense_classifier", config={"screen": False})(host(SOBER))
    assert (doc._.satire_stage, doc._.is_satire) == ("comsense", False)
    assert "speaker" in {pattern.role for pattern in doc._.satire_explanation}


@pytest.mark.parametrize("text", [SOBER, "Area man reportedly just wants to lie down, sources confirmed Tuesday."])
def test_explanations_name_the_words_that_counted(nlp, text):
    doc = nlp(text)
    (stored,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    strongest = stored._.satire_explanation[0]
    (sentence,), strengths = strongest.spans, [abs(word.contribution) for word in strongest.words]
    assert len(strengths) == 5 and strengths == sorted(strengths, reverse=True)
    assert all(sentence.start <= word.span.start < sentence.end for word in strongest.words)
    if doc._.is_satire:
        assert {"reportedly", "Area", "sources", "confirmed"} & {word.span.text for word in strongest.words[:2]}


@pytest.mark.parametrize("prior", [None, 0.9])
@pytest.mark.parametrize("text", [*FOREIGN, "", "?!"])
def test_a_text_that_is_not_english_gets_the_prior_and_is_never_flagged(host, text, prior):
    doc = spacy.blank("en").add_pipe("comsense_classifier", config={"prior": prior})(host(text))
    assert (doc._.satire_score, doc._.is_satire, doc._.satire_stage) == (prior or 0.2, False, "prior")
    assert (doc._.satire_margin, doc._.satire_explanation) == (0, [])
    assert {scored.score for scored in doc._.quote_scores} <= {prior or 0.2}
    assert list(spacy_satire.score([text], prior=prior)) == [prior or 0.2]


def test_a_pipeline_stored_by_0_2_gains_the_language_check_and_no_screen(root, host):
    nlp = spacy.load(root / "tests" / "stored" / "0.2" / "pipeline")
    assert [nlp(host(text))._.satire_stage for text in (FOREIGN[0], SOBER)] == ["prior", "comsense"]


def test_score_gives_the_components_scores_in_order(nlp, samples, labelled_rows):
    texts = [SOBER, "", *samples.values(), *FOREIGN, *(row["text"] for row in labelled_rows), "Half \U0001f642"]
    docs = list(nlp.pipe(texts))
    assert {doc._.satire_stage for doc in docs} == {"prior", "screen", "comsense"}
    assert list(spacy_satire.score(iter(texts))) == pytest.approx([doc._.satire_score for doc in docs], abs=1e-6)


def test_score_takes_a_saved_classifier(tmp_path, host, samples):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config={"prior": 0.01})
    nlp.to_disk(tmp_path)
    texts = SOBER, samples["meeting"]
    expected = [nlp(host(text))._.satire_score for text in texts]
    assert list(spacy_satire.score(texts, model=tmp_path)) == pytest.approx(expected, abs=1e-6)
    assert (
        b"Apache License" in unpack((tmp_path / "comsense_classifier" / "weights.zip").read_bytes())[0].files["NOTICE"]
    )


def test_score_is_lazy():
    numbers = count()
    assert len(list(islice(spacy_satire.score(f"{SOBER} {n}" for n in numbers), 3))) == 3
    assert next(numbers) < 100


def test_score_imports_no_spacy_until_a_text_is_passed():
    code = f"import sys, spacy_satire; print(next(spacy_satire.score([{SOBER!r}])) < 0.01, 'spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]


@pytest.mark.parametrize(
    ("texts", "options", "error", "message"),
    [
        ("One text", {}, TypeError, "iterable of texts"),
        ([None], {}, TypeError, "got None"),
        (["a " * 600_000], {}, ValueError, "limit is 1,000,000"),
        ([], {"prior": 2}, ValueError, "between 0 and 1"),
        ([], {"model": "nothing"}, ValueError, "cannot be loaded"),
    ],
    ids=range(5),
)
def test_score_names_what_is_wrong(texts, options, error, message):
    with pytest.raises(error, match=message):
        list(spacy_satire.score(texts, **options))


def test_after_an_update_the_screen_clears_nothing_that_the_model_may_have_learned_to_flag(host):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier")
    assert nlp(host(SOBER))._.satire_stage == "screen"
    optimizer, examples = nlp.resume_training(sgd=SGD(0.5)), [Example.from_dict(host(SOBER), {"cats": {"SATIRE": 1.0}})]
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    assert nlp(host(SOBER))._.satire_stage == "comsense"
