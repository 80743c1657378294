"""Look for scars: can punctuation and capitals alone tell a positive sample from a negative?"""

import re
from pathlib import Path

import typer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from spacy.tokens import Doc

from scripts.report import report
from spacy_presup.detector.miner.deletion import Edit
from spacy_presup.detector.miner.mining import ADVERB_PATTERN, EDITS, apply_edits
from spacy_presup.detector.miner.samples import marked

from .stats import mean_with_interval, positives, read_part

REACH = 150  # characters on either side of the governor
TRAIN_DOCS = 3000

# What to put back where each trigger stood. The last shows that the probe does find scars where there are some.
VERSIONS = {
    "mined": None,
    "undeleted control": lambda original: original,
    "deleted without repair": lambda original: re.sub(ADVERB_PATTERN.pattern + " ?", "", original, flags=re.I),
}


def main(corpus: Path, output: Path) -> None:
    train, test = read_part(corpus, "train")[:TRAIN_DOCS], read_part(corpus, "test")
    samples = marked(test, "all")
    right = {}
    for version in VERSIONS:
        probe = make_pipeline(CountVectorizer(analyzer=list, min_df=3), LogisticRegression(C=0.1, max_iter=500))
        probe.fit(features(train, version), positives(marked(train, "all")))
        right[version] = (probe.predict(features(test, version)) == positives(samples)).astype(float)
    rows = {
        version: {
            "accuracy": mean_with_interval(is_right, samples),
            "less the control": mean_with_interval(is_right - right["undeleted control"], samples),
        }
        for version, is_right in right.items()
    }
    report(output, {"probe": rows})


def features(docs: list[Doc], version: str) -> list[list[str]]:
    restore = VERSIONS[version]
    rows = []
    for doc in docs:
        edits = (
            [Edit(start, end, restore(original)) for start, end, original in doc.user_data[EDITS]] if restore else []
        )
        text = apply_edits(doc.text, edits)
        for span in doc.spans["all"]:
            at = span.start_char + sum(
                len(e.replacement) - (e.end - e.start) for e in edits if e.end <= span.start_char
            )
            sides = {"<": skeleton(text[max(0, at - REACH) : at]), ">": skeleton(text[at : at + REACH])}
            grams = {side + s[i : i + n] for side, s in sides.items() for n in (1, 2, 3) for i in range(len(s))}
            rows.append([*grams, "before" + sides["<"][-3:], "after" + sides[">"][:3]])
    return rows


def skeleton(text: str) -> str:
    """Marks, and the case of the word after each. Other words vanish, so that no adverb shows by its place."""
    text = re.sub(r"\w[\w'’ -]*", lambda words: "X" if words[0][0].isupper() else "x", text)
    return text.replace(" ", "")


if __name__ == "__main__":
    typer.run(main)
