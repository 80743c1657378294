"""Score trained trigger models on mined documents, through the extensions that users read."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import typer
from sklearn.metrics import average_precision_score
from spacy.language import Language
from spacy.tokens import Doc

from scripts.report import Rows, report
from spacy_presup.detector.candidates import CANDIDATES_KEY, find_candidates
from spacy_presup.detector.miner.mining import TRIGGERS
from spacy_presup.detector.miner.samples import marked
from spacy_satire.core.parse import Parse

from .stats import mean_with_interval, positives, read_part

app = typer.Typer()
SETS = ("all", "all-same-dep")


@app.command()
def samples(corpus: Path, output: Path, models: list[Path], part: str = "test", every: int = 1) -> None:
    """Accuracy on the balanced sets. For slow models, --every takes one document in so many."""
    docs = read_part(corpus, part)[::every]
    sets = {name: marked(docs, name) for name in (SETS if every == 1 else SETS[:1])}
    for doc in docs:
        doc.spans[CANDIDATES_KEY] = [span for name in sets for span in doc.spans[name]]
    rows: Rows = {"samples": {name: len(drawn) for name, drawn in sets.items()}}

    def add(system: str, says_yes: Any) -> None:
        rows[system] = {
            name: mean_with_interval(
                1.0 * (positives(drawn) == [says_yes(docs[s.doc][s.governor]) for s in drawn]), drawn
            )
            for name, drawn in sets.items()
        }

    add("Main-verb rule", lambda token: token.dep_ == "ROOT")
    for model in models:
        list(spacy.load(model).pipe(docs))
        add(model.parent.name, lambda token: (token._.trigger_score or 0.0) >= 0.5)
    report(output, {"accuracy": rows})


@app.command()
def running(corpus: Path, output: Path, model: Path, part: str = "test") -> None:
    """Ranking and suggestions over every candidate of whole documents."""
    nlp = spacy.load(model)
    docs = list(nlp.pipe(read_part(corpus, part)))
    odds = governor_rates(read_part(corpus, "train"))
    candidates = [(doc[i], i in deleted(doc)) for doc in docs for i in find_candidates(Parse(doc)).tolist()]
    gold = [is_trigger for _, is_trigger in candidates]
    rankings = {
        "chance": np.zeros(len(gold)),
        "governor alone": [odds.get(token.lower, odds[0]) for token, _ in candidates],
        "trigger_score": [token._.trigger_score for token, _ in candidates],
    }
    ranking = {name: {"average precision": round(average_precision_score(gold, s), 3)} for name, s in rankings.items()}
    print(f"{len(docs)} documents, {len(gold)} candidates, {sum(gold)} of them with a deleted trigger")
    report(output, {"ranking": ranking, "threshold": suggestions(nlp, docs), "which adverb": which_adverb(nlp, docs)})


def deleted(doc: Doc) -> dict[int, str]:
    return {span.start: span.label_ for span in doc.spans[TRIGGERS]}


def governor_rates(docs: list[Doc], smoothing: float = 30) -> dict[int, float]:
    """How often each word had a trigger, drawn towards the overall rate, which is under the key 0."""
    seen = Counter(word for doc in docs for word in doc.to_array("LOWER")[find_candidates(Parse(doc))].tolist())
    hits = Counter(doc[i].lower for doc in docs for i in deleted(doc))
    overall = hits.total() / seen.total()
    return {0: overall} | {word: (hits[word] + smoothing * overall) / (n + smoothing) for word, n in seen.items()}


def suggestions(nlp: Language, docs: list[Doc]) -> Rows:
    """Recall is of every deleted trigger, even where the new parse made its governor no candidate."""
    detector: Any = nlp.get_pipe("adverb_trigger_detector")
    default, detector.threshold = detector.threshold, 0.8
    made = [(s.score, s.governor.i in deleted(doc)) for doc in nlp.pipe(docs) for s in doc._.trigger_suggestions]
    n_deleted, n_tokens = sum(len(deleted(doc)) for doc in docs), sum(map(len, docs))
    rows = {}
    for threshold in sorted({0.8, 0.85, 0.9, default}):
        hits = [is_right for score, is_right in made if score >= threshold]
        rows[f"{threshold}{' (default)' * (threshold == default)}"] = {
            "precision": round(sum(hits) / max(len(hits), 1), 3),
            "recall": round(sum(hits) / n_deleted, 3),
            "F1": round(2 * sum(hits) / (len(hits) + n_deleted), 3),
            "per 1,000 tokens": round(1000 * len(hits) / n_tokens, 1),
        }
    return rows


def which_adverb(nlp: Language, docs: list[Doc]) -> Rows:
    detector: Any = nlp.get_pipe("adverb_trigger_detector")
    detector.threshold = 0.0
    for doc in docs:
        doc.spans[CANDIDATES_KEY] = list(doc.spans[TRIGGERS])
    pairs = [(deleted(d)[s.governor.i], next(iter(s.adverbs))) for d in nlp.pipe(docs) for s in d._.trigger_suggestions]
    commonest = Counter(gold for gold, _ in pairs).most_common(1)[0][1]
    return {
        "the commonest": {"accuracy": round(commonest / len(pairs), 3)},
        "second head": {"accuracy": round(sum(gold == guess for gold, guess in pairs) / len(pairs), 3)},
    }


if __name__ == "__main__":
    app()
