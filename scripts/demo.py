"""Score text files, by default the sample articles, and show the strongest patterns of each."""

import textwrap
from pathlib import Path
from typing import Annotated

import spacy
import typer

SAMPLES = Path(__file__).parents[1] / "corpus" / "samples"


def main(files: Annotated[list[Path] | None, typer.Argument(exists=True, dir_okay=False)] = None) -> None:
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("comsense_classifier")
    for path in files or sorted(SAMPLES.glob("*.txt")):
        try:
            doc = nlp(path.read_text("utf-8-sig"))
        except UnicodeDecodeError:
            raise SystemExit(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        print(f"\n{path.name}: {'satire' if doc._.is_satire else 'not satire'}, score {doc._.satire_score:.3f}")
        print("  people:", ", ".join(entity.name for entity in doc._.nrg.entities[:8]) or "none")
        patterns = doc._.satire_explanation
        for pattern in patterns[:3] + [p for p in patterns[3:] if p.role][:2]:
            print("  " + textwrap.shorten(str(pattern), 116, placeholder=" ..."))


if __name__ == "__main__":
    typer.run(main)
