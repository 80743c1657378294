"""What is set on a component is checked, and is saved."""

import pickle

import numpy as np
import pytest
import spacy

CHANGES = [
    ("comsense_classifier", {"prior": 0.01, "threshold": np.float32(0.25), "solver": "ilp", "explain": False}),
    ("adverb_trigger_detector", {"threshold": 0.25}),
    ("nrg_builder", {"coreference": "own"}),
]


def changed(factory, settings, source=None):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(factory, name="mine", source=source)
    for name, value in settings.items():
        setattr(component, name, value)
    return nlp, component


def values(component, settings):
    return {name: getattr(component, name) for name in settings}


@pytest.mark.parametrize(("factory", "settings"), CHANGES)
def test_a_change_survives_every_way_of_saving(factory, settings, tmp_path):
    nlp, component = changed(factory, settings)
    nlp.to_disk(tmp_path / "pipeline")
    component.to_disk(tmp_path / "alone")
    copies = [
        spacy.load(tmp_path / "pipeline").get_pipe("mine"),
        spacy.blank("en").add_pipe(factory).from_disk(tmp_path / "alone"),
        spacy.blank("en").from_config(nlp.config).from_bytes(nlp.to_bytes()).get_pipe("mine"),
        pickle.loads(pickle.dumps(nlp)).get_pipe("mine"),
    ]
    assert [values(copy, settings) for copy in copies] == [settings] * 4


@pytest.mark.parametrize("is_sourced", [False, True])
def test_spacy_load_still_overrides_a_change(tmp_path, is_sourced):
    source = spacy.blank("en")
    source.add_pipe("comsense_classifier")
    nlp, _ = changed("comsense_classifier", {"prior": 0.01, "threshold": 0.9}, source if is_sourced else None)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.mine.threshold": 0.5}).get_pipe("mine")
    assert (loaded.prior, loaded.threshold) == (0.01, 0.5)


def test_a_setting_that_was_not_changed_stays_out_of_the_weights():
    weights = spacy.blank("en").add_pipe("comsense_classifier", config={"threshold": 0.9}).to_bytes()
    assert spacy.blank("en").add_pipe("comsense_classifier").from_bytes(weights).threshold == 0.5


@pytest.mark.parametrize(("name", "value"), [("prior", 1), ("threshold", 50), ("solver", "guess"), ("explain", "no")])
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    component = spacy.blank("en").add_pipe("comsense_classifier")
    before = getattr(component, name)
    with pytest.raises(ValueError, match=f"but got '?{value}"):
        setattr(component, name, value)
    assert getattr(component, name) == before


def test_a_pickle_of_an_unused_component_holds_its_weights(nlp, host, samples, monkeypatch, tmp_path):
    expected = nlp(samples["goat"])._.satire_score
    component = spacy.blank("en").add_pipe("comsense_classifier")
    data = pickle.dumps(component)
    monkeypatch.setattr(type(component), "bundled_path", tmp_path / "gone")
    assert pickle.loads(data)(host(samples["goat"]))._.satire_score == expected
