"""Score `doc._.presuppositions` on the model-labelled occurrences in uses.tsv.

They are 40 of each adverb, drawn at random from the test documents, and no rule was developed on them.
"""

import csv
from collections import defaultdict
from pathlib import Path

import spacy
import typer
from spacy.scorer import PRFScore

from scripts.data.trigger_documents import public_documents
from scripts.report import report

LABELS = Path(__file__).with_name("uses.tsv")
BEFORE, AFTER = 600, 300  # characters of context; antecedents were labelled within it


def main(assets: Path, output: Path, model: Path) -> None:
    with LABELS.open(encoding="utf8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    wanted = {row["document"] for row in labels}
    texts = {document.id: document.text for document in public_documents(assets) if document.id in wanted}
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("adverb_trigger_detector", source=spacy.load(model))

    uses: dict[str, PRFScore] = defaultdict(PRFScore)
    right = defaultdict(list)
    for row in labels:
        offset = int(row["offset"])
        start = max(0, offset - BEFORE)
        doc = nlp(texts[row["document"]][start : offset + AFTER])
        found = next((p for p in doc._.presuppositions if start + p.adverb.idx == offset), None)
        adverb = next(token for token in doc if start + token.idx + len(token) > offset)
        is_degree = adverb.lower_ == "too" and adverb.head.tag_.startswith(("JJ", "RB"))
        guesses = {
            "every occurrence": True,
            "the paper's rule": adverb.dep_ == "advmod" and not is_degree,
            "presuppositions": found is not None,
        }
        for system, guess in guesses.items():
            uses[system].score_set({0} if guess else set(), {0} if row["presupposes"] == "1" else set())
        if found is None or row["presupposes"] != "1":
            continue
        for system, token in ("governor: the adverb's head", adverb.head), ("governor", found.governor):
            right[system].append(0 <= int(row["governor_offset"]) - start - token.idx < len(token))
        if row["antecedent_offsets"]:
            offsets = [int(o) - start for o in row["antecedent_offsets"].split() if o != "none"]
            span = found.antecedent
            right["antecedent: always None"].append(not offsets)
            right["antecedent"].append(
                any(span.start_char <= o < span.end_char for o in offsets) if span else not offsets
            )

    report(
        output,
        {
            "presupposing uses": {name: {k: round(v, 3) for k, v in s.to_dict().items()} for name, s in uses.items()},
            "parts": {name: {"right": sum(marks), "of": len(marks)} for name, marks in right.items()},
        },
    )


if __name__ == "__main__":
    typer.run(main)
