"""What the components write on a Doc: that it is well formed, and that it survives storage."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin


def summary(doc):
    def chars(span):
        return None if span is None else (span.start_char, span.end_char)

    graph = doc._.nrg
    return {
        "score": (doc._.satire_score, doc._.is_satire, doc._.satire_margin),
        "patterns": [([*map(chars, p.spans)], p.categories, p.role, p.contribution) for p in doc._.satire_explanation],
        "entities": [(e.name, [*map(chars, e.mentions)]) for e in graph.entities],
        "predicates": [
            (p.token.i, p.negated, [(a.role, chars(a.span), a.entity and a.entity.name) for a in p.arguments])
            for p in graph.predicates
        ],
        "quotes": [(q.text, chars(q.span), chars(q.source), q.speaker and q.speaker.name) for q in graph.quotes],
    }


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))


@pytest.mark.parametrize(
    "round_trip",
    [
        through_docbin,
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
    ],
    ids=["DocBin", "to_bytes", "pickle"],
)
def test_annotations_survive(nlp, samples, round_trip):
    doc = nlp(samples["meeting"])
    assert all(summary(doc).values())
    assert summary(round_trip(doc)) == summary(doc)


def test_two_processes_give_the_same_annotations(nlp, samples):
    texts = [*samples.values(), ""]
    assert [summary(d) for d in nlp.pipe(texts, n_process=2, batch_size=1)] == [summary(nlp(t)) for t in texts]


def test_a_stored_doc_gets_the_same_score_without_its_host(nlp, host, samples):
    blank = spacy.blank("en")
    blank.add_pipe("comsense_classifier")
    assert summary(blank(through_docbin(host(samples["ferry"])))) == summary(nlp(samples["ferry"]))


def test_scores_are_plain_json(nlp, samples):
    doc = nlp(samples["goat"])
    exported = json.loads(json.dumps(doc.to_json(underscore=["satire_score", "is_satire"])))
    assert exported["_"] == {"satire_score": doc._.satire_score, "is_satire": False}


def test_spans_are_still_right_after_retokenising(nlp, samples):
    doc = nlp(samples["ferry"])
    before = [(q.text, q.span.text, q.cue.text, q.speaker.name) for q in doc._.nrg.quotes]
    verbs = [p.token.text for p in doc._.nrg.predicates]
    with doc.retokenize() as retokenizer:
        for ent in doc.ents:
            retokenizer.merge(ent)
    assert [(q.text, q.span.text, q.cue.text, q.speaker.name) for q in doc._.nrg.quotes] == before
    assert [p.token.text for p in doc._.nrg.predicates] == verbs


def test_annotations_copied_onto_another_text_do_not_count(nlp, samples):
    part = nlp(samples["ferry"])[20:60].as_doc(copy_user_data=True)
    assert (part._.nrg, part._.satire_score, part._.satire_explanation) == (None, None, None)


def test_a_newer_record_is_refused(nlp):
    doc = nlp("Anna left.")
    doc.user_data["spacy_satire.nrg"]["format"] += 1
    with pytest.raises(ValueError, match="Upgrade"):
        _ = doc._.nrg


PIECES = [
    *"Anna Kemp Mr. he she I they who the mayor voters said told asked left according to not and by was".split(),
    *['"', "“", "”", "'", "``", ",", ".", ":", "?", "—", "\n", "\n\n", "(AP)", "LONDON", "12", "🙂", "\x00"],
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=40))
def test_any_text_gets_well_formed_annotations(nlp, pieces):
    text = "".join(word + space for word, space in pieces)
    doc = nlp(text)
    graph = doc._.nrg
    assert 0 <= doc._.satire_score <= 1
    assert sum(p.contribution for p in doc._.satire_explanation) == pytest.approx(doc._.satire_margin)
    assert all(len(span) for p in doc._.satire_explanation for span in p.spans)
    assert all(len(mention) for entity in graph.entities for mention in entity.mentions)
    assert all(len(a.span) for p in graph.predicates for a in p.arguments)
    for quote in graph.quotes:
        assert quote.text == text[quote.start_char : quote.end_char]
        assert quote.text in quote.span.text
        assert quote.speaker is None or quote.speaker in graph.entities


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*PIECES, "again", "also", "still"]), max_size=25).map(" ".join), max_size=8))
def test_neither_batches_nor_threads_change_the_results(whole, host, texts):
    def results(doc):
        scores = [quote.score for quote in doc._.quote_scores]
        return summary(doc), scores, [token._.trigger_score or 0.0 for token in doc]

    def annotate(docs):
        for name in whole.pipe_names[-3:]:
            docs = whole.get_pipe(name).pipe(docs, batch_size=8)
        return list(map(results, docs))

    docs = [host(text) for text in texts]
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda doc: annotate([doc.copy()])[0], docs))
    assert annotate(docs) == [(*exact, pytest.approx(scores, abs=1e-5)) for *exact, scores in alone]
