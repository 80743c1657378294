import pickle
import random
import re

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_presup.finder.kinds import KINDS

BRANDT = "Mayor Ida Brandt has stopped taking bribes. She still lies, and she regrets that she closed the school."


def table(doc):
    return [
        (p.kind, p.trigger.start_char, p.statement, p.speaker and p.speaker.name, p.voice, str(p.antecedent))
        for p in doc._.presuppositions
    ]


@pytest.fixture
def pipeline(host):
    """Runs some components, each a name or a name and a config, after the host."""

    def run(text, *components):
        nlp = spacy.blank("en")
        for component in components:
            name, config = (component, {}) if isinstance(component, str) else component
            nlp.add_pipe(name, config=config)
        return nlp(host(text))

    return run


def test_a_statement_names_the_person(finder):
    assert [p.statement for p in finder(BRANDT)._.presuppositions] == [
        "Mayor Ida Brandt was taking bribes before.",
        "Ida Brandt lied before.",
        "Ida Brandt closed the school.",
    ]


@pytest.mark.parametrize(
    ("text", "speaker", "voice"),
    [
        ('"Our rivals are still hiding the money," Alma Voss said.', "Alma Voss", "direct"),
        ("Alma Voss said that the governor had stopped listening.", "Alma Voss", "indirect"),
        ("ALMA VOSS: The governor has stopped listening.\n\nTOM REED: That is untrue.", "ALMA VOSS", "direct"),
        ('The sign was plain. "We have stopped selling petrol."', None, "direct"),
        ('The mayor has stopped taking bribes. "That is good," Alma Voss said.', None, "writer"),
    ],
)
def test_who_takes_it_for_granted(finder, text, speaker, voice):
    (found,) = finder(text)._.presuppositions
    assert (found.speaker and found.speaker.name, found.voice) == (speaker, voice)


def test_kinds_narrow_the_findings(pipeline):
    text = "The town rebuilt the bridge. It flooded again. Both banks gave way."

    def triggers(kinds):
        return [p.trigger.text for p in pipeline(text, ("presupposition_finder", {"kinds": kinds}))._.presuppositions]

    assert triggers(None) == ["rebuilt", "again", "Both"]
    assert triggers(["repetition"]) == ["rebuilt", "again"]
    assert triggers(["adverbs", "number"]) == ["again", "Both"]
    for wrong in [], ["factives"]:
        with pytest.raises(ValueError, match="The kinds are some of"):
            triggers(wrong)


def test_a_doubtful_statement_is_left_out_unless_it_is_asked_for(pipeline):
    def confidences(**config):
        doc = pipeline("The mayor has stopped lying. (Also on Channel Four)", ("presupposition_finder", config))
        return {p.trigger.text: p.confidence for p in doc._.presuppositions}

    everything = confidences(threshold=0)
    assert everything["Also"] < 0.6 < everything["stopped"]
    assert list(confidences()) == ["stopped"]
    assert confidences(kinds=["adverbs", "change"]) == everything


def test_only_what_is_unestablished(pipeline):
    text = "The river flooded in May. It flooded again today. The mayor has stopped taking bribes."
    doc = pipeline(text, ("presupposition_finder", {"only_unestablished": True}))
    assert [p.trigger.text for p in doc._.presuppositions] == ["stopped"]


def test_the_detector_gives_the_adverbs_and_never_overwrites_the_finder(pipeline):
    finder, detector = "presupposition_finder", "adverb_trigger_detector"
    expected = table(pipeline(BRANDT, finder))
    assert table(pipeline(BRANDT, detector)) == expected[1:2]
    for order in (finder, detector), (detector, finder), ("nrg_builder", finder):
        assert table(pipeline(BRANDT, *order)) == expected


def test_it_survives_saving_pickling_and_a_docbin(finder, tmp_path):
    doc = finder(f'"The river flooded in May, and it flooded again today," Alma Voss said. {BRANDT}')
    finder.to_disk(tmp_path)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(finder.vocab)
    assert table(stored) == table(spacy.load(tmp_path)(doc.text)) == table(doc)
    assert table(pickle.loads(pickle.dumps(finder.get_pipe("presupposition_finder")))(stored)) == table(doc)


def test_the_hosts_parse_is_left_as_it_was(pipeline):
    text = "The bank no longer lends to farmers. Anna Kemp quit smoking."
    alone, after = pipeline(text, "nrg_builder"), pipeline(text, "presupposition_finder", "nrg_builder")
    assert [p.token.i for p in after._.nrg.predicates] == [p.token.i for p in alone._.nrg.predicates]


def test_any_jumble_of_triggers_gives_whole_findings(host):
    words = """again also still too yet stopped began no longer anymore regrets that knows the fact managed to failed
        re - rebuilt it was who what why how many both neither all three after before while if had would wish only
        even not n't Anna Kemp she we there is taking left bribes the a of by , . ? " ( ) — and but""".split()
    rng = random.Random(0)
    texts = [" ".join(rng.choices([*words, "\n\n"], k=rng.randint(1, 14))) for _ in range(1500)]
    eager = spacy.blank("en").add_pipe("presupposition_finder", config={"threshold": 0})
    found = [p for doc in eager.pipe(host.pipe(texts)) for p in doc._.presuppositions]
    assert len(found) > 500
    for p in found:
        assert p.kind in KINDS
        assert p.clause.start <= p.trigger.start < p.trigger.end <= p.clause.end
        assert p.antecedent is None or p.antecedent.start < p.antecedent.end <= p.trigger.start
        assert re.fullmatch(r"[^\n\0]+\.", p.statement)
