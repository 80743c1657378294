"""What the latent categories learned: the paper's Figure 5, and each category's share and top words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
import typer
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from scripts.report import Rows, report
from scripts.studies.plots import plot_heat_maps

from .systems import PAPER_Q
from .texts import as_dist, folds_of, read_corpus

# The paper names its topics and does not list their words, so these lists are ours.
QUOTE_TOPICS = {
    "profanity": "ass asshole bastard bastards bitch bloody crap damn fuck fucking goddamn hell piss shit",
    "drugs": "alcohol beer booze cocaine crack drink drinking drug drugs drunk heroin marijuana pot weed",
    "politeness": "appreciate grateful honor honored kindly please pleased respect sir sorry thank thanks welcome",
    "science": "data evidence experiment laboratory research researchers science scientific scientists study theory",
    "legal": "case charges court crime criminal guilty illegal judge justice law laws lawyer legal trial",
    "politics": "campaign congress democracy democratic election elections government party policy political vote",
    "controversy": "abortion gay god gun guns immigration race racist religion sex sexual terrorism terrorists war",
}
ENTITY_TOPICS = {
    "president": "biden bush cheney clinton obama president reagan",
    "liberal": "clinton democrat democrats gore kennedy kerry liberal obama pelosi",
    "conservative": "bush cheney conservative gingrich mccain palin republican republicans rumsfeld",
    "anonymous": "man official officials person resident source sources witness woman",
    "politics": "ambassador congressman governor leader mayor minister secretary senator",
    "speaker": "representative speaker spokesman spokesperson spokeswoman",
    "law enforcement": "agent attorney detective judge officer officers police prosecutor sheriff",
}
LABELS = ("real", "satire")


class PatternWords(NamedTuple):
    label: int  # as predicted
    categories: tuple[str, ...]
    words: list[list[str]]  # for each vertex


def main(sd09: Path, news: Path, output: Path, plot: Path) -> None:
    """The heat maps are of COMSENSE-Q on its DIST training data. The bundled model is read on the news test set."""
    dist = as_dist(read_corpus(sd09))
    train = [sample for fold in folds_of(dist) for sample in dist[fold]]
    paper = _fire(PAPER_Q(train, 0).nlp, (sample.example.predicted.copy() for sample in train))
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config={"screen": False})
    shipped = _fire(nlp, DocBin().from_disk(news / "test.spacy").get_docs(nlp.vocab))
    report(output, {"COMSENSE-Q": _describe(paper), "bundled": _describe(shipped)})

    edges = [fired for fired in paper if len(fired.categories) == 2]
    pairs = sorted({fired.categories for fired in edges})
    places = [(fired.label, pairs.index(fired.categories)) for fired in edges]

    def shares(weights: list[int]) -> np.ndarray:
        """By label and pair."""
        table = np.zeros((len(LABELS), len(pairs)))
        np.add.at(table, tuple(np.transpose(places)), weights)
        return table / max(table.sum(), 1)

    def by_topic(topics: dict[str, str], vertex: int) -> dict[str, np.ndarray]:
        lists = {topic: set(words.split()) for topic, words in topics.items()}
        return {t: shares([sum(w in words for w in f.words[vertex]) for f in edges]) for t, words in lists.items()}

    firing = shares([1] * len(edges))
    panels = {
        "Share of each label's patterns": {"all": firing / firing.sum(axis=1, keepdims=True)},
        "Share of each topic's words, in quotes": by_topic(QUOTE_TOPICS, 1),
        "Share of each topic's words, in speakers": by_topic(ENTITY_TOPICS, 0),
    }
    plot_heat_maps(panels, LABELS, [" ".join(pair) for pair in pairs], plot)


def _fire(nlp: Language, docs: Iterable[Doc]) -> list[PatternWords]:
    return [
        PatternWords(int(doc._.satire_margin > 0), p.categories, [[token.lower_ for token in span] for span in p.spans])
        for doc in nlp.pipe(docs)
        for p in doc._.satire_explanation
    ]


def _describe(fired: list[PatternWords]) -> Rows:
    """A top word is one that is much commoner in the category than in the others of its type, by a z-score."""
    labels: dict[str, list[int]] = defaultdict(list)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, (category, *other), (words, *_) in fired:
        if not other and category[0] != "S":
            labels[category].append(label)
            counts[category].update({word for word in words if word.isalpha() and word not in STOP_WORDS})
    rows: Rows = {}
    for category in sorted(labels):
        kin = [other for other in labels if other[0] == category[0]]
        share = len(labels[category]) / sum(len(labels[other]) for other in kin)
        totals = sum((counts[other] for other in kin), Counter[str]())
        surprise = {
            word: (n - share * totals[word]) / (totals[word] + 5) ** 0.5 for word, n in counts[category].items()
        }
        top = sorted(surprise, key=lambda word: -surprise[word])[:8]
        rows[category] = {"share": share, "in satire": float(np.mean(labels[category])), "words": " ".join(top)}
    return rows


if __name__ == "__main__":
    typer.run(main)
