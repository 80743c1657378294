"""The lexical baselines that the satire figures stand beside."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from .classifier import Scorer
from .texts import StudyText, labels_of, words_in


def svm(view: Callable[[StudyText], Any], options: dict[str, Any], samples: list[StudyText], seed: int) -> Scorer:
    vectorizer = TfidfVectorizer(min_df=2, sublinear_tf=True, **options)
    X = vectorizer.fit_transform(map(view, samples))
    model = LinearSVC(class_weight="balanced", random_state=seed).fit(X, labels_of(samples))
    return lambda unseen: model.decision_function(vectorizer.transform(map(view, unseen)))


def _text(sample: StudyText) -> str:
    return sample.text


def _paths(sample: StudyText) -> Iterator[str]:
    """The words of the graph's vertices, and those of each action and quote paired with the entity tied to it."""
    instance = sample.instance
    names = [" ".join(words_in(instance, [span])).lower().rpartition(" ")[2] for span in instance.spans["entity"]]
    yield from names
    for vertex_type, edges in instance.edges.items():
        bag = instance.bags[vertex_type]
        for entity, other in edges.ends.tolist():
            for key in bag.keys[bag.vertices == other].tolist():
                yield from (f"{vertex_type} {key}", f"{names[entity]} {vertex_type} {key}")


unigram_svm = partial(svm, _text, {})
bigram_svm = partial(svm, _text, {"ngram_range": (1, 2)})
narrlex = partial(svm, _paths, {"analyzer": list})
