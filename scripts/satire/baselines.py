"""The lexical baseline that every satire figure stands beside."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import PredefinedSplit
from sklearn.svm import LinearSVC
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_satire.comsense.calibration import fit_calibration

from .train import training_parts


def read_docs(path: Path, vocab: Vocab) -> tuple[list[Doc], np.ndarray]:
    """The Docs, and which of them are satire."""
    docs = list(DocBin().from_disk(path).get_docs(vocab))
    return docs, np.array([doc.cats["SATIRE"] == 1 for doc in docs])


def tfidf_svm(corpus: Path, test_texts: list[str]) -> np.ndarray:
    """Probabilities from an SVM on words and word pairs, calibrated on the same folds as COMSENSE."""
    texts, labels, folds = [], [], []
    for i, part in enumerate(training_parts(corpus)):
        docs, is_satire = read_docs(part, Vocab())
        texts += [doc.text for doc in docs]
        labels += is_satire.tolist()
        folds += [i if part.stem.startswith("fold") else -1] * len(docs)
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    X, y = vectorizer.fit_transform(texts), np.array(labels)
    svm = LinearSVC(class_weight="balanced", random_state=0)
    held_out = [(svm.fit(X[a], y[a]).decision_function(X[b]), y[b]) for a, b in PredefinedSplit(folds).split()]
    calibration = fit_calibration(*map(np.concatenate, zip(*held_out, strict=True)))
    margins = svm.fit(X, y).decision_function(vectorizer.transform(test_texts))
    return calibration.probabilities(margins)
