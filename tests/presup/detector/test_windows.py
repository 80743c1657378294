import numpy as np

from spacy_presup.detector.windows import read_windows
from spacy_satire.core.parse import Parse


def test_a_window_has_fifty_words_a_marker_and_the_rest_of_the_sentence(host):
    doc = host("It rained. " * 20 + "Anna also left early. Tom stayed.")
    (window,) = read_windows(Parse(doc), np.array([62]))
    assert window.words[48:] == [".", "Anna", "@@@@", "left", "early", "."]
    assert window.tags[49:52] == ["NNP", "@@@@", "VBD"]
