"""Mine trigger samples from a corpus."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

import spacy_presup
from spacy_presup.detector.candidates import DEFAULT_ADVERBS
from spacy_presup.detector.miner import mining
from spacy_presup.detector.miner.samples import Sampler, mark

from .assets import checksum
from .shards import annotate_all, load_host
from .sources import CorpusText
from .trigger_documents import READERS, choose

# The cached shards are not used once one of these changes.
_DELETION_RULES = (
    "finder/adverb_uses.py",
    "finder/neighbours.py",
    "finder/data/words.txt",
    "detector/miner/deletion.py",
    "detector/miner/mining.py",
    "detector/miner/data/words.txt",
)


def main(
    kind: str,
    source: Path,
    output: Path,
    train_words: int = 25_000_000,
    held_out_words: int = 1_200_000,
    seed: int = 0,
) -> None:
    """Write OUTPUT/train.spacy, dev.spacy and test.spacy. KIND is public, jsonl, ptb or gigaword.

    Each set of samples is a span group: "all", one for each adverb, "all-same-dep", and "running".
    """
    if kind not in READERS:
        raise SystemExit(f"KIND must be one of {', '.join(READERS)}.")
    version = checksum([Path(spacy_presup.__file__).parent / name for name in _DELETION_RULES])
    output.mkdir(parents=True, exist_ok=True)
    for part, documents in choose(READERS[kind](source), train_words, held_out_words).items():
        docs = list(annotate_all(documents, annotate, version, part).get_docs(spacy.blank("en").vocab))
        sizes = mark_samples(docs, seed)
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{part}.spacy")
        sources = dict(Counter(document.corpus for document in documents))
        print(f"{part}: {sources}, {sum(map(len, docs))} tokens; samples:", sizes)


def mark_samples(docs: list[Doc], seed: int) -> dict[str, int]:
    sampler = Sampler(docs, seed)
    sets = {
        "all": sampler.balanced(),
        **{adverb: sampler.balanced([adverb]) for adverb in DEFAULT_ADVERBS},
        "all-same-dep": sampler.balanced(same_dep=True),
        "running": sampler.for_running_text(matched=6, unmatched=0.5),
    }
    for key, samples in sets.items():
        mark(docs, samples, key)
    return {key: len(samples) for key, samples in sets.items()}


def annotate(documents: list[CorpusText]) -> Iterator[Doc]:
    nlp = load_host(lemmas=False)
    with nlp.select_pipes(enable=["tok2vec", "tagger", "parser"]):
        for document, doc in zip(documents, mining.delete_triggers(nlp, [d.text for d in documents]), strict=True):
            doc.user_data["id"] = document.id
            yield doc
