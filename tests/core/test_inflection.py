import pytest

from spacy_satire.core.inflection import base_form, verb_forms

BASE_FORMS = """
    raised/VBD raise    stopped/VBN stop    called/VBD call       controlled/VBN control  added/VBD add
    tried/VBD try       died/VBD die        agreed/VBN agree      passed/VBD pass         changed/VBD change
    hoping/VBG hope     hopping/VBG hop     seeing/VBG see        singing/VBG sing        visiting/VBG visit
    watches/VBZ watch   denies/VBZ deny     goes/VBZ go           uses/VBZ use            focused/VBN focus
    lost/VBD lose       sold/VBN sell       was/VBD be            's/VBZ be               've/VBP have
    found/VBD find      found/VB found      lay/VBD lie           lay/VBP lay             shed/VBD shed
    wo/MD will          need/MD need        taxes/NNS tax         cities/NNS city         women/NNS woman
    lives/NNS life      lives/VBZ live      news/NN news          building/NN building    left/JJ left
    bigger/JJR big      safest/JJS safe     earlier/RBR early     worse/JJR bad           ing/VBG ing
""".split()


@pytest.mark.parametrize(("tagged", "base"), list(zip(BASE_FORMS[::2], BASE_FORMS[1::2], strict=True)))
def test_base_form(tagged, base):
    assert base_form(*tagged.split("/")) == base


def test_base_forms_agree_with_the_hosts_lemmas_on_running_text(host, samples):
    words = [t for doc in host.pipe(samples.values()) for t in doc if t.pos_ in ("VERB", "NOUN", "ADJ")]
    assert sum(base_form(t.lower_, t.tag_) == t.lemma_.lower() for t in words) >= 0.98 * len(words)


def test_verb_forms():
    forms = verb_forms(["deny", "quip", "write", "sell"])
    assert {"denies", "denied", "quipped", "writing", "wrote", "written", "sells"} <= forms
    assert not {"sold", "|"} & forms
