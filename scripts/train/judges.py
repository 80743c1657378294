"""Says which of a ranker's options are right, by the labelled corpora."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc

from scripts.data.speakers import NAMED, SpeakerLabel, speaker_labels
from scripts.studies.graph.measures import Chars, gold_sources, overlaps
from scripts.studies.graph.names import judge_name
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.people.chains import Chain
from spacy_satire.nrg.quotes.cues import relative_subject
from spacy_satire.nrg.quotes.speech import Attribution, Speech
from spacy_satire.nrg.roles.propositions import NO_ROLE

# Given a Doc, its parse, what a choice is about and the options' values: which are right, or None if unknown.
Judge = Callable[[Doc, Parse, Any, list[Any]], list[bool] | None]


def _label_of(doc: Doc, quote: Chars) -> SpeakerLabel | None:
    labels = speaker_labels().get(doc.user_data["id"], ())
    return next((label for label in labels if overlaps(label.quote, _in_article(doc, quote))), None)


def _in_article(doc: Doc, chars: Chars) -> Chars:
    """The Doc may be an excerpt."""
    return [doc.user_data.get("offset", 0) + char for char in chars]


def judge_quotation(doc: Doc, parse: Parse, quote: Chars, values: list[bool]) -> list[bool] | None:
    label = _label_of(doc, quote)
    return None if label is None else [value == (label.kind != "no speech") for value in values]


def judge_entity(
    doc: Doc, parse: Parse, about: tuple[Speech, Chain | None], values: list[Chain | None]
) -> list[bool] | None:
    """Where the true speaker is not among the options, it is right to name nobody."""
    speech, chain_of_source = about
    label = _label_of(doc, speech.chars) if speech.is_direct else None
    if label is None:
        return None

    article = doc.user_data.get("article", parse.text)

    def is_right(chain: Chain) -> bool:
        if label.kind == chain.kind == "organisation" and chain.is_named:  # whose names have looser ends
            name = chain.name(parse)
            if any(article[slice(*words)] in name for words in label.names):
                return True
        if label.kind in NAMED:
            return chain.is_named and judge_name(article, label, chain.name(parse)) == "right"
        is_described = any(
            overlaps(_in_article(doc, parse.offsets.chars(*m.span)), words)
            for m in chain.mentions
            for words in label.names
        )
        return not chain.is_named and (is_described or (chain is chain_of_source and label.kind == "unnamed"))

    right = [chain is not None and is_right(chain) for chain in values]
    return right if any(right) else [chain is None for chain in values]


def _reported(doc: Doc, parse: Parse, attribution: Attribution) -> list[list[Chars]]:
    """The contents of the gold attributions that have this source, and this cue or one that is beside it."""
    cue, source = attribution.cue or 0, relative_subject(parse, attribution) or attribution.source or 0
    cue_chars, source_chars = parse.offsets.chars(cue, cue + 1), parse.offsets.chars(*parse.noun_phrase(source))
    return [
        gold["Content"]
        for gold in doc.user_data["gold"]
        if gold["Content"]
        and any(overlaps(cue_chars, words) for words in gold["Cue"])
        and any(overlaps(source_chars, words) for words in gold["Source"])
    ]


def judge_reporting(doc: Doc, parse: Parse, attribution: Attribution, values: list[bool]) -> list[bool]:
    return [value == bool(_reported(doc, parse, attribution)) for value in values]


def judge_content(doc: Doc, parse: Parse, attribution: Attribution, values: list[Range]) -> list[bool] | None:
    """The span that is most like the gold one."""
    gold = {
        i
        for content in _reported(doc, parse, attribution)
        for chars in content
        for i in range(*parse.offsets.tokens(*chars))
    }
    likeness = [len(gold.intersection(range(*span))) / len(gold.union(range(*span))) for span in values]
    return [value == max(likeness) for value in likeness] if max(likeness) else None


def judge_source(doc: Doc, parse: Parse, quote: tuple[int, int], values: list[Attribution]) -> list[bool] | None:
    """PolNeAR leaves a quote with no cue unsourced, so that teaches nothing unless nobody is labelled as saying it."""
    sources, label = gold_sources(doc, quote), _label_of(doc, quote)
    if not sources and label is not None and label.kind in (*NAMED, "unnamed"):
        return None
    heads = [None if v.source is None else relative_subject(parse, v) or v.source for v in values]
    spans = [None if head is None else parse.offsets.chars(*parse.noun_phrase(head)) for head in heads]
    return [not sources if span is None else any(overlaps(span, s) for s in sources) for span in spans]


def judge_gap(doc: Doc, parse: Parse, pronoun: int, values: list[Chain | None]) -> list[bool] | None:
    gold = doc.user_data["gold"]
    if parse.offsets.starts[pronoun] != gold["pronoun"]:
        return None

    def is_named(chain: Chain | None, start: int, end: int) -> bool:
        mentions = chain.mentions if chain else []
        return any(overlaps(parse.offsets.chars(m.head, m.head + 1), (start, end)) for m in mentions)

    return [all(is_named(chain, start, end) == truth for start, end, truth in gold["names"]) for chain in values]


def judge_gum(doc: Doc, parse: Parse, pronoun: int, values: list[Chain | None]) -> list[bool] | None:
    at = parse.offsets.starts[pronoun]
    gold = next((chain for chain in doc.user_data["gold"] if any(head == at for _, _, head in chain)), None)
    if gold is None:
        return None

    def is_in_chain(token: int) -> bool:
        return any(
            start <= parse.offsets.starts[token] < min(end, head + 25) and head <= parse.offsets.starts[token]
            for start, end, head in gold
        )

    return [bool(chain and is_in_chain(chain.mentions[0].head)) for chain in values]


def judge_role(doc: Doc, parse: Parse, about: tuple[int, tuple[int, int]], values: list[str]) -> list[bool] | None:
    verb, span = about
    arguments = dict(doc.user_data["gold"]).get(parse.offsets.starts[verb])
    if arguments is None:
        return None
    start, end = parse.offsets.chars(*span)
    labels = {label for label, head in arguments if start <= head < end}
    if not labels:  # one of the roles that we do not name, for which A2 is the stand-in
        labels = {NO_ROLE if NO_ROLE in values else "A2"}
    return [value in labels for value in values]
