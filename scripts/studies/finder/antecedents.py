"""The precision and recall of antecedents, against the model-labelled ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy.tokens import Doc, Span

from scripts.data.antecedents import antecedent_labels
from scripts.report import Rows
from spacy_presup.annotations import Presupposition


def measure(docs: Iterable[Doc]) -> Rows:
    """An antecedent is right if it holds the verb of a labelled clause."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for doc in docs:
        labels = antecedent_labels()[doc.user_data["id"]]
        for found in doc._.presuppositions:
            if (verbs := labels.get(found.trigger.start_char)) is not None:
                for name, span in _answers(found).items():
                    is_right = span is not None and any(span.start_char <= verb < span.end_char for verb in verbs)
                    counts[name].update(triggers=1, labelled=bool(verbs), given=span is not None, right=is_right)
                    counts[name].update(rightly_none=span is None and not verbs)
    return {name: _figures(counts[name]) for name in sorted(counts)}


def _answers(found: Presupposition) -> dict[str, Span | None]:
    if found.adverb is None:
        return {"other triggers": found.antecedent}
    start = found.trigger.sent.start
    previous = found.trigger.doc[start - 1].sent if start and found.kind == "addition" else None
    group = "also, too" if found.kind == "addition" else "again, still, yet"
    return {"adverbs": found.antecedent, f"adverbs: {group}": found.antecedent, "adverbs, baseline": previous}


def _figures(count: Counter[str]) -> dict[str, float]:
    return {
        "triggers": count["triggers"],
        "with an antecedent": count["labelled"],
        "precision": count["right"] / max(1, count["given"]),
        "recall": count["right"] / max(1, count["labelled"]),
        "None is right": count["rightly_none"] / max(1, count["triggers"] - count["given"]),
    }
