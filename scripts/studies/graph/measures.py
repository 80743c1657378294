"""Scores a system's answers against the labelled corpora. A system is a function of a Doc."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from spacy.scorer import PRFScore
from spacy.tokens import Doc

Chars = Sequence[int]  # start and end
Quotes = Callable[[Doc], list[tuple[Chars, Chars | None]]]  # each with its source
Chains = Callable[[Doc], list[list[Chars]]]
Roles = Callable[[Doc], list[tuple[int, str, Chars]]]  # the verb's offset, the role, the argument

SCORED_ROLES = ("A0", "A1", "TMP", "LOC", "MNR")
# The measure finds its quotes by itself, so that what our scanner misses counts against us.
_MARKED = re.compile(r'“([^“”\n]+)”|(?<![^\s(\[—])"([^"\n]+)"')
_ANY_MARK = re.compile("[“”\"]|''")  # the New York Times's are two apostrophes


def overlaps(a: Chars, b: Chars) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def gold_sources(doc: Doc, quote: Chars) -> list[Chars]:
    """The sources of the attributions whose content covers most of a quote."""
    return [
        source
        for attribution in doc.user_data["gold"]
        if sum(max(0, min(end, quote[1]) - max(start, quote[0])) for start, end in attribution["Content"])
        > (quote[1] - quote[0]) / 2
        for source in attribution["Source"]
    ]


def marked_spans(doc: Doc) -> list[tuple[int, int]]:
    """The quotations of three words or more."""
    return [m.span(m.lastindex or 0) for m in _MARKED.finditer(doc.text) if len(m[m.lastindex or 0].split()) >= 3]


def marked_quotes(doc: Doc) -> list[tuple[Chars, list[Chars]]]:
    """Those that have a gold source."""
    return [(span, sources) for span in marked_spans(doc) if (sources := gold_sources(doc, span))]


def score_speakers(docs: Iterable[Doc], system: Quotes) -> float:
    right = []
    for doc in docs:
        found = system(doc)
        for quote, sources in marked_quotes(doc):
            source = next((source for span, source in found if overlaps(span, quote)), None)
            right.append(source is not None and any(overlaps(source, gold) for gold in sources))
    return float(np.mean(right))


def score_indirect(docs: Iterable[Doc], system: Quotes) -> tuple[float, float]:
    """Precision and recall. Speech is right when its content and its source both overlap an attribution's.

    To be found are the attributions that have a source and no quotation mark.
    """
    are_right, are_found = [], []
    for doc in docs:
        text, gold, matched = doc.text, doc.user_data["gold"], set()
        for span, source in system(doc):
            hits = {
                i
                for i, g in enumerate(gold)
                if source
                and any(overlaps(span, c) for c in g["Content"])
                and any(overlaps(source, s) for s in g["Source"])
            }
            matched |= hits
            are_right.append(bool(hits))
        for i, g in enumerate(gold):
            if g["Source"] and g["Content"] and not any(_ANY_MARK.search(text, a, b) for a, b in g["Content"]):
                are_found.append(i in matched)
    return float(np.mean(are_right)), float(np.mean(are_found))


def score_gap(docs: Iterable[Doc], system: Chains) -> PRFScore:
    score = PRFScore()
    for doc in docs:
        at = doc.user_data["gold"]["pronoun"]
        chain = next((c for c in system(doc) if any(m[0] == at and m[1] - at <= len("hers") for m in c)), [])
        names = doc.user_data["gold"]["names"]
        guessed = {
            i for i, (start, end, _) in enumerate(names) if any(start < m[1] <= end + 4 and m[0] < end for m in chain)
        }
        score.score_set(guessed, {i for i, name in enumerate(names) if name[2]})
    return score


def score_roles(docs: Iterable[Doc], system: Roles) -> PRFScore:
    """On the gold verbs. An argument is right when a gold head with its role is inside it, and each counts once."""
    score = PRFScore()
    for doc in docs:
        found = system(doc)
        for verb, arguments in doc.user_data["gold"]:
            missing = [(role, head) for role, head in arguments if role in SCORED_ROLES]
            for _, role, (start, end) in (f for f in found if f[0] == verb and f[1] in SCORED_ROLES):
                hit = next((gold for gold in missing if gold[0] == role and start <= gold[1] < end), None)
                if hit:
                    missing.remove(hit)
                score.tp += hit is not None
                score.fp += hit is None
            score.fn += len(missing)
    return score


def score_people(docs: Iterable[Doc], system: Chains) -> tuple[float, float]:
    """Mention F1, and the CoNLL mean of MUC, B-cubed and CEAF-e, singletons included.

    A mention is the gold mention whose head is the last inside it, since GUM's spans run on to relative clauses.
    """
    mentions = PRFScore()
    sums = np.zeros((3, 2, 2))  # measure; recall or precision; numerator and denominator
    for doc in docs:
        gold: list[set] = [{head for _, _, head in chain} for chain in doc.user_data["gold"]]
        unused = set().union(*gold)
        found = []
        for chain in system(doc):
            keys = set()
            for start, end in chain:
                key = max((head for head in unused if start <= head < end), default=(start, end))
                unused.discard(key)
                keys.add(key)
            found.append(keys)
        mentions.score_set(set().union(*found), set().union(*gold))
        likeness = np.array([[2 * len(g & f) / (len(g) + len(f)) for f in found] for g in gold]).reshape(len(gold), -1)
        aligned = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
        for side, (keys_, others) in enumerate([(gold, found), (found, gold)]):
            number = {mention: i for i, chain in enumerate(others) for mention in chain}
            for cluster in keys_:
                parts = Counter(number[mention] for mention in cluster if mention in number)
                sums[0, side] += parts.total() - len(parts), len(cluster) - 1
                sums[1, side] += sum(n * n for n in parts.values()) / len(cluster), len(cluster)
            sums[2, side] += aligned, len(keys_)
    recall, precision = (sums[..., 0] / np.maximum(sums[..., 1], 1)).T
    return mentions.fscore, float(np.mean(2 * recall * precision / (recall + precision + 1e-12)))
