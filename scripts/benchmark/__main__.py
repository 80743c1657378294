from pathlib import Path

import srsly
import typer

from scripts.data.cleaning import shuffled
from scripts.data.outlets import part_of
from scripts.data.sources import read_allsides
from scripts.report import report
from scripts.studies.satire.rivals import load_distilroberta

from . import commands, components, feeds, formats, startup

_NEED_THE_RIVAL = {"feeds", "commands"}


def main(
    assets: Path, corpus: Path, rival: Path, output: Path, articles: int = 100, only: list[str] | None = None
) -> None:
    """CORPUS is the news corpus, and RIVAL the exported DistilRoBERTa. It needs the extra [torch] and coreferee.

    With --only, the other figures in OUTPUT are kept.
    """
    if not rival.is_dir() and not (only and _NEED_THE_RIVAL.isdisjoint(only)):
        raise SystemExit(f"{rival} does not exist. Train the model to compare with: `spacy project run train-rival`.")
    unseen = [article for article in shuffled(read_allsides(assets)) if part_of(article) == "test" and article.title]
    texts = [article.text for article in unseen]
    inputs = {
        "headlines": [article.title for article in unseen[: 20 * articles]],
        "articles": texts[:articles],
        "long texts": ["\n\n".join(texts[i : i + 10]) for i in range(articles, 2 * articles, 10)],
    }
    steps = {
        "feeds": lambda: feeds.measure(feeds.read_feeds(assets, corpus), load_distilroberta(rival)),
        "commands": lambda: commands.measure(inputs, load_distilroberta(rival)),
        "components": lambda: components.measure(
            {kind: of_kind[: len(of_kind) // 5] for kind, of_kind in inputs.items()}
        ),
        "startup": startup.measure,
        "formats": lambda: formats.measure(inputs["articles"]),
    }
    earlier = srsly.read_json(output) if only and output.exists() else {}
    report(output, earlier | {title: rows for name in only or steps for title, rows in steps[name]().items()})


if __name__ == "__main__":
    typer.run(main)
